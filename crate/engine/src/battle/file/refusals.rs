//! Collects what is wrong with the keys and values of a game's file.

use oddsmith_base::number::plain;
use oddsmith_base::problem::unknown;
use oddsmith_base::{Problem, Problems};

use super::{Document, Node, same};

#[derive(Default)]
pub struct Refusals(pub Vec<Problem>);

impl Refusals {
    pub fn add<T>(&mut self, node: &Node, why: String) -> Option<T> {
        self.0.push(Problem::new(node.path.to_string(), why));
        None
    }

    pub fn expect<T>(&mut self, node: &Node, found: Option<T>, wanted: &str) -> Option<T> {
        found.or_else(|| self.add(node, format!("This takes {wanted}, not {}.", node.described())))
    }

    pub fn entries<'a>(&mut self, table: &Node<'a>) -> Vec<Node<'a>> {
        self.expect(table, table.is_table().then(|| table.children()), "a table")
            .unwrap_or_default()
    }

    /// Refuses the keys of `table` that are not among `keys`.
    pub fn allow(&mut self, table: &Node, keys: &[&str]) {
        for node in
            self.entries(table).iter().filter(|it| !keys.iter().any(|key| same(key, it.key())))
        {
            self.add::<()>(node, unknown("key", node.key(), keys));
        }
    }

    /// A number or a formula, as text.
    pub fn typed(&mut self, node: &Node) -> Option<String> {
        let text = node.text().map(String::from).or(node.number().map(plain));
        self.expect(node, text, "a number, or text in quotes")
    }

    /// Fails if there are any, and gives each its line.
    pub fn check(self, document: &Document) -> Result<(), Problems> {
        Problems::check(self.0.into_iter().map(|problem| document.locate(problem)).collect())
    }
}
