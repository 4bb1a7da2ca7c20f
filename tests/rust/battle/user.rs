//! Uses the editor as the page does: by finding a part by its label.

use oddsmith::battle::{Report, preset};
use oddsmith_base::number::Convention;
use oddsmith_forms::part::Role;
use oddsmith_forms::party::{Edit, Editor, Part, Section, Work};

pub struct User(pub Editor);

fn all(part: &Part, found: &mut Vec<Part>) {
    found.push(part.clone());
    part.parts.iter().filter(|_| part.role != Role::Choice).for_each(|part| all(part, found));
}

impl User {
    pub fn with(text: &str) -> User {
        User(Editor::new(Work::of(preset(text).unwrap_or(text)), Convention::Point))
    }

    pub fn parts(&self) -> Vec<Part> {
        let mut found = Vec::new();
        all(&self.0.form(None, &[]).root, &mut found);
        found
    }

    /// `Priest/Tactic 1/Percent`: each label is looked for inside the group before it, which is opened.
    pub fn part(&mut self, labels: &str) -> Part {
        let mut part = Part::clone(&self.0.form(None, &[]).root);
        let (groups, last) = labels.rsplit_once('/').unwrap_or(("", labels));
        for label in groups.split('/').filter(|label| !label.is_empty()) {
            part = part
                .find(&|it| it.role == Role::Group && it.label == label)
                .unwrap_or_else(|| panic!("no {label}"))
                .clone();
            let head =
                part.parts.first().and_then(|first| first.find(&|it| it.class == "card-head"));
            if let Some(head) = head.filter(|head| part.class.starts_with("card") && !head.is_on) {
                self.0.press(&head.edit, "");
                return self.part(labels);
            }
        }
        part.find(&|it| it.label == last && (it.edit != Edit::Nothing || it.role == Role::Choice))
            .unwrap_or_else(|| panic!("no {labels}"))
            .clone()
    }

    pub fn show(&mut self, section: Section) -> &mut User {
        self.0.press(&Edit::Show(section), "");
        self
    }

    pub fn press(&mut self, labels: &str) -> &mut User {
        let edit = self.part(labels).edit;
        self.0.press(&edit, "");
        self
    }

    pub fn choose(&mut self, labels: &str, option: &str) -> &mut User {
        let choice = self.part(labels);
        self.0.press(&choice.find(&|it| it.label == option).expect("the option").edit, "");
        self
    }

    /// Empties the field first, and goes letter by letter.
    pub fn types(&mut self, labels: &str, text: &str) -> &mut User {
        let field = self.part(labels);
        for end in text.char_indices().map(|(at, _)| at).chain([text.len()]) {
            self.0.type_in(&field.id, &field.edit, &text[..end]);
            assert!(
                self.parts().iter().any(|part| part.id == field.id && part.text == text[..end]),
                "{labels} went away"
            );
        }
        self.0.finish_typing();
        self
    }

    pub fn text(&self) -> &str {
        &self.0.work().text
    }

    pub fn report(&self) -> Report {
        let mut request = self.0.work().request(Convention::Point, 1);
        request.runs = 300;
        request.run().unwrap_or_else(|problems| panic!("{problems}\n{}", self.text()))
    }

    pub fn rounds(&self) -> Vec<f64> {
        let report = self.report();
        report
            .simulated
            .iter()
            .chain(report.variants.iter().map(|it| &it.simulated))
            .map(|run| run.rounds)
            .collect()
    }

    pub fn open_everything(&mut self) {
        while let Some(closed) =
            self.parts().into_iter().find(|part| part.role == Role::Toggle && !part.is_on)
        {
            self.0.press(&closed.edit, "");
        }
    }
}
