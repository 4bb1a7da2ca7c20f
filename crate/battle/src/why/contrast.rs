//! Picking the few incidents that tell a sample's wins from its other battles.

use oddsmith_base::Side;
use oddsmith_base::stats::{Share, evidence};

use super::incident::{Incident, IncidentKind};
use super::sample::{Occurrence, Sample};

const MOST_CONTRASTS: usize = 3;
/// The most that the chance can be of any contrast being picked in a fight in which nothing matters.
const FALSE_ALARMS: f64 = 0.01;
/// The fewest battles on either side of a comparison.
const FEWEST_BATTLES: u64 = 20;
/// The share of a battle that counts as early. What comes later says little more than who is winning.
const EARLY: f64 = 0.6;
/// First falls that come later in their battles than this on average are too close to the ending to be compared.
const LATEST_FIRST_FALL: f64 = 0.75;
const MOST_ROUNDS_TRIED: u16 = 12;
/// A contrast repeats those before it unless this share of its evidence is left among battles that are alike in them.
const NEW_SHARE: f64 = 1.0 / 3.0;

/// Side A's wins in the battles that have an incident, and in those that they are compared with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contrast {
    pub incident: Incident,
    /// It happens at least this often, by the end of this round if there is one.
    pub times: usize,
    pub round: Option<u16>,
    pub with: Share,
    /// All other battles. For a first fall, only those in which an ally is the first.
    pub without: Share,
}

/// A set of a sample's battles, with a bit for each.
#[derive(Clone)]
struct Battles(Vec<u64>);

impl Battles {
    fn of(sample: &Sample, numbers: &mut dyn Iterator<Item = usize>) -> Battles {
        let mut words = vec![0; sample.battles.len().div_ceil(64)];
        numbers.for_each(|number| words[number / 64] |= 1 << (number % 64));
        Battles(words)
    }

    fn and(&self, other: &Battles) -> Battles {
        Battles(self.0.iter().zip(&other.0).map(|(one, other)| one & other).collect())
    }

    fn but(&self, other: &Battles) -> Battles {
        Battles(self.0.iter().zip(&other.0).map(|(one, other)| one & !other).collect())
    }

    fn has(&self, number: u16) -> bool {
        self.0[usize::from(number / 64)] >> (number % 64) & 1 == 1
    }

    /// The wins among these battles, in those that are in `having` and in those that are not.
    fn split(&self, having: &Battles, wins: &Battles) -> [Share; 2] {
        let mut shares = [Share { count: 0, total: 0 }; 2];
        for ((among, having), wins) in self.0.iter().zip(&having.0).zip(&wins.0) {
            for (share, part) in shares.iter_mut().zip([among & having, among & !having]) {
                share.total += u64::from(part.count_ones());
                share.count += u64::from((part & wins).count_ones());
            }
        }
        shares
    }
}

struct Candidate {
    contrast: Contrast,
    having: Battles,
    /// The battles that it is judged by: those that are compared and go on after its round. In them it is not the ending itself.
    judged: Battles,
    /// In those battles. Positive if it goes with wins.
    evidence: f64,
    /// The weaker of that and of the evidence in all the battles that are compared.
    strength: f64,
    /// How much a designer learns from it, against others with as much evidence.
    interest: f64,
}

struct Search<'a> {
    sample: &'a Sample,
    all: Battles,
    wins: Battles,
    /// The early rounds, each with the battles that go on after it.
    rounds: Vec<(u16, Battles)>,
    tried: u64,
}

impl<'a> Search<'a> {
    /// `None` unless side A has both won and failed to.
    fn new(sample: &'a Sample) -> Option<Search<'a>> {
        let (battles, numbers) = (&sample.battles, 0..sample.battles.len());
        let median = |is_won: bool| {
            let alike = battles.iter().filter(|battle| battle.is_won == is_won);
            let mut lengths: Vec<u16> = alike.map(|battle| battle.rounds).collect();
            lengths.sort_unstable();
            lengths.get(lengths.len() / 2).copied()
        };
        let last = ((f64::from(median(true)?.min(median(false)?)) * EARLY) as u16).max(1);
        let step = last.div_ceil(MOST_ROUNDS_TRIED);
        let outlasting = |round| {
            Battles::of(sample, &mut numbers.clone().filter(|&at| battles[at].rounds > round))
        };
        Some(Search {
            sample,
            all: outlasting(0),
            wins: Battles::of(sample, &mut numbers.clone().filter(|&at| battles[at].is_won)),
            rounds: (1..=last / step).map(|at| (at * step, outlasting(at * step))).collect(),
            tried: 0,
        })
    }

    /// The most telling number of times and round for one incident.
    fn best_for(&mut self, at: usize) -> Option<Candidate> {
        let sample = self.sample;
        let (incident, occurrences) = (sample.incidents[at], &sample.occurrences[at]);
        let mut best: Option<Candidate> = None;
        let mut keep = |candidate: Option<Candidate>| {
            let worth = |it: &Option<Candidate>| it.as_ref().map(|it| it.strength * it.interest);
            if worth(&candidate) > worth(&best) {
                best = candidate;
            }
        };
        let battles_of = |occurrences: &mut dyn Iterator<Item = &Occurrence>| {
            Battles::of(sample, &mut occurrences.map(|it| it.battle.into()))
        };
        if !incident.has_a_round() {
            let having = battles_of(&mut occurrences.iter());
            let compared = match incident.kind {
                IncidentKind::FallsFirst => self.with_a_first_fall(incident.side, &having)?,
                _ => self.all.clone(),
            };
            return self.judge(incident, 1, None, having, &compared);
        }
        let by_battle = || occurrences.chunk_by(|one, next| one.battle == next.battle);
        for times in 1..=by_battle().map(<[_]>::len).max()? {
            let nth: Vec<&Occurrence> = by_battle().filter_map(|own| own.get(times - 1)).collect();
            for at in 0..self.rounds.len() {
                let round = self.rounds[at].0;
                let having = battles_of(&mut nth.iter().copied().filter(|it| it.round <= round));
                keep(self.judge(incident, times, Some(at), having, &self.all.clone()));
            }
        }
        best
    }

    /// The battles in which anyone is the first of a side to fall. `None` if those falls come late in `having` or in the
    /// rest, as does a boss's that its helpers hardly outlive.
    fn with_a_first_fall(&self, side: Side, having: &Battles) -> Option<Battles> {
        let sample = self.sample;
        let falls = (sample.incidents.iter().zip(&sample.occurrences))
            .filter(|(it, _)| it.kind == IncidentKind::FallsFirst && it.side == side)
            .flat_map(|(_, occurrences)| occurrences);
        let mut lateness = [0.0; 2];
        for Occurrence { battle, round } in falls.clone() {
            let rounds = f64::from(sample.battles[usize::from(*battle)].rounds);
            lateness[usize::from(having.has(*battle))] +=
                (f64::from(*round) - 0.5) / rounds - LATEST_FIRST_FALL;
        }
        (lateness.iter().all(|&sum| sum <= 0.0))
            .then(|| Battles::of(sample, &mut falls.map(|fall| fall.battle.into())))
    }

    /// `round` is an index into [`Self::rounds`].
    fn judge(
        &mut self,
        incident: Incident,
        times: usize,
        round: Option<usize>,
        having: Battles,
        compared: &Battles,
    ) -> Option<Candidate> {
        let [with, without] = compared.split(&having, &self.wins);
        if with.total.min(without.total) < FEWEST_BATTLES {
            return None;
        }
        self.tried += 1;
        let judged = round.map_or(compared, |at| &self.rounds[at].1).clone();
        let (shown, evidence) =
            (evidence([with, without]), evidence(judged.split(&having, &self.wins)));
        let helps_its_side = (evidence > 0.0) == (incident.side == Side::A);
        if shown * evidence <= 0.0 || incident.is_welcome() == Some(!helps_its_side) {
            return None;
        }
        let lateness = round.map_or(0.0, |at| (at + 1) as f64 / self.rounds.len() as f64);
        // Anyone would guess that losing units goes with losing. Which one matters most is news, and a name says more than a side.
        let interest = match (incident.kind, incident.unit) {
            (IncidentKind::FallsFirst, _) => 1.5,
            (IncidentKind::Falls, None) => 0.4,
            (IncidentKind::Misses | IncidentKind::Crits, None) => 0.8,
            _ => 1.0,
        } / (1.0 + lateness);
        // What nearly always happens reads as no event at all.
        let interest = if with.total > 9 * without.total { interest / 2.0 } else { interest };
        let round = round.map(|at| self.rounds[at].0);
        let contrast = Contrast { incident, times, round, with, without };
        let strength = shown.abs().min(evidence.abs());
        Some(Candidate { contrast, having, judged, evidence, strength, interest })
    }
}

/// Whether two sentences would be about the same thing.
fn are_alike(one: &Incident, other: &Incident) -> bool {
    use IncidentKind::*;
    let family = |incident: &Incident| match incident.kind {
        GoesBefore(_) => Opens,
        FallsFirst => Falls,
        kind => kind,
    };
    one.side == other.side && family(one) == family(other)
}

/// Up to three contrasts that are beyond sampling error, each adding to those before it.
pub fn contrasts(sample: &Sample) -> Vec<Contrast> {
    let Some(mut search) = Search::new(sample) else { return Vec::new() };
    let mut candidates: Vec<Candidate> =
        (0..sample.incidents.len()).filter_map(|at| search.best_for(at)).collect();
    // Bonferroni's correction for the number of comparisons that were tried.
    let enough = libm::log(search.tried as f64 / FALSE_ALARMS);
    candidates.retain(|candidate| candidate.strength > enough);

    let (mut picked, mut strata) = (Vec::new(), vec![search.all.clone()]);
    while picked.len() < MOST_CONTRASTS {
        let mut best: Option<(f64, &Candidate)> = None;
        for candidate in &candidates {
            let Candidate { having, judged, interest, .. } = candidate;
            let within = |alike: &Battles| evidence(alike.and(judged).split(having, &search.wins));
            let added = strata.iter().map(within).sum::<f64>() * candidate.evidence.signum();
            let is_new = added > enough.max(NEW_SHARE * candidate.evidence.abs());
            if is_new && best.is_none_or(|best| added * interest > best.0) {
                best = Some((added * interest, candidate));
            }
        }
        let Some((_, Candidate { contrast, having, .. })) = best else { break };
        let contrast = *contrast;
        strata = strata.iter().flat_map(|alike| [alike.and(having), alike.but(having)]).collect();
        candidates.retain(|other| !are_alike(&other.contrast.incident, &contrast.incident));
        picked.push(contrast);
    }
    picked
}
