//! Tactics as sentences, and the choice of an action and its target, which triggers share.

use oddsmith_engine::battle::file::Path;
use oddsmith_engine::battle::file::keys::{self, Kind};
use oddsmith_engine::battle::phrases::{AIMS, BEST_SCORE};

use super::Builder;
use super::conditions::Subject;
use super::lines::Line;
use super::triggers::has_a_hit;
use crate::party::rewrite::typing::Takes;
use crate::party::{Edit, Part};

impl Builder<'_> {
    pub(super) fn tactic(&self, path: &Path) -> Line {
        let sentence = parts![
            Part::plain("Use"),
            self.action_and_aim(path, None),
            Part::plain("when"),
            self.condition(&path.key("when"), Subject::Target),
        ];
        let score = self.shown(&path.key("score")).map(|score| format!("scored by {score}"));
        let between = self.is_between_fights(path).then(|| "between fights only".to_owned());
        let rating = self.shown(&path.key("rating")).map(|rating| format!("rated {rating}"));
        let noise =
            self.shown(&path.key("noise")).map(|noise| format!("plus up to {noise} at random"));
        let mut rare = vec!["chance", "rating", "score", "waste_on_fallen"];
        let is_needed = |key: &&str| score.is_some() || self.at(&path.key(key)).is_some();
        rare.extend(["noise", "random_targets"].into_iter().filter(is_needed));
        let notes = parts![self.chance_in_words(path), rating, score, noise, between];
        if self.editor.has_journey() || self.at(&path.key("between_fights")).is_some() {
            rare.push("between_fights");
        }
        Line { sentence, notes, menu: None, keys: keys::TACTIC, rare }
    }

    /// `no_action` is the option to use none, for a line that can do without.
    pub(super) fn action_and_aim(&self, line: &Path, no_action: Option<Part>) -> Vec<Part> {
        let used = line.key("use");
        let is_weighted = self.at(&used).is_some_and(|node| node.is_table());
        let has_aim =
            no_action.as_ref().is_none_or(|it| !it.is_on) || self.at(&line.key("on")).is_some();
        parts![
            self.action_choice(&used, is_weighted, no_action),
            is_weighted.then(|| self.amounts(&used, "Weights", Kind::Action, &[])),
            if has_aim { self.aim(line) } else { Vec::new() },
        ]
    }

    /// Returns the id of a line's action, or of the first if it has several.
    pub(super) fn action_of(&self, line: &Path) -> Option<String> {
        let used = self.at(&line.key("use"))?;
        used.text().map(String::from).or_else(|| Some(used.children().first()?.key().into()))
    }

    fn action_choice(&self, path: &Path, is_weighted: bool, no_action: Option<Part>) -> Part {
        let mut options: Vec<Part> = parts![no_action, self.id_options(path, Kind::Action)];
        let weighted = self
            .action_of(&path.parent())
            .map(|id| Edit::Set(path.clone(), format!("{{ {} = 1 }}", Edit::quoted(&id))));
        if weighted.is_some() || is_weighted {
            options.push(Part::option("one of several", is_weighted, weighted.unwrap_or_default()));
        }
        // The weights show their own mistakes.
        let at = if is_weighted { path.key("#") } else { path.clone() };
        Part { id: self.id(path, ""), ..self.choice(&at, "Action", options).styled("bare") }
    }

    fn aim(&self, line: &Path) -> Vec<Part> {
        let path = line.key("on");
        // A sequence has the targets of its first action.
        let first_step = |id: String| {
            let steps = self.texts(&Path::to(Kind::Action, &id).key("sequence"));
            steps.first().map_or(id, |&step| step.into())
        };
        let action = self.action_of(line).map(first_step);
        let target = action.and_then(|id| self.text_at(&Path::to(Kind::Action, &id).key("target")));
        let target = target.unwrap_or("foe").to_lowercase();
        if !matches!(&*target, "foe" | "ally" | "other_ally" | "bench") && self.at(&path).is_none()
        {
            return vec![Part::plain(&format!(
                "on {}",
                target.replace('_', " ").replace("self", "itself")
            ))];
        }
        if self.at(&line.key("score")).is_some() && self.at(&path).is_none() {
            return vec![Part::plain(&format!("on {BEST_SCORE}"))];
        }
        let noun = if target == "bench" {
            "benched ally"
        } else if target.contains("all") && !target.contains("foe") {
            "ally"
        } else {
            "foe"
        };
        let event = self.word_at(&line.key("event"));
        let has_a_hit = !event.is_empty() && has_a_hit(&event);
        let watches_others = !matches!(&*self.word_at(&line.key("whose")), "" | "own");
        let usual = match (&*event, watches_others) {
            ("hit", false) => Some("the attacker, if possible"),
            ("hp_below" | "fall", false) => None,
            _ if has_a_hit => Some("the attacker or the victim"),
            _ => watches_others.then_some("that unit, if possible"),
        };
        let is_offered = |(aim, _): &&(&str, &str)| match *aim {
            _ if self.word_at(&path) == *aim => true,
            "attacker" | "victim" => has_a_hit,
            "self" => noun == "ally",
            "most_effective" | "best_matchup" => !self.ids(Kind::Type).is_empty(),
            _ => true,
        };
        let option = |(aim, words): &(&str, &str)| {
            self.word(&path, aim, &words.replace("{}", noun), *aim == "random" && usual.is_none())
        };
        let mut options: Vec<Part> = AIMS.iter().filter(is_offered).map(option).collect();
        if let Some(usual) = usual {
            options.insert(0, self.word(&path, "", usual, true));
        }
        let mut rank = None;
        for way in ["lowest", "highest"] {
            let is_on = self.at(&path.key(way)).is_some();
            rank = rank.or_else(|| {
                is_on.then(|| {
                    self.field(&path.key(way), "Stat or formula", Takes::Entry)
                        .styled("bare formula")
                })
            });
            let edit = Edit::Set(path.clone(), format!("{{ {way} = \"max_hp\" }}"));
            options.push(Part::option(&format!("the {noun} with the {way}:"), is_on, edit));
        }
        parts![Part::plain("on"), self.choice(&path, "Target", options).styled("bare"), rank]
    }
}
