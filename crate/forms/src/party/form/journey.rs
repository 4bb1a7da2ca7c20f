//! A journey's steps, as sentences.

use oddsmith_base::Side;
use oddsmith_engine::battle::file::keys::{self, Kind};
use oddsmith_engine::battle::file::{Node, Path};
use toml_edit::Key;

use super::lines::Line;
use super::search::FEW_CARDS;
use super::shapes::all_but;
use super::{Builder, all};
use crate::party::rewrite::encounters::journey;
use crate::party::rewrite::typing::Takes;
use crate::party::{Edit, Part};

/// What a step can do, in the order in which it happens, with the label that offers it.
const DEEDS: [(&str, &str); 4] =
    [("fight", "A fight"), ("rest", "A rest"), ("items", "Items"), ("levels", "Levels")];
const NEW_REST: &str = "{ hp = \"50%\" }";

impl Builder<'_> {
    pub(super) fn journey(&self) -> Part {
        let (list, all_key) = (journey(), "all journey");
        let steps = self.entries(&list);
        let is_shown = |&(at, step): &(usize, &Node)| {
            at < FEW_CARDS
                || self.is_open(all_key)
                || self.is_open(&step.path.to_string())
                || self.has_problem(&step.path)
        };
        let line = |(at, step): (usize, &Node)| {
            self.line(&list, at, &step.path, &format!("step {}", at + 1), self.step(&step.path, at))
        };
        let lines: Vec<Part> = steps.iter().enumerate().filter(is_shown).map(line).collect();
        let more = self.show_the_rest(all_key.into(), steps.len() - lines.len());
        let next = list.index(steps.len());
        let offer = |(key, label): (&str, &str)| {
            let step = format!("{{ {key} = {} }}", self.new_deed(key));
            let add = all([self.new_line(&list, step, key), Edit::Open(next.to_string(), true)]);
            Part::button("chip", label, all([add, self.after_adding(&next, key)]))
        };
        let advice = "The party goes through these steps in order. HP, resources, uses, items and the dead carry over.";
        let section = group!(
            "section",
            Part::words("advice", advice),
            group!("lines journey", lines),
            more,
            group!(
                "tools",
                self.menu(&list, "Add step", DEEDS.map(offer).into()),
                Part::button("small", "Remove the journey", Edit::Remove(list.clone()))
            )
        );
        self.with_remarks(section, &list)
    }

    /// Returns the TOML that one of [`DEEDS`] starts as.
    fn new_deed(&self, key: &str) -> String {
        match key {
            "fight" => Edit::quoted(self.editor.path_of(Side::B).last_key()),
            "rest" => NEW_REST.into(),
            "items" => {
                let item = self.ids(Kind::Item).first().map(Key::new);
                item.map_or("{}".into(), |item| format!("{{ {item} = 1 }}"))
            }
            _ => "1".into(),
        }
    }

    /// The first item of a file needs a name, so that is asked for.
    fn after_adding(&self, step: &Path, key: &str) -> Edit {
        let items = step.key("items");
        match self.ids(Kind::Item).first() {
            _ if key != "items" => Edit::Focus(step.key(key).to_string()),
            Some(item) => Edit::Focus(items.key(item).to_string()),
            None => all([
                Edit::Open(self.id(&items, "#add"), true),
                Edit::Focus(format!("{items}#name")),
            ]),
        }
    }

    fn step(&self, step: &Path, at: usize) -> Line {
        let has = |key: &str| self.at(&step.key(key)).is_some() || self.is_typed_in(&step.key(key));
        let (deeds, lacking): (Vec<_>, Vec<_>) = DEEDS.into_iter().partition(|deed| has(deed.0));
        let name = self.text_at(&step.key("name")).map(oddsmith_base::text::one_line);
        let title = match name.filter(|name| !name.is_empty()) {
            Some(name) => format!("{}. {name}", at + 1),
            None => format!("Step {}", at + 1),
        };
        let mut sentence = vec![Part::words("step-title", &title)];
        let times = || {
            let field = self.field(&step.key("times"), "Times", Takes::Amount).or_else("1");
            let words = if matches!(&*field.text, "" | "1") { "time" } else { "times" };
            parts![field.styled("bare amount"), Part::plain(words)]
        };
        let repeats = has("times") || has("fight") && deeds.len() == 1;
        for (place, &(key, _)) in deeds.iter().enumerate() {
            let (path, verb) =
                (step.key(key), if key == "levels" || key == "items" { "gain" } else { key });
            let start = match place {
                0 => oddsmith_engine::battle::check::name_for(verb),
                _ => format!("then {verb}"),
            };
            let [head, details] = match key {
                "fight" => self.foes(&path),
                "rest" => self.rest(&path),
                "items" => [
                    vec![self.amounts(&path, "Items", Kind::Item, &[]).styled("entries")],
                    Vec::new(),
                ],
                _ => [self.levels(&path), Vec::new()],
            };
            let times = if repeats && deeds.len() == 1 { times() } else { Vec::new() };
            // The items go with the last of them.
            let has_items =
                key == "items" && self.at(&path).is_some_and(|it| !it.children().is_empty());
            let remover = (deeds.len() > 1 && !has_items).then(|| self.deed_remover(&path));
            sentence.push(group!("clause", Part::plain(&start), head, times, remover, details));
        }
        if repeats && deeds.len() > 1 {
            sentence.push(group!("clause", Part::plain("and do all that"), times()));
        }
        let offer = |&(key, label): &(&str, &str)| {
            let set = Edit::Set(step.key(key), self.new_deed(key));
            Part::button("chip", label, all([set, self.after_adding(step, key)]))
        };
        let repeat = (!repeats).then(|| {
            let path = step.key("times");
            Part::button(
                "chip",
                "Repeats",
                all([Edit::Focus(path.to_string()), Edit::Set(path, "2".into())]),
            )
        });
        let offers: Vec<Part> = parts![lacking.iter().map(offer), repeat];
        let menu = (!offers.is_empty()).then(|| self.menu(step, "Add to this step", offers));
        let may_flee = self.at(&step.key("may_flee")).is_some_and(|it| it.flag() != Some(false));
        Line {
            sentence,
            notes: Vec::from_iter(
                may_flee.then(|| "The journey goes on if the party flees.".into()),
            ),
            menu,
            keys: keys::STEP,
            rare: parts![["name"], (has("fight") || has("may_flee")).then_some("may_flee")],
        }
    }

    fn deed_remover(&self, path: &Path) -> Part {
        let mut remover = self.remover(path, &format!("this step’s {}", path.last_key()));
        if path.last_key() == "fight" {
            remover.edit = all([Edit::Remove(path.parent().key("may_flee")), remover.edit]);
        }
        remover
    }

    /// Returns the parts for the clause's first line, and those for under it.
    fn foes(&self, path: &Path) -> [Vec<Part>; 2] {
        let is_weighted = self.at(path).is_some_and(|node| node.is_table());
        let first = self.text_at(path).map(String::from);
        let first = first.or_else(|| Some(self.at(path)?.children().first()?.key().into()));
        let first = first.unwrap_or_else(|| self.editor.path_of(Side::B).last_key().into());
        let weighted = Edit::Set(path.clone(), format!("{{ {} = 1 }}", Key::new(first)));
        let options = parts![
            self.id_options(path, Kind::Encounter),
            Part::option("one of several", is_weighted, weighted)
        ];
        // The weights show their own mistakes.
        let at = if is_weighted { path.key("#") } else { path.clone() };
        let choice =
            self.choice(&at, "Encounter", options).styled("bare").with_id(self.id(path, ""));
        let weights = is_weighted.then(|| self.amounts(path, "Weights", Kind::Encounter, &[]));
        [vec![choice], Vec::from_iter(weights)]
    }

    fn rest(&self, path: &Path) -> [Vec<Part>; 2] {
        let is_partial = self.at(path).is_none_or(|node| node.is_table());
        let options = vec![
            self.word(path, keys::RESTS[0], "in full", false),
            Part::option("in part", is_partial, Edit::Set(path.clone(), NEW_REST.into())),
        ];
        let at = if is_partial { path.key("#") } else { path.clone() };
        let choice = self.choice(&at, "Rest", options).styled("bare").with_id(self.id(path, ""));
        let details = is_partial.then(|| {
            let rare = all_but(keys::REST, &[]);
            vec![
                self.amounts(path, "Restores", Kind::Stat, keys::REST),
                self.rare_keys(path, "Uses, cures and revival", keys::REST, &rare),
            ]
        });
        [vec![choice], details.unwrap_or_default()]
    }

    fn levels(&self, path: &Path) -> Vec<Part> {
        let field = self.field(path, "Levels", Takes::Entry).styled("bare amount");
        let words = if field.text == "1" { "level" } else { "levels" };
        vec![field, Part::plain(words)]
    }
}
