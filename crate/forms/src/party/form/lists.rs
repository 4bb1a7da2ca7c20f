//! Lists of ids, words and tags as chips, and lists of small tables as rows.

use oddsmith_engine::battle::edit::names;
use oddsmith_engine::battle::file::keys::{Key, Kind, Shape};
use oddsmith_engine::battle::file::{Node, Path, same};

use super::controls::without_hint;
use super::fresh::NEW_STATUS;
use super::shapes::all_but;
use super::wording::{self, spelled, word_label};
use super::{Builder, all};
use crate::party::rewrite::tags;
use crate::party::{Edit, Part};

impl Builder<'_> {
    /// Returns the texts of a list's entries.
    pub(super) fn texts(&self, list: &Path) -> Vec<&str> {
        self.entries(list).iter().filter_map(|entry| Some(entry.text()?.trim())).collect()
    }

    /// What the form calls an entry of a list of ids, words or tags.
    pub(super) fn entry_title(&self, list: &Path, text: &str) -> String {
        match list.shape() {
            _ if list.takes_tags() && tags::is_a_tag(self.document, text) => format!("Tag: {text}"),
            Some(Shape::List(Shape::Id(kind)) | Shape::Either([_, Shape::Named(kind, _)])) => {
                self.title(*kind, text)
            }
            Some(Shape::List(Shape::Word(_))) => word_label(list.last_key(), text),
            _ => text.into(),
        }
    }

    pub(super) fn entry_titles(&self, list: &Path) -> Vec<String> {
        self.texts(list).iter().map(|text| self.entry_title(list, text)).collect()
    }

    /// Builds an editable list in which each entry is there at most once.
    pub(super) fn chips(&self, path: &Path, label: &str, shape: &Shape) -> Part {
        let (entries, listed) = (self.entries(path), self.texts(path));
        // A modifier has to change something.
        let is_needed = matches!(shape, Shape::Word(_)) && entries.len() == 1;
        let chip = |entry: &Node| {
            let title = self.entry_title(path, entry.text().unwrap_or_default().trim());
            let remover = (!is_needed).then(|| self.remover(&entry.path, &title));
            group!("token", Part::plain(&title), remover)
        };
        let is_of_tags = same(path.last_key(), "tags");
        let mut offered = match shape {
            Shape::Id(_) if path.takes_tags() => {
                let (tags, mut ids) = (names::tags(self.document), self.offered(Kind::Action));
                ids.retain(|id| !tags.iter().any(|tag| same(tag, id)));
                [tags, ids].concat()
            }
            Shape::Id(kind) => self.offered(*kind),
            Shape::Word(_) => self.fitting_quantities(&path.parent()),
            _ if is_of_tags => names::tags(self.document),
            _ => Vec::new(),
        };
        if same(path.parent().last_key(), "rest") {
            offered.insert(0, "all".into());
        }
        offered.retain(|id| !listed.iter().any(|listed| spelled(listed) == spelled(id)));
        let offer = |id: &String| {
            Part::button("chip", &self.entry_title(path, id), Edit::append(path.clone(), id))
        };
        let new = match shape {
            Shape::Id(Kind::Type) => Some(self.type_prompt(path)),
            Shape::Text if is_of_tags => {
                Some(self.prompt_for(path, "New tag", Edit::NewTag(path.clone())))
            }
            Shape::Text => Some(self.prompt_for(path, "What it is", Edit::NewWords(path.clone()))),
            Shape::Id(Kind::Equipment) => Some(self.new_piece(path)),
            _ => None,
        };
        let menu = self.menu(path, "Add", parts![offered.iter().map(offer), new]);
        let parts = parts![
            Part::words("caption", label),
            entries.iter().map(chip),
            menu,
            self.purpose(path)
        ];
        self.with_remarks(group!("entries wide", parts).named(label), path)
    }

    /// A list's caption, its menu of things to add, and its rows.
    fn block_of_rows(&self, list: &Path, offers: Vec<Part>, rows: Vec<Part>) -> Part {
        let title = wording::label(list);
        let head = group!(
            "entries",
            Part::words("caption", &title),
            self.menu(list, "Add", offers),
            self.purpose(list)
        );
        self.with_remarks(group!("block wide", head, rows).named(&title), list)
    }

    /// The statuses that an action gives or cures. `keys` are those of an entry.
    pub(super) fn status_rows(&self, list: &Path, keys: &'static [Key]) -> Part {
        let is_cure = same(list.last_key(), "cure");
        let ids_at = |path: &Path| -> Vec<String> {
            parts![self.offered_at(path, Kind::Status), is_cure.then(|| "all".to_owned())]
        };
        let row = |entry: &Node| {
            let status = self.first_key(&entry.path);
            let option = |id: &String| self.word(&status, id, &self.title(Kind::Status, id), false);
            let mut choice =
                self.choice(&status, "Status", ids_at(&status).iter().map(option).collect());
            choice.id = self.id(&entry.path.key("status"), "");
            let rest = self.keys(&entry.path, keys, &all_but(keys, &["status"]));
            group!(
                "row boxed",
                group!("fields", choice, rest),
                self.remover(&entry.path, "this status")
            )
        };
        let add = |id: &str| Edit::append(list.clone(), id);
        let offer = |id: &String| Part::button("chip", &self.title(Kind::Status, id), add(id));
        let new = (!is_cure).then(|| {
            let id = self.free_id(Kind::Status, "status_1");
            let made = all([Edit::Define(Kind::Status, id.clone(), NEW_STATUS.into()), add(&id)]);
            Part::button("chip", "A new status…", self.then_open(made, Kind::Status, &id))
        });
        let rows = self.entries(list).iter().map(row).collect();
        self.block_of_rows(list, parts![ids_at(list).iter().map(offer), new], rows)
    }

    /// A table that has a small table with these `keys` for each chosen id.
    pub(super) fn named_rows(&self, table: &Path, kind: Kind, keys: &'static [Key]) -> Part {
        let row = |entry: &Node| {
            let title = self.title(kind, entry.key());
            let fields =
                self.keys(&entry.path, keys, &all_but(keys, &[])).into_iter().map(without_hint);
            let fields = group!("fields narrow", Part::words("caption wide", &title), fields);
            group!("row boxed", fields, self.remover(&entry.path, &title)).named(&title)
        };
        let offer = |id: &String| {
            let first = table.key(id).key(keys[0].name);
            let edit = all([Edit::Set(first.clone(), "0".into()), Edit::Focus(first.to_string())]);
            self.at(&table.key(id))
                .is_none()
                .then(|| Part::button("chip", &self.title(kind, id), edit))
        };
        let rows = names::children(self.document, table).iter().map(row).collect();
        self.block_of_rows(table, self.offered(kind).iter().filter_map(offer).collect(), rows)
    }

    /// Returns the actions that a sequence can hold: any but a swap or another sequence.
    pub(super) fn possible_steps(&self) -> Vec<String> {
        let mut ids = self.offered(Kind::Action);
        ids.retain(|id| {
            let action = Path::to(Kind::Action, id);
            self.at(&action.key("sequence")).is_none()
                && self.word_at(&action.key("target")) != "bench"
        });
        ids
    }

    /// The actions that an action uses in order, any of them more than once.
    pub(super) fn sequence(&self, list: &Path) -> Part {
        let (entries, mut ids) = (self.entries(list), self.possible_steps());
        ids.retain(|id| !same(id, list.parent().last_key()));
        let row = |(at, entry): (usize, &Node)| {
            let name = format!("step {}", at + 1);
            let option =
                |id: &String| self.word(&entry.path, id, &self.title(Kind::Action, id), false);
            let choice = self.choice(
                &entry.path,
                &format!("Step {}", at + 1),
                ids.iter().map(option).collect(),
            );
            group!(
                "row step",
                choice,
                self.movers(list, at, &name),
                self.remover(&entry.path, &name)
            )
        };
        let offer = |id: &String| {
            let focus = Edit::Focus(list.index(entries.len()).to_string());
            let edit = all([Edit::append(list.clone(), id), focus]);
            Part::button("chip", &self.title(Kind::Action, id), edit)
        };
        let rows = entries.iter().enumerate().map(row).collect();
        self.block_of_rows(list, ids.iter().map(offer).collect(), rows)
    }
}
