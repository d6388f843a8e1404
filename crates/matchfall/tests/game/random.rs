//! Properties of random games on random levels.

use std::collections::BTreeSet;
use std::ops::Range;

use matchfall::board::Backend;
use matchfall::game::{Event, Game, Level};
use matchfall::reference;

use crate::levels::random_level;
use crate::{Dice, every_mechanic, render};

/// Calls `check` with a level for each seed, and says which failed.
fn for_levels(seeds: Range<u64>, mut check: impl FnMut(&Level, u64, &mut Dice)) {
    struct Blame<'a>(&'a Level, u64);
    impl Drop for Blame<'_> {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("seed {} failed on\n{:?}", self.1, self.0);
            }
        }
    }
    for seed in seeds {
        let mut dice = Dice::new(seed);
        let level = if seed % 50 == 0 { every_mechanic() } else { random_level(&mut dice) };
        let _blame = Blame(&level, seed);
        check(&level, seed, &mut dice);
    }
}

fn compare_with_reference(seeds: Range<u64>) {
    for_levels(seeds, |level, seed, dice| {
        let mut plain = reference::Game::new(level, seed, 3);
        let on = |backend| Game::with_backend(level, seed, 3, backend);
        let mut games: Vec<Game> = Backend::available().into_iter().map(on).collect();
        loop {
            let fast = &games[0];
            assert_eq!(fast.snapshot(), plain.snapshot());
            assert_eq!(fast.shuffles(), plain.shuffles());
            assert_eq!(fast.pieces_cleared(), plain.pieces_cleared());
            let moves = plain.legal_moves();
            for game in &games {
                assert_eq!(game, fast);
                assert_eq!(game.legal_moves().iter().collect::<Vec<_>>(), moves);
                assert_eq!(game.legal_moves().len(), moves.len());
            }
            if moves.is_empty() {
                return assert!(fast.outcome().is_some());
            }
            let nth = dice.below(moves.len());
            let swap = moves[nth];
            assert!(plain.swap(swap));
            for game in &mut games {
                if dice.percent(50) { game.swap(swap) } else { game.swap_nth(nth) }.unwrap();
            }
        }
    });
}

#[test]
fn every_back_end_plays_as_the_reference_does() {
    compare_with_reference(0..600);
}

#[test]
#[ignore = "takes minutes"]
fn every_back_end_plays_as_the_reference_does_at_length() {
    compare_with_reference(600..60_000);
}

#[test]
fn events_rebuild_the_board() {
    let mut seen = BTreeSet::new();
    for_levels(0..500, |level, seed, dice| {
        let mut game = Game::new(level, seed, 0);
        let (mut silent, mut view) = (game.clone(), game.snapshot());
        while let Some(swap) = dice.legal_move(&game) {
            let events = game.step(Some(swap)).unwrap();
            silent.swap(swap).unwrap();
            events.iter().for_each(|event| render::apply(&mut view, event));
            assert_eq!(view, game.snapshot());
            assert_eq!(game, silent);
            for event in events.iter().take(12).chain(events.iter().rev().take(3)) {
                let json = serde_json::to_value(event).unwrap();
                seen.insert(json["type"].to_string() + json["blast"].as_str().unwrap_or(""));
                assert_eq!(*event, serde_json::from_value::<Event>(json).unwrap());
            }
        }
    });
    // Fifteen other events and six blasts: the levels reach them all.
    assert_eq!(seen.len(), 21, "{seen:?}");
}

#[test]
fn a_saved_game_goes_on_as_it_would_have() {
    for_levels(0..150, |level, seed, dice| {
        let mut game = Game::new(level, seed, u64::MAX);
        let mut twin = game.clone();
        loop {
            if dice.percent(20) || game.outcome().is_some() {
                twin = serde_json::from_str(&serde_json::to_string(&twin).unwrap()).unwrap();
            }
            assert_eq!(game, twin);
            assert!(game.legal_moves().iter().eq(twin.legal_moves().iter()));
            let Some(swap) = dice.legal_move(&game) else { return };
            game.swap(swap).and(twin.swap(swap)).unwrap();
        }
    });
}

#[test]
fn a_level_survives_both_formats() {
    for_levels(0..200, |level, _, _| {
        assert_eq!(level.to_toml().parse::<Level>().unwrap(), *level);
        assert_eq!(serde_json::to_string(level).unwrap().parse::<Level>().unwrap(), *level);
    });
}
