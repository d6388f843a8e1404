//! The playtester: its cost over the bare game, two cores against one, and each bot's speed.

use std::thread;

use matchfall::game::{Game, Level};
use matchfall::levels;
use matchfall::playtest::{Bot, Playtest};

use crate::measure::{median, medians, seconds};
use crate::table::{Table, time};

const SEED: u64 = 1;
const GAMES: u64 = 10_000;
/// Ratios are taken within a round, as a shared machine changes speed between them.
const ROUNDS: usize = 21;

pub fn run(filter: &str) {
    // The goal is never met, so every game lasts 30 moves and counts as a loss, which costs most.
    let open = |side: usize, colours: usize| -> Level {
        let board = vec!["?".repeat(side); side].join("/");
        let text =
            format!("colours = {colours}\nmoves = 30\nboard = '{board}'\ngoals.collect.A = 9999");
        text.parse().expect("an open board")
    };
    let finale = levels::get("12-grand-finale").and_then(|text| text.parse().ok());
    let levels = [
        ("8×8, 6 colours", open(8, 6)),
        ("9×9, 5 colours", open(9, 5)),
        ("9×9, every mechanic", finale.expect("a shipped level")),
    ];
    let wanted = || levels.iter().filter(|(name, _)| name.contains(filter));

    let mut table = Table::new([
        "random moves a second",
        "bare game",
        "playtest",
        "overhead",
        "two cores",
        "two bare games",
    ]);
    wanted().for_each(|(name, level)| table.row(name, random_play(level)));

    let bots = [("random", GAMES), ("greedy", GAMES / 10), ("mcts", 4)];
    let mut table = Table::new(["a move"].into_iter().chain(bots.map(|(bot, _)| bot)));
    for (name, level) in wanted() {
        let tests = bots
            .map(|(bot, games)| (Playtest::new(level, bot.parse().expect("a bot"), SEED), games));
        let times = medians(tests.len(), |nth| time_a_move(&tests[nth].0, tests[nth].1).0);
        table.row(name, times.into_iter().map(time));
    }
}

/// The seconds that a move takes, with the report, and the pieces that it clears.
fn time_a_move(test: &Playtest, games: u64) -> (f64, f64) {
    let mut report = None;
    let all = seconds(|| report = Some(test.run(0..games).expect("a built-in bot").report()));
    let report = report.expect("it ran");
    let moves = report.moves_played as f64;
    (all / moves, report.pieces_cleared as f64 / moves)
}

/// The same for a loop that counts nothing else, and picks its moves with one multiplication.
fn time_a_bare_move(level: &Level) -> (f64, f64) {
    let (mut game, mut state) = (Game::new(level, SEED, 0), 1_u64);
    let (mut moves, mut pieces) = (0.0, 0.0);
    let all = seconds(|| {
        for number in 0..GAMES {
            game.restart(SEED, number);
            while let count @ 1.. = game.legal_moves().len() as u64 {
                state = state.wrapping_mul(0xd134_2543_de82_ef95).wrapping_add(1);
                game.swap_nth((((state >> 32) * count) >> 32) as usize).expect("a legal move");
            }
            moves += f64::from(game.moves_played());
            pieces += game.pieces_cleared() as f64;
        }
    });
    (all / moves, pieces / moves)
}

fn random_play(level: &Level) -> [String; 5] {
    let tests =
        [1, 2].map(|threads| Playtest::new(level, Bot::random(), SEED).with_threads(threads));
    let round = |_| {
        let (bare, bare_pieces) = time_a_bare_move(level);
        let [(one, pieces), (two, pieces_on_two)] =
            tests.each_ref().map(|test| time_a_move(test, GAMES));
        // Two loops that share nothing show what the machine's second core is worth.
        let side_by_side = thread::scope(|scope| {
            let other = scope.spawn(|| time_a_bare_move(level).0);
            1.0 / time_a_bare_move(level).0 + 1.0 / other.join().expect("it does not panic")
        });
        assert_eq!(pieces, pieces_on_two, "threads changed the result");
        assert!((bare_pieces / pieces - 1.0).abs() < 0.02, "the two play unlike games");
        [1e-6 / bare, 1e-6 / one, 100.0 * (one / bare - 1.0), one / two, bare * side_by_side]
    };
    let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
    let [bare, playtest, overhead, two_cores, machine] =
        std::array::from_fn(|nth| median(rounds.iter().map(|round| round[nth]).collect()));
    [
        format!("{bare:.2} M"),
        format!("{playtest:.2} M"),
        format!("{overhead:+.1}%"),
        format!("{two_cores:.2}×"),
        format!("{machine:.2}×"),
    ]
}
