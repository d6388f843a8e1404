//! Both kinds of puzzle behind one class, and their generators.

use std::time::Duration;

use matchfall::classic::MinStepError;
use matchfall::generate::{GenerateError, Generator};
use matchfall::search::{Limits, Verdict};
use matchfall::zuma::{Hand, HandKind};
use matchfall::{puzzle, text, zuma};
use pyo3::prelude::*;
use serde::Serialize;

use crate::board::{Cells, from_array};
use crate::interrupt::interruptible;
use crate::{invalid, json};

/// Seconds, bytes, nodes and threads.
type Budget = (Option<f64>, usize, Option<u64>, usize);
/// `must_match`, `into_empty` and `vertical`.
type Switches = (bool, bool, bool);
/// The par, how many puzzles, the seed, and whether each must have one solution.
type Order = (usize, usize, u64, bool);
/// The JSON of each puzzle made, and why there are no more if there are too few.
type Made = (Vec<String>, Option<String>);

fn limits((seconds, memory, nodes, threads): Budget) -> Limits {
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    Limits::default().with_time(time).with_memory(memory).with_nodes(nodes).with_threads(threads)
}

fn swap_rules((must_match, into_empty, vertical): Switches) -> puzzle::Rules {
    let rules = puzzle::Rules::default().with_must_match(must_match);
    rules.with_into_empty(into_empty).with_vertical(vertical)
}

fn zuma_puzzle(row: &str, hand: &str, queue: bool) -> PyResult<zuma::Puzzle> {
    let row = row.parse().map_err(MinStepError::Board).map_err(invalid)?;
    let hand = if queue { Hand::queue(hand) } else { hand.parse() };
    Ok(zuma::Puzzle::new(row, hand.map_err(MinStepError::Hand).map_err(invalid)?))
}

/// The par or -1, or else why it is unknown.
#[pyfunction]
pub fn min_step(py: Python<'_>, board: &str, hand: &str) -> PyResult<(i64, Option<String>)> {
    let puzzle = zuma_puzzle(board, hand, false)?;
    interruptible(py, |signals| {
        let verdict = puzzle.solve_watched(Limits::default(), &mut |_| signals.poll());
        Ok(match verdict.map_err(invalid)? {
            Verdict::Optimal { par, .. } => (par as i64, None),
            Verdict::Impossible => (-1, None),
            Verdict::Unknown { stopped_by, .. } => {
                (-1, Some(MinStepError::Unknown(stopped_by).to_string()))
            }
        })
    })
}

pub enum Kind {
    Zuma(zuma::Puzzle),
    Swap(puzzle::Puzzle),
}

#[pyclass(frozen, module = "matchfall._native")]
pub struct Puzzle(pub Kind);

fn refusal(number: usize, cause: impl std::fmt::Display) -> PyErr {
    invalid(format!("move {number} cannot be played: {cause}"))
}

#[pymethods]
impl Puzzle {
    #[staticmethod]
    fn zuma(row: &str, hand: &str, queue: bool, run_length: usize) -> PyResult<Self> {
        let puzzle = zuma_puzzle(row, hand, queue)?.with_run_length(run_length);
        Ok(Self(Kind::Zuma(puzzle.map_err(invalid)?)))
    }

    #[staticmethod]
    fn swap(cells: Cells, rules: Switches) -> PyResult<Self> {
        let puzzle = puzzle::Puzzle::new(from_array(&cells)?, swap_rules(rules));
        Ok(Self(Kind::Swap(puzzle.map_err(invalid)?)))
    }

    #[staticmethod]
    fn parse_zuma(text: &str) -> PyResult<Self> {
        Ok(Self(Kind::Zuma(text.parse().map_err(invalid)?)))
    }

    #[staticmethod]
    fn parse_swap(text: &str) -> PyResult<Self> {
        Ok(Self(Kind::Swap(text.parse().map_err(invalid)?)))
    }

    fn to_json(&self) -> String {
        match &self.0 {
            Kind::Zuma(puzzle) => json(puzzle),
            Kind::Swap(puzzle) => json(puzzle),
        }
    }

    fn solve(&self, py: Python<'_>, budget: Budget, count: bool) -> PyResult<String> {
        interruptible(py, |signals| {
            let (limits, watcher) = (limits(budget), &mut |_| signals.poll());
            Ok(match (&self.0, count) {
                (Kind::Zuma(puzzle), false) => {
                    json(&puzzle.solve_watched(limits, watcher).map_err(invalid)?)
                }
                (Kind::Zuma(puzzle), true) => {
                    json(&puzzle.count_solutions(limits, watcher).map_err(invalid)?)
                }
                (Kind::Swap(puzzle), false) => json(&puzzle.solve_watched(limits, watcher)),
                (Kind::Swap(puzzle), true) => json(&puzzle.count_solutions(limits, watcher)),
            })
        })
    }

    fn difficulty(&self, py: Python<'_>, budget: Budget) -> PyResult<Option<f64>> {
        interruptible(py, |signals| {
            let (limits, watcher) = (limits(budget), &mut |_| signals.poll());
            match &self.0 {
                Kind::Zuma(puzzle) => puzzle.difficulty(limits, watcher).map_err(invalid),
                Kind::Swap(puzzle) => Ok(puzzle.difficulty(limits, watcher)),
            }
        })
    }

    fn review(&self, py: Python<'_>, moves: &str, budget: Budget) -> PyResult<String> {
        interruptible(py, |signals| {
            let (limits, watcher) = (limits(budget), &mut |_| signals.poll());
            Ok(json(&match &self.0 {
                Kind::Zuma(puzzle) => {
                    puzzle.review(&text::shots(moves).map_err(invalid)?, limits, watcher)
                }
                Kind::Swap(puzzle) => {
                    puzzle.review(&text::swaps(moves).map_err(invalid)?, limits, watcher)
                }
            }))
        })
    }

    /// What is left after the moves.
    fn after(&self, py: Python<'_>, moves: &str) -> PyResult<Self> {
        py.detach(|| match &self.0 {
            Kind::Zuma(puzzle) => {
                let mut play = puzzle.play();
                for (number, shot) in (1..).zip(text::shots(moves).map_err(invalid)?) {
                    play.shoot(shot).map_err(|cause| refusal(number, cause))?;
                }
                Ok(Self(Kind::Zuma(play.puzzle())))
            }
            Kind::Swap(puzzle) => {
                let mut play = puzzle.play();
                for (number, swap) in (1..).zip(text::swaps(moves).map_err(invalid)?) {
                    play.swap(swap).map_err(|cause| refusal(number, cause))?;
                }
                Ok(Self(Kind::Swap(play.puzzle())))
            }
        })
    }
}

fn take<P: Serialize>(
    py: Python<'_>,
    generator: Result<Generator<P>, GenerateError>,
    count: usize,
) -> PyResult<Made> {
    let mut generator = generator.map_err(invalid)?;
    interruptible(py, move |signals| {
        let mut made = Vec::new();
        while made.len() < count {
            match generator.next_watched(&mut |_| signals.poll()) {
                Some(Ok(puzzle)) => made.push(json(&puzzle)),
                Some(Err(error)) => return Ok((made, Some(error.to_string()))),
                None => break,
            }
        }
        Ok((made, None))
    })
}

#[pyfunction]
pub fn generate_zuma(
    py: Python<'_>,
    order: Order,
    sizes: [Option<usize>; 4],
    hand: &str,
) -> PyResult<Made> {
    let ((par, count, seed, unique), [balls, colours, spare, run_length]) = (order, sizes);
    let mut request = zuma::Request::new(par);
    (request.balls, request.unique) = (balls, unique);
    request.colours = colours.unwrap_or(request.colours);
    request.spare = spare.unwrap_or(request.spare);
    request.run_length = run_length.unwrap_or(request.run_length);
    request.hand = match hand {
        "queue" => HandKind::Queue,
        "unlimited" => HandKind::Unlimited,
        _ => HandKind::AnyOrder,
    };
    take(py, request.generate(seed), count)
}

#[pyfunction]
pub fn generate_swap(
    py: Python<'_>,
    order: Order,
    sizes: [Option<usize>; 4],
    rules: Switches,
) -> PyResult<Made> {
    let (par, count, seed, unique) = order;
    let mut request = puzzle::Request::new(par);
    [request.rows, request.cols, request.colours, request.pieces] = sizes;
    (request.rules, request.unique) = (swap_rules(rules), unique);
    take(py, request.generate(seed), count)
}
