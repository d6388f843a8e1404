//! What a check needs to know of a problem: its inputs, their answers and its known mistakes.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::iter;

use serde::Serialize;
use serde_json::Value;

use super::dice::Dice;
use super::mistake::Mistake;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Problem {
    /// Settle a board: candyCrush(board)
    Settle,
    /// Count the fewest shots that clear a row: findMinStep(board, hand)
    Zuma,
}

impl Problem {
    pub fn name(self) -> &'static str {
        match self {
            Self::Settle => "settle",
            Self::Zuma => "zuma",
        }
    }

    /// What a solution may call its function.
    pub fn function_names(self) -> [&'static str; 2] {
        match self {
            Self::Settle => ["candyCrush", "candy_crush"],
            Self::Zuma => ["findMinStep", "find_min_step"],
        }
    }
}

/// One input. It serializes as the line that a command is sent.
pub trait Case: Clone + Eq + Hash + Serialize + 'static {
    const PROBLEM: Problem;
    const DEFAULT_COUNT: usize;
    /// Hard cases, one a line as [`Case::parse`] reads them. They are small and tell the known
    /// mistakes apart. `#` starts a comment.
    const KNOWN: &'static str;
    const MISTAKES: &'static [Mistake<Self>];

    /// Reads what a user typed, or says why it cannot be checked.
    fn parse(text: &str) -> Result<Self, String>;
    /// The text that [`Case::parse`] reads back.
    fn text(&self) -> String;
    /// The line that a harness is sent, which needs no JSON reader.
    fn words(&self) -> String;
    /// The `nth` seeded case. Early ones are small.
    fn seeded(dice: &mut Dice, nth: usize, beyond_judge: bool) -> Self;
    fn is_within_judge_limits(&self) -> bool;
    /// Whether a right solution may well be too slow for it.
    fn is_demanding(&self) -> bool {
        false
    }
    /// The engine's answer, if it has a proof.
    fn answer(&self) -> Option<Value>;
    /// Takes the answer out of a command's reply.
    fn unwrap_reply(reply: Value) -> Value;
    /// What shrinking lowers, the weightiest first.
    fn size(&self) -> [u64; 3];
    /// Inputs like this one that may be smaller, the boldest first.
    fn simpler(&self) -> impl Iterator<Item = Self>;
}

pub fn known<C: Case>() -> impl Iterator<Item = C> {
    let lines = C::KNOWN.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| C::parse(line).expect("the known cases are valid"))
}

/// The known cases, then seeded ones without end. None comes twice.
pub fn all<C: Case>(seed: u64, beyond_judge: bool) -> impl Iterator<Item = C> {
    let (mut dice, mut count) = (Dice::new(seed), 0..);
    let seeded = iter::from_fn(move || Some(C::seeded(&mut dice, count.next()?, beyond_judge)));
    let mut seen = HashSet::new();
    known().chain(seeded).filter(move |case| seen.insert(fingerprint(case)))
}

/// Stands for a value in a set of those already met, at a fraction of its size.
pub fn fingerprint(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// Spans to cut out of `len` things: halves, then quarters and so on, then each thing.
pub fn spans(len: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let widths =
        iter::successors(Some(len.div_ceil(2).max(1)), |&w| (w > 1).then(|| w.div_ceil(2)));
    widths.flat_map(move |w| (0..len).step_by(w).map(move |start| start..len.min(start + w)))
}
