//! Swap puzzles of a given par.

use super::{Puzzle, Rules, solve};
use crate::board::Board;
use crate::generate::{GenerateError, Generated, Generator, Miss, Recipe, difficulty};
use crate::random::Random;
use crate::search::Meter;

/// The puzzles to make. Start from [`Request::new`] and set what should differ.
///
/// ```
/// let mut request = matchfall::puzzle::Request::new(2);
/// request.unique = true;
/// for made in request.generate(7)?.take(3) {
///     assert_eq!(made?.puzzle.solve(Default::default()).par(), Some(2));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// The exact fewest swaps, from 1 to 30.
    pub par: usize,
    /// The height of the board. By default it suits the par.
    pub rows: Option<usize>,
    /// The width of the board. By default it suits the par.
    pub cols: Option<usize>,
    /// The number of colours on the board. By default it suits the par.
    pub colours: Option<usize>,
    /// Which swaps are legal.
    pub rules: Rules,
    /// Keep only puzzles with one [optimal solution](Puzzle::count_solutions).
    pub unique: bool,
}

impl Request {
    /// Puzzles of this par, with defaults for the rest.
    pub fn new(par: usize) -> Self {
        Self { par, rows: None, cols: None, colours: None, rules: Rules::default(), unique: false }
    }

    /// The puzzles that `seed` gives. Boards that are mirrors or recolourings of each other count
    /// as the same.
    pub fn generate(&self, seed: u64) -> Result<Generator<Puzzle>, GenerateError> {
        let (rows, cols) = (self.rows.unwrap_or(6), self.cols.unwrap_or(4));
        let colours = self.colours.unwrap_or(3);
        let fits = |value, most| (1..=most).contains(&value);
        if !(fits(self.par, 30) && fits(rows, 32) && fits(cols, 32) && fits(colours, 26)) {
            return Err(GenerateError::Request("the par or a size is out of range".to_owned()));
        }
        Ok(Generator::new(Maker { request: self.clone(), rows, cols, colours }, seed))
    }
}

struct Maker {
    request: Request,
    rows: usize,
    cols: usize,
    colours: usize,
}

impl Recipe<Puzzle> for Maker {
    fn nodes_per_attempt(&self) -> u64 {
        1_000_000
    }

    fn nodes_per_puzzle(&self) -> u64 {
        50_000_000
    }

    fn candidate(&self, random: &mut Random, meter: &mut Meter) -> Result<Puzzle, Miss> {
        let mut cells = vec![0; self.rows * self.cols];
        for piece in 0..3 * self.colours.max(self.request.par + 1) {
            let free: Vec<_> = (0..cells.len()).filter(|&at| cells[at] == 0).collect();
            let at = free.get(random.below(free.len())).ok_or(Miss::WrongPar)?;
            cells[*at] = (piece / 3 % self.colours) as i32 + 1;
        }
        let mut board = Board::new(self.rows, self.cols, cells).expect("the sizes were checked");
        let at_rest = board.settle().cleared == 0;
        let puzzle = Puzzle { board, rules: self.request.rules };
        let fits = at_rest && solve::count(&puzzle, meter).verdict.par() == Some(self.request.par);
        fits.then_some(puzzle).ok_or(Miss::WrongPar)
    }

    fn key(&self, puzzle: &Puzzle) -> Vec<u8> {
        puzzle.board.cells().iter().map(|&cell| cell as u8).collect()
    }

    fn finish(&self, puzzle: Puzzle, meter: &mut Meter) -> Result<Generated<Puzzle>, Miss> {
        let par = self.request.par;
        if self.request.unique && solve::count(&puzzle, meter).solutions != 1 {
            return Err(Miss::NotUnique);
        }
        let chance = solve::chance_at_par(&puzzle, par, meter)?;
        Ok(Generated { puzzle, par, difficulty: difficulty(chance) })
    }
}
