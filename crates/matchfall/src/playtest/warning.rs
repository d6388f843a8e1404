//! What a designer should be told about a level.

use std::fmt;

use serde::Serialize;

use super::Report;
use crate::game::{DeadBoard, Goal, Level};

/// Something that looks wrong with a level. None is a proof: a better player may do better.
///
/// It serialises as an object whose `"type"` is its name in snake case, and displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Warning {
    /// The level asks for nothing, so it cannot be won.
    NoGoals,
    /// No game was won.
    NeverWon,
    /// No game met this goal.
    #[non_exhaustive]
    OutOfReach {
        /// The goal.
        #[serde(flatten)]
        goal: Goal,
        /// What it asks for.
        target: u64,
        /// The most of that which a game did.
        best: u64,
    },
    /// Games ended on a board with no move, though the rules ask for dead boards to be revived.
    #[non_exhaustive]
    Stuck {
        /// How many.
        games: u64,
    },
}

impl Warning {
    pub(super) fn all_of(report: &Report, level: &Level) -> Vec<Self> {
        let mut warnings = Vec::new();
        if report.goals.is_empty() {
            warnings.push(Self::NoGoals);
        } else if report.games > 0 && report.wins == 0 {
            warnings.push(Self::NeverWon);
            let unmet = report.goals.iter().filter(|goal| goal.missed == report.games);
            warnings.extend(unmet.map(|goal| Self::OutOfReach {
                goal: goal.goal,
                target: goal.target,
                best: goal.best,
            }));
        }
        if report.stuck > 0 && level.rules().dead_board != DeadBoard::Lose {
            warnings.push(Self::Stuck { games: report.stuck });
        }
        warnings
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoGoals => f.write_str("the level has no goal, so it cannot be won"),
            Self::NeverWon => f.write_str("the bot never won"),
            Self::OutOfReach { goal, target, best } => {
                write!(
                    f,
                    "the goal \"{goal}\" looks out of reach: the best game did {best} of {target}"
                )
            }
            Self::Stuck { games: 1 } => f.write_str("1 game ended on a board with no move"),
            Self::Stuck { games } => write!(f, "{games} games ended on a board with no move"),
        }
    }
}
