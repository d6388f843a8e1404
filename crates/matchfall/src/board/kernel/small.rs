//! Boards of up to 32 rows and 16 columns: a plane is one vector, and stays in registers.

use fearless_simd::{prelude::*, u16x16, u32x16};

use super::Grid;
use super::convert::{BLOCK_ROWS, Block};
use super::planes::{Columns, Planes};
use crate::board::Settled;
use crate::board::cpu::{CHUNK, Cpu};

pub(super) fn fits(grid: &Grid) -> bool {
    grid.rows <= BLOCK_ROWS && grid.cols <= CHUNK
}

const WHOLE: Block = Block { height: 0, column: 0 };

/// Settles the usual board, with no wall and no colour above 7, without scanning it first.
/// Returns `None` and changes nothing for any other.
#[inline(always)]
pub(super) fn settle_if_plain<S: Simd>(cpu: Cpu<S>, grid: &mut Grid) -> Option<Settled> {
    let (planes, colour_bits) = WHOLE.read::<S, 3, 4>(cpu, grid, false);
    if (colour_bits & !0b111).any() {
        return None;
    }
    Some(finish::<S, 3, 4>(cpu, grid, false, planes))
}

#[inline(always)]
pub(super) fn settle<S: Simd, const P: usize, const K: usize>(
    cpu: Cpu<S>,
    grid: &mut Grid,
    walls: bool,
) -> Settled {
    let (planes, _) = WHOLE.read::<S, P, K>(cpu, grid, walls);
    finish::<S, P, K>(cpu, grid, walls, planes)
}

#[inline(always)]
fn finish<S: Simd, const P: usize, const K: usize>(
    cpu: Cpu<S>,
    grid: &mut Grid,
    walls: bool,
    mut planes: Planes<u32x16<S>, P>,
) -> Settled {
    let before = planes.pieces();
    // Half-length lanes halve the work, unless a register holds a whole plane anyway.
    let rounds = if S::u32s::LEN < CHUNK && grid.rows <= 16 {
        let mut short = Planes::<u16x16<S>, P>::empty(cpu.simd);
        for plane in 0..P {
            short.colours[plane] = narrow(planes.colours[plane]);
        }
        short.walls = narrow(planes.walls);
        let rounds = cascade(&mut short);
        for plane in 0..P {
            planes.colours[plane] = widen(short.colours[plane]);
        }
        rounds
    } else {
        cascade(&mut planes)
    };
    let Some(rounds) = rounds else { return Settled::default() };
    WHOLE.write::<S, P, K>(cpu, grid, walls, &planes);
    let cleared = (before.count_ones() - planes.pieces().count_ones()).reduce_sum();
    Settled { rounds, cleared: cleared as usize }
}

/// Plays every round. Returns how many cleared something, or `None` if nothing changed at all.
#[inline(always)]
fn cascade<V: Columns, const P: usize>(planes: &mut Planes<V, P>) -> Option<usize> {
    let outside = Planes::empty(planes.walls.token());
    let mut matched = planes.matched(&outside, &outside);
    if !(matched | planes.floating()).any() {
        return None;
    }
    let mut rounds = usize::from(matched.any());
    loop {
        planes.clear_and_lower(matched);
        matched = planes.matched(&outside, &outside);
        if !matched.any() {
            return Some(rounds);
        }
        rounds += 1;
    }
}

#[inline(always)]
fn narrow<S: Simd>(plane: u32x16<S>) -> u16x16<S> {
    let (left, right) = plane.split();
    left.narrow(right)
}

#[inline(always)]
fn widen<S: Simd>(plane: u16x16<S>) -> u32x16<S> {
    let (left, right) = plane.widen();
    left.combine(right)
}
