//! The targets and conditions that are worth trying with one action of one unit.

use oddsmith_base::number::plain;
use oddsmith_battle::scenario::{Action, HP, Scenario, Spread, StatValue, Title, Whom, each};
use serde::{Deserialize, Serialize};

use super::change::Aim;

/// The most stats by which targets are ranked, and the most statuses that conditions test.
const MOST_NAMES: usize = 3;
pub(super) const FOE: &str = "foe";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reach {
    /// The line picks one target, of the kind that this noun names.
    One(String),
    /// The words for its targets, which the line does not pick.
    Fixed(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Menu {
    pub title: Title,
    pub reach: Reach,
    /// The likeliest first. Empty where there is no target to pick.
    pub aims: Vec<Aim>,
    /// Conditions that suit what the action does.
    pub likely: Vec<String>,
    /// Conditions that could go with any action.
    pub general: Vec<String>,
    /// Whether using it now can keep the unit from using it later.
    pub is_limited: bool,
    /// Whether it reaches both sides.
    pub is_on_all: bool,
    pub helps_between_fights: bool,
    /// The most allies and the most foes that can stand.
    pub most_standing: [u32; 2],
}

/// An action in one fight.
struct Setting<'a> {
    scenario: &'a Scenario,
    user: usize,
    action: &'a Action,
    /// A sequence's first action, or else the action itself.
    first: &'a Action,
}

impl Setting<'_> {
    fn targets(&self) -> impl Iterator<Item = usize> + use<> {
        each(self.scenario.reach(self.user, self.first.whom))
    }

    fn count(&self, whom: Whom) -> u32 {
        self.scenario.reach(self.user, whom).count_ones()
    }

    fn reach(&self) -> Reach {
        let noun = if self.first.whom == Whom::Foes { "foes" } else { "allies" };
        match (self.first.whom, self.first.spread) {
            (Whom::Own, _) => Reach::Fixed("itself".into()),
            (Whom::Everyone, _) => Reach::Fixed("everyone".into()),
            (_, Spread::All) => Reach::Fixed(format!("all {noun}")),
            (_, Spread::Random { .. }) => Reach::Fixed(format!("random {noun}")),
            (Whom::Foes, _) => Reach::One(FOE.into()),
            (Whom::Bench, _) => Reach::One("benched ally".into()),
            _ => Reach::One("ally".into()),
        }
    }

    /// The stats that all targets have, and in which they differ. Other encounters' units may lack them.
    fn telling_stats(&self) -> impl Iterator<Item = &str> {
        let stats = self.scenario.stats.iter().enumerate().filter(|&(at, stat)| {
            let held: Vec<_> =
                self.targets().map(|it| self.scenario.fighters[it].stats[at]).collect();
            !self.scenario.is_one_of_many
                && !stat.is_resource
                && held.iter().all(|it| matches!(it, StatValue::Fixed(_)))
                && held.iter().any(|it| *it != held[0])
        });
        stats.map(|(_, stat)| &*stat.id).take(MOST_NAMES)
    }

    fn aims(&self) -> Vec<Aim> {
        let has_types = self.scenario.chart.iter().flatten().any(|&factor| factor != 1.0);
        let mut words = match self.first.whom {
            Whom::Foes => {
                vec!["lowest_hp", "highest_hp", "first", "lowest_hp_share", "most_damage"]
            }
            Whom::Bench => vec!["highest_hp", "first"],
            Whom::Allies => vec!["lowest_hp_share", "lowest_hp", "self", "first", "highest_hp"],
            _ => vec!["lowest_hp_share", "lowest_hp", "first", "highest_hp"],
        };
        words.extend((has_types && self.first.whom == Whom::Bench).then_some("best_matchup"));
        let ranks = ["max_hp"].into_iter().chain(self.telling_stats());
        let ranks =
            ranks.flat_map(|it| ["highest", "lowest"].map(|way| Aim::Rank(way.into(), it.into())));
        words.into_iter().map(Aim::word).chain(ranks).collect()
    }

    fn status_tests(&self) -> Vec<String> {
        let id = |status: usize| &self.scenario.statuses[status].title.id;
        let given = self.first.gives.iter().map(|gift| {
            format!("!{}.{}", if gift.to_user { "user" } else { "target" }, id(gift.status))
        });
        let cured = self.first.cures().flat_map(|cure| each(cure.statuses));
        let cured = cured.filter(|&status| status < self.scenario.statuses.len());
        given.chain(cured.map(|status| format!("target.{}", id(status)))).take(MOST_NAMES).collect()
    }

    /// Tests of the statuses that others can give the target.
    fn other_status_tests(&self) -> Vec<String> {
        let borne = self.targets().fold(0, |all, it| all | self.scenario.fighters[it].may_bear);
        let ids = each(borne).take(MOST_NAMES).map(|at| &self.scenario.statuses[at].title.id);
        ids.flat_map(|id| [format!("target.{id}"), format!("!target.{id}")]).collect()
    }
}

fn tests(start: &str, numbers: impl IntoIterator<Item = f64>) -> Vec<String> {
    numbers.into_iter().map(|number| format!("{start} {}", plain(number))).collect()
}

/// Tests of a target's HP in points, which suit hits and heals of a fixed size better than shares do.
fn in_points(start: &str, full: &[f64], shares: &[f64]) -> Vec<String> {
    let round = |hp: f64| if hp > 100.0 { (hp / 10.0).round() * 10.0 } else { hp.round() };
    let points = full.iter().flat_map(|full| shares.iter().map(move |share| round(full * share)));
    tests(start, points.filter(|&hp| hp > 0.0))
}

impl Menu {
    /// `places` has each fight that the unit is in, with its fighter there. The first has the action.
    pub fn new(places: &[(&Scenario, usize)], title: &Title, is_journey: bool) -> Menu {
        let settings = places.iter().filter_map(|&(scenario, user)| {
            let action = scenario.actions.iter().find(|action| action.title == *title)?;
            let first = action.sequence.first().map_or(action, |&at| &scenario.actions[at]);
            Some(Setting { scenario, user, action, first })
        });
        let settings: Vec<Setting> = settings.collect();
        let one @ &Setting { action, first, .. } = &settings[0];
        let most = |whom| settings.iter().map(|it| it.count(whom)).max().unwrap_or(0);
        let full =
            settings.iter().flat_map(|it| it.targets().map(|at| it.scenario.fighters[at].full(HP)));
        let full =
            full.fold([f64::INFINITY, 0.0], |[least, most], hp| [hp.min(least), hp.max(most)]);
        let is_limited = [action, first].iter().any(|it| {
            !it.costs.is_empty()
                || [it.uses, it.cooldown, it.recharge, it.item].iter().any(Option::is_some)
                || it.slot.is_some()
        });

        let (mut likely, mut general) = (one.status_tests(), one.other_status_tests());
        if first.heal.is_some() {
            let who = if first.whom == Whom::Own { "user" } else { "target" };
            likely.extend(tests(&format!("{who}.hp_share <"), [0.25, 0.4, 0.55, 0.75]));
            likely.extend(in_points(&format!("{who}.hp <="), &full[..1], &[0.2, 0.35, 0.5, 0.65]));
        } else if first.whom == Whom::Foes && first.spread == Spread::One {
            let sizes = &full[..if full[1] > 1.5 * full[0] { 2 } else { 1 }];
            general.extend(in_points("target.hp >", sizes, &[0.15, 0.3, 0.5, 0.75]));
            general.extend(in_points("target.hp <=", sizes, &[0.1, 0.25, 0.5]));
        } else if first.whom != Whom::Own {
            general.extend(tests("target.hp_share <", [0.3, 0.6]));
        }
        let foes = tests("foes.standing >=", (2..=most(Whom::Foes).min(4)).map(f64::from));
        if first.spread == Spread::One {
            general.extend(foes)
        } else {
            likely.extend(foes)
        }
        general.extend(tests("foes.standing <", (most(Whom::Foes) > 1).then_some(2.0)));
        let allies = Some(f64::from(most(Whom::Allies))).filter(|&count| count > 1.0);
        general.extend(tests("allies.standing <", allies));
        general.extend(tests("user.hp_share <", [0.25, 0.5]));
        general.extend(tests("user.hp_share >", [0.5]));
        general.extend(tests("round_number ==", [1.0]));
        general.extend(tests("round_number >", [1.0, 3.0]));
        if is_limited && is_journey {
            likely.extend(tests("journey.fights_left <=", [0.0, 1.0]));
            likely.extend(tests("journey.fights_to_rest <=", [0.0, 1.0]));
        }
        for &(stat, _) in action.costs.iter().filter(|cost| cost.0 != HP).take(1) {
            let (id, full) =
                (&one.scenario.stats[stat].id, one.scenario.fighters[one.user].full(stat));
            general.extend(in_points(&format!("user.{id} >"), &[full], &[0.3, 0.6]));
        }
        let has_aim = matches!(one.reach(), Reach::One(_)) && most(first.whom) > 1;
        Menu {
            title: title.clone(),
            reach: one.reach(),
            aims: if has_aim { one.aims() } else { Vec::new() },
            likely,
            general,
            is_limited,
            most_standing: [Whom::Allies, Whom::Foes].map(most),
            is_on_all: first.whom == Whom::Everyone,
            helps_between_fights: is_journey
                && one.scenario.fighters[one.user].travels()
                && matches!(action.whom, Whom::Own | Whom::Allies | Whom::OtherAllies)
                && (action.heal.or(action.revive).is_some() || action.cures().next().is_some()),
        }
    }
}
