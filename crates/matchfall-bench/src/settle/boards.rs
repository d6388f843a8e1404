//! The boards that are timed.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{RngCore, SeedableRng};

pub type Rows = Vec<Vec<i32>>;

/// Full boards of evenly drawn colours, the same on every run.
pub fn random(count: usize, rows: usize, cols: usize, colours: u32) -> Vec<Rows> {
    let mut rng = Pcg32::seed_from_u64(723);
    let mut cell = || 1 + ((u64::from(rng.next_u32()) * u64::from(colours)) >> 32) as i32;
    (0..count).map(|_| (0..rows).map(|_| (0..cols).map(|_| cell()).collect()).collect()).collect()
}

/// A board that clears three pieces a round, and what is left of it. Each run drops the piece
/// that completes the next, along the top of a chequerboard that never moves.
///
/// ```text
/// . . B . A . . . .
/// A A A B B A A . .
/// C D C D C D C D C
/// ```
pub fn fuse(rows: usize, cols: usize, rounds: usize) -> (Rows, Rows) {
    let cell = |row, column| if row < 2 { 0 } else { 3 + (row + column) as i32 % 2 };
    let burnt: Rows = (0..rows).map(|row| (0..cols).map(|at| cell(row, at)).collect()).collect();
    let mut board = burnt.clone();
    for round in 0..rounds {
        let colour = 1 + round as i32 % 2;
        board[usize::from(round == 0)][2 * round] = colour;
        board[1][2 * round + 1..][..2].fill(colour);
    }
    (board, burnt)
}
