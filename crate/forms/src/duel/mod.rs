//! The Duel tab's form.

mod fighters;
mod form;
mod game;
mod link;
mod save;

pub use form::Form;

use oddsmith_base::Side;
use oddsmith_base::number::Convention;
use oddsmith_base::text::one_line;
use oddsmith_engine::duel::Field;

use crate::draft::Draft;
use crate::link::{Link, LinkError};

impl Draft for Form {
    fn save(&self) -> String {
        self.to_save()
    }

    fn with_save(&self, save: &str) -> Result<Form, String> {
        Form::from_save(save)
    }

    fn link(&self, _: Convention) -> Link {
        self.to_link()
    }

    fn with_link(&self, link: &Link) -> Result<Form, LinkError> {
        Form::from_link(link, self.convention())
    }

    /// With the stats, since the names are often left as they are.
    fn name(&self) -> String {
        let stats = self.stat_list();
        let [a, b] = Side::BOTH.map(|side| {
            let texts: Vec<String> =
                stats.iter().take(4).map(|stat| self.stat_text(side, &stat.id)).collect();
            format!("{} {}", self.text(Field::Name(side)), texts.join("/"))
        });
        let game = match self.game().name.as_str() {
            _ if self.is_classic() => String::new(),
            "" => "Your own game: ".into(),
            name => format!("{name}: "),
        };
        one_line(&format!("{game}{a} vs {b}"))
    }

    fn is_built_in(&self, example: &Form) -> bool {
        let mut others = Field::all().filter(|it| !matches!(it, Field::Name(_)));
        self.game_id().is_some()
            && self.shelved.is_none()
            && self.has_stock_fighters()
            && others.all(|field| example.text(field) == self.text(field))
    }
}
