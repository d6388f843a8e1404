//! The legal moves of a game, and what one would do.

use serde::Serialize;

use super::engine::{Choice, Layout, Legal, Pair, WIDE};
use super::{Colour, Goal, Swap};

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game has ended.
    #[error("the game is over")]
    Over,
    /// This cell is not on the board.
    #[error("row {}, column {} is outside the board", .0[0], .0[1])]
    Outside([usize; 2]),
    /// The cells do not share a side.
    #[error("the two cells are not next to each other")]
    NotAdjacent,
    /// This cell holds no piece.
    #[error("row {}, column {} holds no piece", .0[0], .0[1])]
    NoPiece([usize; 2]),
    /// The piece in this cell is locked.
    #[error("the piece at row {}, column {} is locked", .0[0], .0[1])]
    Locked([usize; 2]),
    /// The swap makes no run and pairs no specials.
    #[error("the swap makes no match")]
    NoMatch,
    /// There are not that many legal moves.
    #[error("there is no legal move number {0}")]
    NoSuchMove(usize),
}

/// The legal swaps of a game, held as two masks of cells. A finished game has none.
///
/// Their order is fixed: the up-down swaps, then the left-right ones, each column by column from
/// the left and from the bottom up. `from` is always the upper or left cell.
#[derive(Clone, Copy, Debug)]
pub struct Moves<'a> {
    pub(super) layout: &'a Layout,
    pub(super) legal: &'a Legal<WIDE>,
    pub(super) count: u32,
}

impl<'a> Moves<'a> {
    /// How many there are.
    #[inline]
    pub fn len(self) -> usize {
        self.count as usize
    }

    /// Whether there are none, which is so only when the game is over.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.count == 0
    }

    /// Swap number `nth`, from 0.
    #[inline]
    pub fn get(self, nth: usize) -> Option<Swap> {
        let pair = || Choice::Nth(nth as u32).pair::<WIDE>(self.legal, None);
        (nth < self.len()).then(|| self.layout.swap(pair()))
    }

    /// Whether a swap is legal. The order of its cells does not matter.
    #[inline]
    pub fn contains(self, swap: Swap) -> bool {
        self.layout.pair(swap).is_ok_and(|pair| self.legal.has(pair))
    }

    /// The swaps in order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Swap> + 'a {
        let upright = self.legal.upright.cells().map(|first| Pair { first, sideways: false });
        let sideways = self.legal.sideways.cells().map(|first| Pair { first, sideways: true });
        upright.chain(sideways).map(move |pair| self.layout.swap(pair))
    }

    /// Sets `mask[number]` to whether that [action](super::Level::action) is legal.
    ///
    /// # Panics
    /// If the length of `mask` is not [`Level::action_count`](super::Level::action_count).
    pub fn write_mask(self, mask: &mut [bool]) {
        let (rows, cols) = (self.layout.rows, self.layout.cols);
        assert_eq!(mask.len(), 2 * rows * cols - rows - cols, "the mask needs a place an action");
        mask.fill(false);
        let (upright, sideways) = mask.split_at_mut((rows - 1) * cols);
        for (cells, mask, width) in
            [(self.legal.upright, upright, cols), (self.legal.sideways, sideways, cols - 1)]
        {
            for [row, column] in cells.cells().map(|cell| self.layout.place(cell)) {
                mask[row * width + column] = true;
            }
        }
    }
}

impl Layout {
    #[inline]
    pub(super) fn pair(&self, Swap { from, to }: Swap) -> Result<Pair, MoveError> {
        if let Some(outside) = [from, to].into_iter().find(|&cell| !self.contains(cell)) {
            return Err(MoveError::Outside(outside));
        }
        if from[0].abs_diff(to[0]) + from[1].abs_diff(to[1]) != 1 {
            return Err(MoveError::NotAdjacent);
        }
        let first = self.index([from[0].min(to[0]), from[1].min(to[1])]);
        Ok(Pair { first, sideways: from[0] == to[0] })
    }

    #[inline]
    pub(super) fn swap(&self, Pair { first, sideways }: Pair) -> Swap {
        let from @ [row, column] = self.place(first);
        Swap { from, to: [row + usize::from(!sideways), column + usize::from(sideways)] }
    }
}

impl Legal<WIDE> {
    #[inline]
    pub(super) fn has(&self, pair: Pair) -> bool {
        if pair.sideways { &self.sideways } else { &self.upright }.has(pair.first)
    }
}

/// What the first round of a swap does: its matches and every blast that they set off.
/// It depends on no new piece, so it is all that a player can be sure of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Preview {
    /// The points.
    pub score: u64,
    /// Pieces cleared.
    pub pieces: u32,
    /// Pieces cleared, by [`Colour::index`].
    pub colours: [u32; Colour::COUNT],
    /// Layers of jelly removed.
    pub jelly: u32,
    /// Layers of crates removed.
    pub crates: u32,
    /// Locks broken.
    pub locks: u32,
    /// Cells of moss removed.
    pub moss: u32,
    /// Pieces, crates and moss hit below an ingredient, in its column and above any wall.
    pub under_ingredients: u32,
    /// Striped pieces made.
    pub striped: u32,
    /// Wrapped pieces made.
    pub wrapped: u32,
    /// Colour bombs made.
    pub bombs: u32,
    /// Specials that go off.
    pub specials_used: u32,
}

impl Preview {
    /// How much it does for a goal, in that goal's units; for ingredients, `under_ingredients`.
    #[inline]
    pub fn toward(&self, goal: Goal) -> u64 {
        match goal {
            Goal::Score => self.score,
            Goal::Collect(colour) => self.colours[colour.index()].into(),
            Goal::Jelly => self.jelly.into(),
            Goal::Crates => self.crates.into(),
            Goal::Locks => self.locks.into(),
            Goal::Moss => self.moss.into(),
            Goal::Ingredients => self.under_ingredients.into(),
        }
    }
}
