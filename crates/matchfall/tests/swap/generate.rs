//! Generated puzzles are what was asked for, under the reference.

use std::collections::BTreeSet;

use matchfall::generate::{GenerateError, Generated};
use matchfall::puzzle::{Puzzle, Request};

use crate::{assert_rated_as_the_reference, reference, rules};

fn request(par: usize, bits: u8, change: impl FnOnce(&mut Request)) -> Request {
    let mut request = Request::new(par);
    request.rules = rules(bits);
    change(&mut request);
    request
}

fn make(request: &Request, seed: u64, count: usize) -> Vec<Generated<Puzzle>> {
    let made = request.generate(seed).unwrap().take(count);
    made.map(|made| made.unwrap_or_else(|error| panic!("{error}: {request:?}"))).collect()
}

#[test]
fn puzzles_have_their_par_and_difficulty_under_every_set_of_rules() {
    for bits in 0..8 {
        let pars = if rules(bits).must_match { [1, 3, 7] } else { [1, 2, 3] };
        for (par, unique) in pars.into_iter().flat_map(|par| [(par, false), (par, true)]) {
            for made in make(&request(par, bits, |request| request.unique = unique), 1, 4) {
                let reference = reference(&made.puzzle);
                assert_eq!(reference.board().concat(), made.puzzle.board().cells());
                assert_eq!((reference.par(), made.par), (Some(par), par), "{made:?}");
                assert!(!unique || reference.solutions(par) == 1, "{made:?}");
                assert_eq!(made.puzzle.rules(), rules(bits));
                assert_rated_as_the_reference(&made.puzzle, par, made.difficulty);
            }
        }
    }
}

#[test]
#[ignore = "takes minutes"]
fn the_defaults_make_a_pack_of_every_par_up_to_ten() {
    for (par, bits) in (1..=10).flat_map(|par| (0..8).map(move |bits| (par, bits))) {
        for made in make(&request(par, bits, |_| ()), 2, 20) {
            assert_eq!(made.puzzle.solve(Default::default()).par(), Some(par));
        }
    }
}

#[test]
fn the_size_colours_and_pieces_are_exact() {
    for (rows, cols, colours, pieces) in
        [(5, 4, 3, 20), (2, 20, 4, 13), (20, 1, 4, 12), (32, 32, 9, 40)]
    {
        let request = request(3, 0b101, |request| {
            (request.rows, request.cols) = (Some(rows), Some(cols));
            (request.colours, request.pieces) = (Some(colours), Some(pieces));
        });
        for made in make(&request, 3, 3) {
            let board = made.puzzle.board();
            let cells = board.cells().iter().filter(|&&cell| cell != 0);
            let counts = (BTreeSet::from_iter(cells.clone()).len(), cells.count());
            assert_eq!((board.rows(), board.cols(), counts), (rows, cols, (colours, pieces)));
            assert_eq!(reference(&made.puzzle).par(), Some(3));
        }
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_on_every_machine() {
    let boards = |seed| {
        let made = make(&Request::new(4), seed, 2);
        made.iter().map(|made| made.puzzle.board().to_string()).collect::<Vec<_>>()
    };
    assert_eq!(
        boards(7),
        ["..B../..AC./..BCD/.ABEC/.EADE/EDDEE", "DCA../BAC../DBC../BCE../EDC../EAC.."]
    );
    assert_ne!(boards(8), boards(7));
}

/// The only row of two threes that one swap clears is `AABABB`, wherever it stands.
#[test]
fn mirrors_recolourings_and_shifts_are_duplicates() {
    let request = request(1, 0b101, |request| {
        (request.rows, request.cols, request.pieces) = (Some(1), Some(8), Some(6));
    });
    let results: Vec<_> = request.generate(4).unwrap().collect();
    let [Ok(_), Err(error @ GenerateError::Exhausted { made: 1, .. })] = &results[..] else {
        panic!("{results:?}");
    };
    assert!(error.to_string().contains("repeated an earlier puzzle"), "{error}");

    // No puzzle of a pack is another's mirror, even where there are few to choose from.
    let request = self::request(2, 0b101, |request| {
        (request.rows, request.cols, request.colours) = (Some(3), Some(3), Some(2));
        request.pieces = Some(9);
    });
    let mut seen = BTreeSet::new();
    for made in request.generate(4).unwrap().flatten() {
        let board = made.puzzle.board();
        let mirror: Vec<_> = board.iter_rows().flat_map(|row| row.iter().rev().copied()).collect();
        let like_first = |cells: &[i32]| Vec::from_iter(cells.iter().map(|&cell| cell == cells[0]));
        assert!(seen.insert(like_first(board.cells()).min(like_first(&mirror))));
    }
    assert!(seen.len() >= 3, "{seen:?}");
}

#[test]
fn an_impossible_request_says_why() {
    let size = |rows, cols| move |r: &mut Request| (r.rows, r.cols) = (Some(rows), Some(cols));
    for (request, reason) in [
        (Request::new(0), "the par must be from 1 to 30, not 0"),
        (Request::new(usize::MAX), "the par must be from 1 to 30"),
        (request(1, 0b101, size(33, 4)), "rows must be from 1 to 32, not 33"),
        (request(1, 0b101, size(4, 0)), "columns must be from 1 to 32, not 0"),
        (request(1, 0b001, size(2, 2)), "no room for three in a line"),
        (request(1, 0b100, size(9, 1)), "a single column has no moves"),
        (request(6, 0b101, size(4, 4)), "21 pieces are needed, since each swap"),
        (request(1, 0b101, |r| r.colours = Some(27)), "colours must be from 1 to 26"),
        (request(1, 0b101, |r| r.colours = Some(1)), "one colour has no moves"),
        (request(1, 0b001, |r| r.pieces = Some(0)), "3 pieces are needed"),
        (request(1, 0b101, |r| r.pieces = Some(usize::MAX)), "do not fit in 1024 cells"),
    ] {
        let error = request.generate(0).unwrap_err();
        assert!(matches!(&error, GenerateError::Request(why) if why.contains(reason)), "{error}");
    }
    let too_long = request(2, 0b011, size(1, 3)).generate(0).unwrap().next().unwrap();
    assert!(too_long.unwrap_err().to_string().contains("missed the par"));
}
