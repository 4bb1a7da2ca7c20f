//! What a game's formulas say, and what the names in them refer to.

use oddsmith_base::choice::Choice;
use oddsmith_base::formula::{Expr, Name, dice_in, double_dice, parse, words_in};
use oddsmith_base::number::{self, Convention, Reading};
use oddsmith_base::problem::{quote, unknown};
use oddsmith_duel::formulas::{GameOrder, Rule};

use super::file::{GameFile, MOST_STATS};
use super::stat::{HP, Stat};

/// What a name in a formula refers to.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// For `hp`, the full amount.
    Stat {
        id: String,
        of_foe: bool,
    },
    HpLeft {
        of_foe: bool,
    },
    HpShare {
        of_foe: bool,
    },
    Round,
    /// 1 in a critical hit, and otherwise 0.
    Critical,
    Truth(bool),
    Die(f64),
}

fn is_damage(rule: Rule) -> bool {
    matches!(rule, Rule::Damage | Rule::CritDamage)
}

impl GameFile {
    fn declares(&self, id: &str) -> bool {
        self.stats.iter().any(|stat| stat.id == id)
    }

    /// Whether the game has anything for this formula to decide.
    pub fn uses(&self, rule: Rule) -> bool {
        match rule {
            Rule::Initiative => self.opening.order != GameOrder::Alternating,
            Rule::CritDamage => self.formula(Rule::CritChance) != "0",
            _ => true,
        }
    }

    /// The formula that applies where this one is left out.
    pub fn default_formula(&self, rule: Rule) -> &'static str {
        match rule {
            Rule::HitChance | Rule::Strikes => "1",
            Rule::Damage => "",
            Rule::CritDamage if self.crit_doubles_dice || self.damage_reads_critical() => "damage",
            Rule::CritDamage => "2 * damage",
            Rule::Initiative if self.declares("speed") => "speed",
            Rule::CritChance | Rule::Initiative | Rule::FollowUps => "0",
        }
    }

    pub fn damage_reads_critical(&self) -> bool {
        !self.declares("critical")
            && words_in(self.formula(Rule::Damage)).contains(&"critical".into())
    }

    /// The text that applies.
    pub fn formula(&self, rule: Rule) -> &str {
        match self.formulas[rule as usize].trim() {
            "" => self.default_formula(rule),
            _ => &self.formulas[rule as usize],
        }
    }

    /// The text of a damage formula as a critical hit rolls it.
    pub fn in_a_critical_hit(&self, rule: Rule) -> String {
        match self.formula(rule) {
            text if self.crit_doubles_dice => double_dice(text, &|id| self.declares(id)),
            text => text.into(),
        }
    }

    /// In the critical damage, a bare `damage` is what the damage formula rolls.
    pub fn is_the_rolled_damage(name: &Name, rule: Rule) -> bool {
        rule == Rule::CritDamage && name.owner.is_none() && name.word == Rule::Damage.word()
    }

    /// A name that is neither declared nor built in is a further stat, which has no default.
    pub fn term(&self, name: &Name, rule: Rule) -> Result<Term, String> {
        let of_foe = match name.owner.as_deref() {
            None | Some("user" | "a") => false,
            Some("target" | "b") => true,
            Some(other) => {
                return Err(format!(
                    "{} Write target.defense for the foe's stat.",
                    unknown("owner", other, &["user", "target"])
                ));
            }
        };
        let (word, is_bare) = (name.word.as_str(), name.owner.is_none());
        let stat = |id: &str| Term::Stat { id: id.into(), of_foe };
        let term = match word {
            HP => Term::HpLeft { of_foe },
            _ if self.declares(word) => stat(word),
            "max_hp" | "mhp" => stat(HP),
            "hp_share" => Term::HpShare { of_foe },
            "round_number" => Term::Round,
            "critical" if is_damage(rule) => Term::Critical,
            "critical" => return Err("Only the damage can read “critical”.".into()),
            "true" | "false" => Term::Truth(word == "true"),
            "user" | "target" => return Err(format!("Add a stat, as in {word}.defense.")),
            "name" => return Err("A stat cannot be called “name”.".into()),
            _ => dice_in(word).filter(|_| is_bare).map_or_else(|| stat(word), Term::Die),
        };
        let changes = matches!(term, Term::HpLeft { .. } | Term::HpShare { .. } | Term::Round);
        if changes && matches!(rule, Rule::Initiative | Rule::Strikes | Rule::FollowUps) {
            return Err(format!(
                "The order of strikes cannot depend on {}, which changes. The full HP is max_hp.",
                quote(word)
            ));
        }
        Ok(term)
    }

    fn parsed(&self, rule: Rule) -> Result<Expr<Name>, String> {
        let text = self.formula(rule);
        if let Ok(Reading { value, percent: true, .. }) = number::read(text, Convention::Point) {
            return match rule {
                Rule::HitChance | Rule::CritChance => Ok(Expr::Number(value)),
                _ => Err("Only a chance can be a percentage. For half the foe's full HP, write 0.5 * target.max_hp.".into()),
            };
        } else if rule != Rule::CritDamage {
            return parse(text);
        }
        // A mistake in the damage is reported there, and not again here.
        let is_sound = self.terms(Rule::Damage).is_ok();
        let roll = if is_sound {
            parse(&self.in_a_critical_hit(Rule::Damage))?
        } else {
            Expr::Number(0.0)
        };
        parse(&self.in_a_critical_hit(rule))?.with_local(Rule::Damage.word(), roll)
    }

    pub(super) fn terms(&self, rule: Rule) -> Result<Expr<Term>, String> {
        let mut refusal = None;
        let terms = self.parsed(rule)?.fold(&mut |name| match self.term(name, rule) {
            Ok(term) => Expr::Read(term),
            Err(why) => {
                refusal.get_or_insert(why);
                Expr::Number(0.0)
            }
        });
        refusal.map_or(Ok(terms), Err)
    }

    /// The stats that a formula reads, each with whether it is the foe's. While the formula has a mistake they are taken
    /// from its words, so that a form's fields do not come and go as it is typed.
    pub fn stats_read_by(&self, rule: Rule) -> Vec<(String, bool)> {
        let mut names = Vec::new();
        match parse(self.formula(rule)) {
            _ if !self.uses(rule) => {}
            Ok(formula) => formula.each_read(&mut |name| names.push(name.clone())),
            Err(_) => {
                let bare = |word| Name { owner: None, word, span: 0..0 };
                names.extend(words_in(self.formula(rule)).into_iter().map(bare));
            }
        }
        let stat = |name: &Name| match self.term(name, rule) {
            Ok(Term::Stat { id, of_foe }) if !GameFile::is_the_rolled_damage(name, rule) => {
                Some((id, of_foe))
            }
            _ => None,
        };
        names.iter().filter_map(stat).collect()
    }

    /// HP, and the stats that the formulas read: first those that are declared, in their order. There may be one more
    /// than a game allows.
    pub fn stats_in_use(&self) -> Vec<Stat> {
        let read = Rule::all().flat_map(|rule| self.stats_read_by(rule)).map(|(id, _)| id);
        let used: Vec<String> = [HP.into()].into_iter().chain(read).collect();
        let mut stats: Vec<Stat> =
            self.stats.iter().filter(|it| used.contains(&it.id)).cloned().collect();
        for id in &used {
            if stats.len() <= MOST_STATS && stats.iter().all(|stat| stat.id != *id) {
                stats.push(Stat::new(id));
            }
        }
        stats
    }
}
