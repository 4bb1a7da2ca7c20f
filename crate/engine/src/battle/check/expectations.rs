//! Reads the `[[checks]]` list: what the file expects of the fight's figures.

use oddsmith_base::text::one_line;

use super::{Checker, Span};
use crate::battle::file::{Node, Path, keys};

pub(super) const MOST: usize = 200;

#[derive(Clone, Debug)]
pub struct Expectation {
    pub path: Path,
    pub name: Option<String>,
    pub variant: Option<String>,
    /// The encounter's index, and the party's level.
    pub encounter: Option<usize>,
    pub level: Option<f64>,
    /// One of [`keys::FIGURES`].
    pub figure: &'static str,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

impl Checker {
    pub(super) fn expectation(&mut self, node: &Node) -> Option<Expectation> {
        self.table(node, keys::CHECK).then_some(())?;
        let figure = self.word(node, "figure", &keys::FIGURES).unwrap_or("win");
        let span =
            if keys::COUNTED_FIGURES.contains(&figure) { Span::UNSIGNED } else { Span::CHANCE };
        let [min, max] = ["min", "max"].map(|key| self.fixed(node, key, span));
        if node.get("min").or(node.get("max")).is_none() {
            self.refuse(&node.path, "A check needs min, max or both, such as min = \"60%\".");
        } else if min.zip(max).is_some_and(|(min, max)| min > max) {
            self.refuse(&node.path.key("min"), "This is above max, so nothing could pass.");
        }
        let variant = node.get("variant").and_then(|variant| self.text(&variant)).map(one_line);
        let (encounter, level) = self.picked_fight(node);
        if level.is_some() && node.get("encounter").is_none() && !self.scenario.journey.is_empty() {
            let fix = "A level is for one fight, so name its encounter. For the journey from another level, check a variant.";
            self.refuse(&node.path.key("level"), fix);
        }
        Some(Expectation {
            encounter,
            level,
            path: node.path.clone(),
            name: self.name(node),
            variant,
            figure,
            min,
            max,
        })
    }
}
