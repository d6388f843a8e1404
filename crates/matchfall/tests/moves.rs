//! Reading lists of moves, and judging them.

use std::ops::ControlFlow::Continue;

use matchfall::puzzle::Swap;
use matchfall::review::Outcome;
use matchfall::search::Limits;
use matchfall::text::{shots, swaps};
use matchfall::zuma::{Colour, Puzzle, Shot};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn shot(at: usize, letter: char) -> Shot {
    Shot { at, colour: Colour::new(letter).unwrap() }
}

#[test]
fn shots_are_read_as_people_write_them() {
    for text in [
        "2R 14B",
        "r2,b14",
        "R@2; B@14",
        "```\nsep=;\n2;R\n14;B\n```",
        "\u{feff}at;colour\r\n2;\"R\"\r\n;\r\n14;\"B\"\r\n",
        "1. R into gap 2\n2. B into gap 14",
        "[(2, 'R'), (14, 'B')]",
        "[\n{\"colour\": \"R\",\n\"at\": 2},\n{\"at\": 14, \"colour\": \"B\"}\n]",
        r#"{"status":"optimal","par":2,"moves":[{"at":2,"colour":"R"},{"at":14,"colour":"B"}]}"#,
    ] {
        assert_eq!(shots(text), Ok(vec![shot(2, 'R'), shot(14, 'B')]), "{text}");
    }
    assert_eq!(shots("[]"), Ok(vec![]));
}

#[test]
fn swaps_are_read_as_people_write_them() {
    let expected = vec![Swap { from: [0, 2], to: [1, 2] }, Swap { from: [10, 0], to: [10, 1] }];
    for text in [
        "0,2-1,2 10,0-10,1",
        "(0, 2) -> (1, 2), (10,0)-(10,1)",
        "from_row\tfrom_col\tto_row\tto_col\n0\t2\t1\t2\n10\t0\t10\t1\n",
        r#"[{"from": [0, 2], "to": [1, 2]}, {"from": [10, 0], "to": [10, 1]}]"#,
    ] {
        assert_eq!(swaps(text).as_ref(), Ok(&expected), "{text}");
    }
}

#[test]
fn a_slip_is_refused_where_it_stands() {
    for (text, place, cause) in [
        ("2R\n3\nB4", (2, 1), "not a whole move"),
        ("2R -3B", (1, 4), "negative"),
        ("2.5R", (1, 2), "no part of a move"),
        ("2RB", (1, 2), "no part of a move"),
        ("Solution\n2R", (1, 1), "title"),
        ("99999999999999999999R", (1, 1), "too large"),
        (r#"[{"at": 2, "colour": "R"}"#, (1, 26), "brackets"),
        (r#"{"status": "impossible"}"#, (1, 1), "no \"moves\""),
    ] {
        let error = shots(text).unwrap_err();
        assert_eq!((error.line(), error.column()), place, "{text}");
        assert!(error.message().contains(cause), "{error}");
    }
    assert_eq!(swaps("0 2 1\n2 3 0 3 1").unwrap_err().line(), 1);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), cases: 2000, ..Default::default() })]

    #[test]
    fn no_text_panics(text in r#"[\[\]{}"0-9RB,:. \n\r→-]{0,12}("moves":)?[\[\]{}"0-9RBé,: \n-]{0,12}"#) {
        for error in [shots(&text).err(), swaps(&text).err()].into_iter().flatten() {
            prop_assert!(error.line() <= text.matches('\n').count() + 1);
        }
    }

    /// Follows the solver, or strays, and compares with solving after every shot.
    #[test]
    fn the_first_bad_shot_is_the_first_off_par(
        row in "[RGB]{1,8}",
        strays in prop::collection::vec(prop::option::weighted(0.3, (0..20_usize, "[RGB]")), 0..8),
    ) {
        let puzzle: Puzzle = format!("{row} RRRGGGBBB").parse().unwrap();
        let solve = |puzzle: Puzzle| puzzle.solve(Limits::default()).unwrap();
        let par = solve(puzzle.clone()).par();
        let (mut play, mut moves, mut first_bad) = (puzzle.play(), Vec::new(), None);
        for stray in strays {
            let best = solve(play.puzzle()).moves().and_then(|best| best.first().copied());
            let stray = stray.map(|(at, c)| shot(at % (play.row().len() + 1), c.parse().unwrap()));
            if let Some(next) = stray.or(best).filter(|&next| play.shoot(next).is_ok()) {
                moves.push(next);
                if solve(play.puzzle()).par().map(|rest| rest + moves.len()) != par {
                    first_bad.get_or_insert(moves.len());
                }
            }
        }
        let review = puzzle.review(&moves, Limits::default(), &mut |_| Continue(()));
        let outcome = match (play.is_cleared(), first_bad) {
            (true, None) => Outcome::Optimal,
            (true, Some(_)) => Outcome::Solved,
            (false, _) => Outcome::Unfinished,
        };
        prop_assert_eq!((review.outcome, review.par, review.impossible), (outcome, par, par.is_none()));
        prop_assert_eq!(review.first_bad_move.map(|bad| bad.number), first_bad);
    }
}
