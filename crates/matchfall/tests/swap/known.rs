//! Puzzles whose answers can be worked out on paper.

use matchfall::board::Board;
use matchfall::puzzle::{Puzzle, PuzzleError, Rules};
use matchfall::search::Limits;

use crate::{agreed_par, assert_clears, count, go_on, puzzle, reference, rules};

#[test]
fn each_rule_changes_the_par() {
    for (board, bits, par) in [
        ("A.AA", 0b101, None),
        ("A.AA", 0b111, Some(1)),
        ("A..AA", 0b111, None),
        ("A..AA", 0b011, Some(2)),
        ("ABA/BAB", 0b101, Some(1)),
        ("ABA/BAB", 0b100, None),
        ("ABABAB", 0b101, None),
        ("ABABAB", 0b001, Some(3)),
        ("AA#A", 0b011, None),
        ("A.../##A#/##A#", 0b011, Some(2)),
    ] {
        assert_eq!(agreed_par(&puzzle(board, bits)), par, "{board} under {bits:03b}");
    }
}

#[test]
fn a_board_that_settles_to_nothing_has_par_zero() {
    for board in ["...", "##/##", "AAA", "A../.../.AA"] {
        assert_eq!(agreed_par(&puzzle(board, 0b101)), Some(0), "{board}");
    }
}

#[test]
fn the_same_swaps_in_another_order_are_another_solution() {
    assert_eq!(count(&puzzle("AABABB.AABABB.AABABB", 0b101)).solutions, 6);
}

#[test]
fn two_swaps_that_leave_one_board_are_one_solution() {
    let puzzle = puzzle(".AB./ABAB", 0b101);
    let moves = reference(&puzzle).moves();
    assert!(moves.iter().filter(|(_, after)| after.is_cleared()).count() > 1);
    assert_eq!(count(&puzzle).solutions, 1);
}

#[test]
fn one_winning_swap_in_four_is_a_difficulty_of_two() {
    assert_eq!(puzzle("A.AA.", 0b011).difficulty(Limits::default(), &mut go_on), Some(1.58));
    assert_eq!(puzzle(".A.AA.", 0b011).difficulty(Limits::default(), &mut go_on), Some(2.0));
}

/// Thirteen pairs of colours on shelves all over the largest board, each cleared by one swap.
#[test]
fn the_largest_board_with_every_colour() {
    let mut rows = vec![vec![Board::WALL; 32]; 32];
    for pair in 0..13 {
        let (a, b) = (2 * pair as i32 + 1, 2 * pair as i32 + 2);
        rows[pair * 31 / 12][pair * 26 / 12..][..6].copy_from_slice(&[a, a, b, a, b, b]);
    }
    for bits in [0b101, 0b110] {
        let puzzle = Puzzle::new(Board::from_rows(&rows).unwrap(), rules(bits)).unwrap();
        let counted = count(&puzzle);
        assert_eq!((counted.verdict.par(), counted.solutions), (Some(13), (1..=13).product()));
        assert_clears(&puzzle, counted.verdict.moves().unwrap());
    }
}

#[test]
fn a_board_past_the_limits_is_refused() {
    let refusal =
        |rows, cols, cells| Puzzle::new(Board::new(rows, cols, cells).unwrap(), Rules::default());
    assert_eq!(refusal(1, 33, vec![0; 33]), Err(PuzzleError::TooLarge { rows: 1, cols: 33 }));
    assert_eq!(refusal(3, 9, (1..=27).collect()), Err(PuzzleError::TooManyColours(27)));
}
