//! What a question can be asking for. Its names and cues select one, and it is understood only if that intent accepts
//! every cue in it.

use super::List;
use super::lexicon::Token;
use super::vocabulary::Cue;
use super::vocabulary::Cue::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Intent {
    Requires,
    CanUpgrade,
    HowOften,
    StillNeed,
    LeftOver,
    Drops,
    Runs,
    Takes,
    Ways,
    BestWay,
    BestStage,
    Sources,
    Owned,
    IsOpen,
    OpenStages,
    Affordable,
    // Only in a game with recipes.
    HowToCraft,
    CanCraft,
    HowManyCrafts,
    Craftable,
    WhatToCraft,
    UsedFor,
}

/// The cues that every intent accepts.
const COMMON: [Cue; 7] = [What, How, Count, Play, To, For, And];

const MAKE_A_MATERIAL: [Intent; 3] = [Intent::HowToCraft, Intent::CanCraft, Intent::HowManyCrafts];

impl Intent {
    /// The cues that this intent accepts besides `COMMON`. Each is either used by the answer or cannot change it.
    #[rustfmt::skip]
    fn cues(self) -> &'static [Cue] {
        match self {
            Intent::Requires => &[
                Many, Need, Cost, Use, Materials, Enough, Upgrade, Earn, Beat, Can, Should, Will, If, Until, All, Each,
            ],
            Intent::CanUpgrade => &[
                Can, Open, Locked, Not, Why, Have, Enough, Need, Materials, All, Still, Left, Upgrade, Earn, Beat, With,
                Will,
            ],
            Intent::HowOften => &[Many, Times, Can, Upgrade, Earn, Still, More, Materials, With],
            Intent::StillNeed => &[
                Many, Need, Cost, Materials, Still, More, Missing, Left, Spare, Have, Enough, Upgrade, Earn, Beat, Can,
                Should, Will, Until, From, All,
            ],
            Intent::LeftOver => &[Many, Materials, Have, Left, Spare, Still, If, After, Will, Upgrade, Earn, Beat, All],
            Intent::Drops => &[
                Many, Earn, Materials, Can, Have, Will, Still, Each, EachRun, Single, All, Beat, Cleared, If, From,
            ],
            Intent::Runs => &[
                Many, Times, Long, Least, Need, Cost, Use, Materials, Enough, Still, More, Missing, Left, Upgrade, Earn,
                Beat, Cleared, Can, Should, Will, If, Until, From, With, All, Single,
            ],
            Intent::Takes => &[Many, Long, Cost, Need, Use, Can, Will, Each, EachRun, Single, Beat],
            Intent::Ways => &[Way, Where, Can, Will, Need, Still, Upgrade, Earn, Beat, Materials, Enough, All],
            Intent::BestWay | Intent::BestStage => &[
                Best, Way, Where, When, Stage, Single, Open, Next, Many, Times, Long, Need, Cost, Use, Materials, Enough,
                Still, More, Missing, Left, Upgrade, Earn, Beat, Can, Should, Will, Until, All,
            ],
            Intent::Sources => &[
                Where, Stage, Way, Earn, Beat, Have, Can, Should, Will, Best, Most, More, Still, Open, Locked, Not, With,
                From, Each, EachRun, All,
            ],
            Intent::Owned => &[Many, Have, Materials, Still, Left, All, Upgrade],
            Intent::IsOpen => &[Open, Locked, Can, Not, Why, Still],
            Intent::OpenStages => &[Stage, Open, Locked, Can, Not, Still, All, Earn],
            Intent::Affordable => &[Upgrade, Can, Open, Locked, Not, Have, Enough, Materials, With, Still, Next, Earn],
            Intent::HowToCraft => &[
                Upgrade, Crafted, Recipe, Way, Need, Cost, Use, Materials, Can, Should, Will, From, With,
            ],
            Intent::CanCraft => &[Upgrade, Crafted, Can, Have, Enough, Materials, Still, With],
            Intent::HowManyCrafts => &[Upgrade, Crafted, Many, Can, Have, Materials, Still, More, With],
            Intent::Craftable => &[Upgrade, Crafted, Can, Have, Materials, Still, With],
            Intent::WhatToCraft => &[Upgrade, Crafted, Should, Need, Materials, Still, Next],
            Intent::UsedFor => &[Upgrade, Crafted, Recipe, Use, Need, Can, Materials, From, With],
        }
    }
}

/// A question's names and cues, in their order.
pub(super) struct Sentence {
    pub tokens: Vec<Token>,
    /// Whether an `Upgrade` was said as "craft" or "make".
    pub says_craft: bool,
    /// Whether the game has recipes, without which no question is about them.
    has_recipes: bool,
}

/// What a rule about word order looks for.
#[derive(Clone, Copy)]
pub(super) enum Word {
    Among(&'static [Cue]),
    NameOf(List),
}

use Word::{Among, NameOf};

pub(super) const A_MATERIAL: Word = NameOf(List::Materials);
const A_STAGE: Word = NameOf(List::Stages);
pub(super) const AN_UPGRADE: Word = NameOf(List::Upgrades);

impl Word {
    fn is(self, token: &Token) -> bool {
        match (self, token) {
            (Among(cues), Token::Cue(cue)) => cues.contains(cue),
            (NameOf(wanted), Token::Name(list, _)) => wanted == *list,
            _ => false,
        }
    }
}

impl Sentence {
    /// Removes the tokens that only repeat or introduce a name.
    pub fn new(mut tokens: Vec<Token>, has_recipes: bool) -> Sentence {
        let says_craft = tokens.contains(&Token::Cue(Craft));
        tokens
            .iter_mut()
            .filter(|it| **it == Token::Cue(Craft))
            .for_each(|it| *it = Token::Cue(Upgrade));
        let mut sentence = Sentence { tokens, says_craft, has_recipes };
        // In `from knight to mage` only the second is wanted.
        sentence.remove(&[Among(&[From]), AN_UPGRADE, Among(&[To]), AN_UPGRADE], 0..2);
        sentence.remove(&[A_STAGE, Among(&[Stage])], 1..2);
        sentence.remove(&[Among(&[And]), Among(&[To, For])], 1..2);
        if sentence.starts_with(And) {
            sentence.tokens.remove(0);
        }
        sentence
    }

    pub fn find(&self, words: &[Word]) -> Option<usize> {
        self.tokens
            .windows(words.len())
            .position(|run| words.iter().zip(run).all(|(word, it)| word.is(it)))
    }

    fn remove(&mut self, words: &[Word], part: std::ops::Range<usize>) {
        while let Some(at) = self.find(words) {
            self.tokens.drain(at + part.start..at + part.end);
        }
    }

    pub fn says(&self, words: &[Word]) -> bool {
        self.find(words).is_some()
    }

    fn starts_with(&self, cue: Cue) -> bool {
        self.tokens.first() == Some(&Token::Cue(cue))
    }

    pub fn count(&self, cue: Cue) -> usize {
        self.tokens.iter().filter(|token| **token == Token::Cue(cue)).count()
    }

    pub fn has(&self, cue: Cue) -> bool {
        self.count(cue) > 0
    }

    pub fn any(&self, cues: &[Cue]) -> bool {
        cues.iter().any(|&cue| self.has(cue))
    }

    /// The rows of the `wanted` list that the sentence names, including repeats.
    pub fn named(&self, wanted: List) -> Vec<usize> {
        let row = |token: &Token| match *token {
            Token::Name(list, row) if list == wanted => Some(row),
            _ => None,
        };
        self.tokens.iter().filter_map(row).collect()
    }

    pub fn names(&self, list: List) -> bool {
        self.says(&[NameOf(list)])
    }

    /// The intent that the names and cues suggest, without checking that it accepts every cue.
    pub fn nearest_intent(&self) -> Option<Intent> {
        self.fitting_craft_intent().or_else(|| self.about_farming())
    }

    fn fitting_craft_intent(&self) -> Option<Intent> {
        self.has_recipes.then(|| self.about_crafting())?.filter(|&intent| self.fits(intent))
    }

    fn about_farming(&self) -> Option<Intent> {
        match (self.named(List::Stages).len(), self.names(List::Upgrades)) {
            (0, false) => self.about_the_game(),
            (0, true) => self.about_upgrades(),
            (1, false) => self.about_a_stage(),
            (1, true) => self.any(&[Times, Long]).then_some(Intent::Runs),
            _ => None,
        }
    }

    pub fn intent(&self) -> Option<Intent> {
        let lacks_upgrades = |intent| intent == Intent::WhatToCraft && !self.names(List::Upgrades);
        self.nearest_intent().filter(|&intent| self.fits(intent) && !lacks_upgrades(intent))
    }

    /// The intent of a question that names no upgrade, but asks about the ones that the user has ticked.
    pub fn intent_for_the_ticked(&self) -> Option<Intent> {
        if self.fitting_craft_intent() == Some(Intent::WhatToCraft) {
            return Some(Intent::WhatToCraft);
        }
        let is_about_them = self.any(&[Need, Should, Missing, Enough, Left, Spare])
            || (self.has(Best) && self.any(&[Way, Play, Single]))
            || (self.has(Long) && self.has(Cost))
            || self.says(&[Among(&[Can]), Among(&[Upgrade])]);
        // `What should I craft?` and `What needs wood?` ask for an upgrade.
        let asks_for_one = (self.has(Upgrade)
            && !self.says(&[Among(&[To, For, Can, If, After]), Among(&[Upgrade])]))
            || (self.has(What) && self.names(List::Materials))
            || (self.has(What) && self.has(Can))
            || self.has(All);
        let names_another = self.names(List::Stages) || self.names(List::Upgrades);
        self.about_upgrades()
            .filter(|&intent| is_about_them && !asks_for_one && !names_another && self.fits(intent))
    }

    fn about_a_stage(&self) -> Option<Intent> {
        let asks_for_things = self.names(List::Materials) || self.any(&[Many, Materials]);
        if self.any(&[Long, Cost]) {
            (!self.names(List::Materials)).then_some(Intent::Takes)
        } else if self.has(How) && !self.has(Many) {
            None
        } else if asks_for_things || (self.has(What) && (self.has(Earn) || !self.has(Beat))) {
            Some(Intent::Drops)
        } else if self.any(&[Open, Locked, Can]) {
            Some(Intent::IsOpen).filter(|_| !self.has(What))
        } else {
            (self.has(Earn) && !self.has(Play)).then_some(Intent::Drops)
        }
    }

    /// Whether what is earned is materials, as in `farm for a sword`, and not the upgrade, as in `get a sword`.
    fn earns_materials(&self) -> bool {
        self.has(Earn)
            && !self.says(&[Among(&[Earn]), AN_UPGRADE])
            && !self.says(&[Among(&[Earn]), Among(&[Upgrade, All])])
    }

    fn counts_upgrades(&self) -> bool {
        self.says(&[Among(&[Count]), AN_UPGRADE])
            || self.says(&[Among(&[Count]), Among(&[More]), AN_UPGRADE])
    }

    fn about_upgrades(&self) -> Option<Intent> {
        let (has, any) = (|cue| self.has(cue), |cues: &[Cue]| self.any(cues));
        let names_materials = self.names(List::Materials);
        let asks_how = any(&[Way, Where]) || (has(How) && !has(Many));
        let asks_for_a_plan =
            any(&[Best, Long, Times, Stage, When]) || (has(Should) && !any(&[Many, Materials]));
        // As in `Do I have…?`
        let asks_if_owned = self.starts_with(Have) && !any(&[How, What]);

        Some(if self.counts_upgrades() || (has(Times) && has(Can)) {
            return (has(Can) && !has(Play) && !names_materials).then_some(Intent::HowOften);
        } else if asks_for_a_plan {
            let is_open_question = any(&[How, What, Where, When, Way, Stage, Long, Times]);
            let intent =
                if has(Single) && has(Stage) { Intent::BestStage } else { Intent::BestWay };
            return (is_open_question && !names_materials).then_some(intent);
        } else if (any(&[If, After]) && any(&[Left, Spare, Have]))
            || (has(Have) && (has(Spare) || (has(Will) && has(Left) && !has(For))))
        {
            Intent::LeftOver
        } else if !names_materials
            && !any(&[How, What, Many, Where, Way])
            && (any(&[Can, Enough, Open, Locked])
                || (asks_if_owned && any(&[Need, Materials, All])))
        {
            Intent::CanUpgrade
        } else if any(&[Missing, More])
            || (any(&[Need, Should]) && (any(&[Still, Left, Spare]) || self.earns_materials()))
            || (has(Still) && any(&[Many, What]) && !has(Have))
            // With a material, `left for a sword` may be what is missing or what is spare.
            || (has(Left) && !names_materials && !any(&[Have, Many, Materials]))
            || (names_materials && (has(Enough) || asks_if_owned))
        {
            Intent::StillNeed
        } else if asks_how {
            return (!names_materials).then_some(Intent::Ways);
        } else if has(Have) {
            return (names_materials && has(Many) && !has(Left)).then_some(Intent::Owned);
        } else {
            return any(&[Need, Cost, Use, Many, Materials]).then_some(Intent::Requires);
        })
    }

    fn about_the_game(&self) -> Option<Intent> {
        let (has, any) = (|cue| self.has(cue), |cues: &[Cue]| self.any(cues));
        let names_materials = self.names(List::Materials);
        if names_materials && has(Many) {
            has(Have).then_some(Intent::Owned).filter(|_| !has(Upgrade))
        } else if names_materials {
            // Matches `What gives wood?`, but not `What does wood give?`
            let is_earned = self.says(&[Among(&[Earn, More, Most]), A_MATERIAL])
                || (has(Earn) && any(&[How, Play]));
            (any(&[Where, Stage, Way]) || (is_earned && !has(Have))).then_some(Intent::Sources)
        } else if !has(What) {
            None
        } else if has(Stage) {
            any(&[Open, Locked, Can]).then_some(Intent::OpenStages)
        } else if (has(Upgrade) && any(&[Can, Open, Locked])) || (has(Enough) && has(Have)) {
            (!has(Materials) || has(With)).then_some(Intent::Affordable)
        } else {
            (has(Have) && !has(Upgrade)).then_some(Intent::Owned)
        }
    }

    fn fits(&self, intent: Intent) -> bool {
        let is_used = |token: &Token| match token {
            Token::Cue(cue) => COMMON.contains(cue) || intent.cues().contains(cue),
            _ => true,
        };
        self.tokens.iter().all(is_used)
            && self.count(Not) < 2
            && !(self.has(Open) && self.has(Locked))
            && self.lists_its_names()
            && !self.puts_a_name_in_another_role(intent)
            && !self.has_cues_that_clash(intent)
    }

    /// Whether names of one kind intent a plain list without repeats, and `and` joins nothing else. Only then can they be
    /// added up.
    fn lists_its_names(&self) -> bool {
        let joins = |list: List| {
            let (name, and) = (NameOf(list), Among(&[And]));
            let first = self.tokens.iter().position(|token| name.is(token)).unwrap_or(0);
            let end =
                self.tokens.iter().rposition(|token| name.is(token)).map_or(0, |last| last + 1);
            let (between, mut rows) = (&self.tokens[first..end], self.named(list));
            let (names, joins) = (rows.len(), between.iter().filter(|it| and.is(it)).count());
            rows.sort_unstable();
            rows.dedup();
            let is_joined = list == List::Materials || names < 2 || joins > 0;
            (is_joined && rows.len() == names && names + joins == between.len()).then_some(joins)
        };
        List::NAMED.into_iter().map(joins).sum::<Option<usize>>() == Some(self.count(And))
    }

    /// Whether a name has a role that the intent cannot handle, such as a stage to get to, a material to pay with, or an
    /// upgrade that the player already has.
    fn puts_a_name_in_another_role(&self, intent: Intent) -> bool {
        let follows = |cues: &'static [Cue], word: Word| self.says(&[Among(cues), word]);
        let pays_with_a_material = follows(&[From], A_MATERIAL)
            || (follows(&[With], A_MATERIAL) && !follows(&[Stage], Among(&[With])));
        let may_ask_what_to_make = matches!(
            intent,
            Intent::Affordable | Intent::Craftable | Intent::HowToCraft | Intent::UsedFor
        );
        follows(&[Until, Upgrade], A_STAGE)
            || (follows(&[To], A_STAGE) && matches!(intent, Intent::Takes | Intent::Drops))
            || (follows(&[Upgrade], A_MATERIAL) && !MAKE_A_MATERIAL.contains(&intent))
            || (pays_with_a_material && intent != Intent::UsedFor)
            || follows(&[With, Have], AN_UPGRADE)
            || (follows(&[From], AN_UPGRADE) && !self.has(Missing))
            || (follows(&[What, Count], Among(&[Upgrade])) && !may_ask_what_to_make)
            || (self.counts_upgrades() && intent != Intent::HowOften)
    }

    /// Whether the sentence has cues that the intent accepts singly, but not together.
    fn has_cues_that_clash(&self, intent: Intent) -> bool {
        let (has, any) = (|cue| self.has(cue), |cues: &[Cue]| self.any(cues));
        let is_several = |list| self.named(list).len() > 1;
        match intent {
            Intent::Requires => {
                (has(Can) && !any(&[Need, Cost]))
                    || (has(Each) && is_several(List::Upgrades))
                    || self.earns_materials()
            }
            Intent::CanUpgrade => {
                (has(Need) && !has(Have))
                    || self.earns_materials()
                    || (any(&[Not, Locked]) && is_several(List::Upgrades))
            }
            Intent::StillNeed => {
                (has(Can) && !has(Need))
                    || (has(Spare) && !has(Need))
                    || (has(Have) && !has(Enough) && !self.starts_with(Have))
                    || (self.earns_materials() && !any(&[Need, Should, Missing]))
            }
            Intent::LeftOver => self.earns_materials(),
            Intent::Runs => has(Times) && has(Can) && !has(Until),
            Intent::Drops => has(Single) && self.names(List::Materials),
            Intent::BestWay => {
                has(Single)
                    || (has(Times) && !any(&[Play, Beat, Stage]))
                    || self.says(&[Among(&[Best]), Among(&[Materials])])
            }
            Intent::Sources => {
                (any(&[Not, Locked]) && any(&[Best, Most, More, Should]))
                    || (has(Not) && any(&[Open, Locked]))
                    || (is_several(List::Materials) && any(&[All, Not]))
            }
            _ => false,
        }
    }
}
