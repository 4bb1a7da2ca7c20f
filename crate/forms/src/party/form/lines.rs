//! Lists whose entries read as sentences: tactics, triggers, modifiers and a status's endings.

use oddsmith_base::number::rounded;
use oddsmith_engine::battle::check::name_for;
use oddsmith_engine::battle::file::keys::Key;
use oddsmith_engine::battle::file::{Node, Path, same};

use super::controls::{keeping_open, without_hint};
use super::{Builder, all};
use crate::party::{Edit, Part};

/// The keys whose label does not say enough. A line has no room to explain the others.
const EXPLAINED: [&str; 6] =
    ["rating", "score", "noise", "random_targets", "waste_on_fallen", "between_fights"];

pub(super) struct Line {
    pub sentence: Vec<Part>,
    /// What the `rare` keys say. The sentence would be untrue without them, so they stay while their fields show.
    pub notes: Vec<String>,
    /// Offers what else the sentence could say.
    pub menu: Option<Part>,
    pub keys: &'static [Key],
    pub rare: Vec<&'static str>,
}

impl Builder<'_> {
    /// `what` names one line, and `read` puts it into words.
    pub(super) fn lines(&self, list: &Path, what: &str, read: fn(&Self, &Path) -> Line) -> Part {
        let line = |(at, node): (usize, &Node)| {
            self.line(list, at, &node.path, &format!("{what} {}", at + 1), read(self, &node.path))
        };
        self.with_remarks(group!("lines", self.entries(list).iter().enumerate().map(line)), list)
    }

    /// The same under a heading, if there are any lines.
    pub(super) fn headed_lines(
        &self,
        list: &Path,
        what: &str,
        read: fn(&Self, &Path) -> Line,
    ) -> [Part; 2] {
        let heading = Part::heading(&name_for(&format!("{what}s")));
        [
            group!("", self.at(list).filter(|_| !self.entries(list).is_empty()).map(|_| heading)),
            self.lines(list, what, read),
        ]
    }

    pub(super) fn line(&self, list: &Path, at: usize, path: &Path, name: &str, line: Line) -> Part {
        let id = self.id(path, "#more");
        let has_hidden_problem = |key: &&str| {
            let path = path.key(key);
            self.remarks
                .iter()
                .any(|it| it.is_problem && !it.is_shown.get() && path.holds(&it.problem.place))
        };
        let is_open = self.is_open(&id) || line.rare.iter().any(has_hidden_problem);
        let notes = (!line.notes.is_empty()).then(|| Part::words("notes", &line.notes.join(", ")));
        let more = self.toggle("dots", id.clone(), &format!("More about {name}"), is_open);
        let (movers, remover) = (self.movers(list, at, name), self.remover(path, name));
        let tools = group!("tools", self.uses(path), line.menu, more, movers, remover);
        let field = |key: &&str| {
            let part = self.keys(path, line.keys, &[key]).pop()?;
            Some(if EXPLAINED.contains(key) { part } else { without_hint(part) })
        };
        let fields = is_open.then(|| {
            keeping_open(group!("fields narrow", line.rare.iter().filter_map(field)), &id)
        });
        let whole = group!("line", group!("sentence", line.sentence, notes), tools, fields);
        self.with_remarks(whole.with_id(self.id(path, "")).named(&name_for(name)), path)
    }

    /// Adds a line at the end of a list, and puts the focus on one of its keys.
    pub(super) fn new_line(&self, list: &Path, toml: String, key: &str) -> Edit {
        let focus = list.index(self.entries(list).len()).key(key);
        all([Edit::Insert(list.clone(), usize::MAX, toml), Edit::Focus(focus.to_string())])
    }

    fn uses(&self, path: &Path) -> Part {
        let place = path.to_string();
        let used = self.run().and_then(|run| {
            run.tactics.iter().chain(&run.triggers).find(|line| same(&line.place, &place))
        });
        // A run counts only what is used in its fight.
        let used = used.filter(|_| !self.is_between_fights(path));
        let words = used.map(|line| match line.uses {
            0.0 => "Never used".into(),
            uses => format!("Used {}× a battle", rounded(uses, if uses < 1.0 { 2 } else { 3 })),
        });
        Part::words("uses", &words.unwrap_or_default())
    }

    pub(super) fn is_between_fights(&self, line: &Path) -> bool {
        self.at(&line.key("between_fights")).is_some_and(|it| it.flag() != Some(false))
    }

    pub(super) fn chance_in_words(&self, line: &Path) -> Option<String> {
        Some(format!("with a chance of {}", self.shown(&line.key("chance"))?))
    }

    /// `only for Bite or Claw`.
    pub(super) fn filter_in_words(&self, list: &Path) -> Option<String> {
        let titles = self.entry_titles(list).join(" or ").replace("Tag: ", "the tag ");
        (!titles.is_empty()).then(|| format!("only for {titles}"))
    }
}
