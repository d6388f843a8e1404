//! Seeded puzzles that are hard to get right, yet small enough for a plain search in Python.
//!
//! Nearly every uniformly random row is impossible, and so agrees with any broken search.

use super::flawed::{Aim, Flaws, RIGHT};
use super::{JUDGE_COLOURS, JUDGE_HAND, JUDGE_ROW, ZumaCase};
use crate::check::dice::Dice;
use crate::check::{Case, case};

/// The [cost](ZumaCase::cost) that most cases keep below.
const USUAL_COST: f64 = 3_000.0;
/// Now and then a case may cost this much, which allows a full row with a full hand.
const HIGH_COST: f64 = 25_000.0;
const HIGH_COST_INTERVAL: usize = 29;
/// How many rows are looked at for one that needs a split pair.
const SPLIT_TRIES: usize = 30;

type Balls = Vec<u8>;

pub fn case(dice: &mut Dice, nth: usize, beyond_judge: bool) -> ZumaCase {
    let is_large = nth % HIGH_COST_INTERVAL == HIGH_COST_INTERVAL - 1;
    let costs = if is_large { HIGH_COST / 3.0..=HIGH_COST } else { 0.0..=USUAL_COST };
    let mut make = |recipe: fn(&mut Dice) -> [Balls; 2]| loop {
        let balls = recipe(dice);
        let case = disguised(dice, balls);
        if case.is_within_judge_limits() && costs.contains(&case.cost()) {
            return case;
        }
    };
    let mut case = match nth % 6 {
        0 => make(solvable),
        1 => make(nearly_solvable),
        2 => make(near_known),
        3 => make(pairs),
        4 => make(wedged),
        _ => {
            let found = (1..SPLIT_TRIES).map(|_| make(pairs)).find(needs_split);
            found.unwrap_or_else(|| make(near_known))
        }
    };
    if beyond_judge && dice.one_in(2) {
        let at = dice.below(case.row.len());
        let longer = case.row[at..=at].repeat(2);
        case.row.insert_str(at, &longer);
    }
    case
}

fn needs_split(case: &ZumaCase) -> bool {
    let par = case.verdict().par();
    par.is_some() && Flaws { aim: Aim::BesideOwnColour, ..RIGHT }.fewest_shots(case) != par
}

/// The same puzzle in other colours, perhaps mirrored, with its hand in any order.
fn disguised(dice: &mut Dice, [mut row, mut hand]: [Balls; 2]) -> ZumaCase {
    let mut colours = *JUDGE_COLOURS;
    dice.shuffle(&mut colours);
    dice.shuffle(&mut hand);
    if dice.one_in(2) {
        row.reverse();
    }
    ZumaCase::of(&row, &hand).recoloured(JUDGE_COLOURS, &colours)
}

/// A game played backwards: groups are put in anywhere, with what they lack put in the hand.
fn solvable(dice: &mut Dice) -> [Balls; 2] {
    let palette = &JUDGE_COLOURS[..dice.within(2..=5)];
    let (mut row, mut hand) = (Balls::new(), Balls::new());
    for _ in 0..dice.within(1..=4) {
        let (colour, shots) = (dice.pick(palette), dice.pick(&[1, 1, 2]));
        hand.extend(vec![colour; shots]);
        let mut chain = vec![colour; 3 - shots];
        for _ in 0..dice.below(3) {
            let [left, right] = dice.pick(&[[1, 2], [2, 1], [2, 2]]);
            let outer = dice.pick(palette);
            chain = [vec![outer; left], chain, vec![outer; right]].concat();
        }
        let at = dice.below(row.len() + 1);
        row.splice(at..at, chain);
    }
    // Spare balls allow longer solutions, which a search must not settle for.
    hand.extend((0..dice.below(3)).map(|_| dice.pick(palette)));
    [row, hand]
}

fn nearly_solvable(dice: &mut Dice) -> [Balls; 2] {
    let mut balls = solvable(dice);
    nudge(dice, &mut balls);
    balls
}

fn near_known(dice: &mut Dice) -> [Balls; 2] {
    thread_local!(static KNOWN: Vec<ZumaCase> = case::known().collect());
    let mut balls = KNOWN.with(|known| dice.pick(known)).balls().map(<[u8]>::to_vec);
    for _ in 0..dice.below(4) {
        nudge(dice, &mut balls);
    }
    balls
}

/// Mostly pairs, of two or three colours: chains start easily, and run further than is wanted.
fn pairs(dice: &mut Dice) -> [Balls; 2] {
    let palette = &JUDGE_COLOURS[..dice.pick(&[2, 2, 3])];
    let (len, mut row) = (dice.within(6..=*JUDGE_ROW.end()), Balls::new());
    while row.len() < len {
        let colour = dice.pick(palette);
        if row.last() != Some(&colour) {
            row.extend(vec![colour; dice.pick(&[1, 2, 2, 2])]);
        }
    }
    let hand = (0..dice.within(2..=*JUDGE_HAND.end())).map(|_| dice.pick(palette)).collect();
    [row, hand]
}

/// Three balls of a colour that the row lacks, which may serve as a wedge or only as a distraction.
fn wedged(dice: &mut Dice) -> [Balls; 2] {
    let [row, mut hand] = if dice.one_in(2) { pairs(dice) } else { near_known(dice) };
    hand.truncate(dice.within(1..=2));
    hand.extend([JUDGE_COLOURS[4]; 3]);
    [row, hand]
}

/// Adds, removes or changes a ball or a pair, in the row or the hand.
fn nudge(dice: &mut Dice, both: &mut [Balls; 2]) {
    let colour = dice.pick(&[&both[0][..], &JUDGE_COLOURS[..]].concat());
    let balls = &mut both[usize::from(dice.one_in(3))];
    let at = dice.below(balls.len() + 1);
    let end = balls.len().min(at + dice.below(2));
    balls.splice(at..end, vec![colour; dice.below(3)]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn default_cases_reach_the_judges_limits_and_have_every_answer() {
        let cases: Vec<ZumaCase> = case::all(0, false).take(ZumaCase::DEFAULT_COUNT).collect();
        assert!(cases.iter().all(Case::is_within_judge_limits));
        assert!(cases.iter().any(|case| case.row.len() == 16 && case.hand.len() == 5));
        assert!(cases.iter().any(|case| case.colours().len() == 5));
        let pars: Vec<_> = cases.iter().map(|case| case.verdict().par()).collect();
        let count = |par| pars.iter().filter(|&&other| other == par).count();
        assert!(
            (1..=5).all(|par| count(Some(par)) >= 5),
            "{:?}",
            [1, 2, 3, 4, 5].map(|par| count(Some(par)))
        );
        assert!((cases.len() / 5..cases.len() / 2).contains(&count(None)), "{}", count(None));
        assert!(cases.iter().filter(|case| needs_split(case)).count() >= 40);
    }
}
