//! Limits, interruption and threads, on searches that are long enough to use beams and helpers.

use std::ops::ControlFlow;
use std::time::Duration;

use matchfall::puzzle::Puzzle;
use matchfall::search::{Limits, Progress, Stop, Verdict};

use crate::{assert_clears, go_on, puzzle};

/// Puzzles with their pars, which the benchmark's plain search confirms.
fn long_searches() -> [(Puzzle, usize); 2] {
    let matching = "....BC.../....DF.../...GDBA../...GGBGH./...CBFBG./..GGDBGEE/..GFBAGGH/\
                    ..DDCAAHB/..GABEAGH/EEBEBDBHH";
    [(puzzle(matching, 0b101), 14), (puzzle("DAD.../CCD.../ABCA../BBAC..", 0b011), 6)]
}

/// A solution is easy to find, and the proof is out of reach.
fn endless() -> Puzzle {
    puzzle("ABCDAB/CDABCD/BADCBA/DCBADC/ABCDAB/CDABCD", 0b011)
}

#[test]
fn any_node_limit_leaves_true_bounds() {
    for (puzzle, par) in long_searches() {
        let mut with_moves = 0;
        for nodes in (0..40).map(|step| 1.5f64.powi(step) as u64 - 1) {
            let verdict = puzzle.solve(Limits::default().with_nodes(Some(nodes)));
            verdict.moves().inspect(|moves| assert_clears(&puzzle, moves));
            let Verdict::Unknown { lower_bound, moves, stopped_by, .. } = verdict else {
                assert_eq!(verdict.par(), Some(par));
                break;
            };
            assert_eq!(stopped_by, Stop::Nodes);
            assert!((1..=par).contains(&lower_bound));
            with_moves += usize::from(moves.is_some());
        }
        // Under `must_match` a search this short ends before any beam starts.
        assert!(with_moves > 0 || puzzle.rules().must_match, "{puzzle:?}");
    }
}

#[test]
fn any_memory_limit_leaves_true_bounds() {
    for (puzzle, par) in long_searches() {
        for memory in [0, 1 << 10, 1 << 17, 1 << 18, 1 << 19, 1 << 20, 1 << 26] {
            let verdict = puzzle.solve(Limits::default().with_memory(memory));
            verdict.moves().inspect(|moves| assert_clears(&puzzle, moves));
            match verdict {
                Verdict::Unknown { lower_bound, stopped_by: Stop::Memory, .. } => {
                    assert!(lower_bound <= par && memory < 1 << 26);
                }
                verdict => assert!(verdict.par() == Some(par) && memory > 1 << 10),
            }
        }
    }
}

#[test]
fn the_bounds_only_close_in_and_an_interruption_keeps_the_best() {
    for threads in [1, 2] {
        let mut reports: Vec<Progress> = Vec::new();
        let verdict =
            endless().solve_watched(Limits::default().with_threads(threads), &mut |now| {
                reports.push(now);
                if now.nodes > 1_000_000 {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
        assert!(reports.is_sorted_by_key(|report| report.lower_bound));
        assert!(reports.iter().rev().is_sorted_by_key(|r| r.upper_bound.unwrap_or(usize::MAX)));
        let Verdict::Unknown { lower_bound, moves: Some(moves), stopped_by, .. } = verdict else {
            panic!("{verdict:?}");
        };
        let last = reports.last().unwrap();
        assert_eq!((last.lower_bound, last.upper_bound), (lower_bound, Some(moves.len())));
        assert!(stopped_by == Stop::Interrupted && lower_bound > 1);
        assert_clears(&endless(), &moves);
    }
}

#[test]
fn the_time_limit_ends_a_search() {
    let verdict = endless().solve(Limits::default().with_time(Some(Duration::from_millis(20))));
    assert!(matches!(verdict, Verdict::Unknown { stopped_by: Stop::Time, .. }));
}

#[test]
fn a_count_that_is_cut_short_says_so() {
    let [_, (puzzle, par)] = long_searches();
    let limits = |step| Limits::default().with_nodes(Some(1.3f64.powi(step) as u64));
    let mut counts = (35..).map(|step| puzzle.count_solutions(limits(step), &mut go_on));
    let first_proved = counts.find(|counted| counted.verdict.par().is_some()).unwrap();
    let found = (first_proved.verdict.par(), first_proved.solutions, first_proved.counted_all);
    assert_eq!(found, (Some(par), 1, false));
}

#[test]
fn threads_change_nothing() {
    let usual = Limits::default();
    for (puzzle, _) in long_searches() {
        for limits in [usual, usual.with_nodes(Some(60_000)), usual.with_memory(1 << 19)] {
            let answers = |threads| {
                let limits = limits.with_threads(threads);
                (puzzle.count_solutions(limits, &mut go_on), puzzle.difficulty(limits, &mut go_on))
            };
            let alone = answers(1);
            for threads in [0, 2, 5] {
                assert_eq!(answers(threads), alone, "{threads} threads, {limits:?}");
            }
        }
    }
}

#[test]
fn a_watcher_that_panics_leaves_no_thread_waiting() {
    let solve = || {
        endless().solve_watched(Limits::default().with_threads(3), &mut |now| {
            assert!(now.nodes < 500_000, "the watcher gives up");
            ControlFlow::Continue(())
        })
    };
    assert!(std::panic::catch_unwind(solve).is_err());
}
