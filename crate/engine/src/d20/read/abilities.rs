//! Sorts a block's traits and actions into those that are played, and those that are left out.

use oddsmith_base::problem::quote;

use super::effect::{self, Unread, area_of};
use super::multiattack::{MELEE, RANGED};
use super::prose::{DICE, all_damage, normal, number, sentences, weight_of};
use super::{Block, Entry, Section, attack, multiattack, short, spells};
use crate::d20::monster::*;
use crate::d20::traits::{TRAITS, patterns, weight_by_name};

/// An entry in the form that patterns are written for.
struct Ability<'a> {
    entry: &'a Entry,
    /// Without its brackets.
    name: String,
    /// What the brackets hold.
    usage: String,
    text: String,
}

impl Ability<'_> {
    fn new(entry: &Entry) -> Ability<'_> {
        let (name, usage) = entry.heading.split_once('(').unwrap_or((&entry.heading, ""));
        let text = Vec::from_iter(entry.lines.iter().map(|line| line.1.as_str())).join(" ");
        // A word that a PDF has broken over two lines is made whole.
        let text = pattern!("([a-z])- ([a-z])").replace_all(&text, "$1$2");
        Ability { entry, name: short(name), usage: normal(usage), text: normal(&text) }
    }

    fn is_named(&self, name: &str) -> bool {
        self.name.to_lowercase().ends_with(name)
    }

    fn limit(&self) -> Option<Limit> {
        let figure = |pattern: &regex_lite::Regex| number(&pattern.captures(&self.usage)?, 1);
        (figure(pattern!(r"recharge ([1-6])")).map(Limit::Recharge))
            .or(figure(pattern!(r"(\d{1,2})/day")).map(Limit::Uses))
            .or(self.usage.contains("rest").then_some(Limit::Uses(1)))
    }

    /// An action with only its name, timing and limit.
    fn bare_action(&self) -> Action {
        let cost = pattern!(r"costs (\d)").captures(&self.usage).and_then(|it| number(&it, 1));
        let timing = match self.entry.section {
            Section::BonusActions => Some(Timing::Bonus),
            Section::LegendaryActions => Some(Timing::Legendary(cost.unwrap_or(1).max(1))),
            _ => None,
        };
        Action { name: self.name.clone(), timing, limit: self.limit(), ..Action::default() }
    }

    /// The line on which a sentence of its text begins.
    fn line_of(&self, sentence: &str) -> Option<usize> {
        let start: String = sentence.chars().take(12).collect();
        let line = self.entry.lines.iter().find(|line| normal(&line.1).contains(&start));
        line.or(self.entry.lines.first()).and_then(|line| line.0)
    }
}

struct Reader<'a> {
    block: &'a mut Block,
    monster: &'a mut Monster,
}

pub fn read(block: &mut Block, monster: &mut Monster) {
    let entries = std::mem::take(&mut block.entries);
    let abilities: Vec<Ability> = entries.iter().map(Ability::new).collect();
    let mut reader = Reader { block, monster };
    let in_section = |section| abilities.iter().filter(move |it| it.entry.section == section);
    // Plain actions come first, since the others name them.
    let mut shared_limit = None;
    for ability in in_section(Section::Actions).filter(|it| !it.is_named("multiattack")) {
        if ability.text.contains("uses one of the following") {
            shared_limit = Some(ability.limit());
            continue;
        }
        shared_limit =
            shared_limit.filter(|_| ability.is_named("breath") && ability.usage.is_empty());
        let mut action = ability.bare_action();
        if let Some(limit) = shared_limit {
            (action.limit, action.shares_limit) = (limit, true);
        }
        reader.read_action(ability, action);
    }
    in_section(Section::Traits)
        .chain(in_section(Section::Reactions))
        .for_each(|it| reader.read_trait(it));
    for ability in in_section(Section::BonusActions).chain(in_section(Section::LegendaryActions)) {
        reader.read_action(ability, ability.bare_action());
    }
    for ability in in_section(Section::Actions).filter(|it| it.is_named("multiattack")) {
        reader.read_multiattack(ability, &abilities);
    }
    if monster.actions.iter().any(|action| matches!(action.timing, Some(Timing::Legendary(_)))) {
        monster.legendary_actions = block.legendary_actions.unwrap_or(3);
    }
}

impl Reader<'_> {
    fn leave_out(&mut self, ability: &Ability, weight: Weight, is_in_part: bool) {
        if !self.monster.left_out.iter().any(|known| known.name == ability.name) {
            self.monster.left_out.push(LeftOut { name: ability.name.clone(), weight, is_in_part });
        }
    }

    fn leave_out_whole(&mut self, ability: &Ability) {
        let known = weight_by_name(&ability.name.to_lowercase());
        self.leave_out(ability, known.unwrap_or(weight_of(&ability.text)), false);
        match known {
            Some(_) => self.doubt_what_follows(ability),
            None => {
                let message = format!("{} is not understood.", quote(&ability.name));
                self.block.doubt(ability.line_of(""), message);
            }
        }
    }

    /// An ability that is known by its name is not read, so a stray line under it would otherwise go unnoticed.
    fn doubt_what_follows(&mut self, ability: &Ability) {
        let goes_on = pattern!(r"^(While|When|If|The|It|Its|In|At|A|An|Each|Once|Any|This|Other) ");
        for pair in ability.entry.lines.windows(2) {
            let [(_, before), (line, text)] = pair else { continue };
            if before.ends_with('.') && !before.ends_with("ft.") && !goes_on.is_match(text) {
                self.block.doubt(*line, format!("{} is not understood.", quote(text)));
            }
        }
    }

    fn leave_out_parts(&mut self, ability: &Ability, unread: &[Unread]) {
        if let Some(weight) = unread.iter().map(|it| it.weight).max() {
            self.leave_out(ability, weight, true);
        }
        for Unread { sentence, .. } in unread {
            let message = format!(
                "In {}, {} is not fully understood.",
                quote(&ability.name),
                quote(sentence)
            );
            self.block.doubt(ability.line_of(sentence), message);
        }
    }

    fn action_names(&self) -> Vec<String> {
        let plain = self
            .monster
            .actions
            .iter()
            .filter(|it| matches!(it.timing, None | Some(Timing::Extra)));
        plain.map(|action| action.name.clone()).collect()
    }

    /// The actions and spells that a text names.
    fn named_in(&self, text: &str) -> Vec<String> {
        let spells =
            self.monster.casting.iter().flat_map(|it| &it.spells).map(|it| it.name.clone());
        let names: Vec<String> = self.action_names().into_iter().chain(spells).collect();
        let names = Vec::from_iter(names.iter().map(String::as_str));
        multiattack::names_in(text, &names).into_iter().map(String::from).collect()
    }

    fn read_spells(&mut self, ability: &Ability) -> bool {
        let is_casting =
            ability.is_named("spellcasting") || ability.text.contains("spellcasting ability");
        let uses = if let Some(Limit::Uses(uses)) = ability.limit() { Some(uses) } else { None };
        let mut casting = self.monster.casting.clone().unwrap_or_default();
        let has_any =
            is_casting && spells::read(&ability.text, uses, self.block.modifiers(), &mut casting);
        if has_any {
            self.monster.casting = Some(casting);
        }
        has_any
    }

    fn read_action(&mut self, ability: &Ability, mut action: Action) {
        let text = &*ability.text;
        let healing =
            pattern!(r"(the target|\w+) (?:magically )?regains \d+ \((", DICE, r")\) hit points");
        let repeating = pattern!(r"^the [^.]*\b(makes (an?|one) |uses |casts a cantrip)");
        let mut unread = Vec::new();
        if self.read_spells(ability) || self.read_known_trait(ability) {
            return;
        } else if attack::begins_an_attack(text) {
            let Some(rest) = attack::read(text, &mut action) else {
                self.leave_out(ability, Weight::Hurts, false);
                let message = format!("{} does not say what a hit does.", quote(&ability.name));
                return self.block.doubt(ability.line_of(""), message);
            };
            unread = effect::read(rest, &mut action);
        } else if weight_by_name(&ability.name.to_lowercase()).is_some() {
        } else if action.timing.is_some()
            && repeating.is_match(text)
            && !text.contains("saving throw")
        {
            let others = sentences(text).skip(1).filter(|it| !it.contains(" again "));
            unread.extend(others.map(|it| Unread { sentence: it.into(), weight: weight_of(it) }));
            action.repeats = match text.contains("casts a cantrip") {
                true => vec!["cantrip".into()],
                false => self.named_in(sentences(text).next().unwrap_or_default()),
            };
            action.limit = action.limit.or(text.contains(" again ").then_some(Limit::Recharge(1)));
        } else if let Some(found) =
            healing.captures(text).filter(|_| !text.contains("damage") && !text.starts_with("if"))
        {
            (action.healing, action.is_on_itself) =
                (Some(found[2].into()), &found[1] != "the target");
        } else if pattern!(r"makes one \w+ attack against a (medium|large) .* swallowed")
            .is_match(text)
        {
            let name = self.named_in(text).into_iter().next();
            if let Some(bite) =
                self.monster.actions.iter().find(|it| Some(&it.name) == name.as_ref())
            {
                (action.attack, action.damage) = (bite.attack, bite.damage.clone());
                action.needs = Some(Condition::Grappled);
                unread = effect::read(text.split_once(". ").map_or("", |it| it.1), &mut action);
                action.effect.iter_mut().for_each(|it| it.conditions = vec![Condition::Swallowed]);
            }
        } else if text.contains("saving throw") && !is_beyond_the_rules(text) {
            unread = effect::read(text, &mut action);
            action.area = area_of(text);
            action.needs =
                pattern!(r"^[^.]*grappled by (the|it)\b").find(text).map(|_| Condition::Grappled);
            if let Some(effect) =
                action.effect.as_mut().filter(|_| text.contains("starts its turn"))
            {
                effect.ending = Some(Ending::TurnEnd);
            }
            action.effect.take_if(|effect| effect.save.is_none());
        }
        let does_something =
            action.deals_damage() || action.effect.is_some() || action.healing.is_some();
        if does_something || !action.repeats.is_empty() {
            self.leave_out_parts(ability, &unread);
            self.monster.actions.push(action);
        } else if text.contains("pushed") && weight_of(text) == Weight::Minor {
            self.leave_out(ability, Weight::Minor, false);
        } else {
            self.leave_out_whole(ability);
        }
    }

    fn read_known_trait(&mut self, ability: &Ability) -> bool {
        let (name, text) =
            (ability.name.to_lowercase(), format!("{} {}", ability.usage, ability.text));
        let found = TRAITS.iter().zip(patterns()).find_map(|(known, [of_name, of_text])| {
            let found = of_name.is_match(&name).then(|| of_text.captures(&text))??;
            let figures = found.iter().skip(1).flatten().map(|it| it.as_str().to_owned()).collect();
            Some(Trait { id: known.id.into(), name: ability.name.clone(), figures })
        });
        // A troll's Regeneration is played, but not that it gets up again.
        if found.is_some() && text.contains("dies only if") {
            self.leave_out(ability, Weight::Matters, true);
        }
        found
            .inspect(|_| self.doubt_what_follows(ability))
            .map(|it| self.monster.traits.push(it))
            .is_some()
    }

    fn read_trait(&mut self, ability: &Ability) {
        let text = &*ability.text;
        if self.read_spells(ability) || self.read_known_trait(ability) {
            return;
        } else if weight_by_name(&ability.name.to_lowercase()).is_some()
            || ability.entry.section == Section::Reactions
        {
            return self.leave_out_whole(ability);
        }
        let (mut actions, mut unread, bare) = (Vec::new(), Vec::new(), ability.bare_action());
        let timed = |timing| Action { timing: Some(timing), ..bare.clone() };
        if pattern!(r"^if .* straight toward").is_match(text) {
            let (mut charge, mut rest) = (bare.clone(), String::new());
            for sentence in sentences(text) {
                let named =
                    self.named_in(sentence.split_once("hits it with").map_or(sentence, |it| it.1));
                if sentence.contains("bonus action") {
                    actions.push(Action {
                        repeats: named,
                        needs: Some(Condition::Prone),
                        ..timed(Timing::Bonus)
                    });
                    continue;
                } else if charge.timing.is_none() {
                    charge.timing = named.into_iter().next().map(Timing::Charge);
                    let extra = pattern!(r"extra (\d+) \((", DICE, r")\)").captures(sentence);
                    charge.damage.extend(extra.map(|it| Damage {
                        dice: it[2].into(),
                        kind: "more".into(),
                        average: number(&it, 1),
                    }));
                }
                rest +=
                    &format!("{}. ", sentence.split("takes an extra").next().unwrap_or_default());
            }
            effect::read(&rest, &mut charge);
            actions.extend(charge.timing.is_some().then_some(charge));
        } else if let Some(timing) = timing_of(text).filter(|_| !is_beyond_the_rules(text)) {
            let mut action = Action { area: area_of(text).or(Some(Area::Small)), ..timed(timing) };
            unread = effect::read(text, &mut action);
            actions.push(action);
        } else {
            for sentence in sentences(text) {
                let is_on_touch = sentence.contains("hits it with a melee attack");
                let is_each_turn =
                    pattern!(r"^at the (start|end) of each of .* turns, each ").is_match(sentence);
                let effect = Some(Effect { damage: all_damage(sentence), ..Effect::default() });
                match (is_on_touch, is_each_turn) {
                    (true, _) => actions.push(Action { effect, ..timed(Timing::WhenStruck) }),
                    (_, true) => actions.push(Action {
                        effect,
                        area: area_of(sentence),
                        ..timed(Timing::EachTurn)
                    }),
                    _ => unread
                        .push(Unread { sentence: sentence.into(), weight: weight_of(sentence) }),
                }
            }
        }
        actions.retain(|it| {
            it.deals_damage()
                || it.effect.as_ref().is_some_and(Effect::lingers)
                || !it.repeats.is_empty()
        });
        if actions.is_empty() {
            return self.leave_out_whole(ability);
        }
        self.leave_out_parts(ability, &unread);
        self.monster.actions.extend(actions);
    }

    fn read_multiattack(&mut self, ability: &Ability, all: &[Ability]) {
        let heads = all.iter().find_map(|it| pattern!(r"has (\w+) heads").captures(&it.text));
        let text = ability.text.replace("as many", heads.as_ref().map_or("", |it| &it[1]));
        let played = self.action_names();
        let stated = all.iter().filter(|it| it.entry.section == Section::Actions);
        let names: Vec<&str> = stated.map(|it| it.name.as_str()).collect();
        let (mut routines, sentences) = multiattack::read(&text, &names);
        // An attack that the text names and the block lacks would otherwise count as any attack.
        let named = pattern!(
            r"\b(?:with its|uses(?: its)?|(?:one|two|three|four|five|six)(?: with its)?) ((?:[a-z]+ ){0,2}?[a-z]+)(?: attacks?\b|,|\.| and | or |$)"
        );
        let is_general =
            pattern!(r"^(melee|ranged|weapon|attack|of |with |to |use|other|more|spell)");
        let is_lacking = |name: &&str| {
            !is_general.is_match(name) && multiattack::names_in(name, &names).is_empty()
        };
        let first = text.split('.').next().unwrap_or_default();
        if let Some(lacking) =
            named.captures_iter(first).filter_map(|it| Some(it.get(1)?.as_str())).find(is_lacking)
        {
            let message = format!(
                "Multiattack names {}, which the block lacks. Is it cut off?",
                quote(lacking)
            );
            self.block.doubt(ability.line_of(""), message);
        }
        let attacks = |is_meant: &dyn Fn(&Action) -> bool| {
            let all = self.monster.actions.iter().filter(|it| it.is_plain());
            Vec::from_iter(all.filter(|it| is_meant(it)).map(|it| it.name.clone()))
        };
        let only_once = text
            .split_once("only one of which")
            .map(|it| multiattack::names_in(it.1, &names))
            .unwrap_or_default();
        for routine in &mut routines {
            if let [step] = &mut routine[..]
                && !only_once.is_empty()
            {
                let others = attacks(&|it| !only_once.contains(&it.name.as_str()));
                let rest =
                    Step { count: std::mem::replace(&mut step.count, 1) - 1, any_of: others };
                routine.push(rest);
            }
            for step in routine {
                match step.any_of.first().map(String::as_str) {
                    Some(MELEE) => {
                        step.any_of = attacks(&|it| it.attack.is_some_and(|it| it.is_melee))
                    }
                    Some(RANGED) => {
                        step.any_of = attacks(&|it| it.attack.is_some_and(|it| it.is_ranged))
                    }
                    _ => {}
                }
            }
        }
        for step in routines.iter_mut().flatten().filter(|step| !step.any_of.is_empty()) {
            step.any_of.retain(|name| played.contains(name));
            for action in self.monster.actions.iter_mut().filter(|it| it.timing.is_none()) {
                if step.any_of.contains(&action.name) && action.attack.is_none() && step.count == 1
                {
                    action.timing = Some(Timing::Extra);
                }
            }
            let is_extra = |name: &String| {
                self.monster
                    .actions
                    .iter()
                    .any(|it| it.name == *name && it.timing == Some(Timing::Extra))
            };
            step.any_of.retain(|name| !is_extra(name));
            step.count *= u32::from(!step.any_of.is_empty());
        }
        routines.iter_mut().for_each(|routine| routine.retain(|step| step.count > 0));
        routines.retain(|routine| !routine.is_empty());
        if routines.is_empty() {
            return self.leave_out_whole(ability);
        }
        // To swap one attack for another is no gain, since the monster has picked the best.
        let is_a_swap = |sentence: &&str| {
            let is_an_attack = |name: &str| {
                self.monster.actions.iter().any(|it| it.name == name && it.attack.is_some())
            };
            let named = multiattack::names_in(sentence, &names);
            sentence.contains("attack")
                && !sentence.contains("spellcasting")
                && named.into_iter().all(is_an_attack)
                || sentence.contains("instead of")
        };
        let unread = sentences.into_iter().filter(|it| !is_a_swap(it));
        let unread = Vec::from_iter(
            unread.map(|it| Unread { sentence: it.into(), weight: Weight::Matters }),
        );
        self.leave_out_parts(ability, &unread);
        self.monster.routines.extend(routines);
    }
}

/// Whether an ability turns on something that a scenario cannot state, so that a part of it would mislead.
fn is_beyond_the_rules(text: &str) -> bool {
    pattern!(r"(be|magically|has the|creature) (charmed|possessed)|underwater,|each time it|is thrown up to|concentration|rolls a d8|engulfs a|opaque wall")
        .is_match(text)
}

fn timing_of(text: &str) -> Option<Timing> {
    if pattern!(r"^when the .* dies|when it dies").is_match(text) {
        Some(Timing::OnDeath)
    } else {
        text.contains("starts its turn")
            .then_some(Timing::Aura)
            .filter(|_| text.contains("saving throw"))
    }
}
