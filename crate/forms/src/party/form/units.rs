//! The two sides, and their units' cards.

use oddsmith_base::{Side, number};
use oddsmith_engine::battle::check::is_stat;
use oddsmith_engine::battle::edit::names::{ROSTERS, listed};
use oddsmith_engine::battle::file::keys::{self, Kind};
use oddsmith_engine::battle::file::{Node, Path, same};
use oddsmith_engine::battle::words::stat_name;

use super::cards::Card;
use super::controls::without_hint;
use super::fresh::NEW_HEAL;
use super::shapes::all_but;
use super::{Builder, all};
use crate::party::rewrite::attacks;
use crate::party::rewrite::formation::Formation;
use crate::party::rewrite::typing::Takes;
use crate::party::{Edit, Part, preview};

/// If the scenario has at most this many stats, each card has a field for all of them.
const FEW_STATS: usize = 9;

pub(super) fn side_class(side: Side) -> &'static str {
    side.pick("side a", "side b")
}

impl Builder<'_> {
    /// The ids on both sides' lists, as often as they are listed.
    fn listed(&self) -> Vec<&str> {
        let entries = Side::BOTH.into_iter().flat_map(|side| listed(self.document, side));
        entries.filter_map(|it| Some(it.text()?.trim())).collect()
    }

    pub(super) fn sides(&self) -> Part {
        let sides = group!("sides", Side::BOTH.map(|side| self.side(side)));
        let (listed, mut idle) = (self.listed(), self.ids(Kind::Unit));
        idle.retain(|id| !listed.iter().any(|listed| same(listed, id)));
        let heading = (!idle.is_empty()).then(|| Part::heading("On neither side"));
        let (shown, more) = self.first_cards(Kind::Unit, &idle);
        let cards = shown.into_iter().map(|(at, id)| {
            let join = |side: Side| {
                let label = format!("Join {}", side.of(&self.editor.side_names()));
                Part::button("small", &label, Edit::append(Path::side(side).key("units"), id))
            };
            let remove = || Part::button("small", "Remove", Edit::Delete(Kind::Unit, id.clone()));
            self.unit(id, format!("x{at}"), None, &|| parts![Side::BOTH.map(join), remove()])
        });
        self.with_remarks(group!("section", sides, heading, cards, more), &Path::of(&["sides"]))
    }

    fn side(&self, side: Side) -> Part {
        let (path, default) = (Path::side(side), format!("Side {side:?}"));
        let name = self.field(&path.key("name"), &format!("Name of side {side:?}"), Takes::Words);
        let name = name.or_else(&default).styled("bare title");
        let formation = Formation::of(self.document, side);
        let roster = |key: &str| {
            let card = |(at, entry): (usize, &Node)| {
                let id = entry.text().map(str::trim);
                let Some(id) = id.filter(|id| self.at(&Path::to(Kind::Unit, id)).is_some()) else {
                    let stray = group!("card row", self.remover(&entry.path, "this entry"));
                    return self.with_remarks(stray, &entry.path);
                };
                let place = formation.in_words(|own| key == "units" && own == at);
                let foot = || self.unit_foot(side, key, entry, at);
                self.unit(id, format!("{side:?}{}{at}", &key[..1]), place, &foot)
            };
            let entries = self.entries(&path.key(key));
            let heading = (key == "reserves" && !entries.is_empty())
                .then(|| Part::words("caption", "In reserve, until summoned"));
            [group!("", heading), group!("cards", entries.iter().enumerate().map(card))]
        };
        let (rosters, units) = (ROSTERS.map(roster).concat(), path.key("units"));
        let add = Part::button("add", "Add unit", self.new_unit(side)).with_id(self.id(&units, ""));
        let add = self.with_remarks(group!("tools", add), &units);
        let rare = ["level", "items", "active", "front", "dying"];
        let more = self.rare_keys(&path, "Level, items, bench and death", keys::SIDE, &rare);
        self.with_remarks(group!(side_class(side), name, rosters, add, more).named(&default), &path)
    }

    /// Adds a unit with the stats and tactics of the side's last unit, so that it can fight at once.
    fn new_unit(&self, side: Side) -> Edit {
        let (list, id) = (Path::side(side).key("units"), self.free_id(Kind::Unit, "unit_1"));
        let listed = self
            .entries(&list)
            .into_iter()
            .rev()
            .filter_map(|entry| Some(entry.text()?.trim().to_owned()));
        let model = listed
            .chain(self.ids(Kind::Unit))
            .find(|id| self.at(&Path::to(Kind::Unit, id)).is_some());
        let made = match model {
            Some(model) => {
                let own = ["count", "start", "triggers"]
                    .map(|key| Edit::Remove(Path::to(Kind::Unit, &id).key(key)));
                all([Edit::Copy(Kind::Unit, model, id.clone()), all(own)])
            }
            None => Edit::Define(Kind::Unit, id.clone(), "[new]\nhp = 100\n".into()),
        };
        self.then_open(all([made, Edit::append(list, &id)]), Kind::Unit, &id)
    }

    fn unit_foot(&self, side: Side, key: &str, entry: &Node, at: usize) -> Vec<Part> {
        let (list, id) = (Path::side(side).key(key), entry.text().unwrap_or_default().trim());
        let (title, copy) = (self.title(Kind::Unit, id), self.free_id(Kind::Unit, id));
        let duplicate = all([
            Edit::Copy(Kind::Unit, id.into(), copy.clone()),
            Edit::Insert(list.clone(), at + 1, Edit::quoted(&copy)),
        ]);
        // Keep the definition if the unit is listed again, or if a variant is being edited.
        let stays = self.listed().iter().filter(|listed| same(listed, id)).count() > 1
            || self.editor.work.variant.is_some();
        let remove = if stays {
            Edit::Remove(entry.path.clone())
        } else {
            Edit::Delete(Kind::Unit, id.into())
        };
        let move_to = |label, list: Path| {
            let head = Edit::Focus(Path::to(Kind::Unit, id).to_string());
            let edit = all([Edit::Remove(entry.path.clone()), Edit::append(list, id), head]);
            Part::button("chip", label, edit)
        };
        let (other, words) = if key == "units" {
            ("reserves", "To the reserves")
        } else {
            ("units", "Into the fight")
        };
        let moves = vec![
            move_to("To the other side", Path::side(side.foe()).key(key)),
            move_to(words, Path::side(side).key(other)),
        ];
        parts![
            Part::button("small", "Duplicate", self.then_open(duplicate, Kind::Unit, &copy)),
            Part::button("small", "Remove", remove),
            self.movers(&list, at, &title),
            self.menu_as("dots", &list.index(at), &format!("Move {title} elsewhere"), moves),
        ]
    }

    pub(super) fn own_stats(&self, unit: &Path) -> Vec<Node<'_>> {
        let entries =
            self.at(unit).filter(Node::is_table).map(|unit| unit.children()).unwrap_or_default();
        entries.into_iter().filter(is_stat).collect()
    }

    /// `place` says where it starts, if not in front.
    fn unit(
        &self,
        id: &str,
        slot: String,
        place: Option<String>,
        foot: &dyn Fn() -> Vec<Part>,
    ) -> Part {
        let (path, convention) = (Path::to(Kind::Unit, id), self.editor.convention);
        let count = self
            .at(&path.key("count"))
            .map(|count| format!(" ×{}", Takes::Amount.show(&count, convention)));
        let brief = |stat: &Node| {
            let settled = self
                .scenario()
                .filter(|_| stat.number().is_none())
                .and_then(|it| preview::stat(it, id, stat.key()));
            let amount = settled.map_or_else(
                || Takes::Amount.show(stat, convention),
                |range| range.replace("= ", "").replace(" to ", "–"),
            );
            format!("{}\u{a0}{amount}", stat_name(stat.key()))
        };
        let stats = self.own_stats(&path);
        let summary = place
            .into_iter()
            .chain(stats.iter().take(6).map(brief))
            .chain(self.options_in_brief(&path));
        let summary = summary.collect::<Vec<_>>().join(" · ");
        let title = self.title(Kind::Unit, id) + &count.unwrap_or_default();
        self.card(
            Card { kind: Kind::Unit, id, slot, title, summary },
            &|path| self.unit_body(id, path),
            foot,
        )
    }

    fn stat_field(&self, unit: &Path, stat: &str) -> Part {
        let mut field =
            self.field(&unit.key(stat), &self.title(Kind::Stat, stat), Takes::Amount).or_else("–");
        field.class = if field.text.len() > 7 || field.label.len() > 12 { "long" } else { "" };
        let is_formula =
            !field.text.is_empty() && number::read(&field.text, self.editor.convention).is_err();
        if let Some(scenario) = self.scenario().filter(|_| is_formula && field.message.is_empty()) {
            field.message = preview::stat(scenario, unit.last_key(), stat).unwrap_or_default();
        }
        field
    }

    fn unit_body(&self, id: &str, path: &Path) -> Vec<Part> {
        let copies = self.field(&path.key("count"), "Copies", Takes::Amount).or_else("1");
        let (shown, lacking): (Vec<_>, Vec<_>) = self.stats.iter().partition(|stat| {
            let path = path.key(stat);
            self.stats.len() <= FEW_STATS
                || same(stat, "hp")
                || self.at(&path).is_some()
                || self.is_typed_in(&path)
        });
        let stats = shown.iter().map(|stat| self.stat_field(path, stat)).collect::<Vec<_>>();
        let offer = |stat: &&String| {
            let edit = all([
                Edit::Set(path.key(stat), "0".into()),
                Edit::Focus(path.key(stat).to_string()),
            ]);
            Part::button("chip", &self.title(Kind::Stat, stat), edit)
        };
        let offers =
            lacking.iter().map(offer).chain([self.prompt(Kind::Stat, path, "New stat")]).collect();
        let has = |key| !self.entries(&path.key(key)).is_empty();
        let advice = "The first line that it can pay for, and that has a target, is used.";
        let start = if has("tactics") { "When no line applies" } else { "Without tactics" };
        let otherwise = format!("{start}, it {}.", self.last_resort(id, path));
        let (triggers, modifiers) = (path.key("triggers"), path.key("options").key("modifiers"));
        let has_modifiers = !self.entries(&modifiers).is_empty();
        parts![
            group!("naming", self.name_field(Kind::Unit, id), copies),
            group!("stats", stats),
            self.menu(path, "Add stat", offers),
            group!(
                "",
                Part::heading("Tactics"),
                has("tactics").then(|| Part::words("hint", advice))
            ),
            self.lines(&path.key("tactics"), "tactic", Self::tactic),
            Part::words("hint otherwise", &otherwise),
            self.headed_lines(&triggers, "trigger", Self::trigger),
            self.headed_lines(&modifiers, "modifier", Self::modifier),
            group!(
                "tools",
                self.tactic_menu(path),
                self.trigger_menu(&triggers),
                has_modifiers.then(|| self.modifier_menu(&modifiers))
            ),
            self.rare_unit_keys(path, has_modifiers),
        ]
    }

    fn rare_unit_keys(&self, unit: &Path, has_modifiers: bool) -> Part {
        let (options, own) = (unit.key("options"), ["types", "level", "start", "regen", "actions"]);
        let counts = ["actions_per_turn", "bonus_actions", "reactions", "legendary_actions"];
        let turn = [&counts[..], &["bars", "forced"]].concat();
        let defences = all_but(keys::OPTIONS, &[&turn[..], &["modifiers"]].concat());
        let inside = || {
            let menu = (!has_modifiers).then(|| {
                let caption = Part::words("caption", "Modifiers");
                let menu = self.modifier_menu(&options.key("modifiers"));
                group!(
                    "entries wide",
                    caption,
                    menu,
                    Part::words("hint", "Resistances and bonuses")
                )
            });
            parts![
                self.keys(unit, keys::UNIT, &own),
                menu,
                Part::words("subhead wide", "Its turn"),
                group!(
                    "fields narrow wide",
                    self.keys(&options, keys::OPTIONS, &counts).into_iter().map(without_hint)
                ),
                self.keys(&options, keys::OPTIONS, &turn[counts.len()..]),
                Part::words("subhead wide", "Staying alive"),
                self.keys(&options, keys::OPTIONS, &defences),
            ]
        };
        let of_options = turn.iter().chain(&defences).map(|key| options.key(key));
        let folded: Vec<Path> = parts![own.map(|key| unit.key(key)), of_options];
        self.fold(unit, "More", &folded, &inside)
    }

    /// What a unit does when none of its tactics applies.
    fn last_resort(&self, id: &str, unit: &Path) -> String {
        let attacks = if attacks::picks_from_all(self.document, unit) {
            self.scenario().and_then(|scenario| attacks::of_fighter(scenario, id))
        } else {
            let listed = self.entries(&unit.key("actions"));
            let listed =
                listed.iter().filter_map(|it| self.at(&Path::to(Kind::Action, it.text()?.trim())));
            Some(listed.filter(attacks::is_attack).map(|action| action.key().into()).collect())
        };
        let title = |id: &str| self.title(Kind::Action, id.trim());
        let rest = self.text_at(&Path::of(&["rules", "rest"])).map(title);
        let attack = match attacks.as_deref() {
            None => "the best attack in the file that it has the stats for".into(),
            Some([]) => return rest.map_or("waits".into(), |rest| format!("uses {rest}")),
            Some([only]) => title(only),
            Some(several) => {
                let names: Vec<String> = several.iter().map(|id| title(id)).collect();
                format!("{}, whichever promises the most damage", names.join(" or "))
            }
        };
        format!("uses {attack}{}", rest.map(|rest| format!(", or else {rest}")).unwrap_or_default())
    }

    fn tactic_menu(&self, unit: &Path) -> Part {
        let known = |id: &String| {
            Part::button("chip", &self.title(Kind::Action, id), self.new_tactic(unit, id, None))
        };
        let mut ids = self.ids(Kind::Action);
        // Only triggers use reactions.
        ids.retain(|id| self.word_at(&Path::to(Kind::Action, id).key("takes")) != "reaction");
        let mut offers: Vec<Part> = ids.iter().map(known).collect();
        // `KeepAttacks` stops units that pick from all attacks from gaining the one made for this unit.
        for (label, wanted, toml, first) in [
            ("A new attack…", "strike", &*self.new_attack(Some(unit)), Edit::KeepAttacks),
            ("A new heal…", "heal", NEW_HEAL, Edit::Nothing),
        ] {
            let id = self.free_id(Kind::Action, wanted);
            let made = all([
                first,
                Edit::Define(Kind::Action, id.clone(), toml.into()),
                self.new_tactic(unit, &id, Some(toml)),
            ]);
            offers.push(Part::button("chip", label, self.then_open(made, Kind::Action, &id)));
        }
        self.menu(&unit.key("tactics"), "Add tactic", offers)
    }
}
