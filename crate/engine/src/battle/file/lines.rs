//! Maps each path in a file to its line number.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Node, Path};

#[derive(Debug, Default)]
pub(super) struct Lines(BTreeMap<String, u32>);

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
        self.0.insert(path.to_string().to_lowercase(), line);
    }

    pub fn find(&self, place: &str) -> Option<u32> {
        let mut place = place.to_lowercase();
        while !place.is_empty() {
            if let Some(&line) = self.0.get(&place) {
                return Some(line);
            }
            place.truncate(place.rfind(['.', '[']).unwrap_or(0));
        }
        None
    }
}
