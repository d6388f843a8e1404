//! Bringing a board to rest: pieces drop, new ones pour in, and some slide around what blocks them.

use super::bits::deposit;
use super::pieces::{COLOURED, COLUMN, PLANES};
use super::{Bits, Kernel, Listener, Pieces, State};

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
        let gaps = Self::unless_bare(self.plan.gaps.resized());
        loop {
            let all = pieces.all();
            let mut falling = self.plan.layout.flood_up(room - all, room | gaps) & all;
            if !falling.any() {
                return;
            }
            // Each goes down a cell, and on while it is in a gap.
            let mut moving = [Bits::NONE; PLANES];
            for (moving, plane) in moving.iter_mut().zip(&mut pieces.0) {
                *moving = *plane & falling;
                *plane -= falling;
            }
            while falling.any() {
                for (moving, plane) in moving.iter_mut().zip(&mut pieces.0) {
                    *plane |= moving.lowered(1) - gaps;
                    *moving = moving.lowered(1) & gaps;
                }
                falling = falling.lowered(1) & gaps;
            }
        }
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
