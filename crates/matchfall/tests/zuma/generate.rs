//! Generated puzzles, against the reference.

use std::collections::HashSet;
use std::ops::ControlFlow;

use matchfall::generate::{GenerateError, Generated};
use matchfall::reference::Zuma;
use matchfall::zuma::{HandKind, Puzzle, Request};

use crate::difficulty;

fn make(request: &Request, seed: u64, count: usize) -> Vec<Generated<Puzzle>> {
    request.generate(seed).unwrap().take(count).map(Result::unwrap).collect()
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

/// A designer may keep just the seed of a pack.
#[test]
fn a_seed_always_gives_the_same_puzzles() {
    let mut made = Vec::new();
    for (par, run_length, unique) in
        [(5, 3, false), (3, 3, true), (3, 2, false), (4, 2, false), (2, 5, false), (8, 3, false)]
    {
        let mut request = Request::new(par);
        (request.run_length, request.unique) = (run_length, unique);
        let last = make(&request, 9, 3).pop().unwrap();
        made.push(format!("{} {} {}", last.puzzle.row(), last.puzzle.hand(), last.difficulty));
    }
    assert_eq!(
        made,
        [
            "RRGGYYGYRRYBBGBYYBGGBGRR BRYYYY 12.91",
            "BBRRBGYYRRYGGBRBGG BGRY 6.92",
            "BRBRYRYRYBGYG BYYY 3.17",
            "YGBGBYBYBYRYRB BBBYY 3.6",
            "RRYYYGGGGRRBBBBRRGGGYYRRR BRR 7.52",
            "GGWWYYRGRRWGGRRGGYWBRRBBWBBWYWWBB GGRRWWWYY 25.12"
        ]
    );
    assert_ne!(make(&Request::new(5), 9, 1), make(&Request::new(5), 10, 1));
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
    (request.balls, request.run_length) = (Some(41), 2);
    assert!(refusal(&request).ends_with("the row and the par must be both odd or both even"));

    let mut request = Request::new(2);
    (request.balls, request.colours, request.unique) = (Some(10), 2, true);
    let error = request.generate(0).unwrap().find_map(Result::err).unwrap();
    assert!(error.to_string().contains("had several optimal solutions"), "{error}");
}
