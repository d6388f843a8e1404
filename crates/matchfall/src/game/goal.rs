//! What a player must do, and how a game ends.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Colour;

/// One thing that a level asks for. It serialises as `{"goal": "collect", "colour": "A"}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "goal", content = "colour", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Goal {
    /// Points.
    Score,
    /// Cleared pieces of a colour.
    Collect(Colour),
    /// Every layer of jelly.
    Jelly,
    /// Every layer of every crate.
    Crates,
    /// Every lock.
    Locks,
    /// All the moss.
    Moss,
    /// Ingredients brought to an exit.
    Ingredients,
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Score => f.pad("score"),
            Self::Collect(colour) => f.pad(&format!("collect {colour}")),
            Self::Jelly => f.pad("jelly"),
            Self::Crates => f.pad("crates"),
            Self::Locks => f.pad("locks"),
            Self::Moss => f.pad("moss"),
            Self::Ingredients => f.pad("ingredients"),
        }
    }
}

/// How far a game is from one goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// The goal.
    #[serde(flatten)]
    pub goal: Goal,
    /// What was left at the start, at least 1.
    pub target: u64,
    /// What is left now. Only moss can rise, and it can pass `target`.
    pub left: u64,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// Every goal was met.
    Won,
    /// The moves ran out. A level without goals always ends so.
    OutOfMoves,
    /// No move was left, and the rules or the board allowed no way to get one.
    Stuck,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Won => "won",
            Self::OutOfMoves => "out of moves",
            Self::Stuck => "stuck",
        })
    }
}
