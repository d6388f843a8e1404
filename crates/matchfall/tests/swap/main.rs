//! Swap puzzles: the solver, the count, play and the generator, against the reference.

mod exhaustive;
mod generate;
mod known;
mod limits;
mod random;

use std::ops::ControlFlow;

use matchfall::puzzle::{Puzzle, Rules, Swap};
use matchfall::reference::SwapPuzzle;
use matchfall::search::{Counted, Limits, Progress, Verdict};

/// The rules as three digits: `must_match`, `into_empty` and `vertical`.
fn rules(bits: u8) -> Rules {
    let rules = Rules::default().with_must_match(bits & 0b100 != 0);
    rules.with_into_empty(bits & 0b010 != 0).with_vertical(bits & 0b001 != 0)
}

fn puzzle(board: &str, bits: u8) -> Puzzle {
    Puzzle::new(board.parse().unwrap(), rules(bits)).unwrap()
}

fn reference(puzzle: &Puzzle) -> SwapPuzzle {
    SwapPuzzle::new(puzzle.board().iter_rows().map(<[i32]>::to_vec).collect(), puzzle.rules())
}

fn go_on(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn count(puzzle: &Puzzle) -> Counted<Swap> {
    puzzle.count_solutions(Limits::default(), &mut go_on)
}

/// Checks that each swap starts from a piece and that, under the reference, they clear the board.
#[track_caller]
fn assert_clears(puzzle: &Puzzle, swaps: &[Swap]) {
    let end = swaps.iter().fold(reference(puzzle), |before, &swap| {
        assert!(before.board()[swap.from[0]][swap.from[1]] > 0, "{swap:?} in {puzzle:?}");
        before.after(swap).unwrap_or_else(|| panic!("{swap:?} is illegal in {puzzle:?}"))
    });
    assert!(end.is_cleared(), "{swaps:?} on {puzzle:?}");
}

#[track_caller]
fn assert_rated_as_the_reference(puzzle: &Puzzle, par: usize, difficulty: f64) {
    let expected = -reference(puzzle).chance(par).log2();
    assert!((difficulty - expected).abs() < 0.00501, "{difficulty}, not {expected}: {puzzle:?}");
    assert!(difficulty.is_sign_positive());
}

/// Compares the verdict, the count and the difficulty with the reference's. Returns the par.
#[track_caller]
fn agreed_par(puzzle: &Puzzle) -> Option<usize> {
    let (counted, reference) = (count(puzzle), reference(puzzle));
    let difficulty = puzzle.difficulty(Limits::default(), &mut go_on);
    assert!(counted.counted_all, "{puzzle:?}");
    let Some(par) = reference.par() else {
        let found = (counted.verdict, counted.solutions, difficulty);
        assert_eq!(found, (Verdict::Impossible, 0, None), "{puzzle:?}");
        return None;
    };
    let found = (counted.verdict.par(), counted.solutions);
    assert_eq!(found, (Some(par), reference.solutions(par)), "{puzzle:?}");
    assert_clears(puzzle, counted.verdict.moves().unwrap());
    assert_rated_as_the_reference(puzzle, par, difficulty.unwrap());
    Some(par)
}
