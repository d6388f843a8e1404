//! Settling one round at a time, with a record of what happened.
//!
//! A record lists cells one by one, so this works cell by cell too, and [`Board::settle`] pays
//! nothing for it.

use serde::Serialize;

use super::Board;

/// What one round did: first `cleared` went, then `falls` happened.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Round {
    /// The `[row, column]` of each piece that matched, in reading order. Empty only in a first
    /// round that merely drops floating pieces.
    pub cleared: Vec<[usize; 2]>,
    /// The pieces that fell, column by column and lowest first, so that each lands on an empty
    /// cell when they are replayed in order.
    pub falls: Vec<Fall>,
}

/// One piece falling down its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Fall {
    /// The column that it stays in.
    pub column: usize,
    /// The row that it leaves.
    pub from: usize,
    /// The row that it comes to rest in.
    pub to: usize,
}

impl Board {
    /// Plays one round and reports it, or returns `None` if the board is at rest.
    ///
    /// Each call reads the whole board. When only the outcome matters, [`Board::settle`] is far
    /// faster.
    ///
    /// ```
    /// use matchfall::board::{Board, Fall};
    ///
    /// let mut board = Board::from_rows(&[[0, 2, 0], [1, 1, 1]])?;
    /// let round = board.step().unwrap();
    /// assert_eq!(round.cleared, [[1, 0], [1, 1], [1, 2]]);
    /// assert_eq!(round.falls, [Fall { column: 1, from: 0, to: 1 }]);
    /// assert_eq!(board.step(), None);
    /// # Ok::<(), matchfall::board::BoardError>(())
    /// ```
    pub fn step(&mut self) -> Option<Round> {
        let cleared = self.matched_places();
        for &[row, column] in &cleared {
            self.cells[row * self.cols + column] = Self::EMPTY;
        }
        let falls = self.drop_pieces();
        (!cleared.is_empty() || !falls.is_empty()).then_some(Round { cleared, falls })
    }

    fn matched_places(&self) -> Vec<[usize; 2]> {
        let Self { rows, cols, ref cells } = *self;
        let mut matched = vec![false; cells.len()];
        for (at, &colour) in cells.iter().enumerate().filter(|&(_, &cell)| cell > Self::EMPTY) {
            for (stride, fits) in [(1, at % cols + 2 < cols), (cols, at / cols + 2 < rows)] {
                if fits && cells[at + stride] == colour && cells[at + 2 * stride] == colour {
                    (0..3).for_each(|nth| matched[at + nth * stride] = true);
                }
            }
        }
        (0..cells.len()).filter(|&at| matched[at]).map(|at| [at / cols, at % cols]).collect()
    }

    pub(crate) fn drop_pieces(&mut self) -> Vec<Fall> {
        let mut falls = Vec::new();
        for column in 0..self.cols {
            let mut floor = self.rows;
            for from in (0..self.rows).rev() {
                match self.cells[from * self.cols + column] {
                    Self::EMPTY => {}
                    Self::WALL => floor = from,
                    _ => {
                        floor -= 1;
                        if floor != from {
                            self.cells.swap(from * self.cols + column, floor * self.cols + column);
                            falls.push(Fall { column, from, to: floor });
                        }
                    }
                }
            }
        }
        falls
    }
}
