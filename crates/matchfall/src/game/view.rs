//! Looking at a game: a cell, the whole board, or one feature of every cell.

use serde::{Deserialize, Serialize};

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
        planes.fill(0);
        for (&feature, plane) in features.iter().zip(planes.chunks_exact_mut(area)) {
            let bits = match feature {
                Feature::Colour(colour) => &[board.pieces.of_colour(colour.0)],
                Feature::Kind(kind) => &[board.pieces.of_kind(kind)],
                Feature::Jelly => board.layers.jelly.planes(),
                Feature::Crates => board.layers.crates.planes(),
                Feature::Lock => &[board.layers.locks],
                Feature::Moss => &[board.layers.moss],
                Feature::Wall => &[layout.all - plan.open - plan.gaps],
                Feature::Gap => &[plan.gaps],
                Feature::Spawn => &[plan.spawns],
                Feature::Exit => &[plan.exits],
            };
            for (bit, cells) in bits.iter().enumerate() {
                for [row, column] in cells.cells().map(|cell| layout.place(cell)) {
                    plane[row * layout.cols + column] |= 1 << bit;
                }
            }
        }
    }
}
