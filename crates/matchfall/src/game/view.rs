//! Looking at a game: a cell, the whole board, or one feature of every cell.

use serde::{Deserialize, Serialize};

use super::engine::{Layers, Stack, code};
use super::{Cell, Colour, Game, Kind, Outcome, Progress};

/// All that a player can see. With the [events](super::Event) that follow, it is enough to draw a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Snapshot {
    /// The rows, from the top.
    pub cells: Vec<Vec<Cell>>,
    /// The points so far.
    pub score: u64,
    /// The moves not yet spent.
    pub moves_left: u32,
    /// How far the game is from each goal.
    pub goals: Vec<Progress>,
    /// How it ended, or `None` while it goes on.
    pub outcome: Option<Outcome>,
}

/// One number about each cell: 0 or 1, or the layers of jelly or of a crate, up to 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Feature {
    /// A piece of this colour, of any kind.
    Colour(Colour),
    /// A piece of this kind.
    Kind(Kind),
    /// Layers of jelly.
    Jelly,
    /// Layers of a crate.
    Crates,
    /// A lock.
    Lock,
    /// Moss.
    Moss,
    /// A wall.
    Wall,
    /// A gap.
    Gap,
    /// A spawn cell.
    Spawn,
    /// An exit.
    Exit,
}

impl Game {
    /// The cell at `[row, column]`, or `None` off the board.
    pub fn cell(&self, place: [usize; 2]) -> Option<Cell> {
        let plan = self.level.plan();
        plan.layout.contains(place).then(|| self.state.board.cell(plan, plan.layout.index(place)))
    }

    /// All that a player can see.
    pub fn snapshot(&self) -> Snapshot {
        let row =
            |row| (0..self.level.cols()).filter_map(|column| self.cell([row, column])).collect();
        Snapshot {
            cells: (0..self.level.rows()).map(row).collect(),
            score: self.score(),
            moves_left: self.moves_left(),
            goals: self.goals().collect(),
            outcome: self.outcome(),
        }
    }

    /// Overwrites `planes` with each feature in turn, for every cell, row by row.
    /// This is much faster than [`Game::cell`] on each.
    ///
    /// # Panics
    /// If the length of `planes` is not features × rows × columns.
    pub fn write_planes(&self, features: &[Feature], planes: &mut [u8]) {
        let (plan, board) = (self.level.plan(), &self.state.board);
        let layout = &plan.layout;
        let area = layout.rows * layout.cols;
        assert_eq!(planes.len(), features.len() * area, "each feature needs a byte a cell");
        // Three bytes hold all of a cell, and a feature is a few bits of one of them.
        let (mut pieces, mut layers) = ([0; 256], [0; 256]);
        layout.bytes(&board.pieces.0, &mut pieces);
        if !plan.bare {
            let Layers { jelly: Stack([j0, j1, j2]), crates: Stack([c0, c1, c2]), locks, moss } =
                board.layers;
            layout.bytes(&[j0, j1, j2, c0, c1, c2, locks, moss], &mut layers);
        }
        let sources = [&pieces, &layers, &plan.ground];
        for (&feature, plane) in features.iter().zip(planes.chunks_exact_mut(area)) {
            let (source, reading) = feature.reading();
            let cells = plane.iter_mut().zip(sources[source as usize]);
            match reading {
                Reading::Flag { mask, value } => {
                    cells.for_each(|(cell, byte)| *cell = u8::from(byte & mask == value));
                }
                Reading::Count { shift } => {
                    cells.for_each(|(cell, byte)| *cell = byte >> shift & Stack::MAX);
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Source {
    Piece,
    Layers,
    Ground,
}

enum Reading {
    Flag { mask: u8, value: u8 },
    Count { shift: u8 },
}

impl Feature {
    fn reading(self) -> (Source, Reading) {
        let flag = |mask, value| Reading::Flag { mask, value };
        let bit = |bit: u8| flag(1 << bit, 1 << bit);
        match self {
            Self::Colour(colour) => (Source::Piece, flag(0b1111, code(Kind::Plain, Some(colour)))),
            Self::Kind(kind) => (Source::Piece, flag(0b11_1000, code(kind, None))),
            Self::Jelly => (Source::Layers, Reading::Count { shift: 0 }),
            Self::Crates => (Source::Layers, Reading::Count { shift: 3 }),
            Self::Lock => (Source::Layers, bit(6)),
            Self::Moss => (Source::Layers, bit(7)),
            Self::Wall => (Source::Ground, flag(0b11, 0)),
            Self::Gap => (Source::Ground, bit(1)),
            Self::Spawn => (Source::Ground, bit(2)),
            Self::Exit => (Source::Ground, bit(3)),
        }
    }
}
