//! A duel exactly as it was typed, mistakes and all.

use oddsmith_base::number::{self, Convention, Range};
use oddsmith_base::problem::quote;
use oddsmith_base::{Problem, Problems, Side};
use oddsmith_engine::duel::field::luck_refusal;
use oddsmith_engine::duel::{Field, PRESETS, Preset, Request, Stat};

use crate::percent_sign::{self, AddedSigns};
use crate::run_size::RunSize;

#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    texts: Vec<(Field, String)>,
    signs: AddedSigns,
    convention: Convention,
}

impl Form {
    /// The default duel, with no seed.
    pub fn new(convention: Convention) -> Form {
        let mut form = Form::of(&Request::default(), convention);
        form.set(Field::Seed, "");
        form
    }

    pub fn of(request: &Request, convention: Convention) -> Form {
        let texts = Field::all().map(|field| (field, field.typed(request, convention)));
        Form { texts: texts.collect(), signs: AddedSigns::default(), convention }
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

    /// Sets a field to a number that is written with a decimal point.
    pub fn set_number(&mut self, field: Field, text: &str) {
        self.set(field, &number::typed(text, self.convention));
    }

    /// Sets a fighter from `attack/defense/speed/HP`.
    pub fn set_stats(&mut self, side: Side, stats: &str) -> Result<(), String> {
        let parts: Vec<&str> = stats.split(['/', '／']).collect();
        if parts.len() != Stat::ALL.len() {
            let example = "Enter attack/defense/speed/HP, such as 80/20/50/120.";
            return Err(format!("{} is not four stats. {example}", quote(stats)));
        }
        for (stat, text) in Stat::ALL.into_iter().zip(parts) {
            self.set(Field::Stat(side, stat), text);
        }
        Ok(())
    }

    pub fn is_blank(&self, field: Field) -> bool {
        self.text(field).trim().is_empty()
    }

    pub fn swap_sides(&mut self) {
        let before = self.clone();
        for (a, b) in Field::of_fighter(Side::A).zip(Field::of_fighter(Side::B)) {
            self.set(a, before.text(b));
            self.set(b, before.text(a));
        }
    }

    /// Takes the preset's fighters, and keeps the rules.
    pub fn load(&mut self, preset: &Preset) {
        let preset = Form::of(&preset.request(), self.convention);
        for field in Side::BOTH.into_iter().flat_map(Field::of_fighter) {
            self.set(field, preset.text(field));
        }
    }

    pub fn has_a_presets_fighters(&self) -> bool {
        PRESETS.iter().any(|preset| {
            let mut loaded = self.clone();
            loaded.load(preset);
            loaded == *self
        })
    }

    /// The request, with `fresh_seed` unless a seed was typed; or every problem.
    pub fn read(&self, fresh_seed: u64) -> Result<Request, Problems> {
        self.read_where(fresh_seed, |_| true)
    }

    /// Like `read`, but ignores mistakes in the fields that only the simulation needs.
    pub fn read_fight(&self) -> Result<Request, Problems> {
        self.read_where(0, |field| !matches!(field, Field::Runs | Field::Until | Field::Seed))
    }

    /// The runs, the margin and the seed. `None` while one of them has a mistake.
    pub fn run_size(&self) -> Option<RunSize> {
        let mut request = Request::default();
        for field in [Field::Runs, Field::Until, Field::Seed] {
            self.read_into(field, &mut request).ok()?;
        }
        let seed = (!self.is_blank(Field::Seed)).then_some(request.seed);
        Some(RunSize { runs: request.runs, until: request.until, seed })
    }

    fn read_where(&self, seed: u64, matters: fn(Field) -> bool) -> Result<Request, Problems> {
        let mut request = Request::default();
        request.seed = seed;
        let problem = |field: Field| {
            let message = self.read_into(field, &mut request).err()?;
            matters(field).then(|| Problem::new(field.place(), message))
        };
        Problems::check(Field::all().filter_map(problem).collect())?;
        luck_refusal(&request)
            .map_or(Ok(request), |why| Err(Problem::new(Field::FromZero.place(), why).into()))
    }

    pub fn problem(&self, field: Field) -> Option<String> {
        if field == Field::FromZero
            && let Err(problems) = self.read_fight()
        {
            return problems
                .iter()
                .find(|problem| problem.place == field.place())
                .map(|problem| problem.message.clone());
        }
        self.read_into(field, &mut Request::default()).err()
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
        (reading.interpreted && !reading.percent && !plainly_a_count).then(|| {
            // Spaces group digits under either convention.
            let digits = if reading.value < 1e5 {
                number::plain(reading.value)
            } else {
                number::grouped(reading.value).replace(',', "\u{202f}")
            };
            format!("Read as {}", number::typed(&digits, self.convention))
        })
    }

    fn read_into(&self, field: Field, request: &mut Request) -> Result<(), String> {
        let result = field.read(self.text(field), self.convention, request);
        // The number of runs is unused when a margin is set, so a mistake in it is ignored.
        if field == Field::Runs && !self.is_blank(Field::Until) { Ok(()) } else { result }
    }
}
