//! The Duel tab's form.

mod form;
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
        let [a, b] = Side::BOTH.map(|side| {
            let texts: Vec<&str> = Field::of_fighter(side).map(|field| self.text(field)).collect();
            one_line(&format!("{} {}", texts[0], texts[1..].join("/")))
        });
        format!("{a} vs {b}")
    }

    fn is_built_in(&self, example: &Form) -> bool {
        let mut others = Field::all().filter(|it| !matches!(it, Field::Name(_) | Field::Stat(..)));
        self.has_a_presets_fighters() && others.all(|field| example.text(field) == self.text(field))
    }
}
