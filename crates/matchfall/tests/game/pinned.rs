//! Games that must never change: players' replays depend on them. A change to the rules that moves
//! any number here needs a new `RULES_VERSION`, with the old rules kept beside it.

use matchfall::board::Backend;
use matchfall::game::{Game, Level, Replay};

use crate::levels::random_level;
use crate::scene::{picture, piece};
use crate::{Dice, every_mechanic};

fn played(level: &Level, seed: u64, backend: Backend) -> Game {
    let (mut game, mut dice) = (Game::with_backend(level, seed, 1, backend), Dice::new(seed));
    while let Some(swap) = dice.legal_move(&game) {
        game.swap(swap).unwrap();
    }
    game
}

#[test]
fn these_games_end_as_they_always_have() {
    let open = |rows, cols, colours| Level::open(rows, cols, colours, 30, true).unwrap();
    let levels = [open(4, 5, 7), open(8, 8, 6), open(9, 9, 5), open(16, 16, 8), every_mechanic()];
    for backend in Backend::available() {
        let ends = levels.each_ref().map(|level| {
            let game = played(level, 2024, backend);
            let board = picture(&game.snapshot(), piece);
            format!(
                "{} {} {} {}",
                game.score(),
                game.pieces_cleared(),
                game.shuffles(),
                &board[..23]
            )
        });
        assert_eq!(
            ends,
            [
                "2280 105 8 DFFGB/BDAGE/GBGAB/DEAAB",
                "3870 147 0 FCEFCBAF/FDDFDFEC/BEAEA",
                "6150 204 0 EDCEBAEDD/DCDEDCBEE/BDB",
                "3340 141 0 ECDCEFABFDCGHCBD/AEDGEE",
                "15580 366 0 #ACAACED#/CDCBBCECC/DBA"
            ]
        );
    }
}

#[test]
fn random_levels_total_what_they_always_have() {
    let games =
        (0..400).map(|seed| played(&random_level(&mut Dice::new(seed)), seed, Backend::best()));
    let totals = games.fold([0; 3], |[score, pieces, shuffles], game| {
        [
            score + game.score(),
            pieces + game.pieces_cleared(),
            shuffles + u64::from(game.shuffles()),
        ]
    });
    assert_eq!(totals, [570_721_416_656, 180_145, 1734]);
}

#[test]
fn a_replay_of_the_first_format_still_verifies() {
    let replay: Replay = include_str!("replay-1.json").parse().unwrap();
    assert_eq!(replay.verify().unwrap().moves_played(), 3);
}
