//! Boards of up to 32 rows and 16 columns: a plane is one vector, and stays in registers.

use fearless_simd::prelude::*;

use super::Grid;
use super::convert::{BLOCK_ROWS, Block};
use super::planes::{Columns, Planes};
use crate::board::Settled;
use crate::board::cpu::{CHUNK, Cpu};

pub(super) fn fits(grid: &Grid) -> bool {
    grid.rows <= BLOCK_ROWS && grid.cols <= CHUNK
}

#[inline(always)]
pub(super) fn settle<S: Simd, const P: usize>(
    cpu: Cpu<S>,
    grid: &mut Grid,
    walls: bool,
) -> Settled {
    let whole = Block { height: 0, column: 0 };
    let outside = Planes::empty(cpu.simd);
    let mut planes = whole.read::<S, P>(cpu, grid, walls);
    let mut matched = planes.matched(&outside, &outside);
    if !(matched | planes.floating()).any() {
        return Settled::default();
    }
    let before = planes.pieces().count_ones();
    let mut rounds = usize::from(matched.any());
    loop {
        planes.clear_and_lower::<3>(matched);
        matched = planes.matched(&outside, &outside);
        if !matched.any() {
            break;
        }
        rounds += 1;
    }
    whole.write(cpu, grid, walls, &planes);
    Settled { rounds, cleared: (before - planes.pieces().count_ones()).reduce_sum() as usize }
}
