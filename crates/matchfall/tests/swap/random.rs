//! Random boards with walls, against the reference.

use matchfall::board::Board;
use matchfall::puzzle::{Puzzle, Request, Swap};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::RngCore;

use crate::{agreed_par, reference, rules};

/// A board on which colour `n` has `counts[n]` pieces. It is not at rest.
fn deal([rows, cols]: [usize; 2], counts: &[usize], bits: u8, random: &mut Pcg64Mcg) -> Puzzle {
    let colours = counts.iter().zip([7, 65_535, 1, 300]);
    let mut cells: Vec<_> = colours.flat_map(|(&count, colour)| vec![colour; count]).collect();
    cells.extend(vec![Board::WALL; random.next_u32() as usize % 4]);
    cells.resize(rows * cols, Board::EMPTY);
    cells.sort_by_cached_key(|_| random.next_u32());
    Puzzle::new(Board::new(rows, cols, cells).unwrap(), rules(bits)).unwrap()
}

/// Deals `each` board of every shape, and more until ten have taken several swaps.
fn check_dealt(bits: u8, shapes: &[([usize; 2], &[usize])], each: usize) {
    let random = &mut Pcg64Mcg::new(bits.into());
    let mut long = 0;
    for (dealt, &(size, counts)) in shapes.iter().cycle().enumerate().take(100_000) {
        long += usize::from(agreed_par(&deal(size, counts, bits, random)) > Some(1));
        if long >= 10 && dealt >= each * shapes.len() {
            return;
        }
    }
    panic!("only {long} puzzles took several swaps under {bits:03b}");
}

#[test]
fn boards_on_which_every_swap_must_match() {
    let shapes: [(_, &[_]); 4] =
        [([3, 4], &[3, 6]), ([4, 4], &[6, 4, 3]), ([6, 3], &[6, 6, 3]), ([4, 6], &[8, 7, 6])];
    (0b100..=0b111).for_each(|bits| check_dealt(bits, &shapes, 500));
}

#[test]
fn boards_with_free_swaps() {
    let shapes: [(_, &[_]); 4] =
        [([2, 5], &[3, 4]), ([3, 3], &[5, 3]), ([3, 4], &[3, 3]), ([5, 2], &[3, 3, 3])];
    (0b000..=0b011).for_each(|bits| check_dealt(bits, &shapes, 60));
}

/// Dealt boards are seldom solvable, so these are solvable ones with one cell made a wall or empty.
#[test]
fn longer_puzzles_with_a_cell_changed() {
    let mut solved = 0;
    for bits in 0b100..=0b111 {
        let mut request = Request::new(5);
        request.rules = rules(bits);
        for (nth, made) in request.generate(5).unwrap().take(60).enumerate() {
            let board = made.unwrap().puzzle.board().clone();
            let mut cells = board.cells().to_vec();
            cells[nth * 7 % board.cells().len()] = -(nth as i32 % 2);
            let board = Board::new(board.rows(), board.cols(), cells).unwrap();
            solved += usize::from(agreed_par(&Puzzle::new(board, rules(bits)).unwrap()).is_some());
        }
    }
    assert!(solved > 50, "{solved}");
}

#[test]
fn play_allows_and_does_what_the_reference_does() {
    let random = &mut Pcg64Mcg::new(9);
    let cells = || (0..30).map(|at| [at / 6, at % 6]);
    for round in 0..80 {
        let puzzle = deal([4, 5], &[5, 5, 4], round % 8, random);
        let (start, reference) = (puzzle.play(), reference(&puzzle));
        for swap in cells().flat_map(|from| cells().map(move |to| Swap { from, to })) {
            let (mut play, after) = (start.clone(), reference.after(swap));
            assert_eq!(play.swap(swap).is_ok(), after.is_some(), "{swap:?} on {puzzle:?}");
            assert_eq!(play.board().cells(), after.as_ref().unwrap_or(&reference).board().concat());
        }
    }
}
