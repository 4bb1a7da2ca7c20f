//! The two sides, and their units' cards.

use oddsmith_base::{Side, number};
use oddsmith_engine::battle::check::is_stat;
use oddsmith_engine::battle::edit::attacks;
use oddsmith_engine::battle::edit::formation::Formation;
use oddsmith_engine::battle::edit::names::ROSTERS;
use oddsmith_engine::battle::edit::typing::Takes;
use oddsmith_engine::battle::file::keys::{self, Kind};
use oddsmith_engine::battle::file::{Node, Path, same};
use oddsmith_engine::battle::words::stat_name;

use super::cards::Card;
use super::fresh::NEW_HEAL;
use super::{Builder, all};
use crate::party::{Edit, Part, preview};

/// If the scenario has at most this many stats, each card has a field for all of them.
const FEW_STATS: usize = 9;

pub(super) fn side_class(side: Side) -> &'static str {
    side.pick("side a", "side b")
}

impl Builder<'_> {
    /// How often a unit is listed on the sides.
    fn listings(&self, id: &str) -> usize {
        let lists =
            Side::BOTH.into_iter().flat_map(|side| ROSTERS.map(|list| Path::side(side).key(list)));
        lists
            .flat_map(|list| self.entries(&list))
            .filter(|entry| entry.text().is_some_and(|listed| same(listed, id)))
            .count()
    }

    pub(super) fn sides(&self) -> Part {
        let mut parts = vec![Part::group("sides", Side::BOTH.map(|side| self.side(side)).into())];
        let lists =
            Side::BOTH.into_iter().flat_map(|side| ROSTERS.map(|list| Path::side(side).key(list)));
        let listed: Vec<&str> =
            lists.flat_map(|list| self.entries(&list)).filter_map(|entry| entry.text()).collect();
        let mut idle = self.ids(Kind::Unit);
        idle.retain(|id| !listed.iter().any(|listed| same(listed.trim(), id)));
        parts.extend((!idle.is_empty()).then(|| Part::heading("On neither side")));
        for (at, id) in idle.iter().enumerate() {
            let foot = || {
                let join = |side| {
                    let edit =
                        Edit::Insert(Path::side(side).key("units"), usize::MAX, Edit::quoted(id));
                    Part::button(
                        "small",
                        &format!("Join {}", side.of(&self.editor.side_names())),
                        edit,
                    )
                };
                [
                    Side::BOTH.map(join).into(),
                    vec![Part::button("small", "Remove", Edit::Delete(Kind::Unit, id.clone()))],
                ]
                .concat()
            };
            parts.push(self.unit(id, format!("x{at}"), None, &foot));
        }
        self.with_remarks(Part::group("section", parts), &Path::of(&["sides"]))
    }

    fn side(&self, side: Side) -> Part {
        let (path, default) = (Path::side(side), format!("Side {side:?}"));
        let name = self.field(&path.key("name"), &format!("Name of side {side:?}"), Takes::Words);
        let mut parts = vec![name.or_else(&default).styled("bare title")];
        let formation = Formation::of(self.document, side);
        for key in ROSTERS {
            let (list, mut cards) = (path.key(key), Vec::new());
            for (at, entry) in self.entries(&list).iter().enumerate() {
                cards.push(
                    match entry
                        .text()
                        .map(str::trim)
                        .filter(|id| self.at(&Path::to(Kind::Unit, id)).is_some())
                    {
                        Some(id) => {
                            let place = formation.in_words(|own| key == "units" && own == at);
                            let foot = || self.unit_foot(side, key, entry, at);
                            self.unit(id, format!("{side:?}{}{at}", &key[..1]), place, &foot)
                        }
                        None => self.with_remarks(
                            Part::group("card row", vec![self.remover(&entry.path, "this entry")]),
                            &entry.path,
                        ),
                    },
                );
            }
            let heading = (key == "reserves" && !cards.is_empty())
                .then(|| Part::words("caption", "In reserve, until summoned"));
            parts.extend([
                Part::group("", heading.into_iter().collect()),
                Part::group("cards", cards),
            ]);
        }
        let add = Part::button("add", "Add unit", self.new_unit(side));
        parts.push(self.with_remarks(
            Part::group("tools", vec![Part { id: self.id(&path.key("units"), ""), ..add }]),
            &path.key("units"),
        ));
        let rare = ["level", "items", "active", "front"];
        parts.push(
            self.fold(&path, "Level, items and bench", &rare, &|| {
                self.keys(&path, keys::SIDE, &rare)
            }),
        );
        self.with_remarks(Part::group(side_class(side), parts).named(&default), &path)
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
        self.then_open(
            all([made, Edit::Insert(list, usize::MAX, Edit::quoted(&id))]),
            Kind::Unit,
            &id,
        )
    }

    fn unit_foot(&self, side: Side, key: &str, entry: &Node, at: usize) -> Vec<Part> {
        let (list, id) = (Path::side(side).key(key), entry.text().unwrap_or_default().trim());
        let (title, copy) = (self.title(Kind::Unit, id), self.free_id(Kind::Unit, id));
        let duplicate = all([
            Edit::Copy(Kind::Unit, id.into(), copy.clone()),
            Edit::Insert(list.clone(), at + 1, Edit::quoted(&copy)),
        ]);
        // Keep the definition if the unit is listed again, or if a variant is being edited.
        let stays = self.listings(id) > 1 || self.editor.work.variant.is_some();
        let remove = if stays {
            Edit::Remove(entry.path.clone())
        } else {
            Edit::Delete(Kind::Unit, id.into())
        };
        let move_to = |label, list: Path| {
            let head = Edit::Focus(Path::to(Kind::Unit, id).to_string());
            Part::button(
                "chip",
                label,
                all([
                    Edit::Remove(entry.path.clone()),
                    Edit::Insert(list, usize::MAX, Edit::quoted(id)),
                    head,
                ]),
            )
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
        let mut foot = vec![
            Part::button("small", "Duplicate", self.then_open(duplicate, Kind::Unit, &copy)),
            Part::button("small", "Remove", remove),
        ];
        foot.extend(self.movers(&list, at, &title));
        foot.push(self.menu_as("dots", &list.index(at), &format!("Move {title} elsewhere"), moves));
        foot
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
        let summary = place.into_iter().chain(stats.iter().take(6).map(brief));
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
        let typed_in = self.editor.typing.as_ref().map_or("", |typing| &typing.id);
        let (shown, lacking): (Vec<_>, Vec<_>) = self.stats.iter().partition(|stat| {
            let path = path.key(stat);
            self.stats.len() <= FEW_STATS
                || same(stat, "hp")
                || self.at(&path).is_some()
                || self.id(&path, "") == typed_in
        });
        let stats = shown.iter().map(|stat| self.stat_field(path, stat)).collect();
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
        let mut tactics = vec![Part::heading("Tactics")];
        tactics.extend(has("tactics").then(|| Part::words("hint", advice)));
        let start = if has("tactics") { "When no line applies" } else { "Without tactics" };
        let otherwise = format!("{start}, it {}.", self.last_resort(id, path));
        let rare = ["types", "level", "start", "regen", "actions", "options"];
        vec![
            Part::group("naming", vec![self.name_field(Kind::Unit, id), copies]),
            Part::group("stats", stats),
            self.menu(path, "Add stat", offers),
            Part::group("", tactics),
            self.lines(path, "tactics"),
            Part::words("hint otherwise", &otherwise),
            Part::group(
                "",
                has("triggers").then(|| Part::heading("Triggers")).into_iter().collect(),
            ),
            self.lines(path, "triggers"),
            Part::group("tools", vec![self.tactic_menu(path), self.trigger_menu(path)]),
            self.fold(path, "More", &rare, &|| self.keys(path, keys::UNIT, &rare)),
        ]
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
        let mut offers: Vec<Part> = self.ids(Kind::Action).iter().map(known).collect();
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

    fn trigger_menu(&self, unit: &Path) -> Part {
        let list = unit.key("triggers");
        let event = Edit::Focus(list.index(self.entries(&list).len()).key("event").to_string());
        let offer = |id: &String| {
            let line = Edit::Insert(
                list.clone(),
                usize::MAX,
                format!("{{ event = \"hit\", use = {} }}", Edit::quoted(id)),
            );
            Part::button("chip", &self.title(Kind::Action, id), all([line, event.clone()]))
        };
        self.menu(&list, "Add trigger", self.ids(Kind::Action).iter().map(offer).collect())
    }
}
