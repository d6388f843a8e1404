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

/// The chance that a player who picks any legal swap clears the board in `par` moves.
pub(super) fn chance_at_par(puzzle: &Puzzle, par: usize, meter: &mut Meter) -> Result<f64, Stop> {
    let (rows, cols) = (puzzle.board.rows(), puzzle.board.cols());
    let mut layer = vec![(puzzle.play(), 1.0)];
    for _ in 0..par {
        let mut next = std::collections::BTreeMap::new();
        for (play, chance) in layer {
            meter.spend(2 * (rows * cols) as u64)?;
            let cells = (0..rows * cols).map(|at| [at / cols, at % cols]);
            let swaps = cells.flat_map(|[row, col]| {
                [[row, col + 1], [row + 1, col]].map(|to| Swap { from: [row, col], to })
            });
            let play_one = |swap| {
                let mut after = play.clone();
                after.swap(swap).is_ok().then_some(after)
            };
            let reached: Vec<_> = swaps.filter_map(play_one).collect();
            let share = chance / reached.len() as f64;
            for after in reached {
                next.entry(after.board().cells().to_vec()).or_insert((after, 0.0)).1 += share;
            }
        }
        layer = next.into_values().collect();
    }
    Ok(layer.iter().filter(|(play, _)| play.is_cleared()).map(|(_, chance)| chance).sum())
}
