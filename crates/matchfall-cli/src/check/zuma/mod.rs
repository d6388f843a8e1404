//! Zuma rows and hands, as cases.

mod build;
mod flawed;
mod mistakes;
mod simpler;

use std::ops::{Range, RangeInclusive};

use matchfall::search::{Limits, Verdict};
use matchfall::zuma::{Puzzle, Shot};
use serde::Serialize;
use serde_json::Value;

use super::dice::Dice;
use super::{Case, Mistake, Problem};

const JUDGE_COLOURS: &[u8; 5] = b"RYBGW";
const JUDGE_ROW: RangeInclusive<usize> = 1..=16;
const JUDGE_HAND: RangeInclusive<usize> = 1..=5;
/// For a row and a hand that the user gives.
const MAX_BALLS: usize = 64;
/// The [cost](ZumaCase::cost) from which a plain search in Python takes seconds.
const DEMANDING_COST: f64 = 100_000.0;
/// A budget of nodes rather than of time, so that a check repeats.
const MAX_NODES: u64 = 20_000_000;

/// Capital letters. The hand keeps its order, because some mistakes depend on it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct ZumaCase {
    pub row: String,
    pub hand: String,
}

impl ZumaCase {
    fn of(row: &[u8], hand: &[u8]) -> Self {
        let [row, hand] = [row, hand].map(|balls| balls.iter().copied().map(char::from).collect());
        Self { row, hand }
    }

    fn balls(&self) -> [&[u8]; 2] {
        [self.row.as_bytes(), self.hand.as_bytes()]
    }

    pub fn puzzle(&self) -> Puzzle {
        const LETTERS: &str = "a case holds a few letters";
        Puzzle::new(self.row.parse().expect(LETTERS), self.hand.parse().expect(LETTERS))
    }

    pub fn verdict(&self) -> Verdict<Shot> {
        let limits = Limits::default().with_time(None).with_nodes(Some(MAX_NODES));
        self.puzzle().solve(limits).expect("a case's row is short")
    }

    /// About how many rows a search without pruning meets: the places for the hand's balls, times
    /// their distinct orders.
    fn cost(&self) -> f64 {
        let [row, hand] = self.balls();
        let factor = |(nth, ball): (usize, &u8)| {
            let alike = hand[..=nth].iter().filter(|&other| other == ball).count();
            (row.len() + nth + 1) as f64 / alike as f64
        };
        hand.iter().enumerate().map(factor).product()
    }

    /// The same puzzle with each colour of `from` renamed to the one at its place in `to`.
    fn recoloured(&self, from: &[u8], to: &[u8]) -> Self {
        let rename = |ball: &u8| {
            from.iter().zip(to).find(|pair| pair.0 == ball).map_or(*ball, |pair| *pair.1)
        };
        let [row, hand] = self.balls().map(|balls| balls.iter().map(rename).collect::<Vec<_>>());
        Self::of(&row, &hand)
    }

    fn colours(&self) -> Vec<u8> {
        let mut colours = Vec::new();
        for ball in self.balls().concat() {
            if !colours.contains(&ball) {
                colours.push(ball);
            }
        }
        colours
    }
}

impl Case for ZumaCase {
    const PROBLEM: Problem = Problem::Zuma;
    const DEFAULT_COUNT: usize = 500;
    const KNOWN: &'static str = include_str!("known.txt");
    const MISTAKES: &'static [Mistake<Self>] = mistakes::MISTAKES;

    fn parse(text: &str) -> Result<Self, String> {
        let puzzle = text.parse::<Puzzle>().map_err(|error| error.to_string())?;
        let hand = puzzle.hand();
        if puzzle.run_length() != 3 || hand.is_queue() || hand.balls().is_none() {
            return Err("a check takes a plain row and hand, with runs of three".to_owned());
        }
        let (row, sorted) = (puzzle.row().to_string(), hand.to_string());
        if [&row, &sorted].iter().any(|balls| !(1..=MAX_BALLS).contains(&balls.len())) {
            return Err(format!("a check takes a row and a hand of 1 to {MAX_BALLS} balls each"));
        }
        // The library sorts a hand, so its order comes from the text.
        let capitals = text.to_ascii_uppercase();
        let mut words = capitals.rsplit(|c: char| !c.is_ascii_alphabetic());
        let typed = words.find(|word| word.parse().as_ref() == Ok(hand));
        Ok(Self { row, hand: typed.map_or(sorted, str::to_owned) })
    }

    fn text(&self) -> String {
        format!("{} {}", self.row, self.hand)
    }

    fn words(&self) -> String {
        self.text()
    }

    fn seeded(dice: &mut Dice, nth: usize, beyond_judge: bool) -> Self {
        build::case(dice, nth, beyond_judge)
    }

    fn is_within_judge_limits(&self) -> bool {
        let [row, hand] = self.balls();
        JUDGE_ROW.contains(&row.len())
            && JUDGE_HAND.contains(&hand.len())
            && row.iter().chain(hand).all(|ball| JUDGE_COLOURS.contains(ball))
            && row.chunk_by(PartialEq::eq).all(|run| run.len() < 3)
    }

    fn is_demanding(&self) -> bool {
        self.cost() > DEMANDING_COST
    }

    fn answer(&self) -> Option<Value> {
        match self.verdict() {
            Verdict::Optimal { par, .. } => Some(par.into()),
            Verdict::Impossible => Some((-1).into()),
            Verdict::Unknown { .. } => None,
        }
    }

    fn unwrap_reply(mut reply: Value) -> Value {
        if reply["status"] == "impossible" {
            return (-1).into();
        }
        reply.get_mut("par").map(Value::take).unwrap_or(reply)
    }

    /// After its length, a puzzle is plainer with fewer colours, and with the first ones first.
    fn size(&self) -> [u64; 3] {
        let (colours, balls) = (self.colours(), self.row.len() + self.hand.len());
        let out_of_order = colours.iter().zip(JUDGE_COLOURS).filter(|(a, b)| a != b).count();
        [balls, colours.len(), out_of_order].map(|count| count as u64)
    }

    fn simpler(&self) -> impl Iterator<Item = Self> {
        simpler::cases(self)
    }
}

fn without(balls: &[u8], cut: Range<usize>) -> Vec<u8> {
    [&balls[..cut.start], &balls[cut.end..]].concat()
}
