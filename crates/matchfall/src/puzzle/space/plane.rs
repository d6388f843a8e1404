//! A set of cells in vector registers: a lane for each column, with bit 0 at the bottom.
//!
//! ```text
//! bit 2     . x .
//! bit 1     x . x       lanes: 0b011, 0b101, 0b010
//! bit 0     x x .
//! ```

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{mask16x8, mask16x16, mask32x16, prelude::*, u16x8, u16x16, u32x16};

use crate::board::cpu;
use crate::puzzle::Puzzle;

/// A set of cells outside the registers, laid out as a [`Plane`].
pub(super) type Columns = [u32; Puzzle::MAX_SIDE];

/// A set of cells. What a shift pushes past an edge is lost.
pub(super) trait Plane:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    type Simd: Simd;

    fn load(simd: Self::Simd, columns: &[u32]) -> Self;
    /// The rows `rows` of the columns `columns`, both a bit each.
    fn crossing(simd: Self::Simd, columns: u32, rows: u32) -> Self;
    fn column(&self, column: usize) -> u32;
    /// A bit for each column that is not empty.
    fn used_columns(self) -> u32;
    fn any(self) -> bool;
    fn count(self) -> u32;
    fn up(self) -> Self;
    fn down(self) -> Self;
    fn left(self) -> Self;
    fn right(self) -> Self;
    /// Adds the columns as numbers, so that a carry runs up a pile.
    fn plus(self, other: Self) -> Self;

    #[inline(always)]
    fn emptied(self) -> Self {
        self & !self
    }

    /// All but the lowest cell of each column.
    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.plus(self | !self)
    }
}

macro_rules! impl_plane {
    ($vector:ident, $mask:ident, $lane:ty, $lanes:literal, |$bits:ident| $any:expr) => {
        impl<S: Simd> Plane for $vector<S> {
            type Simd = S;

            #[inline(always)]
            fn load(simd: S, columns: &[u32]) -> Self {
                let mut lanes = [0; $lanes];
                for column in 0..$lanes {
                    lanes[column] = columns[column] as $lane;
                }
                Self::load_array(simd, lanes)
            }

            #[inline(always)]
            fn crossing(simd: S, columns: u32, rows: u32) -> Self {
                let chosen = $mask::from_bitmask(simd, columns.into());
                chosen.to_vector().cast_unsigned() & rows as $lane
            }

            #[inline(always)]
            fn column(&self, column: usize) -> u32 {
                self.as_slice()[column % $lanes].into()
            }

            #[inline(always)]
            fn used_columns(self) -> u32 {
                self.simd_eq(0).to_bitmask() as u32 ^ ((1 << $lanes) - 1)
            }

            #[inline(always)]
            fn any(self) -> bool {
                let $bits = self;
                $any
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones().reduce_sum().into()
            }

            #[inline(always)]
            fn up(self) -> Self {
                self << 1
            }

            #[inline(always)]
            fn down(self) -> Self {
                self >> 1
            }

            #[inline(always)]
            fn left(self) -> Self {
                self.slide::<1>(0)
            }

            #[inline(always)]
            fn right(self) -> Self {
                (self ^ self).slide::<{ $lanes - 1 }>(self)
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self + other
            }
        }
    };
}
impl_plane!(u16x8, mask16x8, u16, 8, |bits| bits.simd_eq(0).any_false());
impl_plane!(u16x16, mask16x16, u16, 16, |bits| cpu::any_of_half::<S>(bits.bitcast()));
impl_plane!(u32x16, mask32x16, u32, 16, |bits| cpu::any(bits));

/// 32 columns of 32 cells, as a left and a right half.
#[derive(Clone, Copy)]
pub(super) struct Wide<S: Simd>(u32x16<S>, u32x16<S>);

macro_rules! impl_operator {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Wide<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )*};
}
impl_operator!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<S: Simd> Not for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

impl<S: Simd> Plane for Wide<S> {
    type Simd = S;

    #[inline(always)]
    fn load(simd: S, columns: &[u32]) -> Self {
        Self(Plane::load(simd, columns), Plane::load(simd, &columns[16..]))
    }

    #[inline(always)]
    fn crossing(simd: S, columns: u32, rows: u32) -> Self {
        Self(Plane::crossing(simd, columns, rows), Plane::crossing(simd, columns >> 16, rows))
    }

    #[inline(always)]
    fn column(&self, column: usize) -> u32 {
        if column < 16 { self.0.column(column) } else { self.1.column(column) }
    }

    #[inline(always)]
    fn used_columns(self) -> u32 {
        self.0.used_columns() | self.1.used_columns() << 16
    }

    #[inline(always)]
    fn any(self) -> bool {
        (self.0 | self.1).any()
    }

    #[inline(always)]
    fn count(self) -> u32 {
        (self.0.count_ones() + self.1.count_ones()).reduce_sum()
    }

    #[inline(always)]
    fn up(self) -> Self {
        Self(self.0.up(), self.1.up())
    }

    #[inline(always)]
    fn down(self) -> Self {
        Self(self.0.down(), self.1.down())
    }

    #[inline(always)]
    fn left(self) -> Self {
        Self(self.0.slide::<1>(self.1), self.1.left())
    }

    #[inline(always)]
    fn right(self) -> Self {
        Self(self.0.right(), self.0.slide::<15>(self.1))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}
