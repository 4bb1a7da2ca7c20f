//! Defaults for a new attack or tactic, chosen to suit the fight and not to displace existing tactics.

use oddsmith_engine::battle::edit::names::children;
use oddsmith_engine::battle::file::keys::Kind;
use oddsmith_engine::battle::file::{Document, Node, Path, same};

use super::{Builder, all};
use crate::party::Edit;
use crate::party::rewrite::attacks::{is_attack, target_of};

pub(super) const NEW_HEAL: &str = "[new]\ntarget = \"ally\"\nheal = \"50%\"\nuses = 3\n";
pub(super) const NEW_STATUS: &str = "[new]\nduration = 3\n";
/// The bonus of a new attack roll when the file has none to copy.
const USUAL_BONUS: &str = "4";

/// Returns the TOML that an optional table starts as.
pub(super) fn new_table(path: &Path) -> String {
    let keys = match path.last_key() {
        "attack_roll" => &format!("bonus = {USUAL_BONUS}"),
        "dying" => "dies_after = 3, roll = \"1d20\", dc = 10, stable_after = 3",
        // A unit's own rule has no giver.
        "forced" if same(path.parent().last_key(), "options") => "target = \"foe\"",
        "forced" => "target = \"giver\"",
        "left_out" => "major = []",
        _ => "dc = 13",
    };
    format!("{{ {keys} }}")
}

/// Returns a default `when` for an action. Without one, a free heal or buff would be all that the unit ever did.
fn condition(action: &Node) -> Option<String> {
    let first = |key| action.get(key)?.one_or_more().into_iter().next();
    let cured = first("cure").and_then(|it| it.text().or_else(|| it.get("status")?.text()));
    if action.get("damage").is_some() || action.get("sequence").is_some() {
        None
    } else if action.get("flee").is_some() && target_of(action) == "self" {
        Some("user.hp_share < 0.25".into())
    } else if action.get("heal").is_some() {
        Some("target.hp_share < 0.5".into())
    } else if action.get("revive").is_some() {
        // Reviving targets only fallen units, so it needs no condition.
        None
    } else if let Some(gift) = first("add_status") {
        let is_own = gift.get("on").and_then(|on| on.text()).is_some_and(|on| same(on, "self"));
        let status = gift.text().or_else(|| gift.get("status")?.text())?;
        Some(format!("!{}.{}", if is_own { "user" } else { "target" }, status.trim()))
    } else if let Some(cured) = cured.filter(|it| !same(it, "all")) {
        Some(format!("target.{}", cured.trim()))
    } else {
        Some("round_number == 1".into())
    }
}

impl Builder<'_> {
    /// Returns TOML for an attack, in the table `new`. In a d20 fight it copies an attack roll, preferably `user`'s.
    pub(super) fn new_attack(&self, user: Option<&Path>) -> String {
        let roll = self.usual_roll(user).map(|roll| format!("attack_roll = {roll}\n"));
        format!("[new]\n{}damage = \"2d6\"\n", roll.unwrap_or_default())
    }

    /// Returns TOML for a sequence that makes the file's first attack twice. `None` if the file has no attack.
    pub(super) fn new_sequence(&self) -> Option<String> {
        let actions = children(self.document, &Path::section(Kind::Action));
        let attack = Edit::quoted(actions.iter().find(|action| is_attack(action))?.key());
        Some(format!("[new]\nsequence = [{attack}, {attack}]\n"))
    }

    fn usual_roll(&self, user: Option<&Path>) -> Option<String> {
        let listed = |key| user.map(|unit| self.entries(&unit.key(key))).unwrap_or_default();
        let own = listed("tactics").into_iter().filter_map(|line| self.action_of(&line.path));
        let own = own.chain(listed("actions").into_iter().filter_map(|it| Some(it.text()?.into())));
        let own = own.filter_map(|id| self.at(&Path::to(Kind::Action, id.trim())));
        let mut actions = own.chain(children(self.document, &Path::section(Kind::Action)));
        let written = |roll: &Node, key| roll.get(key).map(|it| it.to_value().to_string());
        let (bonus, against) = match actions.find_map(|action| action.get("attack_roll")) {
            Some(roll) => {
                (written(&roll, "bonus").unwrap_or("0".into()), written(&roll, "against"))
            }
            None => {
                let order = self.text_at(&Path::of(&["rules", "order"]))?;
                (same(order, "initiative") && self.has(Kind::Stat, "ac")).then_some(())?;
                let has_bonus = self.has(Kind::Stat, "to_hit");
                (if has_bonus { Edit::quoted("to_hit") } else { USUAL_BONUS.into() }, None)
            }
        };
        let lacks = |word: &str| {
            self.has(Kind::Stat, word)
                && !self.has(Kind::Value, word)
                && user.is_some_and(|unit| self.at(&unit.key(word)).is_none())
        };
        let is_unfit = bonus.split(|c: char| !c.is_alphanumeric() && c != '_').any(lacks);
        let against = against.map(|against| format!(", against = {against}")).unwrap_or_default();
        Some(format!("{{ bonus = {}{against} }}", if is_unfit { USUAL_BONUS } else { &bonus }))
    }

    /// A new line goes above a last one that always applies, or it would never be used. `definition` is the TOML of
    /// an action that the same edit makes.
    pub(super) fn new_tactic(&self, unit: &Path, action: &str, definition: Option<&str>) -> Edit {
        let (list, lines) = (unit.key("tactics"), self.entries(&unit.key("tactics")));
        let is_last_resort =
            |line: &Node| ["when", "chance"].iter().all(|key| line.get(key).is_none());
        let at = lines.len() - usize::from(lines.last().is_some_and(is_last_resort));
        let made = definition.and_then(|toml| Document::read(toml).ok());
        let used = made.as_ref().and_then(|made| made.root().get("new"));
        let mut line = format!("use = {}", Edit::quoted(action));
        if let Some(used) = used.or_else(|| self.at(&Path::to(Kind::Action, action))) {
            if used.get("heal").is_some() && target_of(&used).ends_with("ally") {
                line += ", on = \"lowest_hp_share\"";
            }
            line.extend(condition(&used).map(|when| format!(", when = {}", Edit::quoted(&when))));
        }
        all([
            Edit::Insert(list.clone(), at, format!("{{ {line} }}")),
            Edit::Focus(list.index(at).key("use").to_string()),
        ])
    }
}
