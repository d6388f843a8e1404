//! The fast settle: look the board over, then hand it to the kernel for its size.

mod convert;
mod grid;
mod large;
mod medium;
mod planes;
mod scan;
mod small;
mod tile;

use fearless_simd::Simd;

use super::cpu::{Cpu, dispatch};
use super::{Backend, Settled};
pub(super) use grid::Grid;

/// Evaluates `$body` with `$P` as a constant number of planes that can hold colour `$highest`.
macro_rules! with_planes {
    ($cpu:ident, $highest:expr, $P:ident => $body:expr) => {
        with_planes!(@ $cpu, $highest, $P => $body; 2, 3, 4, 8, 16)
    };
    (@ $cpu:ident, $highest:expr, $P:ident => $body:expr; $($planes:literal),*) => {
        $(if $highest < 1 << $planes {
            const $P: usize = $planes;
            $cpu.run(#[inline(always)] || $body)
        } else)* {
            unreachable!("the scan refuses higher colours")
        }
    };
}

/// Settles the grid, or returns `None` and leaves it untouched if a cell is out of range.
#[inline]
pub(super) fn settle(backend: Backend, grid: &mut Grid) -> Option<Settled> {
    dispatch!(backend, cpu => settle_on(cpu, grid))
}

#[inline(always)]
fn settle_on<S: Simd>(cpu: Cpu<S>, grid: &mut Grid) -> Option<Settled> {
    let range = scan::range(cpu, grid)?;
    let walls = range.has_walls();
    if small::fits(grid) {
        return Some(
            with_planes!(cpu, range.highest, P => small::settle::<S, P>(cpu, grid, walls)),
        );
    }
    let floating = range.may_have_gaps() && scan::has_floating_piece(cpu, grid);
    if !floating && !scan::has_run(cpu, grid) {
        return Some(Settled::default());
    }
    Some(if medium::fits(grid) {
        with_planes!(cpu, range.highest, P => medium::settle::<S, P>(cpu, grid, walls, floating))
    } else {
        with_planes!(cpu, range.highest, P => large::settle::<S, P>(cpu, grid, walls, floating))
    })
}
