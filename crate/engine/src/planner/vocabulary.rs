//! The words that questions use, and the cues that each stands for.

use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cue {
    What,
    Where,
    When,
    Why,
    How,
    /// Asks for an amount.
    Many,
    /// Asks for a count of what comes next, as in `how many swords`.
    Count,
    Times,
    Long,
    Best,
    Most,
    Least,
    Single,
    Each,
    EachRun,
    All,
    Next,
    Still,
    More,
    Missing,
    Left,
    Spare,
    Enough,
    Need,
    Cost,
    Use,
    Have,
    Earn,
    Play,
    Beat,
    Cleared,
    Upgrade,
    /// An `Upgrade` that can also be about a recipe.
    Craft,
    Crafted,
    Recipe,
    Can,
    Should,
    Will,
    Open,
    Locked,
    Not,
    Way,
    Materials,
    Stage,
    If,
    After,
    Until,
    And,
    From,
    To,
    For,
    With,
}

use Cue::*;

/// Words and phrases, with their cues. The longest phrase that fits is taken.
///
/// Those without a cue are filler. A word is filler only if dropping it never changes a question's meaning.
const VOCABULARY: &[(&[Cue], &str)] = &[
    (&[What], "what, whats, which"),
    (&[Where], "where"),
    (&[When], "when can, when will, when could, how soon"),
    (&[Why], "why"),
    (&[How], "how"),
    (&[Many], "much, amount"),
    (&[Many, Count], "many, number"),
    (&[Times], "times, often"),
    (&[Times, Play], "runs, clears, repeat, attempts"),
    (&[Long], "long, minute, seconds, time, duration, energy, stamina, how quickly, how fast"),
    (
        &[Best],
        "best, fastest, quickest, optimal, cheapest, efficient, efficiently, shortest, fast, quickly, ideal, \
         most efficient, most efficiently, most quickly, least time, least energy, least stamina",
    ),
    (&[Best, Way], "mix, recommend"),
    (&[Most], "most"),
    (&[Least], "least"),
    (&[Single], "single, alone, just"),
    (&[Single, Stage], "one stage, one level"),
    (&[Each], "each, per, every"),
    (
        &[EachRun],
        "a run, one run, single run, each run, per run, every run, per clear, one time, each time, every time",
    ),
    (&[All], "all, both, together, altogether"),
    (&[Next], "next"),
    (&[Still], "still, yet, else"),
    (&[More], "more, additional, further"),
    (&[Missing], "missing, lack, lacking, short, how far"),
    (&[Missing, To], "left to, remaining to, remain to, remains to"),
    (&[Left], "left, remaining, remain"),
    (&[Spare], "spare, extra, surplus, leftover, left over"),
    (&[Enough], "enough"),
    (&[Have, Enough], "have everything, have what i need, have what it takes"),
    (
        &[Need],
        "need, needed, require, required, requirement, necessary, must, have to, need to have, should i have, must i have",
    ),
    (&[Cost], "cost, take"),
    (&[Use], "use, used, using, spend"),
    (&[Have], "have, own, got"),
    (
        &[Earn],
        "earn, earned, get, getting, drop, dropped, give, given, yield, obtain, obtained, reward, receive, gain, gained, \
         loot, provide, collect, find, found",
    ),
    (&[Play, Earn], "farm, farmed, farming, grind"),
    (&[Play], "play, playing, run, running"),
    (&[Beat], "beat, beating, win, won, clear, clearing, complete, completing, finish"),
    (&[Cleared], "cleared"),
    (
        &[Upgrade],
        "upgrade, upgrading, upgraded, career, class, become, becoming, promote, promoted, promotion, \
         buy, buying, change, turn, unlock, reach, level up, get to",
    ),
    (&[Craft], "craft, crafting, make, making"),
    (&[Crafted], "crafted, made"),
    (&[Recipe], "recipe"),
    (&[Can], "can, could, able, ready, possible, eligible, may"),
    (&[Why, Can], "why cant, why cannot"),
    (&[Can, Upgrade], "afford"),
    (&[Can, Not], "cant, cannot, couldnt, unable"),
    (&[Should], "should"),
    (&[Will], "will, would, ill, id"),
    (&[Open], "open, unlocked, available"),
    (&[Locked], "locked, closed, unavailable"),
    (&[Not], "not, dont, doesnt, isnt, arent"),
    (&[Way], "way, option, plan, route, path, method"),
    (&[Materials], "material, item, resource, ingredient, stuff, thing"),
    (&[Stage], "stage, level"),
    (&[If], "if, when"),
    (&[After], "after, once"),
    (&[Until], "until, before"),
    (&[And], "and, plus, +"),
    // `As a knight` tells where the player starts, as `from knight` does.
    (&[From], "from, as a, as an, am a, am an, im a, im an"),
    (&[To], "to, into, in order to"),
    (&[For], "for"),
    (&[With], "with"),
    (
        &[],
        "a, an, the, is, are, am, be, do, does, did, has, i, me, my, we, us, our, you, your, one, it, its, this, that, \
         there, im, of, in, on, at, by, as, about, go, kind, type, piece, unit, total, at least, so far, now, currently, \
         right, already, today, please, thanks, tell, show, list, so, um, uh, hey, hi, ok, okay, well, then, actually, \
         really, exactly, know, want, like, wonder, whether, i just, can you, could you, would you, would like, id like, \
         me if, know if, wonder if, if i want, my upgrades, ticked upgrade, ticked upgrades",
    ),
];

/// Each word or phrase, with its cues.
pub(super) fn vocabulary() -> impl Iterator<Item = (&'static str, &'static [Cue])> {
    static PHRASES: LazyLock<Vec<(&str, &[Cue])>> = LazyLock::new(|| {
        let each = VOCABULARY.iter().map(|&(cues, all)| all.split(", ").map(move |it| (it, cues)));
        each.flatten().collect()
    });
    PHRASES.iter().copied()
}
