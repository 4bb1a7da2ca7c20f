//! A scenario as text: read from TOML or JSON, changed at a path, and written back with its comments.

mod json;
pub mod keys;
mod lines;
mod lists;
mod mentions;
mod moving;
mod node;
mod path;
mod refusals;
mod reshape;
mod schema;
mod set;

pub use lists::{Origins, line_in_full, match_entries};
pub use node::Node;
pub use path::Path;
pub use path::same;
pub(crate) use refusals::Refusals;
pub use schema::schema;
pub use set::{changes_in, number_value, read_value, typed_value};

use oddsmith_base::Problem;
use oddsmith_base::text::one_line;
use toml_edit::DocumentMut;

use crate::text_file::{LARGEST_FILE, TOO_LARGE};
use lines::Lines;

#[derive(Clone, Debug, Default)]
pub struct Document {
    toml: DocumentMut,
    /// Line numbers in the text as it was read. Edits do not update them.
    lines: std::sync::Arc<Lines>,
    /// For each list of lines that has changed, where its entries came from.
    origins: Vec<(Path, Origins)>,
}

impl Document {
    pub fn read(text: &str) -> Result<Document, Problem> {
        if text.len() > LARGEST_FILE {
            return Err(Problem::new("", TOO_LARGE));
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let (toml, lines) = match text.trim_start().starts_with('{') {
            true => json::read(&text)?,
            false => read_toml(&text)?,
        };
        Ok(Document { toml, lines: lines.into(), origins: Vec::new() })
    }

    pub fn root(&self) -> Node<'_> {
        Node::root(self.toml.as_table())
    }

    /// Adds the line of the problem's place, or of the nearest place around it.
    pub fn locate(&self, problem: Problem) -> Problem {
        let line = self.lines.find(&problem.place);
        problem.at_line(line)
    }
}

impl std::fmt::Display for Document {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.toml.fmt(f)
    }
}

fn read_toml(text: &str) -> Result<(DocumentMut, Lines), Problem> {
    let error = match toml_edit::Document::parse(text) {
        Ok(parsed) => {
            let lines = Lines::of_toml(text, parsed.as_table());
            return Ok((parsed.into_mut(), lines));
        }
        Err(error) => error,
    };
    if crate::sheet::has_cells(text) {
        let kind = if text.trim_start().starts_with('[') { "a JSON list" } else { "a table" };
        let why = format!(
            "This is {kind}, and not a scenario or a game in TOML. Load it as a spreadsheet."
        );
        return Err(Problem::new("", why));
    }
    let at = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
    let number = text[..at].matches('\n').count();
    let line = text.lines().nth(number).unwrap_or_default();
    let fix = match line.split_once('=') {
        _ if line.contains(['“', '”']) => " Use straight quotes: \".",
        _ if error.message().contains("duplicate") => " Remove or rename one of the two.",
        Some((_, value)) if !value.contains(['"', '\'', '[', '{']) && !value.trim().is_empty() => {
            " Put text, a formula or a percentage in \"quotes\"."
        }
        _ => "",
    };
    let message = format!(
        "{} is not valid TOML: {}.{fix}",
        oddsmith_base::problem::quote(line),
        one_line(error.message())
    );
    Err(Problem::new("", message).at_line(Some(number as u32 + 1)))
}
