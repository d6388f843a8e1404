//! Puzzles with known answers. A line of `cases/` is a row, a hand and a par: -1 if there is none,
//! and ? if no other solver has found it.

use matchfall::classic::{MinStepError, find_min_step};
use matchfall::zuma::PuzzleError;

use crate::{count, par, puzzle, queued};

fn check(cases: &str) {
    for case in cases.lines() {
        let [row, hand, known] = case.split(' ').collect::<Vec<_>>()[..] else { panic!("{case}") };
        let found = par(&puzzle(row, hand)).map_or(-1, |par| par as i32);
        assert!(known == "?" || known == found.to_string(), "{case}: {found}");
        assert_eq!(find_min_step(row, hand), Ok(found));
    }
}

#[test]
fn rows_that_trap_public_solvers() {
    check(include_str!("cases/traps.txt"));
}

#[test]
fn rows_that_start_with_long_runs() {
    check(include_str!("cases/long-runs.txt"));
}

#[test]
fn judge_sized_rows() {
    check(include_str!("cases/judge.txt"));
}

#[test]
fn rows_of_32_to_64_balls() {
    check(include_str!("cases/large.txt"));
}

#[test]
fn an_unlimited_hand_splits_pairs() {
    assert_eq!(par(&puzzle("RYYRYYR", "*")), Some(2));
    assert_eq!(par(&puzzle("RRYRRBRR", "*")), Some(4));
}

#[test]
fn a_queue_discards_nothing() {
    assert_eq!(par(&queued("RR", "RB")), Some(1));
    assert_eq!(par(&queued("RR", "BR")), None);
    assert_eq!(par(&queued("RR", "BRBB")), Some(4));
}

#[test]
fn solutions_differ_by_their_groups_and_not_their_order() {
    assert_eq!(count(&puzzle("RRBBYY", "RBY")), 1);
    // Either the four Rs go together or the four Bs do.
    assert_eq!(count(&puzzle("RRBBRRBB", "RRBB")), 2);
    // One solution takes AAB, and the other BCC, of which the hand cannot run short.
    assert_eq!(count(&puzzle("BBCCAACCBBAACCAABBCCA", "AABCCC")), 2);
    assert_eq!(count(&puzzle("RB", "RB")), 0);
    assert_eq!(count(&puzzle("", "R")), 1);
}

#[test]
fn more_colours_than_a_cost_has_fields() {
    let row: String = ('A'..='Z').flat_map(|ball| [ball; 2]).collect();
    assert_eq!(par(&puzzle(&row, &row)), Some(26));
    assert_eq!(par(&puzzle(&row, &row.replace('Z', "A"))), None);
}

#[test]
fn the_classic_function_takes_any_letters_and_refuses_the_rest() {
    assert_eq!(find_min_step("aaZzAa", "z"), Ok(1));
    assert_eq!(find_min_step("", ""), Ok(0));
    assert_eq!(find_min_step("RR", ""), Ok(-1));
    let message = |board, hand| find_min_step(board, hand).unwrap_err().to_string();
    assert_eq!(
        message("RR1", "R"),
        "in the board, ball 3 is '1', but a ball is a letter from A to Z"
    );
    assert_eq!(
        message("RR", "é"),
        "in the hand, ball 1 is 'é', but a ball is a letter from A to Z"
    );
    let too_long = MinStepError::Puzzle(PuzzleError::RowTooLong(501));
    assert_eq!(find_min_step(&"R".repeat(501), "R"), Err(too_long));
}
