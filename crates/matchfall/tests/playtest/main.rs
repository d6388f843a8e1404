//! The playtester: its counts against plain recounts, its runs, its bots and its intervals.

mod bots;
mod counts;
mod runs;
mod saved;

use matchfall::game::Level;
use matchfall::levels;
use matchfall::playtest::{Bot, Playtest};

const SEED: u64 = 7;

/// Shipped level number `number`, from 1.
fn shipped(number: usize) -> Level {
    levels::all().nth(number - 1).unwrap().1.parse().unwrap()
}

fn bot(name: &str) -> Bot {
    name.parse().unwrap()
}

fn playtest(level: &Level, name: &str) -> Playtest {
    Playtest::new(level, bot(name), SEED)
}

/// A small board that often has no move, with these further lines.
fn cramped(rest: &str) -> Level {
    format!("colours = 6\nmoves = 12\nboard = '?????/?????/?????/?????'\n{rest}").parse().unwrap()
}
