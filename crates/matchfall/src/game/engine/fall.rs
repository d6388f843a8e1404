//! Bringing a board to rest: pieces drop, new ones pour in, and some slide around what blocks them.

use super::bits::deposit;
use super::pieces::{COLOURED, COLUMN};
use super::{Bits, Kernel, Listener, Pieces, State};
use crate::board::cpu::Pext;

impl<const N: usize, const BARE: bool, L: Listener> Kernel<'_, N, BARE, L> {
    #[inline(always)]
    pub fn fall(&mut self, pieces: &mut Pieces<N>, state: &mut State) {
        let room = self.plan.open.resized() - Self::unless_bare(state.board.layers.blocked());
        loop {
            let before = pieces.all() & room;
            self.drop(pieces, room);
            let empty = room - pieces.all();
            let fed = self.fed(empty);
            self.pour(pieces, state, fed);
            if L::LISTENS {
                let after = (room - empty).resized();
                self.tell().fell(before.resized(), after, &pieces.resized(), fed.resized());
            }
            if BARE || !self.slide(pieces, room, empty - fed) {
                return;
            }
        }
    }

    /// The empty cells that a piece would fall, pour or slide into.
    pub fn unsettled(&self, pieces: &Pieces<N>, room: Bits<N>) -> Bits<N> {
        let layout = &self.plan.layout;
        let (loose, empty) = (pieces.all() & room, room - pieces.all());
        let under = layout.flood_down(loose, empty | self.plan.gaps.resized());
        let diagonal = layout.left_of(layout.below(loose)) | layout.right_of(layout.below(loose));
        (under | diagonal | self.fed(empty)) & empty
    }

    /// Lowers every piece in `room` as far as it goes.
    #[inline(always)]
    fn drop(&self, pieces: &mut Pieces<N>, room: Bits<N>) {
        let before = pieces.all();
        let Some(pext) = self.pext else {
            self.drop_by_steps(before, &mut pieces.0, room);
            return;
        };
        // Pieces keep their order, so it is enough to know which cells end up full.
        let after = if BARE {
            self.stacked(before, pext)
        } else {
            self.drop_by_steps(before, &mut [], room)
        };
        for plane in &mut pieces.0 {
            for word in 0..N {
                let packed = pext.extract(plane.0[word], before.0[word]);
                plane.0[word] = pext.deposit(packed, after.0[word]);
            }
        }
    }

    /// Where the pieces of a bare level end up, without a branch that the CPU could guess wrong.
    #[inline(always)]
    fn stacked(&self, full: Bits<N>, pext: Pext) -> Bits<N> {
        let mut stacked = Bits::NONE;
        for word in 0..N {
            for &shaft in &self.plan.shafts[word] {
                let height = (shaft & full.0[word]).count_ones();
                stacked.0[word] |= pext.deposit((1 << height) - 1, shaft);
            }
        }
        stacked
    }

    /// Drops the pieces in `full` a cell at a time, and `planes` with them. Returns where they end.
    #[inline(always)]
    fn drop_by_steps<const P: usize>(
        &self,
        mut full: Bits<N>,
        planes: &mut [Bits<N>; P],
        room: Bits<N>,
    ) -> Bits<N> {
        let gaps = Self::unless_bare(self.plan.gaps.resized());
        loop {
            let falling = self.plan.layout.flood_up(room - full, room | gaps) & full;
            if !falling.any() {
                return full;
            }
            full = self.step_down(full, falling);
            for plane in &mut *planes {
                *plane = self.step_down(*plane, falling);
            }
        }
    }

    /// Moves the `falling` cells of a plane to the next cell below that is not a gap.
    #[inline(always)]
    fn step_down(&self, plane: Bits<N>, falling: Bits<N>) -> Bits<N> {
        let mut moved = (plane & falling).lowered(1);
        if !BARE && self.plan.gaps.resized::<N>().any() {
            let gaps = self.plan.gaps.resized();
            moved = (moved | self.plan.layout.flood_down(moved & gaps, gaps).lowered(1)) - gaps;
        }
        (plane - falling) | moved
    }

    /// The cells of `empty` that new pieces reach by falling from a spawn cell.
    #[inline(always)]
    fn fed(&self, empty: Bits<N>) -> Bits<N> {
        if BARE {
            return empty;
        }
        let through = empty | self.plan.gaps.resized();
        self.plan.layout.flood_down(empty & self.plan.spawns.resized(), through) & empty
    }

    #[inline(always)]
    fn pour(&self, pieces: &mut Pieces<N>, state: &mut State, mut cells: Bits<N>) {
        if !BARE && self.plan.ingredients_wanted > self.plan.ingredients_drawn {
            for _ in 0..state.ingredients_due(self.plan, pieces).min(cells.count()) {
                let cell = Bits::one(cells.nth(state.supply.choose(cells.count()), self.pext));
                pieces.0[COLUMN] |= cell;
                cells -= cell;
            }
        }
        pieces.0[COLOURED] |= cells;
        self.colour(pieces, state, cells);
    }

    /// Gives the next colours of the supply to `cells`, whose colour bits are clear.
    #[inline(always)]
    pub fn colour(&self, pieces: &mut Pieces<N>, state: &mut State, cells: Bits<N>) {
        for word in 0..N {
            let colours = state.supply.take(&self.plan.odds, cells.0[word].count_ones());
            let colours = deposit(self.pext, colours, cells.0[word]);
            for (plane, bits) in pieces.0.iter_mut().zip(colours) {
                plane.0[word] |= bits;
            }
        }
    }

    /// Moves pieces one step diagonally into `empty`. Returns whether any moved.
    #[inline(always)]
    fn slide(&mut self, pieces: &mut Pieces<N>, room: Bits<N>, empty: Bits<N>) -> bool {
        let layout = &self.plan.layout;
        let loose = room - empty;
        let rightward = loose & layout.left_of(layout.above(empty));
        let still_empty = empty - layout.right_of(rightward.lowered(1));
        let leftward = (loose - rightward) & layout.right_of(layout.above(still_empty));
        if !(rightward | leftward).any() {
            return false;
        }
        for plane in &mut pieces.0 {
            let moved = layout.right_of(*plane & rightward) | layout.left_of(*plane & leftward);
            *plane = (*plane - (rightward | leftward)) | moved.lowered(1);
        }
        if L::LISTENS {
            self.tell().slid(rightward.resized(), leftward.resized());
        }
        true
    }
}
