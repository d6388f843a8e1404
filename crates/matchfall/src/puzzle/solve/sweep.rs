//! Breadth-first search, a layer at a time. With a width it is a beam search.

use std::ops::ControlFlow;

use hashbrown::DefaultHashBuilder;

use super::Means;
use super::layer::{Batch, Layer, Link, Tally};
use super::pages::Pages;
use super::table::Table;
use crate::puzzle::space::{Move, Space};
use crate::search::Stop;

/// A shortest way that a sweep found to the empty board, and the tally of all such ways.
pub struct Found {
    pub moves: Vec<Move>,
    pub tally: Tally,
}

/// What a sweep is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// One shortest solution.
    Prove,
    /// All the shortest solutions.
    Count,
    /// Any solution, keeping this many of the most promising positions of each layer.
    Beam(usize),
}

pub struct Sweep<'a> {
    space: &'a Space,
    aim: Aim,
    /// Every position kept so far. The last `tallies.len()` are the frontier.
    seen: Table<Link>,
    tallies: Pages<Tally>,
    next: Layer,
    /// The moves that lead to the frontier.
    pub depth: usize,
    /// The lowest score in the frontier.
    pub best_score: u16,
    /// No solution through the frontier is shorter.
    frontier_bound: usize,
    /// No solution through a position that the beam left behind is shorter.
    dropped_bound: usize,
}

impl<'a> Sweep<'a> {
    /// Starts from a board that is not empty.
    pub fn new(space: &'a Space, start: &[u64], aim: Aim, means: &mut Means) -> Result<Self, Stop> {
        let hasher = DefaultHashBuilder::default();
        let mut sweep = Self {
            space,
            aim,
            seen: Table::new(space.key_words(), hasher.clone()),
            tallies: Pages::new(1),
            next: Layer::new(space.key_words(), hasher),
            depth: 0,
            best_score: u16::MAX,
            frontier_bound: 1,
            dropped_bound: usize::MAX,
        };
        sweep.seen.reserve(1, means.meter)?;
        sweep.seen.push(sweep.seen.hash(start), start, Link::default());
        sweep.tallies.push(&[Tally { ways: 1, chance: 1.0 }]);
        Ok(sweep)
    }

    /// The number of positions that the next step expands. At 0 the sweep is over.
    pub fn frontier(&self) -> usize {
        self.tallies.len()
    }

    /// Any solution that no `longest` has ruled out is at least this long.
    pub fn lower_bound(&self) -> usize {
        self.frontier_bound.min(self.dropped_bound)
    }

    pub fn bytes(&self) -> usize {
        self.seen.bytes_with(0) + self.tallies.bytes_with(0) + self.next.bytes_with(0)
    }

    /// Goes one move deeper in search of solutions of at most `longest` moves. After a solution or
    /// an error the sweep must not go on.
    pub fn step(&mut self, longest: usize, means: &mut Means) -> Result<Option<Found>, Stop> {
        self.expand(longest, means)?;
        if let Some(goal) = self.next.goal() {
            let links = std::iter::successors(Some(goal.link), |link| {
                Some(self.seen.note(link.parent as usize))
            });
            let mut moves: Vec<_> = links.take(self.depth + 1).map(|link| link.last).collect();
            moves.reverse();
            return Ok(Some(Found { moves, tally: goal.tally }));
        }
        self.depth += 1;
        self.keep(means)?;
        Ok(None)
    }

    /// Fills `next` with the frontier's children that were not seen before.
    fn expand(&mut self, longest: usize, means: &mut Means) -> Result<(), Stop> {
        let Self { space, aim, seen, tallies, next, depth, .. } = self;
        let Some(most) = longest.checked_sub(*depth + 1) else { return Ok(()) };
        let held = means.held + seen.bytes_with(0) + tallies.bytes_with(0);
        let first = seen.len() - tallies.len();
        // A narrow layer is cut finer, so that it too can be shared out.
        let per_job = (tallies.len() / 16).max(2).min(means.parents_per_job);
        let work = |job: usize, batch: &mut Batch| {
            batch.clear();
            for nth in job * per_job..tallies.len().min((job + 1) * per_job) {
                batch.add_children(space, seen, first + nth, tallies.row(nth)[0], most);
            }
        };
        let take = |batch: &Batch| match next.take(batch, held, means.meter) {
            Ok(()) if *aim == Aim::Count || next.goal().is_none() => ControlFlow::Continue(()),
            end => ControlFlow::Break(end),
        };
        means.crew.run(tallies.len().div_ceil(per_job), work, take).break_value().unwrap_or(Ok(()))
    }

    /// Makes `next`, or as much of it as the beam holds, the frontier.
    fn keep(&mut self, means: &mut Means) -> Result<(), Stop> {
        let all = self.next.len();
        let kept = if let Aim::Beam(width) = self.aim { width.min(all) } else { all };
        self.tallies.clear();
        let ranks = if kept < all { all * size_of::<u64>() } else { 0 };
        let grown = self.seen.bytes_with(kept) + self.tallies.bytes_with(kept);
        means.meter.hold(means.held + grown + self.next.bytes_with(0) + ranks)?;
        let first_dropped = if kept < all { self.next.nth_rank(kept) } else { u64::MAX };
        self.seen.reserve(kept, means.meter)?;
        (self.frontier_bound, self.best_score) = (usize::MAX, u16::MAX);
        for nth in 0..all {
            let (key, reached) = self.next.get(nth);
            let bound = self.depth + usize::from(reached.link.bound);
            if self.next.rank(nth) < first_dropped {
                self.seen.push(self.seen.hash(key), key, reached.link);
                self.tallies.push(&[reached.tally]);
                self.frontier_bound = self.frontier_bound.min(bound);
                self.best_score = self.best_score.min(reached.score);
            } else {
                self.dropped_bound = self.dropped_bound.min(bound);
            }
            if nth % 1024 == 1023 {
                means.meter.spend(256)?;
            }
        }
        self.next.clear();
        Ok(())
    }
}
