//! Working out what one round hits and makes, before anything is taken off the board.

use super::pieces::{COLOURED, COLUMN, ROW};
use super::{Bits, Kernel, Layers, Listener, Pieces, Runs};
use crate::game::{Points, Special, Stripes};

/// The cells that a round changes.
pub(crate) struct Strike<const N: usize> {
    pub cleared: Bits<N>,
    pub made: Made<N>,
    pub jelly: Bits<N>,
    pub crates: Bits<N>,
    pub locks: Bits<N>,
    pub moss: Bits<N>,
}

/// Where new specials go. `row` and `column` are their planes of [`Pieces`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Made<const N: usize> {
    row: Bits<N>,
    column: Bits<N>,
    pub bombs: Bits<N>,
}

impl<const N: usize> Made<N> {
    #[inline(always)]
    pub fn all(&self) -> Bits<N> {
        self.row | self.column
    }

    #[inline(always)]
    pub fn striped(&self) -> Bits<N> {
        (self.row ^ self.column) - self.bombs
    }

    #[inline(always)]
    pub fn wrapped(&self) -> Bits<N> {
        self.row & self.column
    }
}

impl<const N: usize> Strike<N> {
    /// `round` counts from 0.
    #[inline(always)]
    pub fn points(&self, points: &Points, round: u32) -> u64 {
        let mut sum = 0;
        for (cells, each) in [
            (self.cleared, points.piece + points.cascade * round),
            (self.made.striped(), points.striped),
            (self.made.wrapped(), points.wrapped),
            (self.made.bombs, points.bomb),
            (self.jelly, points.jelly),
            (self.crates, points.crates),
            (self.locks, points.lock),
            (self.moss, points.moss),
        ] {
            sum += u64::from(cells.count()) * u64::from(each);
        }
        sum
    }

    /// Takes the cleared pieces off and puts the new specials on.
    #[inline(always)]
    pub fn apply(&self, pieces: &mut Pieces<N>) {
        // A new special keeps the colour of the piece that it replaces.
        let colourless = (self.cleared - self.made.all()) | self.made.bombs;
        for plane in 0..=COLOURED {
            pieces.0[plane] -= colourless;
        }
        pieces.0[ROW] = (pieces.0[ROW] - self.cleared) | self.made.row;
        pieces.0[COLUMN] = (pieces.0[COLUMN] - self.cleared) | self.made.column;
    }
}

impl<const N: usize, const BARE: bool, L: Listener> Kernel<'_, N, BARE, L> {
    /// `swapped` is the two cells of the move in its first round, and none after that.
    #[inline(always)]
    pub fn strike(
        &mut self,
        pieces: &mut Pieces<N>,
        layers: &Layers,
        runs: &Runs<N>,
        swapped: Bits<N>,
    ) -> Strike<N> {
        let layout = &self.plan.layout;
        let locks = Self::unless_bare(layers.locks.resized());
        let matched = runs.cells(layout);
        if L::LISTENS {
            self.tell().matched(&pieces.resized());
        }
        let made = self.make_specials(runs, swapped, locks);
        let hit = self.blast(pieces, matched, swapped, locks);
        let worn = hit | layout.beside(matched);
        let clearable = pieces.coloured() | pieces.specials();
        Strike {
            cleared: (hit & clearable) - locks,
            made,
            jelly: Self::unless_bare((hit & layers.jelly.cells()) - layers.blocked()),
            crates: Self::unless_bare(worn & layers.crates.cells()),
            locks: hit & locks,
            moss: Self::unless_bare(worn & layers.moss.resized()),
        }
    }

    #[inline(always)]
    fn make_specials(&self, runs: &Runs<N>, swapped: Bits<N>, locks: Bits<N>) -> Made<N> {
        let (layout, rules) = (&self.plan.layout, &self.plan.rules);
        let four_up = runs.three_up & runs.three_up.lowered(1);
        let four_right = runs.three_right & layout.left_of(runs.three_right);
        let corners = runs.in_columns() & runs.in_rows(layout);
        let mut seeds = four_up | four_right | corners;
        let mut made = Made::default();
        while seeds.any() {
            let group = runs.group(layout, seeds.only_first());
            seeds -= group;
            let fives = four_up & four_up.lowered(1) | four_right & layout.left_of(four_right);
            let mut special = Special::None;
            for (shape, makes) in
                [(four_up | four_right, rules.four), (corners, rules.corner), (fives, rules.five)]
            {
                let applies = (shape & group).any() & (makes != Special::None);
                special = std::hint::select_unpredictable(applies, makes, special);
            }
            let free = group - locks;
            let cell = (free & swapped).or_else(free & corners).or_else(free).only_first();
            let clears_row = (four_up & group).any() == (rules.stripes == Stripes::Across);
            let (striped, wrapped) = (special == Special::Striped, special == Special::Wrapped);
            let bomb = special == Special::Bomb;
            made.row |= cell.only_if(striped & clears_row | wrapped | bomb);
            made.column |= cell.only_if(striped & !clears_row | wrapped);
            made.bombs |= cell.only_if(bomb);
        }
        made
    }
}
