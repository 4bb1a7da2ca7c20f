//! The form as the browser keeps it: every field as it was typed.

use oddsmith_base::Side;
use oddsmith_base::number::Convention;
use oddsmith_engine::duel::{Field, stat_place};

use super::Form;
use super::game::ChosenGame;
use crate::pairs;

const FORMAT: &str = "1";

impl Form {
    pub fn to_save(&self) -> String {
        let decimal = self.convention().decimal_mark().to_string();
        let mut all = vec![("format".into(), FORMAT.into()), ("decimal".into(), decimal)];
        all.extend(Field::all().map(|field| (field.place(), self.shown(field).to_owned())));
        all.extend(self.game_text().map(|game| ("game".into(), game)));
        all.extend(self.shelved.iter().map(|left| ("shelved".into(), left.to_save())));
        for side in Side::BOTH {
            // The stats on the cards are all written, so that a save does not depend on a game's defaults.
            let mut stats = side.of(&self.stats).clone();
            stats.extend(
                self.stat_list()
                    .into_iter()
                    .map(|it| (it.id.clone(), self.stat_text(side, &it.id))),
            );
            all.extend(stats.into_iter().map(|(id, text)| (stat_place(side, &id), text)));
        }
        pairs::write(&all)
    }

    /// A save keeps the convention that it was typed under, so that `1.200` keeps its meaning.
    pub fn from_save(save: &str) -> Result<Form, String> {
        let all = pairs::read(save).unwrap_or_default();
        let get = |key: &str| all.iter().find(|pair| pair.0 == key).map(|pair| pair.1.as_str());
        match get("format") {
            Some(FORMAT) => {}
            Some(newer) if newer.parse::<u32>().is_ok() => {
                return Err(format!("The saved duel is in format {newer}, from a newer Oddsmith."));
            }
            _ => return Err("The saved duel is damaged.".into()),
        }
        let comma = get("decimal") == Some(",");
        let mut form = Form::new(if comma { Convention::Comma } else { Convention::Point });
        for field in Field::all() {
            if let Some(text) = get(&field.place()) {
                form.type_in(field, text);
            }
        }
        let damaged = |why: String| format!("The saved duel's game cannot be read. {why}");
        form.game =
            get("game").map_or(Ok(ChosenGame::classic()), ChosenGame::read).map_err(damaged)?;
        form.shelved = get("shelved").and_then(|save| Form::from_save(save).ok()).map(Box::new);
        for side in Side::BOTH {
            let stats = all
                .iter()
                .filter_map(|(key, text)| Some((key.strip_prefix(&stat_place(side, ""))?, text)));
            stats
                .filter(|(id, _)| *id != "name")
                .for_each(|(id, text)| form.set_stat(side, id, text));
        }
        Ok(form)
    }
}
