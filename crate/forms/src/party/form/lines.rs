//! Tactics and triggers, as sentences.

use oddsmith_base::number::rounded;
use oddsmith_engine::battle::check::name_for;
use oddsmith_engine::battle::file::keys::{self, Kind};
use oddsmith_engine::battle::file::{Node, Path, same};

use super::Builder;
use super::controls::keeping_open;
use crate::party::rewrite::typing::Takes;
use crate::party::{Edit, Part};

/// Each way to choose a target, with its label. `{}` stands for "foe" or "ally".
const AIMS: [(&str, &str); 11] = [
    ("random", "a random {}"),
    ("first", "the first {}"),
    ("lowest_hp", "the {} with the least HP"),
    ("highest_hp", "the {} with the most HP"),
    ("lowest_hp_share", "the {} with the lowest HP share"),
    ("most_damage", "the {} that it hurts most"),
    ("most_effective", "the {} that is weakest to it"),
    ("best_matchup", "the {} with the best match-up"),
    ("fallen", "a fallen {}"),
    ("self", "itself"),
    ("attacker", "the attacker"),
];

impl Builder<'_> {
    /// `key` is `tactics` or `triggers`.
    pub(super) fn lines(&self, unit: &Path, key: &str) -> Part {
        let (list, what) = (unit.key(key), key.trim_end_matches('s'));
        let line = |(at, node): (usize, &Node)| self.line(&list, at, &node.path, what);
        self.with_remarks(group!("lines", self.entries(&list).iter().enumerate().map(line)), &list)
    }

    fn line(&self, list: &Path, at: usize, path: &Path, what: &str) -> Part {
        let (is_trigger, name) = (what == "trigger", format!("{what} {}", at + 1));
        let used = path.key("use");
        let is_weighted = self.at(&used).is_some_and(|node| node.is_table());
        let sentence = parts![
            if is_trigger { self.event(path) } else { Vec::new() },
            Part::plain(if is_trigger { "use" } else { "Use" }),
            self.action_choice(&used, is_weighted),
            is_weighted.then(|| self.amounts(&used, "Weights", Kind::Action, &[])),
            self.aim(path, is_trigger),
            Part::plain("when"),
            self.condition(&path.key("when")),
        ];

        let (keys, rare) =
            if is_trigger { (keys::TRIGGER, "times") } else { (keys::TACTIC, "waste_on_fallen") };
        let (id, chance) = (self.id(path, "#more"), path.key("chance"));
        let is_open = self.is_open(&id)
            || [&chance, &path.key(rare)].iter().any(|path| self.has_problem(path));
        let chance = self.at(&chance).filter(|_| !is_open);
        let chance = chance.map(|chance| Takes::Amount.show(&chance, self.editor.convention));
        let chance = chance.map(|chance| Part::plain(&format!("with a chance of {chance}")));
        let more = self.toggle("dots", id.clone(), &format!("More about {name}"), is_open);
        let (movers, remover) = (self.movers(list, at, &name), self.remover(path, &name));
        let tools = group!("tools", self.uses(path), more, movers, remover);
        let fields = is_open.then(|| self.keys(path, keys, &["chance", rare]));
        let fields = fields.map(|fields| keeping_open(group!("fields", fields), &id));
        let line = group!("line", group!("sentence", sentence, chance), tools, fields);
        self.with_remarks(line.with_id(self.id(path, "")).named(&name_for(&name)), path)
    }

    fn uses(&self, path: &Path) -> Part {
        let place = path.to_string();
        let used = self.run().and_then(|run| {
            run.tactics.iter().chain(&run.triggers).find(|line| same(&line.place, &place))
        });
        let words = used.map(|line| match line.uses {
            0.0 => "Never used".into(),
            uses => format!("Used {}× a battle", rounded(uses, if uses < 1.0 { 2 } else { 3 })),
        });
        Part::words("uses", &words.unwrap_or_default())
    }

    fn event(&self, line: &Path) -> Vec<Part> {
        let (path, settings) = (line.key("event"), ["share", "round", "every"]);
        let option = |(event, label, setting): (&str, &str, Option<(&str, &str)>)| {
            let mut option = self.word(&path, event, label, false);
            let mut edits = vec![option.edit];
            edits.extend(settings.map(|key| Edit::Remove(line.key(key))));
            edits.extend(setting.map(|(key, value)| Edit::Set(line.key(key), value.into())));
            option.edit = Edit::All(edits);
            option
        };
        let events = [
            ("hit", "When it is hit,", None),
            ("hp_below", "When its HP falls under", Some(("share", "0.5"))),
            ("fall", "When it falls,", None),
            ("round", "At the start of round", Some(("round", "1"))),
        ];
        let mut parts = vec![self.choice(&path, "Event", events.map(option).into()).styled("bare")];
        let number =
            |key, label, takes| self.field(&line.key(key), label, takes).styled("bare short");
        match &*self.text_at(&path).unwrap_or_default().to_lowercase() {
            "hp_below" => {
                parts.push(number("share", "Percent", Takes::Percent).styled("bare short percent"))
            }
            "round" => parts.extend([
                number("round", "Round", Takes::Amount).or_else("–"),
                Part::plain("and every"),
                number("every", "Rounds between", Takes::Amount).or_else("–"),
                Part::plain("rounds,"),
            ]),
            _ => {}
        }
        parts
    }

    /// Returns the id of a line's action, or of the first if it has several.
    pub(super) fn action_of(&self, line: &Path) -> Option<String> {
        let used = self.at(&line.key("use"))?;
        used.text().map(String::from).or_else(|| Some(used.children().first()?.key().into()))
    }

    fn action_choice(&self, path: &Path, is_weighted: bool) -> Part {
        let mut options = self.id_options(path, Kind::Action);
        let weighted = self
            .action_of(&path.parent())
            .map(|id| Edit::Set(path.clone(), format!("{{ {} = 1 }}", Edit::quoted(&id))));
        options.push(Part::option("one of several", is_weighted, weighted.unwrap_or_default()));
        // The weights show their own mistakes.
        let at = if is_weighted { path.key("#") } else { path.clone() };
        Part { id: self.id(path, ""), ..self.choice(&at, "Action", options).styled("bare") }
    }

    fn aim(&self, line: &Path, is_trigger: bool) -> Vec<Part> {
        let path = line.key("on");
        let target = self
            .action_of(line)
            .and_then(|id| self.text_at(&Path::to(Kind::Action, &id).key("target")));
        let target = target.unwrap_or("foe").to_lowercase();
        if !matches!(&*target, "foe" | "ally" | "other_ally" | "bench") && self.at(&path).is_none()
        {
            return vec![Part::plain(&format!(
                "on {}",
                target.replace('_', " ").replace("self", "itself")
            ))];
        }
        let noun = if target == "bench" {
            "benched ally"
        } else if target.contains("all") && !target.contains("foe") {
            "ally"
        } else {
            "foe"
        };
        let event = self.text_at(&line.key("event")).unwrap_or_default();
        let default = if is_trigger && same(event, "hit") { "" } else { "random" };
        let is_offered = |(aim, _): &&(&str, &str)| match *aim {
            "attacker" => is_trigger && !same(event, "round"),
            "self" => noun == "ally",
            "most_effective" | "best_matchup" => !self.ids(Kind::Type).is_empty(),
            _ => true,
        };
        let option = |(aim, words): &(&str, &str)| {
            self.word(&path, aim, &words.replace("{}", noun), *aim == default)
        };
        let mut options: Vec<Part> = AIMS.iter().filter(is_offered).map(option).collect();
        if default.is_empty() {
            options.insert(0, self.word(&path, "", "the attacker, if possible", true));
        }
        let mut rank = None;
        for way in ["lowest", "highest"] {
            let is_on = self.at(&path.key(way)).is_some();
            rank = rank.or_else(|| {
                is_on.then(|| {
                    self.field(&path.key(way), "Stat or formula", Takes::Entry)
                        .styled("bare formula")
                })
            });
            let edit = Edit::Set(path.clone(), format!("{{ {way} = \"max_hp\" }}"));
            options.push(Part::option(&format!("the {noun} with the {way}:"), is_on, edit));
        }
        parts![Part::plain("on"), self.choice(&path, "Target", options).styled("bare"), rank]
    }
}
