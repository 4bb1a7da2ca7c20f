//! A duel exactly as it was typed, mistakes and all.

use std::collections::BTreeMap;

use oddsmith_base::choice::Choice;
use oddsmith_base::number::{self, Convention, Range};
use oddsmith_base::problem::quote;
use oddsmith_base::{Problem, Problems, Side};
use oddsmith_duel::Fighter;
use oddsmith_duel::fighter::set_stat;
use oddsmith_duel::formulas::Rule;
use oddsmith_engine::duel::game::{Stat, place_of};
use oddsmith_engine::duel::{self, Field, Request, stat_place};

use super::game::ChosenGame;
use crate::percent_sign::{self, AddedSigns};
use crate::run_size::RunSize;

#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    texts: Vec<(Field, String)>,
    /// For each side, the stats that differ from the game's default. They outlast a game that has no use for them.
    pub(super) stats: [BTreeMap<String, String>; 2],
    pub(super) game: ChosenGame,
    /// The form as it was when a game of the user's own was last left for another.
    pub(super) shelved: Option<Box<Form>>,
    signs: AddedSigns,
    convention: Convention,
}

/// `Read as 1200`
pub(super) fn read_as(value: f64, convention: Convention) -> String {
    // Spaces group digits under either convention.
    let digits = if value.abs() < 1e5 {
        number::plain(value)
    } else {
        number::grouped(value).replace(',', "\u{202f}")
    };
    format!("Read as {}", number::typed(&digits, convention))
}

impl Form {
    /// The default duel, with no seed.
    pub fn new(convention: Convention) -> Form {
        let mut form = Form::of(&Request::default(), convention);
        form.set(Field::Seed, "");
        form
    }

    pub fn of(request: &Request, convention: Convention) -> Form {
        let mut form = Form {
            texts: Field::all().map(|field| (field, field.typed(request, convention))).collect(),
            stats: Default::default(),
            game: request.game.as_ref().map_or_else(ChosenGame::classic, ChosenGame::of),
            shelved: None,
            signs: AddedSigns::default(),
            convention,
        };
        form.set_fighter(Side::A, &request.a);
        form.set_fighter(Side::B, &request.b);
        form
    }

    pub fn convention(&self) -> Convention {
        self.convention
    }

    pub fn text(&self, field: Field) -> &str {
        self.texts.iter().find(|entry| entry.0 == field).map_or("", |entry| &entry.1)
    }

    pub fn set(&mut self, field: Field, text: &str) {
        if let Some(entry) = self.texts.iter_mut().find(|entry| entry.0 == field) {
            text.clone_into(&mut entry.1);
        }
    }

    /// Like `set`, but adds a missing % sign to a chance, as the page allows.
    pub fn type_in(&mut self, field: Field, text: &str) {
        let lacks_sign = matches!(field.range(), Some(Range::Share(_, largest))
            if percent_sign::lacks_percent_sign(text, largest, self.convention));
        let kept = self.signs.enter(&field.place(), text, lacks_sign);
        self.set(field, &kept);
    }

    /// Its text without a % sign that `type_in` added.
    pub fn shown(&self, field: Field) -> &str {
        self.signs.shown(&field.place(), self.text(field))
    }

    /// Sets the field or the stat at `place` to a number that is written with a decimal point.
    pub fn set_number(&mut self, place: &str, text: &str) {
        // A place from a what-if answer about another game has nothing to set.
        self.set_by_key(place, &number::typed(text, self.convention)).ok();
    }

    /// Sets what a link or `--set` calls `key`: a field, the game or one of its formulas, a fighter, or one stat.
    pub fn set_by_key(&mut self, key: &str, text: &str) -> Result<(), String> {
        let key = key.trim().to_lowercase().replace('-', "_");
        let is_named =
            |field: &Field| field.place() == key || field.place() == format!("rules.{key}");
        let (head, rest) =
            key.split_once('.').map_or((&*key, None), |(head, rest)| (head, Some(rest)));
        let side = Side::BOTH.into_iter().find(|side| side.pick("a", "b") == head);
        match (Field::all().find(is_named), side, rest) {
            (Some(field), ..) => self.set(field, text),
            (_, Some(side), Some(id)) => self.set_known_stat(side, id, text)?,
            (_, Some(side), None) => self.set_stats(side, text)?,
            (.., Some(rule)) if head == "game" => {
                self.set_formula_by_key(rule.trim_start_matches("rules."), text)?
            }
            _ if head == "game" => self.choose_game(text)?,
            _ => {
                let keys: Vec<&str> = Field::all()
                    .filter(|it| !matches!(it, Field::Name(_)))
                    .map(Field::key)
                    .collect();
                return Err(format!(
                    "a duel has no {}. It has a, b, single stats such as a.attack, a.name, b.name, game, {}.",
                    quote(&key),
                    keys.join(", ")
                ));
            }
        }
        Ok(())
    }

    pub fn is_blank(&self, field: Field) -> bool {
        self.text(field).trim().is_empty()
    }

    /// The classic rules' options keep their text under another game, but have no effect there.
    pub fn applies(&self, field: Field) -> bool {
        self.is_classic() || !field.is_classic()
    }

    /// Why a field that does not apply cannot be set from outside.
    pub fn refusal_of(&self, field: Field) -> Option<String> {
        (!self.applies(field)).then(|| field.refusal_under(self.game()))
    }

    /// The request, with `fresh_seed` unless a seed was typed; or every problem.
    pub fn read(&self, fresh_seed: u64) -> Result<Request, Problems> {
        self.read_where(fresh_seed, |_| true)
    }

    /// Like `read`, but ignores mistakes in the fields that only the simulation needs.
    pub fn read_fight(&self) -> Result<Request, Problems> {
        self.read_where(0, |field| !Field::RUN.contains(&field))
    }

    /// The runs, the margin and the seed. `None` while one of them has a mistake.
    pub fn run_size(&self) -> Option<RunSize> {
        let mut request = Request::default();
        for field in Field::RUN {
            self.read_into(field, &mut request).ok()?;
        }
        let seed = (!self.is_blank(Field::Seed)).then_some(request.seed);
        Some(RunSize { runs: request.runs, until: request.until, seed })
    }

    fn read_where(&self, seed: u64, matters: fn(Field) -> bool) -> Result<Request, Problems> {
        let (mut request, mut problems) =
            (Request::new(Fighter::default(), Fighter::default()), Vec::new());
        request.seed = seed;
        match self.checked_game() {
            Ok(game) => request.game = game,
            Err(mistakes) => problems.extend(mistakes.iter().cloned()),
        }
        let stats = self.stat_list();
        for (side, fighter) in Side::BOTH.into_iter().zip([&mut request.a, &mut request.b]) {
            // A stat that is new and has no value yet may be a typo in a formula, which the engine's check tells.
            let is_given = |stat: &&Stat| {
                stat.defaults.is_some() || side.of(&self.stats).contains_key(&stat.id)
            };
            for stat in stats.iter().filter(is_given) {
                match self.stat_value(side, stat) {
                    Ok(value) => set_stat(fighter, &stat.id, value),
                    Err(why) => problems.push(Problem::new(stat_place(side, &stat.id), why)),
                }
            }
        }
        for field in Field::all().filter(|&field| self.applies(field)) {
            let mistake = self.read_into(field, &mut request).err().filter(|_| matters(field));
            problems.extend(mistake.map(|why| Problem::new(field.place(), why)));
        }
        Problems::check(problems)?;
        duel::check(&request).map(|()| request)
    }

    /// Every mistake, each at the place of its field.
    pub fn problems(&self) -> Vec<Problem> {
        self.read(0).err().iter().flat_map(Problems::iter).cloned().collect()
    }

    /// What a problem's place is called on the page.
    pub fn label_at(&self, place: &str) -> String {
        let field = Field::all().find(|field| field.place() == place).map(Field::label);
        let formula = || Rule::all().find(|&rule| place_of(rule) == place).map(Rule::label);
        let is_here =
            |stat: &Stat| Side::BOTH.into_iter().any(|side| stat_place(side, &stat.id) == place);
        let stat = || self.stat_list().into_iter().find(is_here).map(|stat| stat.title());
        field.or_else(formula).map(String::from).or_else(stat).unwrap_or("The game".into())
    }

    /// Whether the field holds a mistake, or a value other than the default.
    pub fn is_changed(&self, field: Field) -> bool {
        let mut request = Request::default();
        self.read_into(field, &mut request).is_err() || request != Request::default()
    }

    /// A note on how a number was read, if it could have been meant another way.
    pub fn remark(&self, field: Field) -> Option<String> {
        let reading = field.range()?.read(self.text(field), self.convention).ok()?;
        if let Some(Range::Share(..)) = field.range() {
            return percent_sign::share_remark(
                self.shown(field),
                self.text(field),
                self.convention,
            );
        }
        let mut request = Request::default();
        self.read_into(field, &mut request).ok()?;
        // A count such as 100,000 can be meant in one way only.
        let plainly_a_count = matches!(field, Field::Runs | Field::RoundLimit)
            && self.text(field) == field.typed(&request, self.convention);
        (reading.interpreted && !reading.percent && !plainly_a_count)
            .then(|| read_as(reading.value, self.convention))
    }

    pub(super) fn read_into(&self, field: Field, request: &mut Request) -> Result<(), String> {
        let result = field.read(self.text(field), self.convention, request);
        // The number of runs is unused when a margin is set, so a mistake in it is ignored.
        if field == Field::Runs && !self.is_blank(Field::Until) { Ok(()) } else { result }
    }
}
