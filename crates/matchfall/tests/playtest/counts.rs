//! What a report says, against the same games played again in the reference game.

use std::collections::HashSet;

use matchfall::game::{Cell, Event, Goal, Kind, Level, Outcome, Snapshot};
use matchfall::playtest::{Playtest, Warning};
use matchfall::reference;

use crate::{SEED, cramped, playtest, shipped};

struct Ending {
    number: u64,
    end: Snapshot,
    pieces: u64,
    shuffles: u64,
}

fn play_again(test: &Playtest, level: &Level, number: u64) -> Ending {
    let replay = test.replay(number).unwrap();
    let (mut plain, mut told) = (reference::Game::new(level, SEED, number), replay.start());
    let mut shuffles = 0;
    for &swap in replay.moves() {
        plain.swap(swap.unwrap());
        let is_shuffle =
            |event: &Event| matches!(event, Event::Shuffled { .. } | Event::Recoloured { .. });
        shuffles += u64::from(told.step(swap).unwrap().iter().any(is_shuffle));
    }
    Ending { number, end: plain.snapshot(), pieces: plain.pieces_cleared(), shuffles }
}

fn holds_up(cell: Cell, goal: Goal) -> bool {
    match goal {
        Goal::Jelly => cell.jelly > 0,
        Goal::Crates => cell.crates > 0,
        Goal::Locks => cell.lock,
        Goal::Moss => cell.moss,
        Goal::Ingredients => cell.piece.is_some_and(|piece| piece.kind == Kind::Ingredient),
        _ => false,
    }
}

/// The part left of the goal that is furthest behind, rounded up to `parts`.
fn shortfall(game: &Ending, parts: u64) -> u64 {
    game.end.goals.iter().map(|goal| (goal.left * parts).div_ceil(goal.target)).max().unwrap()
}

#[test]
fn every_figure_equals_a_plain_recount() {
    const GAMES: u64 = 40;
    let small = ["goals.score = 1500", "goals.score = 700\nrules.dead_board = 'lose'"].map(cramped);
    for level in (1..=12).map(shipped).chain(small) {
        // A horizon must change nothing but the curve.
        let test = playtest(&level, "greedy:0.9").with_horizon(2 * level.moves());
        let report = test.run(100..100 + GAMES).unwrap().report();
        let games: Vec<_> =
            (100..100 + GAMES).map(|number| play_again(&test, &level, number)).collect();
        let total = |of: &dyn Fn(&Ending) -> u64| games.iter().map(of).sum::<u64>();
        let count = |is: &dyn Fn(&Ending) -> bool| total(&|game| is(game).into());
        let (won, lost): (Vec<_>, Vec<_>) =
            games.iter().partition(|game| game.end.outcome == Some(Outcome::Won));

        assert_eq!((report.games, report.wins), (GAMES, won.len() as u64));
        assert_eq!(report.pass_rate, won.len() as f64 / GAMES as f64);
        assert_eq!(
            report.moves_played,
            total(&|game| (level.moves() - game.end.moves_left).into())
        );
        assert_eq!(report.pieces_cleared, total(&|game| game.pieces));
        assert_eq!(report.mean_score, total(&|game| game.end.score) as f64 / GAMES as f64);
        assert_eq!(report.shuffles, total(&|game| game.shuffles));
        assert_eq!(report.shuffled_games, count(&|game| game.shuffles > 0));
        assert_eq!(report.stuck, count(&|game| game.end.outcome == Some(Outcome::Stuck)));

        let mut spare: Vec<_> = won.iter().map(|game| game.end.moves_left).collect();
        spare.sort();
        assert_eq!(report.moves_left.is_some(), !spare.is_empty());
        if let Some(left) = &report.moves_left {
            let listed = left.wins.iter().flat_map(|&(left, wins)| vec![left; wins as usize]);
            assert_eq!(listed.collect::<Vec<_>>(), spare);
            assert_eq!(left.mean, f64::from(spare.iter().sum::<u32>()) / spare.len() as f64);
            assert_eq!(
                left.quartiles,
                [1, 2, 3].map(|nth| spare[(nth * spare.len()).div_ceil(4) - 1])
            );
        }
        let fastest = won.iter().min_by_key(|game| level.moves() - game.end.moves_left);
        assert_eq!(report.fastest_win, fastest.map(|game| game.number));
        let nearest = lost.iter().min_by_key(|game| shortfall(game, 1000));
        assert_eq!(report.nearest_loss, nearest.map(|game| game.number));
        for (tenths, &losses) in (1..).zip(&report.shortfalls) {
            assert_eq!(losses, count(&|game| shortfall(game, 10).min(10) == tenths));
        }

        for (nth, goal) in report.goals.iter().enumerate() {
            let left = |game: &Ending| game.end.goals[nth].left;
            let unmet = |game: &Ending| game.end.goals.iter().filter(|goal| goal.left > 0).count();
            assert_eq!(goal.missed, count(&|game| left(game) > 0));
            assert_eq!(goal.missed_alone, count(&|game| left(game) > 0 && unmet(game) == 1));
            assert_eq!(goal.mean_left, total(&left) as f64 / goal.missed.max(1) as f64);
            assert_eq!(
                goal.best,
                goal.target.saturating_sub(games.iter().map(left).min().unwrap())
            );
        }
        assert_eq!((report.cells.len(), report.cells[0].len()), (level.rows(), level.cols()));
        for (row, counts) in report.cells.iter().enumerate() {
            for (column, &losses) in counts.iter().enumerate() {
                let is_held = |Ending { end, .. }: &Ending| {
                    end.goals
                        .iter()
                        .any(|goal| goal.left > 0 && holds_up(end.cells[row][column], goal.goal))
                };
                assert_eq!(losses, count(&is_held), "{} at {row},{column}", level.name());
            }
        }
    }
}

#[test]
fn the_curve_is_exactly_what_each_move_limit_gives() {
    let one_move = cramped("goals.score = 300").with_moves(1).unwrap();
    let cases = [
        (shipped(1), "random", 300),
        (shipped(8), "greedy:0.9", 60),
        (shipped(9), "greedy", 60),
        (shipped(8).with_moves(8).unwrap(), "mcts:24", 12),
        (cramped("goals.score = 1200"), "random", 300),
        (one_move, "greedy", 300),
    ];
    for (level, bot, games) in cases {
        let horizon = level.moves() + 10;
        let tally = playtest(&level, bot).with_horizon(horizon).run(0..games).unwrap();
        let curve = tally.report().curve;
        assert!(curve.iter().map(|limit| limit.moves).eq(1..=horizon));
        assert!(
            curve[horizon as usize - 1].wins > tally.wins(),
            "{bot} gains nothing on {level:?}"
        );
        for limit in curve {
            let alone = playtest(&level.with_moves(limit.moves).unwrap(), bot).run(0..games);
            let alone = alone.unwrap().report();
            assert_eq!((limit.wins, limit.interval), (alone.wins, alone.interval), "{bot}");
        }
    }
}

#[test]
fn the_limit_for_a_target_is_the_lowest_that_meets_it() {
    let tally = playtest(&shipped(7), "greedy").with_horizon(30).run(0..500).unwrap();
    let curve = tally.report().curve;
    for target in [0.1, 0.5, 0.7] {
        let limit = tally.limit_for(target).unwrap();
        assert_eq!(curve[limit.moves as usize - 1], limit);
        assert!(limit.pass_rate >= target && curve[limit.moves as usize - 2].pass_rate < target);
    }
    assert_eq!(tally.limit_for(0.99), None);
}

#[test]
fn a_long_curve_is_thinned_but_keeps_the_limit_and_the_horizon() {
    let level = shipped(1).with_moves(12_345).unwrap();
    let report = playtest(&level, "random").with_horizon(u32::MAX).run(0..10).unwrap().report();
    let limits: Vec<_> = report.curve.iter().map(|limit| limit.moves).collect();
    assert!(limits.len() <= 1002 && limits.contains(&12_345));
    assert_eq!(limits.last(), Some(&Level::MAX_MOVES));
}

#[test]
fn each_game_has_its_own_board_and_refills() {
    let test = playtest(&shipped(1), "random");
    let openings = (0..200).map(|number| test.replay(number).unwrap().start().snapshot().cells);
    assert_eq!(openings.collect::<HashSet<_>>().len(), 200);

    let drawn: Level = "colours = 5\nmoves = 9\nboard = 'AABCD/CDAEB/BECDA/DBEAC'".parse().unwrap();
    let test = playtest(&drawn, "greedy");
    let ends =
        (0..200).map(|number| test.replay(number).unwrap().verify().unwrap().snapshot().cells);
    assert_eq!(ends.collect::<HashSet<_>>().len(), 200);
}

#[test]
fn a_level_without_goals_is_played_to_its_limit_and_flagged() {
    let level = Level::open(8, 8, 6, 30, false).unwrap();
    let report = playtest(&level, "random").run(0..10).unwrap().report();
    assert_eq!((report.wins, report.moves_played, report.nearest_loss), (0, 300, None));
    assert_eq!(report.warnings, [Warning::NoGoals]);
}

#[test]
fn a_goal_twice_what_play_reaches_is_flagged() {
    let report = |level: &Level| playtest(level, "greedy").run(0..300).unwrap().report();
    let reached = report(&cramped("goals.collect = { A = 9999, B = 1 }")).goals[0].best;
    let hopeless = report(&cramped(&format!("goals.collect = {{ A = {}, B = 1 }}", 2 * reached)));
    let [Warning::NeverWon, far @ Warning::OutOfReach { goal, target, best, .. }] =
        hopeless.warnings[..]
    else {
        panic!("{:?}", hopeless.warnings);
    };
    assert_eq!((goal, target, best), (hopeless.goals[0].goal, 2 * reached, hopeless.goals[0].best));
    assert!(far.to_string().contains("collect A"));
    assert_eq!(hopeless.interval[0], 0.0);
    assert!((1..=12).all(|number| report(&shipped(number)).warnings.is_empty()));
}

#[test]
fn a_board_that_runs_dry_is_flagged() {
    let level = cramped("goals.score = 9000\nlayers.spawns = '...../...../...../.....'");
    let report = playtest(&level, "random").run(0..50).unwrap().report();
    assert!(matches!(report.warnings.last(), Some(Warning::Stuck { games: 50, .. })));
}
