//! Boards with no run and a legal move: at the start, and when a game has run out of moves.

use super::bits::WIDE;
use super::tell::Teller;
use super::{Bits, Hear, Index, Kernel, Layout, Legal, Pieces, Plan, Runs, Silent, State, Wide};
use crate::game::{Colour, DeadBoard, Outcome};

/// How often a deal or a shuffle is tried.
const ATTEMPTS: u32 = 100;

impl<const N: usize, const BARE: bool> Kernel<'_, N, BARE, Silent> {
    /// Gives `cells` new colours until the board is playable. Returns whether it became so.
    #[inline(always)]
    pub fn deal(&self, state: &mut State, cells: Bits<N>) -> bool {
        let layout = &self.plan.layout;
        let mut pieces: Pieces<N> = state.board.pieces.resized();
        for _ in 0..if cells.any() { ATTEMPTS } else { 1 } {
            pieces.paint(cells, 0);
            self.colour(&mut pieces, state, cells);
            let mut unvisited = cells;
            let runs = loop {
                let runs = Runs::find(layout, &pieces);
                // Mending makes no run, so a cell that was passed over needs no second look.
                unvisited &= runs.cells(layout);
                if !unvisited.any() {
                    break runs;
                }
                let cell = unvisited.first();
                unvisited -= Bits::one(cell);
                self.mend(&mut pieces, state, cell);
            };
            state.board.pieces.set(&pieces);
            if accept(layout, state, &pieces, &runs) {
                return true;
            }
        }
        false
    }

    /// Gives a piece a colour that leaves it in no run, if there is one.
    #[inline(always)]
    fn mend(&self, pieces: &mut Pieces<N>, state: &mut State, cell: Index) {
        let barred = colours_that_run(&self.plan.layout, pieces, cell);
        let mut sums = [0; Colour::COUNT];
        let mut total = 0;
        for (colour, sum) in sums.iter_mut().enumerate() {
            total += u32::from(self.plan.odds.weights[colour]) * u32::from(!barred >> colour & 1);
            *sum = total;
        }
        if total > 0 {
            let ticket = state.supply.choose(total);
            let colour = sums.iter().map(|&sum| u8::from(ticket >= sum)).sum();
            pieces.paint(Bits::one(cell), colour);
        }
    }
}

/// Records the legal moves if there are some and no run. Returns whether it did.
#[inline(always)]
fn accept<const N: usize>(
    layout: &Layout,
    state: &mut State,
    pieces: &Pieces<N>,
    runs: &Runs<N>,
) -> bool {
    let legal =
        Legal::find(layout, pieces, runs, pieces.all() - state.board.layers.locks.resized());
    let playable = !runs.any() && legal.any();
    if playable {
        state.set_legal(legal);
    }
    playable
}

/// Records the legal moves of the board as it stands. Returns whether it has some, and no run.
pub(crate) fn is_playable(layout: &Layout, state: &mut State) -> bool {
    let pieces = state.board.pieces;
    accept(layout, state, &pieces, &Runs::find(layout, &pieces))
}

/// The colours, as bits, with which a piece in `cell` would be in a run.
#[inline(always)]
fn colours_that_run<const N: usize>(layout: &Layout, pieces: &Pieces<N>, cell: Index) -> u8 {
    let [row, column] = layout.place(cell);
    let mut colours = 0;
    for (down, right) in [(0, 1), (1, 0)] {
        let mut line = [0; 4];
        for (colour, step) in line.iter_mut().zip([-2, -1, 1, 2]) {
            let at =
                [row.wrapping_add_signed(step * down), column.wrapping_add_signed(step * right)];
            let inside = layout.contains(at);
            let other = layout.index(std::hint::select_unpredictable(inside, at, [row, column]));
            *colour = u8::from(inside & pieces.coloured().has(other)) << pieces.colour_at(other);
        }
        colours |= line[0] & line[1] | line[1] & line[2] | line[2] & line[3];
    }
    colours
}

fn is_in_run(layout: &Layout, pieces: &Pieces<WIDE>, cell: Index) -> bool {
    pieces.coloured().has(cell)
        && colours_that_run(layout, pieces, cell) >> pieces.colour_at(cell) & 1 == 1
}

/// Rearranges the loose pieces, but not ingredients, until the board is playable. Returns each
/// piece's old and new cell, or `None`, with the board as it was.
#[cold]
pub(super) fn shuffle(layout: &Layout, state: &mut State) -> Option<Vec<(Index, Index)>> {
    let mut pieces = state.board.pieces;
    let movable = (pieces.coloured() | pieces.specials()) - state.board.layers.locks;
    let cells: Vec<Index> = movable.cells().collect();
    let both = |one: usize, other: usize| Wide::one(cells[one]) | Wide::one(cells[other]);
    let mut origins = cells.clone();
    'attempts: for _ in 0..ATTEMPTS {
        for last in (1..cells.len()).rev() {
            let other = state.supply.choose(last as u32 + 1) as usize;
            pieces.exchange(both(last, other));
            origins.swap(last, other);
        }
        for nth in 0..cells.len() {
            if !is_in_run(layout, &pieces, cells[nth]) {
                continue;
            }
            let start = state.supply.choose(cells.len() as u32) as usize;
            let partner = (start..cells.len()).chain(0..start).find(|&other| {
                let mut tried = pieces;
                tried.exchange(both(nth, other));
                !is_in_run(layout, &tried, cells[nth]) && !is_in_run(layout, &tried, cells[other])
            });
            let Some(partner) = partner else { continue 'attempts };
            pieces.exchange(both(nth, partner));
            origins.swap(nth, partner);
        }
        if accept(layout, state, &pieces, &Runs::find(layout, &pieces)) {
            state.board.pieces = pieces;
            return Some(origins.into_iter().zip(cells).collect());
        }
    }
    None
}

/// Makes a dead board playable, or ends the game.
#[cold]
#[inline(never)]
pub(super) fn revive(plan: &Plan, state: &mut State, remedy: DeadBoard, listener: &mut dyn Hear) {
    let mut tell = Teller { plan, listener };
    if remedy == DeadBoard::Shuffle
        && let Some(moves) = shuffle(&plan.layout, state)
    {
        state.tally.shuffles += 1;
        return tell.shuffled(moves);
    }
    let before = state.board.pieces;
    let cells = before.coloured() - state.board.layers.locks;
    if remedy != DeadBoard::Lose && super::recolour(plan, state, cells) {
        state.tally.shuffles += 1;
        return tell.recoloured(&state.board.pieces, cells);
    }
    state.board.pieces = before;
    state.end(Outcome::Stuck);
}
