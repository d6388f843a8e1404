//! Random puzzles for the tests of the search's parts.

use super::{Puzzle, Rules};
use crate::board::Board;
use crate::random::Random;
use crate::reference::SwapPuzzle;

/// A settled board with walls, on which each colour was dealt in threes, under any rules.
pub fn puzzle([rows, cols, colours]: [usize; 3], threes: usize, random: &mut Random) -> Puzzle {
    let mut cells: Vec<_> = (0..3 * threes).map(|nth| (nth / 3 % colours + 1) as i32).collect();
    cells.extend(vec![Board::WALL; random.below(2 + rows * cols / 16)]);
    cells.resize(rows * cols, Board::EMPTY);
    for at in 1..cells.len() {
        cells.swap(at, random.below(at + 1));
    }
    let mut board = Board::new(rows, cols, cells).unwrap();
    board.settle();
    let [must_match, into_empty, vertical] = [(); 3].map(|()| random.below(2) == 0);
    Puzzle::new(board, Rules { must_match, into_empty, vertical }).unwrap()
}

pub fn reference(puzzle: &Puzzle) -> SwapPuzzle {
    SwapPuzzle::new(puzzle.board().iter_rows().map(<[i32]>::to_vec).collect(), puzzle.rules())
}
