//! Who wins a turn-based fight, how often, and how sure that is.
//!
//! ```
//! use oddsmith::duel::{Fighter, Request};
//!
//! let warrior = Fighter::new(80.0, 20.0, 50.0, 120.0).named("Warrior");
//! let guardian = Fighter::new(60.0, 60.0, 60.0, 100.0).named("Guardian");
//! let report = Request::new(warrior, guardian).run()?;
//!
//! assert_eq!(report.verdict.unwrap().text, "Guardian wins 80.4% of battles");
//! # Ok::<(), oddsmith::Problems>(())
//! ```
//!
//! The engine has no clock, threads or entropy. To use several threads, show progress or stop
//! early, drive a [`Job`]. One seed gives the same digits however the work is shared out.
//!
//! ```
//! use oddsmith::{Job, Reply, duel};
//!
//! let mut job = Job::new(duel::Request::default())?;
//! while let Some(task) = job.next_task() {
//!     job.accept(task.run());
//! }
//! let Reply::Duel(report) = job.reply() else { unreachable!() };
//! assert_eq!(report.simulated.unwrap().battles, 100_000);
//! # Ok::<(), oddsmith::Problems>(())
//! ```
//!
//! What this crate shows stays compatible from release to release. The `oddsmith-…` crates behind it do not.

pub use oddsmith_base::{Method, Problem, Problems, Side};
pub use oddsmith_engine::job::Progress;
pub use oddsmith_engine::public_job::{Job, Outcome, Task};
pub use oddsmith_engine::{Reply, Request, VERSION};

/// Two fighters, under the classic rules or a game's: exact odds, and a simulation beside them.
///
/// Build a [`Request`](duel::Request), and [`run`](duel::Request::run) it or hand it to a [`Job`].
///
/// ```
/// use oddsmith::duel::{Fighter, Game, Request};
///
/// let mut request = Request::under(Game::named("d20")?);
/// request.a = Fighter::default().with("ac", 20.0).with_dice("damage", "1d12+5");
/// let exact = request.run()?.exact.unwrap();
///
/// assert!((exact.b.hit_chance - 0.4).abs() < 1e-12);
/// # Ok::<(), oddsmith::Problems>(())
/// ```
pub mod duel {
    pub use oddsmith_duel::{Fighter, Order, Rules};
    pub use oddsmith_engine::duel::{
        Exact, ExactSide, Game, Report, Request, Simulated, SimulatedSide, Verdict, VerdictKind,
    };
}

/// Parties, spells and tactics under a game's own rules, from a scenario file.
///
/// ```
/// use oddsmith::battle::{Request, preset};
///
/// let mut request = Request::new(preset("dragon").unwrap());
/// request.set.push("units.dragon.hp=1000".into());
/// let run = request.run()?.simulated.unwrap();
///
/// assert!(run.a.win > 0.99);
/// assert!(run.units.get("mage").unwrap().falls < 0.4);
/// # Ok::<(), oddsmith::Problems>(())
/// ```
pub mod battle {
    pub use oddsmith_engine::as_scenario::from_duel;
    pub use oddsmith_engine::battle::{
        ById, Change, Contrast, Difference, Exact, ExactSide, LineUse, LogLine, Pick, Replay,
        Report, Request, Simulated, SimulatedSide, SimulatedUnit, Variant, Verdict, VerdictKind,
        preset, schema,
    };

    /// A party through a scenario's fights and rests, with all that it has carried from one to the next.
    ///
    /// ```
    /// use oddsmith::battle::{journey::Request, preset};
    ///
    /// let mut request = Request::new(preset("day").unwrap());
    /// request.runs = 2000;
    /// let run = request.run()?.simulated.unwrap();
    ///
    /// assert!(run.steps[0].through > 0.98 && run.through < 0.4);
    /// assert!(run.steps[1].before[0].hp.mean < run.steps[0].before[0].hp.mean);
    /// # Ok::<(), oddsmith::Problems>(())
    /// ```
    pub mod journey {
        pub use oddsmith_engine::battle::journey::{
            Amount, Encounter, LegLog, Party, PartyUnit, Replay, Report, Request, Sentence,
            Simulated, Step, Variant,
        };
    }

    /// How should one side play, and how much does skill matter?
    ///
    /// ```
    /// use oddsmith::battle::{best::Request, preset};
    ///
    /// let mut request = Request::new(preset("dragon").unwrap());
    /// request.effort = 0.02;
    /// let report = request.run()?;
    ///
    /// let suggested = report.suggested.unwrap();
    /// assert!(suggested.play.win > report.tactics.unwrap().win);
    /// assert!(suggested.changes[0].text.starts_with("Priest: "));
    /// # Ok::<(), oddsmith::Problems>(())
    /// ```
    pub mod best {
        pub use oddsmith_engine::battle::best::{
            ActionUses, Measure, Play, Report, Request, Suggested, Suggestion,
        };
        pub use oddsmith_engine::battle::difficulty::Mean;
    }

    /// Every encounter against every level of the party.
    ///
    /// ```
    /// use oddsmith::battle::{difficulty::Request, preset};
    ///
    /// let report = Request::new(preset("boss").unwrap()).run()?;
    ///
    /// assert_eq!(report.encounters[0].first_level, Some(11));
    /// # Ok::<(), oddsmith::Problems>(())
    /// ```
    pub mod difficulty {
        pub use oddsmith_engine::battle::difficulty::{
            Encounter, Fight, Gap, Mean, Report, Request, Spike, SpikeKind,
        };
    }
}

/// What if: from "who wins?" to "what should I change?"
///
/// ```
/// use oddsmith::balance::{Answer, Dial, Fight, Question, Request, Solve};
///
/// let even = Solve::new(Dial::new("a.attack"), 0.5);
/// let report = Request::new(Fight::Duel(Default::default()), Question::Solve(even)).run()?;
/// let Answer::Solve(solution) = report.answer else { unreachable!() };
///
/// assert!((solution.at.unwrap().estimate.value - 0.5).abs() < 0.001);
/// # Ok::<(), oddsmith::Problems>(())
/// ```
pub mod balance {
    pub use oddsmith_engine::balance::{
        Answer, Best, BestValue, Breakpoint, Check, CheckResult, Checks, Dial, Estimate, Fight,
        Figure, Gap, Grid, Lucks, Outcome, Probe, Question, Report, Request, Scale, Shift,
        Solution, Solve, Status, Sweep, UnderLuck, Worth, Worths,
    };

    /// Many fighters, each against each.
    ///
    /// ```
    /// use oddsmith::balance::roster::{Request, Source};
    ///
    /// let table = "Name,ATK,DEF,SPD,Health\nWarrior,80,20,50,120\nGuardian,60,60,60,100";
    /// let report = Request::new(Source::Table(table.into())).run()?;
    ///
    /// assert_eq!(report.ranking[0].name, "Guardian");
    /// assert!((report.win[1][0].unwrap() - 0.804).abs() < 0.001);
    /// # Ok::<(), oddsmith::Problems>(())
    /// ```
    pub mod roster {
        pub use oddsmith_engine::balance::roster::{Power, Report, Request, Source, Standing};
    }
}

/// Dice, decks, rising chances and two rolls: what each does to streaks.
///
/// ```
/// let report = oddsmith::luck::Request::new(5.0 / 6.0, 24).run()?;
/// let models = report.models.unwrap();
///
/// // Three misses in a row come in one of twelve runs with dice, and a deck never gives even two.
/// assert!((models.dice.miss_streak[2] - 0.083).abs() < 0.001);
/// assert_eq!(models.deck.worst_streak, 1);
/// # Ok::<(), oddsmith::Problems>(())
/// ```
pub mod luck {
    pub use oddsmith_base::luck::{Event, Model, Start};
    pub use oddsmith_engine::luck::{
        Encounters, Figures, Models, Observed, Rarity, Report, Request, Walk, WalkFigures,
    };
}

/// Which stages to farm for the next upgrade, in whole runs.
///
/// ```
/// let report = oddsmith::planner::Request::new(["knight"]).run()?;
///
/// assert_eq!(report.best_single_stage.unwrap().minutes, Some(8.0));
/// assert_eq!(report.best_mix.unwrap().minutes, 6.0);
/// # Ok::<(), oddsmith::Problems>(())
/// ```
pub mod planner {
    pub use oddsmith_engine::planner::{
        Amounts, Blocked, Chance, Craft, Game, Mix, Report, Request, SingleStage,
    };
}

/// Type charts: is one balanced, and where do several people's charts disagree?
///
/// ```
/// use oddsmith::types::Chart;
///
/// let chart = Chart::read(",Fire,Leaf,Sea\nFire,,2,½\nLeaf,½,,2\nSea,2,½,")?;
/// let report = chart.report();
///
/// assert_eq!(report.weaknesses_per_type, 1.0);
/// assert_eq!(report.cycles, [["Fire", "Leaf", "Sea"]]);
/// # Ok::<(), oddsmith::Problems>(())
/// ```
pub mod types {
    pub use oddsmith_engine::types::{Chart, Guide, Outclassed, Report, TypeReport};
}
