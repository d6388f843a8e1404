//! Every small board, under all eight sets of rules.

use std::collections::HashSet;

use matchfall::board::Board;
use matchfall::puzzle::Puzzle;

use crate::{agreed_par, rules};

/// Checks every board at rest with two colours and up to `walls` walls. Returns the highest par.
fn check_all(rows: usize, cols: usize, walls: usize) -> usize {
    let mut seen = HashSet::new();
    let mut highest = 0;
    for code in 0..1u32 << (2 * rows * cols) {
        let cells: Vec<_> = (0..rows * cols).map(|at| (code >> (2 * at) & 3) as i32 - 1).collect();
        let first_colour = cells.iter().find(|&&cell| cell > 0);
        if first_colour == Some(&2) || cells.iter().filter(|&&cell| cell < 0).count() > walls {
            continue;
        }
        let mut board = Board::new(rows, cols, cells).unwrap();
        board.settle();
        if seen.insert(board.clone()) {
            let pars =
                (0..8).map(|bits| agreed_par(&Puzzle::new(board.clone(), rules(bits)).unwrap()));
            highest = pars.flatten().fold(highest, usize::max);
        }
    }
    highest
}

#[test]
fn single_rows_and_columns() {
    assert!(check_all(1, 7, 1) >= 4);
    assert!(check_all(7, 1, 1) >= 2);
}

#[test]
fn boards_of_up_to_nine_cells() {
    for (rows, cols) in [(2, 4), (4, 2), (3, 3)] {
        assert!(check_all(rows, cols, 1) >= 3);
    }
}

#[test]
#[ignore = "takes minutes"]
fn boards_of_up_to_twelve_cells() {
    for (rows, cols, walls) in [(3, 3, 9), (2, 5, 2), (5, 2, 2), (3, 4, 1), (4, 3, 1)] {
        assert!(check_all(rows, cols, walls) >= 3);
    }
}
