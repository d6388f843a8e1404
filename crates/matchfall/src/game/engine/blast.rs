//! Specials going off, alone and in pairs.

use super::pieces::{COLUMN, ROW};
use super::{Bits, Index, Kernel, Listener, Pieces};
use crate::game::{Blast, Colour, Kind};

/// A chain of blasts under way.
struct Chain<const N: usize> {
    hit: Bits<N>,
    /// Specials that have gone off, or cannot.
    spent: Bits<N>,
    /// The colours that bombs have taken, as bits.
    taken: u8,
}

impl<const N: usize, const BARE: bool, L: Listener> Kernel<'_, N, BARE, L> {
    /// Every cell that a round hits: those `matched`, and those in any blast that follows.
    #[inline(always)]
    pub fn blast(
        &mut self,
        pieces: &mut Pieces<N>,
        matched: Bits<N>,
        swapped: Bits<N>,
        locks: Bits<N>,
    ) -> Bits<N> {
        if !((matched | swapped) & pieces.specials()).any() {
            return matched;
        }
        let mut chain = Chain { hit: matched, spent: locks, taken: 0 };
        let has_bomb = (swapped & pieces.of_kind(Kind::Bomb)).any();
        let has_ingredient = (swapped & pieces.of_kind(Kind::Ingredient)).any();
        if (swapped & pieces.specials()).count() == 2 || has_bomb & !has_ingredient {
            self.fire_pair(pieces, &mut chain, swapped);
        }
        loop {
            let mut wave = (chain.hit & pieces.specials()) - chain.spent;
            if !wave.any() {
                return chain.hit;
            }
            chain.spent |= wave;
            while wave.any() {
                self.fire(pieces, &mut chain, wave.first());
                wave -= wave.only_first();
            }
        }
    }

    #[inline(always)]
    fn fire(&mut self, pieces: &Pieces<N>, chain: &mut Chain<N>, cell: Index) {
        if !pieces.coloured().has(cell) {
            let colour = commonest(pieces, chain.taken);
            chain.taken |= colour.map_or(0, |colour| 1 << colour);
            let area = colour.map_or(Bits::NONE, |colour| pieces.of_colour(colour));
            return self.hit(chain, cell, Blast::Colour, area);
        }
        let rules = &self.plan.rules;
        let (blast, rows, columns) = [
            (Blast::Column, rules.striped_reach, 0),
            (Blast::Row, 0, rules.striped_reach),
            (Blast::Square, rules.wrapped_radius, rules.wrapped_radius),
        ][usize::from(pieces.0[ROW].has(cell)) << usize::from(pieces.0[COLUMN].has(cell))];
        self.hit(chain, cell, blast, self.plan.layout.around(cell, rows, columns));
    }

    #[inline(always)]
    fn fire_pair(&mut self, pieces: &mut Pieces<N>, chain: &mut Chain<N>, pair: Bits<N>) {
        let (layout, rules) = (&self.plan.layout, &self.plan.rules);
        let bombs = pair & pieces.of_kind(Kind::Bomb);
        chain.hit |= pair;
        if bombs.count() == 1 {
            return self.fire_bomb_with(pieces, chain, bombs, pair - bombs);
        }
        chain.spent |= pair;
        // The lower or right cell.
        let centre = (pair & (layout.below(pair) | layout.right_of(pair))).first();
        let (blast, area) = match (pair & pieces.of_kind(Kind::Wrapped)).count() {
            _ if bombs.any() => (Blast::Board, layout.all.resized()),
            2 => (Blast::Square, layout.around(centre, rules.pair_radius, rules.pair_radius)),
            wrapped => {
                let width = if wrapped == 1 { rules.cross_radius } else { 0 };
                let reach = rules.striped_reach;
                let rows: Bits<N> = layout.around(centre, width, reach);
                (Blast::Cross, rows | layout.around(centre, reach, width))
            }
        };
        self.hit(chain, centre, blast, area);
    }

    /// A bomb takes its partner's colour, and first makes the plain pieces of it like the partner.
    #[inline(always)]
    fn fire_bomb_with(
        &mut self,
        pieces: &mut Pieces<N>,
        chain: &mut Chain<N>,
        bomb: Bits<N>,
        partner: Bits<N>,
    ) {
        let colour = pieces.colour_at(partner.first());
        let area = pieces.of_colour(colour);
        chain.taken = 1 << colour;
        chain.spent |= bomb;
        self.hit(chain, bomb.first(), Blast::Colour, area);
        if (partner & pieces.specials()).any() {
            let changed = (area & pieces.of_kind(Kind::Plain)) - chain.spent;
            let wrapped = changed.only_if((partner & pieces.of_kind(Kind::Wrapped)).any());
            let even = self.plan.layout.even.resized();
            pieces.0[ROW] |= changed & even | wrapped;
            pieces.0[COLUMN] |= (changed - even) | wrapped;
            if L::LISTENS {
                self.tell().changed(&pieces.resized(), changed.resized());
            }
        }
    }

    #[inline(always)]
    fn hit(&mut self, chain: &mut Chain<N>, cell: Index, blast: Blast, area: Bits<N>) {
        chain.hit |= area;
        if L::LISTENS {
            self.tell().fired(cell, blast, area.resized());
        }
    }
}

/// The colour with the most pieces among those not `taken`; the earliest, if several tie.
#[inline(always)]
fn commonest<const N: usize>(pieces: &Pieces<N>, taken: u8) -> Option<u8> {
    let mut best = 0;
    for colour in 0..Colour::COUNT as u8 {
        let count = pieces.of_colour(colour).only_if(taken >> colour & 1 == 0).count();
        best = best.max(count << 3 | u32::from(7 - colour));
    }
    (best >> 3 > 0).then_some(7 - (best & 7) as u8)
}
