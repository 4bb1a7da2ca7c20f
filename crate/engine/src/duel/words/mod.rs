//! A duel's report in words, the same on the page, on the clipboard and in the terminal.

mod charts;
mod classic_steps;
mod conclusion;
mod game_steps;
mod hit_charts;
mod hits;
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
use oddsmith_duel::fighter::stat_of;
use oddsmith_duel::formulas::Rule;
use oddsmith_duel::{Rules, hit_luck};

use super::game::{self, Game, Stat};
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
        inputs.push(Input {
            label: Label::new("Rules", Ink::Text),
            text: rules(self.game.as_ref(), &self.rules),
        });
        Summary {
            title: format!("{} vs {}", self.name(Side::A), self.name(Side::B)),
            headline: self.headline(),
            why: Vec::new(),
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
        self.request.name(side)
    }

    fn label(&self, side: Side) -> Label {
        Label::new(self.name(side), Ink::Side(side))
    }

    fn stats(&self, side: Side) -> Input {
        let in_words = |stat: &Stat| Some(stat.in_words(&stat_of(self.fighter(side), &stat.id)?));
        let text =
            self.request.stat_list().iter().filter_map(in_words).collect::<Vec<_>>().join(" · ");
        Input { label: self.label(side), text }
    }

    fn settings(&self) -> Vec<Setting> {
        let setting = |field: Field| {
            let value = match field {
                Field::Name(_) => return None,
                _ if field.is_classic() && self.game.is_some() => return None,
                _ if field.range().is_none() => field.write(&self.request),
                _ => plain(field.number(&self.request)?),
            };
            Some(Setting { owner: String::new(), label: field.label().into(), value })
        };
        let engine = Setting {
            owner: String::new(),
            label: "Oddsmith version".into(),
            value: self.engine.into(),
        };
        let stats = Side::BOTH.into_iter().flat_map(|side| {
            self.request.stat_list().iter().filter_map(move |stat| {
                let value = game::written(&stat_of(self.fighter(side), &stat.id)?);
                Some(Setting { owner: self.name(side), label: stat.field_label(), value })
            })
        });
        let game = self.game.iter().map(|game| Setting {
            owner: String::new(),
            label: "Game".into(),
            value: title_of(game),
        });
        stats.chain(game).chain(Field::all().filter_map(setting)).chain([engine]).collect()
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

fn on_one_line(formula: &str) -> String {
    let lines = formula.lines().map(|line| one_line(line.trim_end().trim_end_matches(';')));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("; ")
}

fn title_of(game: &Game) -> String {
    match game::file_of(game).name.as_str() {
        "" => "your own game".into(),
        name => name.into(),
    }
}

fn rules(game: Option<&Game>, rules: &Rules) -> String {
    let mut parts = vec![game.map_or_else(|| rules.order.label().to_ascii_lowercase(), title_of)];
    // Nobody could look up the user's own formulas anywhere else.
    if let Some(file) = game.filter(|game| game::id_of(game).is_none()).map(game::file_of) {
        let written = Rule::all()
            .filter(|&rule| file.uses(rule) && !file.formulas[rule as usize].trim().is_empty());
        let in_words = |rule: Rule| {
            format!("{} {}", rule.label().to_lowercase(), on_one_line(file.formula(rule)))
        };
        parts.extend(written.map(in_words));
    }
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
