//! A duel's report in words, the same on the page, on the clipboard and in the terminal.

mod charts;
mod conclusion;
mod notes;
mod table;
mod verdict;
mod working;

pub use charts::ChartView;
pub use working::{Step, Working};

use oddsmith_base::choice::Choice;
use oddsmith_base::luck::Model;
use oddsmith_base::number::{counted, grouped, percent, plain};
use oddsmith_base::text::one_line;
use oddsmith_base::{Method, Side};
use oddsmith_duel::{Rules, hit_luck, stats_of};

use super::{Field, Report, Request};
use crate::summary::{
    Headline, InWords, Ink, Input, Label, Setting, Summary, Table, Wording, source,
};

impl InWords for Report {}

impl<'a> Wording<'a, Report> {
    /// The request that gives exactly these figures.
    pub fn request(&self) -> &'a Request {
        &self.0.request
    }

    pub fn summary(&self) -> Summary {
        let mut inputs = Side::BOTH.map(|side| self.stats(side)).to_vec();
        inputs.push(Input { label: Label::new("Rules", Ink::Text), text: rules(&self.rules) });
        Summary {
            title: format!("{} vs {}", self.name(Side::A), self.name(Side::B)),
            headline: self.headline(),
            inputs,
            settings: self.settings(),
            figures: Table::of_figures(
                Side::BOTH.map(|side| self.label(side)).to_vec(),
                self.rows(),
            ),
            tables: Vec::new(),
            notes: self.notes(),
            source: self
                .simulated
                .as_ref()
                .filter(|_| !self.is_settled())
                .map(|run| source(run.battles, run.seed)),
        }
    }

    /// Whether the rules alone make every battle a draw, so that none is played.
    pub fn is_settled(&self) -> bool {
        self.matchup.is_unwinnable()
    }

    /// What to call a fighter: never empty, and never the same as its foe.
    pub fn name(&self, side: Side) -> String {
        let named = |side: Side| match one_line(&self.fighter(side).name) {
            name if name.is_empty() => format!("Fighter {side:?}"),
            name => name,
        };
        match named(side) {
            name if name == named(side.foe()) => format!("{name} {side:?}"),
            name => name,
        }
    }

    fn label(&self, side: Side) -> Label {
        Label::new(self.name(side), Ink::Side(side))
    }

    fn stats(&self, side: Side) -> Input {
        let [attack, defense, speed, hp] = stats_of(self.fighter(side)).map(grouped);
        let text = format!("attack {attack} · defense {defense} · speed {speed} · HP {hp}");
        Input { label: self.label(side), text }
    }

    fn settings(&self) -> Vec<Setting> {
        let setting = |field: Field| {
            let (owner, value) = match field {
                Field::Name(_) => return None,
                _ if field.range().is_none() => (String::new(), field.write(&self.request)),
                Field::Stat(side, _) => (self.name(side), plain(field.number(&self.request)?)),
                _ => (String::new(), plain(field.number(&self.request)?)),
            };
            Some(Setting { owner, label: field.label().into(), value })
        };
        let engine = Setting {
            owner: String::new(),
            label: "Oddsmith version".into(),
            value: self.engine.into(),
        };
        Field::all().filter_map(setting).chain([engine]).collect()
    }

    fn headline(&self) -> Option<Headline> {
        let (verdict, ([a, b, draw], _)) = (self.verdict.as_ref()?, self.chances()?);
        let bar = vec![(Ink::Side(Side::A), a), (Ink::Neutral, draw), (Ink::Side(Side::B), b)];
        Some(Headline { text: verdict.text.clone(), method: verdict.method, bar })
    }

    /// The chances of A's win, B's win and a draw: exact if known, and otherwise simulated.
    fn chances(&self) -> Option<([f64; 3], Method)> {
        match (&self.exact, &self.simulated) {
            (Some(exact), _) => Some(([exact.a.win, exact.b.win, exact.draw], Method::Exact)),
            (None, Some(run)) => Some(([run.a.win, run.b.win, run.draw], Method::Simulated)),
            (None, None) => None,
        }
    }
}

fn rules(rules: &Rules) -> String {
    let mut parts = vec![rules.order.label().to_ascii_lowercase()];
    parts.extend(rules.flat_defense.map(|factor| format!("flat defense ×{}", grouped(factor))));
    for (name, chance) in [("miss chance", rules.miss), ("evasion", rules.evasion)] {
        parts.extend((chance > 0.0).then(|| format!("{name} {}", percent(chance))));
    }
    if rules.crit > 0.0 {
        parts.push(format!(
            "critical hits {} for ×{}",
            percent(rules.crit),
            grouped(rules.crit_multiplier)
        ));
    }
    parts.extend(
        (rules.luck != Model::Dice).then(|| format!("hits by {}", hit_luck(rules).in_words())),
    );
    parts.push(format!("a draw after {}", counted(rules.round_limit.into(), "round")));
    parts.join(" · ")
}
