//! Between rows of cells and bit planes, 16 columns by 32 rows at a time.
//!
//! A column keeps its lane throughout, so nothing is shuffled. With fields of `K` bits, word `j` of
//! `K` collects the colours at heights `j`, `j + K`, `j + 2K`… Transposing each `K` by `K` square
//! of bits across the words then makes word `p` plane `p`. For `K` = 2 and colours a, b, c, d:
//!
//! ```text
//! word 0   c1 c0 a1 a0        plane 0   d0 c0 b0 a0
//! word 1   d1 d0 b1 b0   <->  plane 1   d1 c1 b1 a1
//! ```

use fearless_simd::{prelude::*, u32x16};

use super::Grid;
use super::planes::Planes;
use crate::board::cpu::{CHUNK, Cpu};

/// The rows in a block.
pub(super) const BLOCK_ROWS: usize = 32;

/// The widest field: the bits of the highest colour.
const MAX_FIELD: usize = 16;

/// The part of a grid that 16 lanes of 32 bits cover. It may hang over the top and the right.
#[derive(Clone, Copy)]
pub(super) struct Block {
    /// The rows of the grid under the block.
    pub height: usize,
    pub column: usize,
}

impl Block {
    /// The row just under the block, and how many of the block's rows are in the grid.
    #[inline(always)]
    fn rows(self, grid: &Grid) -> (usize, usize) {
        let floor = grid.rows.saturating_sub(self.height);
        (floor, floor.min(BLOCK_ROWS))
    }

    #[inline(always)]
    fn columns(self, grid: &Grid) -> std::ops::Range<usize> {
        self.column..grid.cols.min(self.column + CHUNK)
    }

    /// Reads the block. Its colours must fit in `P` bits, and `walls` be set if it has any.
    #[inline(always)]
    pub fn read<S: Simd, const P: usize>(
        self,
        cpu: Cpu<S>,
        grid: &Grid,
        walls: bool,
    ) -> Planes<u32x16<S>, P> {
        let field = P.next_power_of_two();
        let ((floor, rows), columns) = (self.rows(grid), self.columns(grid));
        let mut planes = Planes::<u32x16<S>, P>::empty(cpu.simd);
        let mut words = [planes.walls; MAX_FIELD];
        let mut base = 0;
        while base < rows {
            for (word, height) in words[..field].iter_mut().zip(base..) {
                if height < rows {
                    let mut cells = cpu.load(&grid.row(floor - 1 - height)[columns.clone()]);
                    if walls {
                        planes.walls |= (cells >> 31) << height as u32;
                        cells += cells >> 31;
                    }
                    *word |= cells << base as u32;
                }
            }
            base += field;
        }
        transpose(&mut words[..field]);
        planes.colours.copy_from_slice(&words[..P]);
        planes
    }

    /// Writes the block back. `walls` must be set if it has any.
    #[inline(always)]
    pub fn write<S: Simd, const P: usize>(
        self,
        cpu: Cpu<S>,
        grid: &mut Grid,
        walls: bool,
        planes: &Planes<u32x16<S>, P>,
    ) {
        let field = P.next_power_of_two();
        let ((floor, rows), columns) = (self.rows(grid), self.columns(grid));
        let mut words = [u32x16::splat(cpu.simd, 0); MAX_FIELD];
        words[..P].copy_from_slice(&planes.colours);
        transpose(&mut words[..field]);
        let mut base = 0;
        while base < rows {
            for (word, height) in words[..field].iter_mut().zip(base..) {
                if height < rows {
                    let mut cells = *word & ((1 << field) - 1);
                    *word >>= field as u32;
                    if walls {
                        cells -= (planes.walls >> height as u32) & 1;
                    }
                    cpu.store(cells, &mut grid.row_mut(floor - 1 - height)[columns.clone()]);
                }
            }
            base += field;
        }
    }
}

/// Transposes each square of bits across the words, by swapping ever larger corners.
#[inline(always)]
fn transpose<S: Simd>(words: &mut [u32x16<S>]) {
    swap_corners(words, 1, 0x5555_5555);
    swap_corners(words, 2, 0x3333_3333);
    swap_corners(words, 4, 0x0f0f_0f0f);
    swap_corners(words, 8, 0x00ff_00ff);
}

#[inline(always)]
fn swap_corners<S: Simd>(words: &mut [u32x16<S>], side: usize, low_bits: u32) {
    if side >= words.len() {
        return;
    }
    for pair in 0..words.len() / 2 {
        let at = pair / side * 2 * side + pair % side;
        let (first, second) = (words[at], words[at + side]);
        words[at] = (first & low_bits) | ((second << side as u32) & !low_bits);
        words[at + side] = ((first >> side as u32) & low_bits) | (second & !low_bits);
    }
}
