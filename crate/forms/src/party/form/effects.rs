//! The cards of actions and statuses.

use oddsmith_engine::battle::file::keys::{self, Key, Kind};
use oddsmith_engine::battle::file::{Node, Path, same};
use oddsmith_engine::battle::words::{listed, stat_name};

use super::cards::Card;
use super::fresh::{NEW_HEAL, USUAL_BONUS};
use super::shapes::{all_but, label};
use super::{Builder, all};
use crate::party::rewrite::typing::Takes;
use crate::party::{Edit, Part};

const NEW_STATUS: &str = "[new]\nduration = 3\n";

const TARGETS: [&str; 10] = [
    "One foe",
    "One ally, or itself",
    "Another ally",
    "Itself",
    "All foes",
    "All allies",
    "Everyone",
    "Random foes",
    "Random allies",
    "Swaps with the bench",
];

impl Builder<'_> {
    /// Summarises a definition's first few keys for the head of its card.
    fn brief(&self, thing: &Node) -> String {
        let show = |node: &Node| Takes::Amount.show(node, self.editor.convention).replace('_', " ");
        let entry = |entry: &Node| match &*entry.key().to_lowercase() {
            "target" => show(entry),
            key @ ("cost" | "change" | "multiply" | "restore" | "drain" | "summon")
                if entry.is_table() =>
            {
                let amounts = entry
                    .children()
                    .into_iter()
                    .map(|it| format!("{} {}", show(&it), stat_name(it.key())));
                format!("{} {}", label(key).to_lowercase(), listed(amounts))
            }
            key if entry.is_table() || entry.is_list() => label(key).to_lowercase(),
            key => format!("{} {}", label(key).to_lowercase(), show(entry)),
        };
        let entries = thing.children().into_iter().filter(|entry| !same(entry.key(), "name"));
        entries.take(4).map(|it| entry(&it)).collect::<Vec<_>>().join(" · ")
    }

    fn definitions(
        &self,
        kind: Kind,
        advice: &str,
        body: &dyn Fn(&str, &Path) -> Vec<Part>,
        new: &[(&str, &str, &str)],
    ) -> Part {
        let section = Path::section(kind);
        let card = |(at, node): (usize, &Node)| {
            let (id, slot) = (node.key(), format!("{}{at}", section.last_key()));
            let card =
                Card { kind, id, slot, title: self.title(kind, id), summary: self.brief(node) };
            self.card(card, &|path| body(id, path), &|| self.definition_foot(kind, id))
        };
        let cards = self
            .at(&section)
            .filter(Node::is_table)
            .map(|node| node.children())
            .unwrap_or_default();
        let adder = |&(label, wanted, toml): &(&str, &str, &str)| {
            let id = self.free_id(kind, wanted);
            Part::button(
                "add",
                label,
                self.then_open(Edit::Define(kind, id.clone(), toml.into()), kind, &id),
            )
        };
        let ids: Vec<String> = cards.iter().map(|node| node.key().into()).collect();
        let (shown, more) = self.first_cards(kind, &ids);
        let cards = group!("cards", shown.iter().map(|&(at, _)| card((at, &cards[at]))), more);
        group!(
            "section",
            Part::words("advice", advice),
            cards,
            group!("tools", new.iter().map(adder))
        )
    }

    pub(super) fn actions(&self) -> Part {
        let advice = "An amount is a number, dice such as 2d6 + 3, or a formula such as attack * 2 - target.defense.";
        let attack = self.new_attack(None);
        let new = [("Add attack", "strike", &*attack), ("Add heal", "heal", NEW_HEAL)];
        self.definitions(Kind::Action, advice, &|id, path| self.action(id, path), &new)
    }

    pub(super) fn statuses(&self) -> Part {
        let advice = "A status lasts: poison, a buff, a stun or a guard. An action gives it.";
        self.definitions(
            Kind::Status,
            advice,
            &|id, path| self.status(id, path),
            &[("Add status", "status_1", NEW_STATUS)],
        )
    }

    fn action(&self, id: &str, path: &Path) -> Vec<Part> {
        let found = self.scenario().and_then(|it| {
            Some((it, it.actions.iter().position(|action| same(&action.title.id, id))?))
        });
        let knows = |fighter| {
            found.is_some_and(|(scenario, at)| scenario.known_actions(fighter).contains(&at))
        };
        let trial = self.trial(path, &knows, &|user| {
            found.map_or(0, |(scenario, at)| scenario.reach(user, scenario.actions[at].whom))
        });

        let target = path.key("target");
        let option = |(at, word): (usize, &&str)| {
            let mut option = self.word(&target, word, TARGETS[at], at == 0);
            let count = match (word.starts_with("random"), self.at(&path.key("count"))) {
                (true, None) => Edit::Set(path.key("count"), "2".into()),
                (true, _) => Edit::Nothing,
                (false, _) => all(["count", "repeats"].map(|key| Edit::Remove(path.key(key)))),
            };
            option.edit = all([option.edit, count]);
            option
        };
        let mut top = vec![
            self.name_field(Kind::Action, id),
            self.choice(&target, "Target", keys::TARGETS.iter().enumerate().map(option).collect()),
        ];
        if self.text_at(&target).is_some_and(|target| target.starts_with("random"))
            || self.at(&path.key("count")).is_some()
        {
            top.extend(self.keys(path, keys::ACTION, &["count", "repeats"]));
        }
        let common = ["damage", "hit_chance", "heal", "uses", "cost"];
        let own = ["name", "target", "count", "repeats", "attack_roll", "save", "add_status"];
        let rare = all_but(keys::ACTION, &[&common[..], &own].concat());
        let armor = if self.has(Kind::Stat, "ac") {
            Edit::Nothing
        } else {
            Edit::GiveStatToAll("ac".into(), 12)
        };
        vec![
            group!("fields", top),
            group!("fields amounts", self.keys(path, keys::ACTION, &common[..4])),
            trial,
            group!("fields", self.keys(path, keys::ACTION, &common[4..])),
            self.gifts(&path.key("add_status")),
            self.d20(
                &path.key("attack_roll"),
                keys::ATTACK_ROLL,
                &format!("{{ bonus = {USUAL_BONUS} }}"),
                armor,
            ),
            self.d20(&path.key("save"), keys::SAVE, "{ dc = 13 }", Edit::Nothing),
            self.rare_keys(path, "More", keys::ACTION, &rare),
        ]
    }

    fn d20(&self, path: &Path, keys: &'static [Key], start: &str, first: Edit) -> Part {
        let title = label(path.last_key());
        let mut head = vec![Part::words("caption", &title)];
        let mut parts = Vec::new();
        if self.at(path).is_some() {
            head.push(self.remover(path, &format!("the {}", title.to_lowercase())));
            parts = self.keys(path, keys, &all_but(keys, &[]));
        } else {
            let focus = Edit::Focus(path.key(keys[0].name).to_string());
            head.push(Part::button(
                "add",
                "Add",
                all([first, Edit::Set(path.clone(), start.into()), focus]),
            ));
        }
        self.with_remarks(
            group!("block", group!("entries", head), group!("fields", parts)).named(&title),
            path,
        )
    }

    /// The statuses that an action gives. One that is only an id becomes a table when it gets more.
    fn gifts(&self, path: &Path) -> Part {
        let gift = |entry: &Node| {
            let status =
                if entry.is_table() { entry.path.key("status") } else { entry.path.clone() };
            let mut choice = self.choice(&status, "Status", self.id_options(&status, Kind::Status));
            choice.id = self.id(&entry.path.key("status"), "");
            let mut rest = group!(
                "contents",
                self.keys(&entry.path, keys::ADD_STATUS, &["chance", "duration", "stacks", "on"])
            );
            if let Some(id) = entry.text() {
                rest = super::controls::preceded(
                    rest,
                    &Edit::Set(entry.path.clone(), format!("{{ status = {} }}", Edit::quoted(id))),
                );
            }
            group!(
                "row gift",
                group!("fields", choice, rest),
                self.remover(&entry.path, "this status")
            )
        };
        let give = |id: &str| Edit::append(path.clone(), id);
        let offer = |id: &String| Part::button("chip", &self.title(Kind::Status, id), give(id));
        let mut offers: Vec<Part> = self.ids(Kind::Status).iter().map(offer).collect();
        let id = self.free_id(Kind::Status, "status_1");
        let made = all([Edit::Define(Kind::Status, id.clone(), NEW_STATUS.into()), give(&id)]);
        offers.push(Part::button("chip", "A new status…", self.then_open(made, Kind::Status, &id)));
        let title = label("add_status");
        let head =
            group!("entries", Part::words("caption", &title), self.menu(path, "Add", offers));
        self.with_remarks(
            group!("block", head, self.entries(path).iter().map(gift)).named(&title),
            path,
        )
    }

    fn status(&self, id: &str, path: &Path) -> Vec<Part> {
        let trial = self.trial(path, &|_| true, &|_| u64::MAX);
        let common = ["duration", "damage", "heal", "lose_turn", "guard", "change", "multiply"];
        let rare = all_but(keys::STATUS, &[&common[..], &["name"]].concat());
        let fields =
            parts![self.name_field(Kind::Status, id), self.keys(path, keys::STATUS, &common)];
        vec![group!("fields", fields), trial, self.rare_keys(path, "More", keys::STATUS, &rare)]
    }
}
