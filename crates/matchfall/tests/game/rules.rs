//! Each rule, on a board with one right answer. `docs/game.md` draws several of these.

use matchfall::game::{Colour, Game, Kind, Level, MoveError, Outcome};

use crate::Dice;
use crate::scene::{level, picture, piece, sealed, special, turn};

#[test]
fn shapes_make_the_specials_that_the_rules_name() {
    let five_with_a_leg = "BCADE/AABAA/CDAEB/DEABC";
    for (board, rules, made) in [
        ("BCAD/AABA", "", '|'),
        ("BCAD/AABA", "rules.stripes = 'along'", '-'),
        ("BCAD/AABA", "rules.four = 'bomb'", '*'),
        ("BCAD/AABA", "specials = false", '.'),
        (five_with_a_leg, "", '*'),
        (five_with_a_leg, "rules.five = 'none'", '+'),
        (five_with_a_leg, "rules.five = 'none'\nrules.corner = 'none'", '|'),
    ] {
        let turn = turn(&mut sealed(board, rules), [0, 2], [1, 2]);
        assert_eq!(special(&turn.struck.cells[1][2]), made, "{board} {rules}");
    }
}

#[test]
fn all_six_pairs_go_off() {
    for ([left, right], struck) in [
        (['-', '|'], "ABC.EFG/CDE.GHA/......./GHA.CDE/ABC.EFG"),
        (['|', '+'], "AB...FG/......./......./......./AB...FG"),
        (['+', '+'], "A.....G/C.....A/E.....C/G.....E/A.....G"),
        (['*', '.'], "ABCDEFG/CDEFG.A/EF..ABC/G.ABCDE/ABCDEFG"),
        (['*', '-'], "ABCDEFG/......./......./......./ABCDEFG"),
        (['*', '+'], "ABCD.../C....../......./....CDE/...DEFG"),
        (['*', '*'], "......./......./......./......./......."),
    ] {
        let on_board = |symbol, colour| if symbol == '*' { '*' } else { colour };
        let on_layer = |symbol| if symbol == '*' { '.' } else { symbol };
        let board = format!(
            "ABCDEFG/CDEFGHA/EF{}{}ABC/GHABCDE/ABCDEFG",
            on_board(left, 'G'),
            on_board(right, 'H')
        );
        let layer =
            format!("......./......./..{}{}.../......./.......", on_layer(left), on_layer(right));
        let game = sealed(&board, &format!("layers.specials = '{layer}'"));
        for (from, to) in [([2, 2], [2, 3]), ([2, 3], [2, 2])] {
            assert_eq!(
                picture(&turn(&mut game.clone(), from, to).struck, piece),
                struck,
                "{left}{right}"
            );
        }
    }
}

#[test]
fn pieces_fall_through_gaps_and_slide_around_walls() {
    let through = turn(&mut sealed("BCD/E_A/AAF", ""), [1, 2], [2, 2]);
    assert_eq!(picture(&through.after, piece), ".../B_D/ECF");
    let around = turn(&mut sealed("BCD/E#A/AAF", ""), [1, 2], [2, 2]);
    assert_eq!(picture(&around.after, piece), ".../C#D/EBF");
}

#[test]
fn a_crate_loses_one_layer_a_round_and_shields_its_jelly() {
    let more = "layers.crates = '.../..2/..1'\nlayers.jelly = '.../..1/...'";
    let mut game = sealed("BAC/AB./CA.", more);
    let turn = turn(&mut game, [1, 0], [1, 1]);
    assert_eq!(picture(&turn.after, |cell| char::from(b'0' + cell.crates)), "000/001/000");
    assert_eq!((turn.after.cells[1][2].jelly, game.score()), (1, 3 * 20 + 2 * 40));
}

#[test]
fn moss_spreads_only_after_a_move_that_clears_none() {
    let missed = turn(&mut sealed("BCAD#/AAEF%", ""), [0, 2], [1, 2]);
    assert_eq!(picture(&missed.after, piece), "...D#/BCE%%");
    let hit = turn(&mut sealed("BCAD#/AAE%%", ""), [0, 2], [1, 2]);
    assert_eq!(picture(&hit.after, piece), "....#/BCED%");
}

#[test]
fn an_ingredient_leaves_at_an_exit_and_the_next_one_enters() {
    let board = "@?A?/AAB?";
    let mut game = Game::new(&level(board, "goals.ingredients = 1"), 0, 0);
    turn(&mut game, [0, 2], [1, 2]);
    assert_eq!(game.outcome(), Some(Outcome::Won));

    let mut game = Game::new(&level(board, "goals.ingredients = 9"), 0, 0);
    let after = turn(&mut game, [0, 2], [1, 2]).after;
    assert!(after.goals[0].left < 9);
    assert_eq!(picture(&after, piece).matches('@').count(), 1);
}

#[test]
fn a_pass_spends_a_move_and_nothing_else() {
    let mut game = sealed("BCAD#/AAEF%", "");
    let cells = game.snapshot().cells;
    (0..9).for_each(|_| game.pass().unwrap());
    assert_eq!((game.snapshot().cells, game.outcome()), (cells, Some(Outcome::OutOfMoves)));
    assert_eq!(
        (game.pass(), game.swap_nth(0), game.hint()),
        (Err(MoveError::Over), Err(MoveError::Over), None)
    );
}

#[test]
fn a_hint_serves_the_goals() {
    let hint = |goal| sealed("AABA#CCD/EFAG#EFC", goal).hint().unwrap().from;
    assert_eq!([hint(""), hint("goals.collect.C = 3")], [[0, 2], [0, 7]]);
}

#[test]
fn colours_come_as_often_as_their_weights_say() {
    // No run can form, so the deal is never mended.
    let level =
        level("**#?#?#?#?#?#?#?", "weights = { A = 0, B = 5, C = 2, D = 0, E = 0, F = 0, G = 0 }");
    let mut counts = [0; Colour::COUNT];
    for stream in 0..8000 {
        let cells = Game::new(&level, 1, stream).snapshot().cells.concat();
        let pieces =
            cells.iter().filter_map(|cell| cell.piece).filter(|piece| piece.kind == Kind::Plain);
        pieces.for_each(|piece| counts[piece.colour.unwrap().index()] += 1);
    }
    let thousands = counts.map(|count| (count + 500) / 1000);
    assert_eq!((thousands, counts[0]), ([0, 35, 14, 0, 0, 0, 0, 7], 0));
}

#[test]
fn random_swaps_without_specials_clear_as_many_pieces_as_in_other_simulators() {
    let level = Level::open(8, 8, 6, 300_000, false).unwrap();
    let (mut game, mut dice) = (Game::new(&level, 1, 0), Dice::new(1));
    while let Some(swap) = dice.legal_move(&game) {
        game.swap(swap).unwrap();
    }
    let pieces_a_move = game.pieces_cleared() as f64 / 300_000.0;
    assert!((4.70..4.78).contains(&pieces_a_move), "{pieces_a_move}");
}
