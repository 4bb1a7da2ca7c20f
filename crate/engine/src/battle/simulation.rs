//! A file's `[simulation]` table: the number of battles and the seed that it was saved with.

use oddsmith_base::number::{Convention, Range, plain};
use oddsmith_base::problem::unknown;
use oddsmith_base::{Problem, run};
use serde::Serialize;

use super::file::{Document, Node, keys, same};

pub const KEY: &str = "simulation";

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Simulation {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runs: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
}

impl Simulation {
    /// Returns no settings if the table has a mistake. Checking the scenario reports that mistake.
    pub fn in_text(text: &str) -> Simulation {
        Document::read(text)
            .ok()
            .and_then(|it| Simulation::read(&it.root()).ok())
            .unwrap_or_default()
    }

    pub fn read(root: &Node) -> Result<Simulation, Problem> {
        let mut simulation = Simulation::default();
        let Some(table) = root.get(KEY) else { return Ok(simulation) };
        if !table.is_table() {
            return Err(Problem::new(KEY, "Enter a table such as { runs = 1000, seed = 7 }."));
        }
        for entry in table.children() {
            let read = match entry.key() {
                key if same(key, "runs") => whole(&entry, run::RUNS).map(|it| simulation.runs = it),
                key if same(key, "seed") => {
                    whole(&entry, run::SEEDS).map(|it| simulation.seed = it)
                }
                key => {
                    let known: Vec<&str> = keys::SIMULATION.iter().map(|key| key.name).collect();
                    Err(unknown("key", key, &known))
                }
            };
            read.map_err(|message| Problem::new(entry.path.to_string(), message))?;
        }
        Ok(simulation)
    }
}

fn whole(node: &Node, range: Range) -> Result<Option<u64>, String> {
    let text = node.text().map(String::from).or(node.number().map(plain));
    let text = text.unwrap_or_else(|| node.to_value().to_string());
    Ok(Some(range.read(&text, Convention::Point)?.value as u64))
}
