//! Breadth-first search over whole boards.

use std::collections::HashMap;

use super::{Play, Puzzle, Swap};
use crate::board::Board;
use crate::search::{Counted, Meter, Stop, Verdict};

pub(super) fn count(puzzle: &Puzzle, meter: &mut Meter) -> Counted<Swap> {
    match search(puzzle.play(), meter) {
        Ok(Some((moves, solutions))) => {
            Counted { verdict: Verdict::optimal(moves), solutions, counted_all: true }
        }
        Ok(None) => Counted { verdict: Verdict::Impossible, solutions: 0, counted_all: true },
        Err(stopped_by) => {
            let lower_bound = meter.progress.lower_bound;
            let verdict = Verdict::Unknown { lower_bound, moves: None, stopped_by };
            Counted { verdict, solutions: 0, counted_all: false }
        }
    }
}

fn search(start: Play, meter: &mut Meter) -> Result<Option<(Vec<Swap>, u64)>, Stop> {
    let (rows, cols) = (start.board().rows(), start.board().cols());
    let mut seen: HashMap<Board, usize> = HashMap::from([(start.board().clone(), 0)]);
    let mut queue = vec![(start, Vec::new(), 1u64)];
    let mut next = 0;
    while let Some((play, moves, ways)) = queue.get(next).cloned() {
        next += 1;
        meter.progress.lower_bound = moves.len();
        if play.is_cleared() {
            return Ok(Some((moves, ways)));
        }
        meter.hold(queue.len() * (8 * rows * cols + 32 * moves.len() + 256))?;
        for [row, col] in (0..rows * cols).map(|at| [at / cols, at % cols]) {
            for to in [[row, col + 1], [row + 1, col]] {
                meter.spend(1)?;
                let (mut after, swap) = (play.clone(), Swap { from: [row, col], to });
                if after.swap(swap).is_ok() {
                    let index = *seen.entry(after.board().clone()).or_insert(queue.len());
                    if index == queue.len() {
                        queue.push((after, [&moves[..], &[swap]].concat(), 0));
                    }
                    if queue[index].1.len() > moves.len() {
                        queue[index].2 = queue[index].2.saturating_add(ways);
                    }
                }
            }
        }
    }
    Ok(None)
}
