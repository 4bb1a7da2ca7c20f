//! Maps each path in a file to its line number.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use super::{Node, Path};

#[derive(Debug, Default)]
pub(super) struct Lines {
    noted: Vec<(Path, u32)>,
    /// Made when the first problem needs it, since most files have none.
    by_place: OnceLock<BTreeMap<String, u32>>,
}

impl Lines {
    pub fn of_toml(text: &str, root: &toml_edit::Table) -> Lines {
        let breaks: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let line = |span: Range<usize>| breaks.partition_point(|&at| at < span.start) as u32 + 1;
        let mut lines = Lines::default();
        let mut open = vec![Node::root(root)];
        while let Some(node) = open.pop() {
            if let Some(span) = node.span() {
                lines.note(&node.path, line(span));
            }
            open.extend(node.children());
        }
        lines
    }

    pub fn note(&mut self, path: &Path, line: u32) {
        self.noted.push((path.clone(), line));
    }

    pub fn find(&self, place: &str) -> Option<u32> {
        let each = self.noted.iter().map(|(path, line)| (path.to_string().to_lowercase(), *line));
        let (by_place, mut place) =
            (self.by_place.get_or_init(|| each.collect()), place.to_lowercase());
        while !place.is_empty() {
            if let Some(&line) = by_place.get(&place) {
                return Some(line);
            }
            place.truncate(place.rfind(['.', '[']).unwrap_or(0));
        }
        None
    }
}
