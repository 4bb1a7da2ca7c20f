//! What the parts of a tool's form can do.

use oddsmith_engine::planner::{Cell, List};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Edit {
    #[default]
    Nothing,

    // The same in every tool.
    /// Puts what was typed under this key.
    Enter(String),
    /// The same for a number, which is kept with a decimal point.
    EnterNumber(String),
    /// Puts this value under this key.
    Choose(String, String),
    /// Opens or closes a fold.
    Open(String, bool),
    /// Shows this page of a long list.
    Page(String, usize),
    Run,
    /// Goes back to the example.
    Reset,

    // Luck.
    Reroll,

    // What if.
    /// Applies the report's offer at this place to the fight.
    ApplyOffer(usize),
    /// Applies the point of the chart that is chosen.
    ApplyPoint,
    /// Opens the fight between two of a roster's fighters.
    OpenPairing([usize; 2]),

    // The Planner.
    EnterCell(Cell),
    /// Ticks or unticks an upgrade.
    Want(Cell),
    /// Makes a recipe's product this material.
    PickProduct {
        recipe: usize,
        material: usize,
    },
    AddRow(List),
    RemoveRow(List, usize),
    LoadGame,
    PickStage(usize),
    PickFight(usize),
    /// Simulates the picked fight, and makes its chance to win that of the picked stage.
    TakeWinChance,
}
