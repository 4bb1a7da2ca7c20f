//! The form's two fighters. A stat that has not been edited shows the game's default.

use std::collections::BTreeSet;

use oddsmith_base::Side;
use oddsmith_base::number::{self, Convention};
use oddsmith_base::problem::quote;
use oddsmith_duel::Fighter;
use oddsmith_duel::fighter::{StatValue, stat_of};
use oddsmith_engine::duel::game::{BUILT_IN, Stat, file_of, written};
use oddsmith_engine::duel::{Field, PRESETS, Preset, unknown_stat};

use super::Form;
use super::form::read_as;

/// The order of `80/20/50/120`.
pub(super) const CLASSIC_STATS: [&str; 4] = ["attack", "defense", "speed", "hp"];

/// A value as someone would type it under `convention`.
fn typed(value: &StatValue, convention: Convention) -> String {
    match value {
        StatValue::Number(_) => number::typed(&written(value), convention),
        StatValue::Text(dice) => dice.clone(),
    }
}

/// Splits `attack=14, hp=1,200` at the commas that come before a name.
fn named_stats(text: &str) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    for part in text.trim().trim_end_matches([',', ';']).split_inclusive([',', ';']) {
        match parts.last_mut() {
            Some(last)
                if !part.contains('=') && !part.trim_start().starts_with(char::is_alphabetic) =>
            {
                *last += part
            }
            _ => parts.push(part.into()),
        }
    }
    parts.iter().map(|part| part.trim_end_matches([',', ';']).into()).collect()
}

impl Form {
    fn default_text(&self, side: Side, id: &str) -> String {
        let stat = self.game().stats.iter().find(|stat| stat.id == id);
        let defaults = stat.and_then(|stat| stat.defaults.as_ref());
        defaults.map(|defaults| typed(side.of(defaults), self.convention())).unwrap_or_default()
    }

    pub fn stat_text(&self, side: Side, id: &str) -> String {
        side.of(&self.stats).get(id).cloned().unwrap_or_else(|| self.default_text(side, id))
    }

    pub fn set_stat(&mut self, side: Side, id: &str, text: &str) {
        match text == self.default_text(side, id) {
            true => side.of_mut(&mut self.stats).remove(id),
            false => side.of_mut(&mut self.stats).insert(id.into(), text.into()),
        };
    }

    /// Like `set_stat`, but refuses a stat that the game neither reads nor declares.
    pub(super) fn set_known_stat(
        &mut self,
        side: Side,
        id: &str,
        text: &str,
    ) -> Result<(), String> {
        let (id, stats) = (id.trim().to_lowercase().replace([' ', '-'], "_"), self.stat_list());
        if !stats.iter().chain(&self.game().stats).any(|stat| stat.id == id) {
            return Err(unknown_stat(&id, &stats));
        }
        self.set_stat(side, &id, text);
        Ok(())
    }

    /// Sets a fighter from `attack=14,hp=27`, or from `attack/defense/speed/HP`.
    pub fn set_stats(&mut self, side: Side, stats: &str) -> Result<(), String> {
        let has = |id: &&str| self.game().stats.iter().any(|stat| stat.id == *id);
        if stats.contains('=') || !CLASSIC_STATS.iter().all(has) {
            let ids: Vec<String> =
                self.stat_list().iter().take(2).map(|it| format!("{}=20", it.id)).collect();
            let mut seen = BTreeSet::new();
            return named_stats(stats).iter().try_for_each(|part| {
                let example = || {
                    format!(
                        "{} is not a stat with its value. Enter stats such as {}.",
                        quote(part),
                        ids.join(",")
                    )
                };
                let (id, text) = part.split_once('=').ok_or_else(example)?;
                if !seen.insert(id.trim().to_lowercase()) {
                    return Err(format!(
                        "{} comes twice. Remove one of the two.",
                        quote(id.trim())
                    ));
                }
                self.set_known_stat(side, id, text)
            });
        }
        let parts: Vec<&str> = stats.split(['/', '／']).collect();
        if parts.len() != CLASSIC_STATS.len() {
            let example = "Enter attack/defense/speed/HP, such as 80/20/50/120.";
            return Err(format!("{} is not four stats. {example}", quote(stats)));
        }
        CLASSIC_STATS.into_iter().zip(parts).for_each(|(id, text)| self.set_stat(side, id, text));
        Ok(())
    }

    pub fn stat_value(&self, side: Side, stat: &Stat) -> Result<StatValue, String> {
        stat.read(&self.stat_text(side, &stat.id), self.convention(), !self.is_classic())
    }

    /// A note on how a stat was read, if it could have been meant another way.
    pub fn stat_remark(&self, side: Side, stat: &Stat) -> Option<String> {
        let text = self.stat_text(side, &stat.id);
        let reading = stat.range().read(stat.digits(&text), self.convention()).ok()?;
        let could_be_a_share = stat.is_percent
            && stat.digits(&text) == text
            && 0.0 < reading.value
            && reading.value < 1.0;
        let sign = if stat.is_percent { "%" } else { "" };
        (reading.interpreted || could_be_a_share)
            .then(|| read_as(reading.value, self.convention()) + sign)
    }

    /// Takes a fighter's name and stats.
    pub(super) fn set_fighter(&mut self, side: Side, fighter: &Fighter) {
        self.set(Field::Name(side), &fighter.name);
        for stat in self.stat_list() {
            let value = stat_of(fighter, &stat.id).map(|value| typed(&value, self.convention()));
            self.set_stat(
                side,
                &stat.id,
                &value.unwrap_or_else(|| self.default_text(side, &stat.id)),
            );
        }
    }

    /// Takes the fighter that stands on `their_side` of `other`. A valid number is rewritten for this form's convention.
    pub(super) fn copy_fighter(&mut self, side: Side, other: &Form, their_side: Side) {
        self.set(Field::Name(side), other.text(Field::Name(their_side)));
        side.of_mut(&mut self.stats).clone_from(their_side.of(&other.stats));
        for stat in other.stat_list() {
            let value = other.stat_value(their_side, &stat).ok();
            let text = value.map(|value| typed(&value, self.convention()));
            self.set_stat(
                side,
                &stat.id,
                &text.unwrap_or_else(|| other.stat_text(their_side, &stat.id)),
            );
        }
    }

    /// Takes the fighters of another form, and keeps the game and the rules.
    pub fn take_fighters(&mut self, other: &Form) {
        Side::BOTH.into_iter().for_each(|side| self.copy_fighter(side, other, side));
    }

    pub fn swap_sides(&mut self) {
        let before = self.clone();
        self.stats.reverse();
        for side in Side::BOTH {
            self.set(Field::Name(side), before.text(Field::Name(side.foe())));
            for stat in before.stat_list() {
                self.set_stat(side, &stat.id, &before.stat_text(side.foe(), &stat.id));
            }
        }
    }

    /// Takes a classic preset's fighters, and keeps the rules.
    pub fn load(&mut self, preset: &Preset) {
        let request = preset.request();
        self.stats = Default::default();
        self.set_fighter(Side::A, &request.a);
        self.set_fighter(Side::B, &request.b);
    }

    /// Takes the fighters of the game's example.
    pub fn show_example(&mut self) {
        self.stats = Default::default();
        for (side, name) in Side::BOTH.into_iter().zip(self.game().fighters.clone()) {
            self.set(Field::Name(side), &name);
        }
    }

    /// This form with each pair of fighters that comes with its game.
    fn with_stock_fighters(&self) -> Vec<Form> {
        // A copy of the classic rules has their presets too.
        let classic = file_of(BUILT_IN[0].game());
        let presets = PRESETS.iter().filter(|_| self.game().fighters == classic.fighters);
        let with = |preset: Option<&Preset>| {
            let mut form = self.clone();
            match preset {
                Some(preset) => form.load(preset),
                None => form.show_example(),
            }
            form
        };
        [None].into_iter().chain(presets.map(Some)).map(with).collect()
    }

    pub fn has_stock_fighters(&self) -> bool {
        self.with_stock_fighters().contains(self)
    }

    pub(super) fn has_swapped_stock_fighters(&self) -> bool {
        let stock = self.with_stock_fighters();
        let is_named_as = |side: Side, usual: Side| {
            stock.iter().any(|it| it.text(Field::Name(usual)) == self.text(Field::Name(side)))
        };
        Side::BOTH.into_iter().any(|side| is_named_as(side, side.foe()))
            && !Side::BOTH.into_iter().any(|side| is_named_as(side, side))
    }

    /// If the fighter has the name of one that comes with the game, the stats that it still shares with that one were not
    /// edited, and are forgotten. Returns whether it has such a name.
    pub(super) fn forget_stock_stats(&mut self, side: Side) -> bool {
        let stock = self.with_stock_fighters();
        let mut fighters = stock.iter().flat_map(|form| Side::BOTH.map(|side| (form, side)));
        let is_namesake = |(form, own): &(&Form, Side)| {
            form.text(Field::Name(*own)) == self.text(Field::Name(side))
        };
        let Some((form, stock_side)) = fighters.find(is_namesake) else { return false };
        side.of_mut(&mut self.stats).retain(|id, text| *text != form.stat_text(stock_side, id));
        true
    }
}
