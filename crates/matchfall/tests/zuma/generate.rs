//! Generated puzzles, against the reference.

use std::collections::HashSet;
use std::ops::ControlFlow;

use matchfall::generate::{GenerateError, Generated};
use matchfall::reference::Zuma;
use matchfall::search::Limits;
use matchfall::zuma::{HandKind, Puzzle, Request};

use crate::{puzzle, queued};

fn make(request: &Request, seed: u64, count: usize) -> Vec<Generated<Puzzle>> {
    request.generate(seed).unwrap().take(count).map(Result::unwrap).collect()
}

fn difficulty(puzzle: &Puzzle) -> Option<f64> {
    puzzle.difficulty(Limits::default(), &mut |_| ControlFlow::Continue(())).unwrap()
}

#[test]
fn puzzles_are_as_requested() {
    for (par, run_length, hand, unique) in [
        (1, 3, HandKind::AnyOrder, false),
        (3, 3, HandKind::AnyOrder, true),
        (4, 3, HandKind::AnyOrder, false),
        (3, 3, HandKind::Queue, true),
        (3, 3, HandKind::Unlimited, true),
        (4, 2, HandKind::AnyOrder, false),
        (4, 4, HandKind::AnyOrder, true),
    ] {
        let mut request = Request::new(par);
        (request.balls, request.colours) = (Some(12), 3);
        (request.run_length, request.hand, request.unique) = (run_length, hand, unique);
        for made in make(&request, 1, 4) {
            let row = made.puzzle.row().to_string();
            let held = made.puzzle.hand().to_string().replace('*', &"RYBG".repeat(par));
            let mut reference = Zuma::new(run_length, hand == HandKind::Queue);
            assert_eq!(
                (made.par, reference.fewest_shots(&row, &held)),
                (par, Some(par)),
                "{made:?}"
            );
            assert!(!unique || reference.count_solutions(&row, &held) == 1, "{made:?}");
            assert_eq!((row.len(), row.chars().collect::<HashSet<_>>().len()), (12, 3));
            assert!(hand == HandKind::Unlimited || held.len() == par + 1);
            assert!(row.as_bytes().chunk_by(|a, b| a == b).all(|run| run.len() < run_length));
            assert_eq!(difficulty(&made.puzzle), Some(made.difficulty));
        }
    }
}

#[test]
fn a_seed_repeats() {
    let request = Request::new(5);
    assert_eq!(make(&request, 9, 3), make(&request, 9, 3));
    assert_ne!(make(&request, 9, 3), make(&request, 10, 3));
}

#[test]
fn a_stopped_generator_goes_on_with_the_same_puzzles() {
    let mut request = Request::new(4);
    request.unique = true;
    let mut generator = request.generate(7).unwrap();
    let mut stops = 0;
    for expected in make(&request, 7, 5) {
        let found = (0..).find_map(|patience| {
            let mut calls = 0..patience;
            let mut watcher =
                |_| calls.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()));
            let found = generator.next_watched(&mut watcher);
            stops += usize::from(found.is_none());
            found
        });
        assert_eq!(found, Some(Ok(expected)));
    }
    assert!(stops >= 5);
}

#[test]
fn mirrors_and_recolourings_are_duplicates() {
    // ABBAA is the only such row, with its mirror AABBA and their recolourings.
    let mut request = Request::new(1);
    (request.balls, request.colours) = (Some(5), 2);
    let results: Vec<_> = request.generate(0).unwrap().collect();
    let [Ok(_), Err(error @ GenerateError::Exhausted { made: 1, .. })] = &results[..] else {
        panic!("{results:?}");
    };
    assert!(error.to_string().contains("repeated an earlier puzzle"), "{error}");
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    let refusal = |request: &Request| request.generate(0).unwrap_err().to_string();
    assert_eq!(refusal(&Request::new(0)), "the par must be from 1 to 40, not 0");
    let mut request = Request::new(30);
    request.balls = Some(3);
    assert_eq!(
        refusal(&request),
        "with 5 colours, the number of balls must be from 5 to 500, not 3"
    );
}

#[test]
fn difficulty_is_the_odds_against_random_play() {
    assert_eq!(difficulty(&puzzle("RR", "R")), Some(0.0));
    // Three shots add to a run and three split a pair. One of them wins.
    assert_eq!(difficulty(&puzzle("WWRRWW", "RW")), Some(2.58));
    // The R may go in four places, and wins in one.
    assert_eq!(difficulty(&queued("WRRWW", "R")), Some(2.0));
    assert_eq!(difficulty(&puzzle("RB", "R")), None);
}

#[test]
fn an_interrupted_generator_goes_on_as_if_it_had_not_been() {
    let request = Request::new(4);
    let mut generator = request.generate(1).unwrap();
    assert!(generator.next_watched(&mut |_| ControlFlow::Break(())).is_none());
    assert_eq!(generator.take(2).flatten().collect::<Vec<_>>(), make(&request, 1, 2));
}
