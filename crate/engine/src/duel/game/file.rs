//! A game as its file holds it. Its formulas are still text, and may have mistakes.

use oddsmith_base::Problems;
use oddsmith_base::choice::Choice;
use oddsmith_base::formula::is_a_name;
use oddsmith_base::number::Convention;
use oddsmith_base::problem::quote;
use oddsmith_base::text::one_line;
use oddsmith_duel::fighter::StatValue;
use oddsmith_duel::formulas::{Opening, Rule};
use toml_edit::{Array, InlineTable, Key, Value};

use super::stat::{HP, Stat};
use crate::VERSION;
use crate::battle::file::{Document, Node, Refusals, number_value};

const FORMAT: f64 = 1.0;
pub(super) const MOST_STATS: usize = 40;
const LONGEST_NAME: usize = 100;
const LONGEST_DESCRIPTION: usize = 500;
const SETTINGS: [&str; 4] = ["crit_doubles_dice", "order", "reroll", "ties"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameFile {
    pub name: String,
    pub description: String,
    /// The names in its example fight.
    pub fighters: [String; 2],
    /// For each [`Rule`] in order. One that is left out is empty.
    pub formulas: [String; 7],
    pub crit_doubles_dice: bool,
    pub opening: Opening,
    pub stats: Vec<Stat>,
}

impl GameFile {
    pub fn read(text: &str) -> Result<GameFile, Problems> {
        let document = Document::read(text)?;
        let mut reader = Reader::default();
        reader.file(&document.root());
        reader.refusals.check(&document).map(|()| reader.file)
    }

    /// The game as a start for the user's own. Its stats lose their limits, which were meant for its old formulas.
    pub fn as_own(&self) -> GameFile {
        let free = |stat: &Stat| Stat { min: None, max: None, is_whole: false, ..stat.clone() };
        let stats = self.stats.iter().map(free).collect();
        GameFile { name: String::new(), description: String::new(), stats, ..self.clone() }
    }

    /// TOML, without the keys that have their defaults.
    pub fn write(&self) -> String {
        let text_of = |text: &str| (!text.is_empty()).then(|| Value::from(text));
        let Opening { order, reroll, ties } = self.opening;
        let names = self.fighters.iter().any(|name| !name.is_empty());
        let head = [
            ("format", Some(number_value(FORMAT))),
            ("name", text_of(&self.name)),
            ("description", text_of(&self.description)),
            ("fighters", names.then(|| Array::from_iter(&self.fighters).into())),
        ];
        let formulas =
            Rule::all().map(|rule| (rule.word(), text_of(&self.formulas[rule as usize])));
        let settings = SETTINGS.into_iter().zip([
            self.crit_doubles_dice.then(|| true.into()),
            (order != Default::default()).then(|| order.word().into()),
            reroll.then(|| true.into()),
            (ties != Default::default()).then(|| ties.word().into()),
        ]);
        let stats = self.stats.iter().map(|stat| (stat.id.as_str(), Some(stat_table(stat))));
        format!(
            "{}\n[rules]\n{}\n[stats]\n{}",
            lines(head),
            lines(formulas.chain(settings)),
            lines(stats)
        )
    }
}

fn lines<'a>(entries: impl IntoIterator<Item = (&'a str, Option<Value>)>) -> String {
    let line =
        |(key, value): (&str, Option<Value>)| Some(format!("{} = {}\n", Key::new(key), value?));
    entries.into_iter().filter_map(line).collect()
}

fn stat_table(stat: &Stat) -> Value {
    let value = |default: &StatValue| match default {
        StatValue::Number(number) => number_value(*number),
        StatValue::Text(dice) => dice.into(),
    };
    let defaults = stat.defaults.as_ref().map(|[a, b]| match a == b {
        true => value(a),
        false => Array::from_iter([value(a), value(b)]).into(),
    });
    let entries = [
        ("label", (!stat.label.is_empty()).then(|| stat.label.as_str().into())),
        ("default", defaults),
        ("percent", stat.is_percent.then(|| true.into())),
        ("whole", stat.is_whole.then(|| true.into())),
        ("min", stat.min.map(number_value)),
        ("max", stat.max.map(number_value)),
    ];
    InlineTable::from_iter(entries.into_iter().filter_map(|(key, value)| Some((key, value?))))
        .into()
}

#[derive(Default)]
struct Reader {
    file: GameFile,
    refusals: Refusals,
}

impl Reader {
    fn text(&mut self, node: Option<Node>, longest: usize) -> String {
        let text = node.and_then(|node| {
            match self.refusals.expect(&node, node.text(), "text in quotes")? {
                text if text.chars().count() <= longest => Some(one_line(text)),
                _ => self.refusals.add(&node, format!("This may have {longest} characters.")),
            }
        });
        text.unwrap_or_default()
    }

    fn flag(&mut self, table: &Node, key: &str) -> bool {
        table.get(key).and_then(|node| self.refusals.expect(&node, node.flag(), "true or false"))
            == Some(true)
    }

    fn choice<T: Choice + Default>(&mut self, table: &Node, key: &str) -> T {
        let read = |node: Node| match T::read(self.refusals.expect(
            &node,
            node.text(),
            "a word in quotes",
        )?) {
            Ok(choice) => Some(choice),
            Err(why) => self.refusals.add(&node, why),
        };
        table.get(key).and_then(read).unwrap_or_default()
    }

    /// One entry for both fighters, or a list with one for each.
    fn pair<'a>(&mut self, node: &Node<'a>) -> Option<[Node<'a>; 2]> {
        match &node.one_or_more()[..] {
            [both] => Some([both.clone(), both.clone()]),
            [a, b] => Some([a.clone(), b.clone()]),
            _ => self.refusals.add(node, "This takes one value, or a list of two.".into()),
        }
    }

    fn file(&mut self, root: &Node) -> Option<()> {
        if let Some(node) = root
            .get("format")
            .filter(|node| node.number() != Some(FORMAT) && node.text() != Some("1"))
        {
            return self.refusals.add(
                &node,
                format!(
                    "Oddsmith {VERSION} reads games of format 1. A newer one may read this file."
                ),
            );
        } else if root.get("units").or(root.get("sides")).is_some() {
            return self
                .refusals
                .add(root, "This is a party's scenario, and not a duel's game.".into());
        }
        self.refusals.allow(root, &["format", "name", "description", "fighters", "rules", "stats"]);
        self.file.name = self.text(root.get("name"), LONGEST_NAME);
        self.file.description = self.text(root.get("description"), LONGEST_DESCRIPTION);
        if let Some(names) = root.get("fighters").and_then(|node| self.pair(&node)) {
            self.file.fighters = names.map(|name| self.text(Some(name), LONGEST_NAME));
        }
        match root.get("rules") {
            Some(rules) => self.rules(&rules),
            None => {
                _ = self
                    .refusals
                    .add::<()>(root, "A game needs [rules], with at least a damage.".into())
            }
        }
        let table = root.get("stats")?;
        let stats = self.refusals.entries(&table);
        if stats.len() > MOST_STATS {
            return self.refusals.add(&table, format!("A game may have {MOST_STATS} stats."));
        }
        for node in &stats {
            let stat = self.stat(node);
            self.file.stats.extend(stat);
        }
        Some(())
    }

    fn rules(&mut self, rules: &Node) {
        self.refusals
            .allow(rules, &Rule::all().map(Rule::word).chain(SETTINGS).collect::<Vec<_>>());
        for rule in Rule::all() {
            let formula = rules.get(rule.word()).and_then(|node| self.refusals.typed(&node));
            self.file.formulas[rule as usize] = formula.unwrap_or_default();
        }
        let [doubles_dice, order, reroll, ties] = SETTINGS;
        self.file.crit_doubles_dice = self.flag(rules, doubles_dice);
        self.file.opening = Opening {
            order: self.choice(rules, order),
            reroll: self.flag(rules, reroll),
            ties: self.choice(rules, ties),
        };
    }

    /// A table, or only the default.
    fn stat(&mut self, node: &Node) -> Option<Stat> {
        let mut stat = Stat::new(&node.key().to_lowercase());
        if !is_a_name(&stat.id) || stat.id == "name" {
            let why = format!(
                "{} cannot be a stat's name. Use one word, such as magic_power.",
                quote(node.key())
            );
            return self.refusals.add(node, why);
        } else if self.file.stats.iter().any(|earlier| earlier.id == stat.id) {
            return self.refusals.add(node, "This stat comes twice. Remove one of the two.".into());
        }
        if node.is_table() {
            self.refusals.allow(node, &["label", "default", "percent", "whole", "min", "max"]);
            stat.label = self.text(node.get("label"), LONGEST_NAME);
            stat.is_percent = self.flag(node, "percent") && stat.id != HP;
            stat.is_whole = self.flag(node, "whole");
            let unlimited = stat.clone();
            [stat.min, stat.max] = ["min", "max"].map(|key| {
                self.value(
                    &node.get(key)?,
                    &Stat { id: String::new(), ..unlimited.clone() },
                    false,
                )?
                .number()
            });
            if stat.limits()[0] > stat.limits()[1] {
                return self.refusals.add(node, "Its min is above its max.".into());
            }
        }
        let default = if node.is_table() { node.get("default") } else { Some(node.clone()) };
        if let Some([a, b]) = default.and_then(|default| self.pair(&default)) {
            stat.defaults = Some([self.value(&a, &stat, true)?, self.value(&b, &stat, true)?]);
        }
        Some(stat)
    }

    fn value(&mut self, node: &Node, stat: &Stat, takes_dice: bool) -> Option<StatValue> {
        match stat.read(&self.refusals.typed(node)?, Convention::Point, takes_dice) {
            Ok(value) => Some(value),
            Err(why) => self.refusals.add(node, why),
        }
    }
}
