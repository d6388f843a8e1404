//! Playing swaps one by one, with what each did.

use serde::{Deserialize, Serialize};

use super::{Puzzle, Rules};
use crate::board::{Board, Round};

/// Two adjacent cells that change places, each as `[row, column]`. Their order does not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Swap {
    /// One cell. In a solver's moves it always holds a piece.
    pub from: [usize; 2],
    /// The other cell.
    pub to: [usize; 2],
}

/// Why a swap cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SwapError {
    /// The game is over.
    #[error("the board is already cleared")]
    Cleared,
    /// This cell is not on the board.
    #[error("row {}, column {} is outside the board", .0[0], .0[1])]
    Outside([usize; 2]),
    /// The cells do not share a side.
    #[error("the two cells are not next to each other")]
    NotAdjacent,
    /// This cell is a wall.
    #[error("row {}, column {} is a wall", .0[0], .0[1])]
    Wall([usize; 2]),
    /// Neither cell holds a piece.
    #[error("both cells are empty")]
    BothEmpty,
    /// The swap would change nothing.
    #[error("both pieces have the same colour")]
    SameColour,
    /// The swap is up-down, and [`Rules::vertical`] is off.
    #[error("the rules allow no up-down swaps")]
    Vertical,
    /// One cell is empty, and [`Rules::into_empty`] is off.
    #[error("the rules allow no move into an empty cell")]
    IntoEmpty,
    /// The upper cell is empty, which no rule allows.
    #[error("a piece cannot move up into an empty cell")]
    UpIntoEmpty,
    /// Nothing would clear, and [`Rules::must_match`] is on.
    #[error("the swap clears nothing")]
    NoMatch,
}

/// A puzzle being played. Its board is always at rest.
#[derive(Clone, Debug)]
pub struct Play {
    board: Board,
    rules: Rules,
}

impl Play {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let mut board = puzzle.board().clone();
        board.settle();
        Self { board, rules: puzzle.rules() }
    }

    /// Plays a swap and returns the rounds that followed it. If the swap leaves a piece in the
    /// air, the first round has only falls. An error changes nothing.
    ///
    /// # Errors
    /// If the rules forbid the swap.
    pub fn swap(&mut self, swap: Swap) -> Result<Vec<Round>, SwapError> {
        self.check(swap)?;
        let mut board = self.board.clone();
        board.swap_cells(swap.from, swap.to);
        let falls = board.drop_pieces();
        let landing = (!falls.is_empty()).then_some(Round { cleared: Vec::new(), falls });
        let rounds: Vec<_> =
            landing.into_iter().chain(std::iter::from_fn(|| board.step())).collect();
        if self.rules.must_match && rounds.iter().all(|round| round.cleared.is_empty()) {
            return Err(SwapError::NoMatch);
        }
        self.board = board;
        Ok(rounds)
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whether no piece is left.
    pub fn is_cleared(&self) -> bool {
        self.board.cells().iter().all(|&cell| cell <= Board::EMPTY)
    }

    /// What is left, as a puzzle of its own. The first move of its solution is a hint.
    pub fn puzzle(&self) -> Puzzle {
        Puzzle { board: self.board.clone(), rules: self.rules }
    }

    fn check(&self, Swap { from, to }: Swap) -> Result<(), SwapError> {
        if self.is_cleared() {
            return Err(SwapError::Cleared);
        }
        let cell = |at: [usize; 2]| self.board.get(at[0], at[1]).ok_or(SwapError::Outside(at));
        let up_down = from[0] != to[0];
        match (cell(from)?, cell(to)?) {
            _ if from[0].abs_diff(to[0]) + from[1].abs_diff(to[1]) != 1 => {
                Err(SwapError::NotAdjacent)
            }
            (Board::WALL, _) => Err(SwapError::Wall(from)),
            (_, Board::WALL) => Err(SwapError::Wall(to)),
            (Board::EMPTY, Board::EMPTY) => Err(SwapError::BothEmpty),
            (one, other) if one == other => Err(SwapError::SameColour),
            _ if up_down && !self.rules.vertical => Err(SwapError::Vertical),
            (Board::EMPTY, _) | (_, Board::EMPTY) if up_down => Err(SwapError::UpIntoEmpty),
            (Board::EMPTY, _) | (_, Board::EMPTY) if !self.rules.into_empty => {
                Err(SwapError::IntoEmpty)
            }
            _ => Ok(()),
        }
    }
}
