//! Random legal moves a second, against the reference game, and what a search pays for each call.

use std::hint::black_box;

use matchfall::board::Backend;
use matchfall::game::{Colour, Feature, Game, Kind, Level};
use matchfall::reference;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::RngCore;

use crate::measure::{medians, seconds};
use crate::table::{Table, time, time_and_ratio};

const EVERY_MECHANIC: &str = include_str!("../../matchfall/tests/game/every-mechanic.toml");
const MOVES: u32 = 30;
const SEED: u64 = 1;
/// Games in a sample: too many for the CPU to learn their branches.
const GAMES: u64 = 4000;
const REFERENCE_GAMES: u64 = 100;

pub fn run(filter: &str) {
    let open = |rows, cols, colours, specials| {
        Level::open(rows, cols, colours, MOVES, specials).expect("an open board")
    };
    let levels = [
        ("8×8, 6 colours", open(8, 8, 6, true)),
        ("9×9, 5 colours", open(9, 9, 5, true)),
        ("8×8, 6 colours, no specials", open(8, 8, 6, false)),
        ("9×9, every mechanic", EVERY_MECHANIC.parse().expect("the tests' level")),
        ("16×16, 7 colours", open(16, 16, 7, true)),
    ];
    let wanted = || levels.iter().filter(|(name, _)| name.contains(filter));

    let backends = Backend::available();
    let heading = ["a move", "pieces a move", "reference"].into_iter();
    let mut table = Table::new(heading.chain(backends.iter().map(|backend| backend.name())));
    wanted().for_each(|(name, level)| table.row(name, whole_games(level, &backends)));

    let mut table = Table::new(["a call"].into_iter().chain(CALLS.map(|(name, _)| name)));
    wanted().for_each(|(name, level)| table.row(name, calls(level)));
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Totals {
    moves: u64,
    pieces: u64,
    score: u64,
}

fn below(random: &mut Pcg64Mcg, count: usize) -> usize {
    ((u128::from(random.next_u64()) * count as u128) >> 64) as usize
}

fn play(level: &Level, backend: Backend, games: u64) -> Totals {
    let (mut random, mut totals) = (Pcg64Mcg::new(1), Totals::default());
    let mut game = Game::with_backend(level, SEED, 0, backend);
    for stream in 0..games {
        game.restart(SEED, stream);
        while game.outcome().is_none() {
            game.swap_nth(below(&mut random, game.legal_moves().len())).expect("a legal move");
        }
        totals.moves += u64::from(game.moves_played());
        totals.pieces += game.pieces_cleared();
        totals.score += game.score();
    }
    totals
}

fn play_reference(level: &Level, games: u64) -> Totals {
    let (mut random, mut totals) = (Pcg64Mcg::new(1), Totals::default());
    for stream in 0..games {
        let mut game = reference::Game::new(level, SEED, stream);
        while let moves @ [_, ..] = game.legal_moves() {
            game.swap(moves[below(&mut random, moves.len())]);
            totals.moves += 1;
        }
        totals.pieces += game.pieces_cleared();
        totals.score += game.snapshot().score;
    }
    totals
}

/// The time of a move, with its share of dealing.
fn whole_games(level: &Level, backends: &[Backend]) -> Vec<String> {
    let few = play(level, Backend::best(), REFERENCE_GAMES);
    let all = play(level, Backend::best(), GAMES);
    let times = medians(1 + backends.len(), |nth| match nth.checked_sub(1) {
        None => {
            seconds(|| assert_eq!(play_reference(level, REFERENCE_GAMES), few)) / few.moves as f64
        }
        Some(nth) => {
            seconds(|| assert_eq!(play(level, backends[nth], GAMES), all)) / all.moves as f64
        }
    });
    let mut cells = vec![format!("{:.2}", all.pieces as f64 / all.moves as f64), time(times[0])];
    cells.extend(times[1..].iter().map(|&fast| time_and_ratio(fast, times[0])));
    cells
}

/// What the calls write to.
struct Scratch {
    game: Game,
    features: Vec<Feature>,
    planes: Vec<u8>,
    mask: Vec<bool>,
}

type Call = fn(&Game, &mut Scratch);

const CALLS: [(&str, Call); 6] = [
    ("restart", |game, scratch| scratch.game.restart(game.score(), game.pieces_cleared())),
    ("clone_from", |game, scratch| scratch.game.clone_from(game)),
    ("preview", |game, _| {
        black_box(game.legal_moves().get(0).map(|swap| game.preview(swap)));
    }),
    ("hint", |game, _| {
        black_box(game.hint());
    }),
    ("planes and mask", |game, scratch| {
        game.write_planes(&scratch.features, &mut scratch.planes);
        game.legal_moves().write_mask(&mut scratch.mask);
    }),
    ("move with events", |game, scratch| {
        scratch.game.clone_from(game);
        black_box(scratch.game.step(game.legal_moves().get(0))).expect("a legal move");
    }),
];

/// The time of each call, on games a few moves in.
fn calls(level: &Level) -> Vec<String> {
    let mut random = Pcg64Mcg::new(1);
    let mut games: Vec<Game> = (0..1000).map(|stream| Game::new(level, SEED, stream)).collect();
    for game in &mut games {
        for _ in 0..10 {
            game.swap_nth(below(&mut random, game.legal_moves().len())).expect("a legal move");
        }
    }
    let colours = (0..level.colours()).filter_map(Colour::new).map(Feature::Colour);
    let kinds =
        [Kind::RowStriped, Kind::ColumnStriped, Kind::Wrapped, Kind::Bomb].map(Feature::Kind);
    let features: Vec<_> = colours.chain(kinds).collect();
    let mut scratch = Scratch {
        game: games[0].clone(),
        planes: vec![0; features.len() * level.rows() * level.cols()],
        mask: vec![false; level.action_count()],
        features,
    };
    let times = medians(CALLS.len(), |nth| {
        seconds(|| games.iter().for_each(|game| CALLS[nth].1(game, black_box(&mut scratch))))
    });
    times.into_iter().map(|all| time(all / games.len() as f64)).collect()
}
