//! The random scenarios must use the whole format, or the properties would say nothing about a part of it.

use std::collections::BTreeSet;

use oddsmith_engine::battle::file::keys::{FILE, Key, Shape};
use oddsmith_engine::battle::file::{Document, Node};

use super::properties::random_texts;
use super::random_journeys::random_journeys;

/// A key or a word, and all those of its table or list. Tables with the same keys count as one.
type Entry = (&'static str, Vec<&'static str>);

fn names(keys: &[Key]) -> Vec<&'static str> {
    keys.iter().map(|key| key.name).collect()
}

/// Gathers what `node` uses of a shape, or all that the shape has if there is no node.
fn gather(shape: &Shape, node: Option<&Node>, found: &mut BTreeSet<Entry>) {
    let mut within = |shape, nodes: Option<Vec<Node>>| match nodes {
        Some(nodes) => nodes.iter().for_each(|node| gather(shape, Some(node), found)),
        None => gather(shape, None, found),
    };
    match shape {
        Shape::Named(_, shape) => within(*shape, node.map(Node::children)),
        Shape::List(shape) => within(*shape, node.map(Node::one_or_more)),
        Shape::Either(shapes) => shapes.iter().for_each(|shape| gather(shape, node, found)),
        Shape::Word(words) => {
            let used =
                words.iter().filter(|&&word| node.is_none_or(|node| node.text() == Some(word)));
            found.extend(used.map(|&word| (word, words.to_vec())));
        }
        Shape::Table(keys) | Shape::TableAndStats(keys) => {
            for key in *keys {
                let entry = node.and_then(|node| node.get(key.name));
                if node.is_none() || entry.is_some() {
                    found.insert((key.name, names(keys)));
                    gather(&key.shape, entry.as_ref(), found);
                }
            }
        }
        _ => {}
    }
}

#[test]
fn every_key_and_word_of_the_rules_occurs_in_the_random_scenarios() {
    let (mut all, mut used) = Default::default();
    let documents: Vec<_> = random_texts(600)
        .chain(random_journeys(6))
        .map(|text| Document::read(&text).unwrap())
        .collect();
    let sections = ["rules", "sides", "units", "every_unit", "equipment", "actions", "statuses"];
    for section in FILE.iter().filter(|key| sections.contains(&key.name)) {
        gather(&section.shape, None, &mut all);
        for node in documents.iter().filter_map(|document| document.root().get(section.name)) {
            gather(&section.shape, Some(&node), &mut used);
        }
    }
    let missing: Vec<_> = all.difference(&used).collect();
    assert!(all.len() > 200 && missing.is_empty(), "{missing:?}");
}
