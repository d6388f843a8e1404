//! Zuma: the solver, the count and play, against the reference and known answers.

mod difficulty;
mod exhaustive;
mod generate;
mod known;
mod limits;
mod play;
mod random;

use std::ops::ControlFlow;

use matchfall::reference::Zuma;
use matchfall::search::{Limits, Verdict};
use matchfall::zuma::{Hand, Puzzle, Shot};

fn puzzle(row: &str, hand: &str) -> Puzzle {
    Puzzle::new(row.parse().unwrap(), hand.parse().unwrap())
}

fn queued(row: &str, queue: &str) -> Puzzle {
    Puzzle::new(row.parse().unwrap(), Hand::queue(queue).unwrap())
}

/// Checks that the hand offers each shot and that, under the reference's rules, they clear the row.
#[track_caller]
fn assert_clears(puzzle: &Puzzle, shots: &[Shot]) {
    let rules = Zuma::new(puzzle.run_length(), puzzle.hand().is_queue());
    let (mut row, mut hand) = (puzzle.row().to_string(), puzzle.hand().to_string());
    for shot in shots {
        let letter = shot.colour.letter();
        if hand != "*" {
            let index = hand.find(letter).unwrap_or_else(|| panic!("no {letter} in {puzzle:?}"));
            assert!(index == 0 || !puzzle.hand().is_queue(), "out of turn in {puzzle:?}");
            hand.remove(index);
        }
        row = rules.shoot(&row, shot.at, letter);
    }
    assert_eq!(row, "", "{shots:?} on {puzzle:?}");
}

/// The proved par, or `None` for a proved impossibility, with the moves checked.
#[track_caller]
fn par(puzzle: &Puzzle) -> Option<usize> {
    match puzzle.solve(Limits::default()).unwrap() {
        Verdict::Optimal { par, moves, .. } => {
            assert_clears(puzzle, &moves);
            assert_eq!(par, moves.len());
            Some(par)
        }
        Verdict::Impossible => None,
        unknown => panic!("{unknown:?} for {puzzle:?}"),
    }
}

#[track_caller]
fn count(puzzle: &Puzzle) -> usize {
    let counted =
        puzzle.count_solutions(Limits::default(), &mut |_| ControlFlow::Continue(())).unwrap();
    assert!(counted.counted_all, "{puzzle:?}");
    counted.solutions as usize
}

fn difficulty(puzzle: &Puzzle) -> Option<f64> {
    puzzle.difficulty(Limits::default(), &mut |_| ControlFlow::Continue(())).unwrap()
}
