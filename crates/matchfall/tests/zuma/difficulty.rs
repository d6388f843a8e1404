//! The difficulty figure, against a sum over every random game.

use std::collections::{BTreeMap, BTreeSet};

use matchfall::reference::Zuma;
use matchfall::zuma::Request;

use crate::{difficulty, puzzle, queued};

/// The shots that the random player picks from, as `docs/designing.md` words them.
fn choices(row: &str, hand: &str) -> Vec<(usize, char)> {
    let balls: Vec<_> = row.chars().collect();
    let mut shots = Vec::new();
    for held in hand.chars().filter(|&held| row.contains(held)).collect::<BTreeSet<_>>() {
        for at in 0..balls.len() {
            let starts_a_run = at == 0 || balls[at - 1] != balls[at];
            if (starts_a_run && held == balls[at]) || (!starts_a_run && held != balls[at]) {
                shots.push((at, held));
            }
        }
    }
    shots
}

fn exact_difficulty(row: &str, hand: &str, par: usize) -> f64 {
    let rules = Zuma::new(3, false);
    let mut games = BTreeMap::from([((row.to_owned(), hand.to_owned()), 1.0)]);
    for _ in 0..par {
        for ((row, hand), chance) in std::mem::take(&mut games) {
            let shots = choices(&row, &hand);
            for &(at, ball) in &shots {
                let next = (rules.shoot(&row, at, ball), hand.replacen(ball, "", 1));
                *games.entry(next).or_insert(0.0) += chance / shots.len() as f64;
            }
        }
    }
    let won: f64 = games.iter().filter(|(game, _)| game.0.is_empty()).map(|game| game.1).sum();
    -won.log2()
}

#[test]
fn difficulty_is_the_odds_against_random_play() {
    assert_eq!(difficulty(&puzzle("RR", "R")), Some(0.0));
    // Three shots add to a run and three split a pair. One of them wins.
    assert_eq!(difficulty(&puzzle("WWRRWW", "RW")), Some(2.58));
    // The R may go in four places, and wins in one.
    assert_eq!(difficulty(&queued("WRRWW", "R")), Some(2.0));
    assert_eq!(difficulty(&puzzle("RB", "R")), None);
}

#[test]
fn short_puzzles_are_rated_exactly() {
    for made in Request::new(3).generate(2).unwrap().take(20).map(Result::unwrap) {
        let (row, hand) = (made.puzzle.row().to_string(), made.puzzle.hand().to_string());
        let error = made.difficulty - exact_difficulty(&row, &hand, 3);
        assert!(error.abs() <= 0.0051, "{made:?} is off by {error}");
    }
}

#[test]
fn wins_that_leave_different_balls_in_hand_add_up() {
    // Some solutions at par shoot more As than others.
    let (row, hand) = ("AABABB", "AAABBB");
    let error = difficulty(&puzzle(row, hand)).unwrap() - exact_difficulty(row, hand, 3);
    assert!(error.abs() <= 0.0051, "off by {error}");
}

#[test]
fn puzzles_with_too_many_positions_are_rated_closely() {
    // With k pairs left, k of k² shots keep to par. Up to 252 positions do so after five shots.
    let odds: f64 = (1..=10).map(f64::from).product();
    let rated = difficulty(&puzzle("AABBCCDDEEFFGGHHIIJJ", "ABCDEFGHIJ")).unwrap();
    assert!((rated - odds.log2()).abs() < 0.01, "{rated}");
}
