//! The bot that looks one swap ahead.

use super::judge::Judge;
use crate::game::{Game, Swap};
use crate::random::Random;

/// The swap of an unfinished game that is worth most. Equals have equal chances.
pub(super) fn choose(judge: &Judge, game: &Game, random: &mut Random) -> Swap {
    let prices = judge.prices(game);
    let (mut best, mut most, mut equals) = (None, f64::NEG_INFINITY, 0);
    for swap in game.legal_moves().iter() {
        let worth = prices.worth(swap);
        if worth > most {
            (best, most, equals) = (Some(swap), worth, 1);
        } else if worth == most {
            equals += 1;
            if random.below(equals) == 0 {
                best = Some(swap);
            }
        }
    }
    best.expect("an unfinished game has a legal move")
}
