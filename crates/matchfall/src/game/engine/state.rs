//! What is fixed for a level, and what changes in a game.

use super::bits::WIDE;
use super::supply::{Odds, Supply};
use super::{Bits, Index, Layout, Legal, Pieces, Wide};
use crate::game::{Cell, Colour, Goal, Kind, Outcome, Progress, Rules, Terrain};

/// A count from 0 to [`Stack::MAX`] in each cell, a plane for each of its bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stack(pub [Wide; 3]);

impl Stack {
    pub const MAX: u8 = 7;

    #[inline(always)]
    pub fn cells<const N: usize>(&self) -> Bits<N> {
        self.0[0].resized() | self.0[1].resized() | self.0[2].resized()
    }

    /// Takes one from each of `cells`, none of which is at 0.
    #[inline(always)]
    pub fn peel<const N: usize>(&mut self, mut cells: Bits<N>) {
        for plane in &mut self.0 {
            let after = plane.resized() ^ cells;
            plane.set(after);
            cells &= after;
        }
    }

    pub fn total(&self) -> u32 {
        (0..3).map(|bit| self.0[bit].count() << bit).sum()
    }

    fn get(&self, cell: Index) -> u8 {
        (0..3).map(|bit| u8::from(self.0[bit].has(cell)) << bit).sum()
    }

    fn put(&mut self, cell: Index, count: u8) {
        (0..3).for_each(|bit| self.0[bit] |= Wide::one(cell).only_if(count >> bit & 1 == 1));
    }
}

/// What stays in its cell until it is worn away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layers {
    pub jelly: Stack,
    pub crates: Stack,
    pub locks: Wide,
    pub moss: Wide,
}

impl Layers {
    /// The cells that nothing can move into or out of.
    #[inline(always)]
    pub fn blocked<const N: usize>(&self) -> Bits<N> {
        self.crates.cells() | self.locks.resized() | self.moss.resized()
    }
}

/// Everything on a board that can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Board {
    pub pieces: Pieces<WIDE>,
    pub layers: Layers,
}

impl Board {
    /// From cells listed row by row.
    pub fn new(layout: &Layout, cells: &[Cell]) -> Self {
        let mut board = Self::default();
        for (place, cell) in layout.reading_order().zip(cells) {
            let index = layout.index(place);
            if let Some(piece) = cell.piece {
                board.pieces.put(index, piece);
            }
            board.layers.jelly.put(index, cell.jelly);
            board.layers.crates.put(index, cell.crates);
            board.layers.locks |= Wide::one(index).only_if(cell.lock);
            board.layers.moss |= Wide::one(index).only_if(cell.moss);
        }
        board
    }

    pub fn cell(&self, plan: &Plan, index: Index) -> Cell {
        Cell {
            terrain: match (plan.open.has(index), plan.gaps.has(index)) {
                (true, _) => Terrain::Open,
                (_, true) => Terrain::Gap,
                _ => Terrain::Wall,
            },
            piece: self.pieces.get(index),
            jelly: self.layers.jelly.get(index),
            crates: self.layers.crates.get(index),
            lock: self.layers.locks.has(index),
            moss: self.layers.moss.has(index),
            spawn: plan.spawns.has(index),
            exit: plan.exits.has(index),
        }
    }
}

/// A level, in the form that the kernels read.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub layout: Layout,
    pub open: Wide,
    pub gaps: Wide,
    pub spawns: Wide,
    pub exits: Wide,
    /// Those four sets, as [`Layout::bytes`].
    pub ground: [u8; 256],
    /// The board as drawn, with colour `A` in the cells of `random`.
    pub drawn: Board,
    pub random: Wide,
    /// The pieces for a game that finds no opening of its own.
    pub spare_opening: Pieces<WIDE>,
    pub odds: Odds,
    pub rules: Rules,
    pub moves: u32,
    /// Each goal with its target.
    pub goals: Vec<(Goal, u64)>,
    /// The colours that a goal collects.
    pub collected: Vec<Colour>,
    pub ingredients_drawn: u32,
    pub ingredients_wanted: u32,
    /// Whether the level has only pieces, in unbroken columns that are fed from their tops.
    pub bare: bool,
    /// The open cells of each column, listed by word.
    pub shafts: [Vec<u64>; WIDE],
}

/// A game.
#[derive(Clone, Debug)]
pub(crate) struct State {
    pub board: Board,
    /// None once the game is over.
    pub legal: Legal<WIDE>,
    pub legal_count: u32,
    pub supply: Supply,
    pub tally: Tally,
}

/// A game's counters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tally {
    pub score: u64,
    pub pieces_cleared: u64,
    /// Counted only for the colours that a goal collects.
    pub collected: [u64; Colour::COUNT],
    pub delivered: u32,
    pub moves_left: u32,
    pub shuffles: u32,
    pub outcome: Option<Outcome>,
}

impl State {
    #[inline(always)]
    pub fn left(&self, goal: Goal, target: u64) -> u64 {
        let layers = &self.board.layers;
        match goal {
            Goal::Score => target.saturating_sub(self.tally.score),
            Goal::Collect(colour) => target.saturating_sub(self.tally.collected[colour.index()]),
            Goal::Jelly => layers.jelly.total().into(),
            Goal::Crates => layers.crates.total().into(),
            Goal::Locks => layers.locks.count().into(),
            Goal::Moss => layers.moss.count().into(),
            Goal::Ingredients => target.saturating_sub(self.tally.delivered.into()),
        }
    }

    #[inline(always)]
    pub fn goals_are_met(&self, plan: &Plan) -> bool {
        for &(goal, target) in &plan.goals {
            if self.left(goal, target) > 0 {
                return false;
            }
        }
        !plan.goals.is_empty()
    }

    pub fn progress(&self, &(goal, target): &(Goal, u64)) -> Progress {
        Progress { goal, target, left: self.left(goal, target) }
    }

    /// How many ingredients should enter with the next new pieces.
    #[inline(always)]
    pub fn ingredients_due<const N: usize>(&self, plan: &Plan, pieces: &Pieces<N>) -> u32 {
        let needed = plan.ingredients_wanted.saturating_sub(self.tally.delivered);
        needed.min(plan.ingredients_drawn).saturating_sub(pieces.of_kind(Kind::Ingredient).count())
    }

    #[inline(always)]
    pub fn set_legal<const N: usize>(&mut self, legal: Legal<N>) {
        self.legal.upright.set(legal.upright);
        self.legal.sideways.set(legal.sideways);
        self.legal_count = legal.upright.count() + legal.sideways.count();
    }

    pub fn end(&mut self, outcome: Outcome) {
        self.tally.outcome = Some(outcome);
        self.set_legal(Legal::<WIDE>::default());
    }
}
