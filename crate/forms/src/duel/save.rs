//! The form as the browser keeps it: every field as it was typed.

use oddsmith_base::number::Convention;
use oddsmith_engine::duel::Field;

use super::Form;
use crate::pairs;

const FORMAT: &str = "1";

impl Form {
    pub fn to_save(&self) -> String {
        let decimal = self.convention().decimal_mark().to_string();
        let mut all = vec![("format".into(), FORMAT.into()), ("decimal".into(), decimal)];
        all.extend(Field::all().map(|field| (field.place(), self.shown(field).to_owned())));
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
        Ok(form)
    }
}
