//! Questions answered from the cells themselves, before paying for a conversion.

use fearless_simd::{i32x16, mask32x16, prelude::*};

use super::Grid;
use crate::board::Board;
use crate::board::cpu::{CHUNK, Cpu};

/// Bounds on the cells of a legal board.
pub(super) struct Range {
    lowest: i32,
    pub highest: i32,
}

impl Range {
    pub fn has_walls(&self) -> bool {
        self.lowest == Board::WALL
    }

    pub fn may_have_gaps(&self) -> bool {
        self.lowest <= Board::EMPTY
    }
}

/// Evaluates `$body` for chunks that cover `$len` cells. The last one overlaps the one before.
macro_rules! for_chunks {
    ($len:expr, $cells:ident => $body:block) => {
        let len: usize = $len;
        if let Some(last) = len.checked_sub(CHUNK) {
            let mut at = 0;
            while at < last {
                let $cells = at..at + CHUNK;
                $body
                at += CHUNK;
            }
            let $cells = last..last + CHUNK;
            $body
        } else {
            let $cells = 0..len;
            $body
        }
    };
}

#[inline(always)]
fn load<S: Simd>(cpu: Cpu<S>, row: &[i32], cells: &std::ops::Range<usize>) -> i32x16<S> {
    cpu.load(&row[cells.clone()]).cast_signed()
}

/// The range of the cells, or `None` if one is illegal.
#[inline(always)]
pub(super) fn range<S: Simd>(cpu: Cpu<S>, grid: &Grid) -> Option<Range> {
    let mut lowest = i32x16::splat(cpu.simd, 1);
    let mut highest = lowest;
    for row in 0..grid.rows {
        let row = grid.row(row);
        for_chunks!(row.len(), chunk => {
            let cells = load(cpu, row, &chunk);
            lowest = lowest.min(cells);
            highest = highest.max(cells);
        });
    }
    let range = Range { lowest: lowest.reduce_min(), highest: highest.reduce_max() };
    (range.lowest >= Board::WALL && range.highest <= Board::MAX_COLOUR).then_some(range)
}

/// Whether some piece has an empty cell under it.
#[inline(always)]
pub(super) fn has_floating_piece<S: Simd>(cpu: Cpu<S>, grid: &Grid) -> bool {
    for row in 1..grid.rows {
        let (upper, lower) = (grid.row(row - 1), grid.row(row));
        let mut found = mask32x16::splat(cpu.simd, false);
        for_chunks!(grid.cols, chunk => {
            found |= load(cpu, upper, &chunk).simd_gt(0) & load(cpu, lower, &chunk).simd_eq(0);
        });
        if found.any_true() {
            return true;
        }
    }
    false
}

/// Whether three equal pieces stand in a line.
#[inline(always)]
pub(super) fn has_run<S: Simd>(cpu: Cpu<S>, grid: &Grid) -> bool {
    for row in (0..grid.rows).rev() {
        let cells = grid.row(row);
        if grid.cols >= 3 && any_alike(cpu, cells, &cells[1..], &cells[2..]) {
            return true;
        }
        if row >= 2 && any_alike(cpu, grid.row(row - 2), grid.row(row - 1), cells) {
            return true;
        }
    }
    false
}

/// Whether the three slices hold the same piece at some index. `third` is the shortest.
#[inline(always)]
fn any_alike<S: Simd>(cpu: Cpu<S>, first: &[i32], second: &[i32], third: &[i32]) -> bool {
    let mut found = mask32x16::splat(cpu.simd, false);
    for_chunks!(third.len(), chunk => {
        let cells = load(cpu, first, &chunk);
        let differ = (cells ^ load(cpu, second, &chunk)) | (cells ^ load(cpu, third, &chunk));
        found |= differ.simd_eq(0) & cells.simd_gt(0);
    });
    found.any_true()
}
