//! What the playtester needs of a game beyond its public face.

use super::engine::Wide;
use super::{Game, Goal, Kind};

impl Game {
    /// Moves the end of an unfinished game. [`Game::moves_played`] means nothing afterwards.
    #[inline]
    pub(crate) fn set_moves_left(&mut self, moves: u32) {
        self.state.tally.moves_left = moves;
    }

    /// How many pieces of a kind are on the board.
    #[inline]
    pub(crate) fn count(&self, kind: Kind) -> u32 {
        self.state.board.pieces.of_kind(kind).count()
    }

    /// Where the pieces of a kind are.
    #[inline]
    pub(crate) fn places(&self, kind: Kind) -> impl Iterator<Item = [usize; 2]> {
        let layout = &self.level.plan().layout;
        self.state.board.pieces.of_kind(kind).cells().map(|cell| layout.place(cell))
    }

    /// The cells that hold something which an unmet goal wants gone.
    #[inline]
    pub(crate) fn unfinished_cells(&self) -> impl Iterator<Item = [usize; 2]> {
        let (layout, board) = (&self.level.plan().layout, &self.state.board);
        let mut cells = Wide::NONE;
        for progress in self.goals().filter(|progress| progress.left > 0) {
            cells |= match progress.goal {
                Goal::Score | Goal::Collect(_) => Wide::NONE,
                Goal::Jelly => board.layers.jelly.cells(),
                Goal::Crates => board.layers.crates.cells(),
                Goal::Locks => board.layers.locks,
                Goal::Moss => board.layers.moss,
                Goal::Ingredients => board.pieces.of_kind(Kind::Ingredient),
            };
        }
        cells.cells().map(|cell| layout.place(cell))
    }
}
