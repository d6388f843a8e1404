//! Every board of a small size.

use crate::{Rows, check_backends};

fn every_board(rows: usize, cols: usize, cells: &[i32]) {
    let mut board: Rows = vec![vec![0; cols]; rows];
    for mut number in 0..cells.len().pow((rows * cols) as u32) {
        for cell in board.iter_mut().flatten() {
            *cell = cells[number % cells.len()];
            number /= cells.len();
        }
        check_backends(&board);
    }
}

#[test]
fn three_by_three_of_three_colours() {
    every_board(3, 3, &[1, 2, 3]);
}

#[test]
fn three_by_four_of_three_colours() {
    every_board(3, 4, &[1, 2, 3]);
}

#[test]
fn one_column_with_gaps_and_walls() {
    every_board(8, 1, &[-1, 0, 1, 2]);
}

#[test]
#[ignore = "takes minutes; run with --release"]
fn larger_boards() {
    every_board(4, 3, &[1, 2, 3]);
    every_board(4, 3, &[-1, 0, 1, 2]);
    every_board(5, 3, &[1, 2, 3]);
    every_board(4, 4, &[1, 2, 3]);
}
