//! The pieces of a board, as six bit planes.

use super::{Bits, Index};
use crate::game::{Colour, Kind, Piece};

pub(super) const PLANES: usize = 6;
pub(super) const COLOURED: usize = 3;
pub(super) const ROW: usize = 4;
pub(super) const COLUMN: usize = 5;

/// Planes 0 to 2 hold the bits of a piece's colour, or zeros if it has none. The others say:
///
/// ```text
///                    COLOURED  ROW  COLUMN
///   plain                1      0     0
///   row-striped          1      1     0
///   column-striped       1      0     1
///   wrapped              1      1     1
///   bomb                 0      1     0
///   ingredient           0      0     1
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pieces<const N: usize>(pub [Bits<N>; PLANES]);

/// The planes from `COLOURED` on, as bits, for each kind.
const KINDS: [(Kind, u8); 6] = [
    (Kind::Plain, 0b001),
    (Kind::RowStriped, 0b011),
    (Kind::ColumnStriped, 0b101),
    (Kind::Wrapped, 0b111),
    (Kind::Bomb, 0b010),
    (Kind::Ingredient, 0b100),
];

/// The planes that a piece of this kind and colour is in, as bits.
#[inline]
pub(crate) fn code(kind: Kind, colour: Option<Colour>) -> u8 {
    let (_, kind) = KINDS.iter().find(|listed| listed.0 == kind).expect("every kind is listed");
    kind << COLOURED | colour.filter(|_| kind & 1 == 1).map_or(0, |colour| colour.0)
}

impl<const N: usize> Pieces<N> {
    #[inline]
    pub fn resized<const M: usize>(&self) -> Pieces<M> {
        let mut resized = Pieces([Bits::NONE; PLANES]);
        resized.set(self);
        resized
    }

    #[inline]
    pub fn set<const M: usize>(&mut self, other: &Pieces<M>) {
        for plane in 0..PLANES {
            self.0[plane].set(other.0[plane]);
        }
    }

    #[inline]
    pub fn all(&self) -> Bits<N> {
        self.0[COLOURED] | self.0[ROW] | self.0[COLUMN]
    }

    #[inline]
    pub fn coloured(&self) -> Bits<N> {
        self.0[COLOURED]
    }

    #[inline]
    pub fn specials(&self) -> Bits<N> {
        self.0[ROW] | self.0[COLUMN] & self.0[COLOURED]
    }

    #[inline]
    pub fn of_kind(&self, kind: Kind) -> Bits<N> {
        let (coloured, row, column) = (self.0[COLOURED], self.0[ROW], self.0[COLUMN]);
        match kind {
            Kind::Plain => coloured - (row | column),
            Kind::RowStriped => (coloured & row) - column,
            Kind::ColumnStriped => (coloured & column) - row,
            Kind::Wrapped => row & column,
            Kind::Bomb => row - coloured,
            Kind::Ingredient => column - coloured,
        }
    }

    #[inline]
    pub fn of_colour(&self, colour: u8) -> Bits<N> {
        let mut cells = self.coloured();
        for plane in 0..COLOURED {
            cells &= self.0[plane] ^ self.coloured().only_if(colour >> plane & 1 == 0);
        }
        cells
    }

    /// The colour in a cell, or 0 if there is none.
    #[inline]
    pub fn colour_at(&self, cell: Index) -> u8 {
        u8::from(self.0[0].has(cell))
            | u8::from(self.0[1].has(cell)) << 1
            | u8::from(self.0[2].has(cell)) << 2
    }

    #[inline]
    pub fn paint(&mut self, cells: Bits<N>, colour: u8) {
        for plane in 0..COLOURED {
            self.0[plane] = (self.0[plane] - cells) | cells.only_if(colour >> plane & 1 == 1);
        }
    }

    #[inline]
    pub fn remove(&mut self, cells: Bits<N>) {
        for plane in 0..PLANES {
            self.0[plane] -= cells;
        }
    }

    /// Exchanges what is in the two cells of `pair`.
    #[inline]
    pub fn exchange(&mut self, pair: Bits<N>) {
        for plane in 0..PLANES {
            let held = self.0[plane] & pair;
            self.0[plane] ^= pair.only_if(held.any() & (held ^ pair).any());
        }
    }

    pub fn get(&self, cell: Index) -> Option<Piece> {
        let bit = |plane: usize| u8::from(self.0[plane].has(cell)) << (plane - COLOURED);
        let code = bit(COLOURED) | bit(ROW) | bit(COLUMN);
        let &(kind, _) = KINDS.iter().find(|kind| kind.1 == code)?;
        Some(Piece { kind, colour: (code & 1 == 1).then(|| Colour(self.colour_at(cell))) })
    }

    /// Puts a piece in an empty cell. One that needs a colour and has none gets `A`.
    pub fn put(&mut self, cell: Index, piece: Piece) {
        let code = code(piece.kind, piece.colour);
        for plane in 0..PLANES {
            self.0[plane] |= Bits::one(cell).only_if(code >> plane & 1 == 1);
        }
    }
}
