//! Seeded random text from a small grammar.

use oddsmith_engine::battle::file::{Document, Path};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// In a template, `<name>` stands for one of that name's templates, and `<name?>` for one or for nothing.
pub type Grammar = &'static [(&'static str, &'static [&'static str])];

pub struct Writer {
    generator: SplitMix64,
    grammar: Grammar,
}

impl Writer {
    pub fn new(seed: u64, grammar: Grammar) -> Writer {
        Writer { generator: SplitMix64::seed_from_u64(!seed), grammar }
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.generator.next_u64() % count as u64) as usize
    }

    pub fn expand(&mut self, template: &str) -> String {
        // A comparison in a formula has a space after its sign.
        let is_a_name =
            |&(at, _): &(usize, &str)| template[at + 1..].starts_with(char::is_alphabetic);
        let Some((start, _)) = template.match_indices('<').find(is_a_name) else {
            return template.into();
        };
        let (name, rest) = template[start + 1..].split_once('>').expect("a closed name");
        let choices =
            self.grammar.iter().find(|rule| rule.0 == name.trim_end_matches('?')).expect(name).1;
        let choice = if name.ends_with('?') && self.below(3) > 0 {
            ""
        } else {
            choices[self.below(choices.len())]
        };
        format!("{}{}{}", &template[..start], self.expand(choice), self.expand(rest))
    }

    /// Sets the keys of a template, as `hp = 3, mp = 4`, in the table at `owner`.
    pub fn set(&mut self, document: &mut Document, owner: &str, keys: &str) {
        let text = format!("keys = {{ {} }}", self.expand(keys));
        let keys = Document::read(&text).unwrap_or_else(|problem| panic!("{problem}\n{text}"));
        for key in keys.root().children()[0].children() {
            document
                .set(&Path::read(owner).expect("a path").key(key.key()), key.to_value())
                .expect("a table");
        }
    }
}
