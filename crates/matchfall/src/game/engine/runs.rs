//! Finding runs, and the swaps that would make one.

use super::pieces::COLOURED;
use super::{Bits, Index, Layout, Pieces};
use crate::game::Kind;

/// The cells whose piece has the colour of another piece, which `$shift` brings to that cell.
macro_rules! same {
    ($pieces:ident, |$plane:ident| $shift:expr) => {{
        let $plane = $pieces.coloured();
        let mut same = $plane & $shift;
        for bit in 0..COLOURED {
            let $plane = $pieces.0[bit];
            same -= $plane ^ $shift;
        }
        same
    }};
}

/// Every run of three or more.
#[derive(Clone, Copy)]
pub(crate) struct Runs<const N: usize> {
    /// The cells with the colour of the one above, and of the one to the right.
    like_above: Bits<N>,
    like_right: Bits<N>,
    /// The cells where three of a colour start, going up, and going right.
    pub three_up: Bits<N>,
    pub three_right: Bits<N>,
}

impl<const N: usize> Runs<N> {
    #[inline(always)]
    pub fn find(layout: &Layout, pieces: &Pieces<N>) -> Self {
        let like_above = same!(pieces, |plane| plane.lowered(1)) - layout.top.resized();
        let like_right = same!(pieces, |plane| layout.left_of(plane));
        Self {
            like_above,
            like_right,
            three_up: like_above & like_above.lowered(1),
            three_right: like_right & layout.left_of(like_right),
        }
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        (self.three_up | self.three_right).any()
    }

    #[inline(always)]
    pub fn in_columns(&self) -> Bits<N> {
        self.three_up | self.three_up.raised(1) | self.three_up.raised(2)
    }

    #[inline(always)]
    pub fn in_rows(&self, layout: &Layout) -> Bits<N> {
        self.three_right | layout.right_of(self.three_right | layout.right_of(self.three_right))
    }

    #[inline(always)]
    pub fn cells(&self, layout: &Layout) -> Bits<N> {
        self.in_columns() | self.in_rows(layout)
    }

    /// The runs through `seed`, those that cross them, and so on.
    #[inline(always)]
    pub fn group(&self, layout: &Layout, seed: Bits<N>) -> Bits<N> {
        let joined_up = self.three_up | self.three_up.raised(1);
        let joined_right = self.three_right | layout.right_of(self.three_right);
        let mut group = seed;
        loop {
            let mut grown = group;
            for _ in 0..2 {
                grown |= (grown & joined_up).raised(1) | grown.lowered(1) & joined_up;
                grown |= layout.right_of(grown & joined_right);
                grown |= layout.left_of(grown) & joined_right;
            }
            if grown == group {
                return group;
            }
            group = grown;
        }
    }
}

/// The legal swaps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Legal<const N: usize> {
    /// The cells that can swap with the one below.
    pub upright: Bits<N>,
    /// The cells that can swap with the one to the right.
    pub sideways: Bits<N>,
}

impl<const N: usize> Legal<N> {
    /// `runs` are those of `pieces`, and there must be none. Only `loose` pieces can move.
    #[inline(always)]
    pub fn find(layout: &Layout, pieces: &Pieces<N>, runs: &Runs<N>, loose: Bits<N>) -> Self {
        let (top, bottom) = (layout.top.resized(), layout.bottom.resized());
        // Each is the cells with the colour of the cell that lies that way. North is up.
        let (n, e) = (runs.like_above, runs.like_right);
        let nn = same!(pieces, |plane| plane.lowered(2)) - (top | top.lowered(1));
        let ee = same!(pieces, |plane| layout.left_of(layout.left_of(plane)));
        let ne = same!(pieces, |plane| layout.left_of(plane).lowered(1)) - top;
        let se = same!(pieces, |plane| layout.left_of(plane).raised(1)) - bottom;

        // The rest is seen from the cell that a piece moves into. It has pairs on its four sides,
        // and pairs across it.
        let (pair_n, pair_s, across_ns) = (n.lowered(1), n.raised(2), nn.raised(1));
        let pair_e = layout.left_of(e);
        let (pair_w, across_we) = (layout.right_of(layout.right_of(e)), layout.right_of(ee));
        // And these say which two of its four neighbours are alike.
        let (w_n, w_s) = (layout.right_of(ne), layout.right_of(se));
        let (s_e, n_e) = (ne.raised(1), se.lowered(1));

        let from_west = w_n & (pair_n | across_ns) | w_s & pair_s | across_we & pair_e;
        let from_east = n_e & (pair_n | across_ns) | s_e & pair_s | across_we & pair_w;
        let from_north = n_e & (pair_e | across_we) | w_n & pair_w | across_ns & pair_s;
        let from_south = s_e & (pair_e | across_we) | w_s & pair_w | across_ns & pair_n;

        // Two specials, or a bomb and any coloured piece, need no match.
        let (specials, bombs) = (pieces.specials(), pieces.of_kind(Kind::Bomb));
        let coloured = pieces.coloured();
        let paired_down =
            specials & specials.raised(1) | bombs & coloured.raised(1) | coloured & bombs.raised(1);
        let paired_right = specials & layout.left_of(specials)
            | bombs & layout.left_of(coloured)
            | coloured & layout.left_of(bombs);
        Self {
            upright: (from_south | from_north.raised(1) | paired_down)
                & loose
                & layout.above(loose),
            sideways: (from_east | layout.left_of(from_west) | paired_right)
                & loose
                & layout.left_of(loose),
        }
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        (self.upright | self.sideways).any()
    }
}

/// A swap: its upper or left cell, and which way the other lies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    pub first: Index,
    pub sideways: bool,
}

impl Pair {
    /// The lower or right cell.
    #[inline(always)]
    pub fn second<const N: usize>(self, layout: &Layout) -> Bits<N> {
        let first = Bits::one(self.first);
        layout.right_of(first).only_if(self.sideways) | first.lowered(1).only_if(!self.sideways)
    }
}
