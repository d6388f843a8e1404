//! Breadth-first search over every insertion.

use std::collections::{HashSet, VecDeque};

use super::{Colour, Puzzle, Shot};
use crate::search::{Meter, Verdict};

pub(super) fn solve(puzzle: &Puzzle, meter: &mut Meter) -> Verdict<Shot> {
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(puzzle.play(), Vec::new())]);
    while let Some((play, moves)) = queue.pop_front() {
        if play.is_cleared() {
            return Verdict::optimal(moves);
        }
        if let Err(stopped_by) = meter.spend(100).and(meter.hold(seen.len() * 2048)) {
            return Verdict::Unknown { lower_bound: moves.len(), moves: None, stopped_by };
        }
        for colour in Colour::all().filter(|&colour| play.hand().offers(colour)) {
            for shot in (0..=play.row().len()).map(|at| Shot { at, colour }) {
                let mut next = play.clone();
                if next.shoot(shot).is_ok() && seen.insert((next.row(), next.hand().clone())) {
                    queue.push_back((next, [&moves[..], &[shot]].concat()));
                }
            }
        }
    }
    Verdict::Impossible
}
