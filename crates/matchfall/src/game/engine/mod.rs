//! The fast game, on bit planes.
//!
//! The rules are written once, as methods of [`Kernel`], and compiled for each size of board, with
//! and without the mechanics, and for two sets of instructions. As in `board::cpu`, all that runs
//! under a back end is `#[inline(always)]`.

mod bits;
mod blast;
mod deal;
mod fall;
mod layout;
mod pieces;
mod runs;
mod state;
mod strike;
mod supply;
mod tell;
mod turn;

pub(super) use bits::{Bits, Index, WIDE, Wide};
pub(super) use deal::is_playable;
pub(super) use layout::{Layout, MAX_SIDE};
pub(super) use pieces::{Pieces, code};
pub(super) use runs::{Legal, Pair, Runs};
pub(super) use state::{Board, Layers, Plan, Stack, State, Tally};
pub(super) use supply::{Bookmark, Odds, Supply};

use super::{Event, Kind, Preview};
use crate::board::Backend;
use crate::board::cpu::Pext;
use deal::revive;
use strike::Strike;
use tell::{Hear, Listener, Silent, Teller};

/// The rules, for boards of `N` words. If `BARE`, the level must be [`Plan::bare`].
struct Kernel<'a, const N: usize, const BARE: bool, L> {
    plan: &'a Plan,
    pext: Option<Pext>,
    listener: L,
}

impl<'a, L> Kernel<'a, WIDE, false, L> {
    /// The kernel that plays any level on any CPU.
    fn general(plan: &'a Plan, listener: L) -> Self {
        Self { plan, pext: None, listener }
    }
}

impl<const N: usize, const BARE: bool, L: Listener> Kernel<'_, N, BARE, L> {
    /// Lets the compiler drop all work on a set that is always empty in a bare level.
    #[inline(always)]
    fn unless_bare(cells: Bits<N>) -> Bits<N> {
        if BARE { Bits::NONE } else { cells }
    }

    fn tell(&mut self) -> Teller<'_> {
        Teller { plan: self.plan, listener: &mut self.listener }
    }
}

/// Work for whichever silent kernel suits a level.
trait Job: Sized {
    type Output;
    /// Whether bare levels are worth kernels of their own.
    const GAINS_IF_BARE: bool = false;

    fn run<const N: usize, const BARE: bool>(self, kernel: Kernel<N, BARE, Silent>)
    -> Self::Output;

    #[inline(always)]
    fn dispatch(self, plan: &Plan, backend: Backend) -> Self::Output {
        match (plan.layout.words, plan.bare) {
            (1, true) if Self::GAINS_IF_BARE => self.on::<1, true>(plan, backend),
            (2, true) if Self::GAINS_IF_BARE => self.on::<2, true>(plan, backend),
            (1, _) => self.on::<1, false>(plan, backend),
            (2, _) => self.on::<2, false>(plan, backend),
            _ => self.on::<WIDE, false>(plan, backend),
        }
    }

    /// AVX-512 has nothing more for these kernels, so that back end runs the AVX2 ones. The few
    /// CPUs without AVX2 share one kernel for all but bare levels, to keep the build short.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn on<const N: usize, const BARE: bool>(self, plan: &Plan, backend: Backend) -> Self::Output {
        let Some(simd) = backend.level.as_avx2() else {
            return if BARE {
                self.portably::<N, true>(plan)
            } else {
                self.portably::<WIDE, false>(plan)
            };
        };
        let cpu = crate::board::cpu::Cpu { simd, use_pext: backend.use_pext };
        cpu.run(
            #[inline(always)]
            || self.run::<N, BARE>(Kernel { plan, pext: cpu.pext(), listener: Silent }),
        )
    }

    #[cfg(not(target_arch = "x86_64"))]
    #[inline(always)]
    fn on<const N: usize, const BARE: bool>(self, plan: &Plan, _: Backend) -> Self::Output {
        self.portably::<N, BARE>(plan)
    }

    #[inline(never)]
    fn portably<const N: usize, const BARE: bool>(self, plan: &Plan) -> Self::Output {
        self.run::<N, BARE>(Kernel { plan, pext: None, listener: Silent })
    }
}

/// A legal move.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    Pair(Pair),
    Nth(u32),
}

impl Choice {
    #[inline(always)]
    pub fn pair<const N: usize>(self, legal: &Legal<WIDE>, pext: Option<Pext>) -> Pair {
        match self {
            Self::Pair(pair) => pair,
            Self::Nth(nth) => {
                let upright: Bits<N> = legal.upright.resized();
                let sideways = nth >= upright.count();
                let set = upright.only_if(!sideways) | legal.sideways.resized().only_if(sideways);
                let nth = nth - upright.count() * u32::from(sideways);
                Pair { first: set.nth(nth, pext), sideways }
            }
        }
    }
}

struct Play<'a>(&'a mut State, Choice);

impl Job for Play<'_> {
    type Output = ();
    const GAINS_IF_BARE: bool = true;

    #[inline(always)]
    fn run<const N: usize, const BARE: bool>(self, mut kernel: Kernel<N, BARE, Silent>) {
        let pair = self.1.pair::<N>(&self.0.legal, kernel.pext);
        kernel.turn(self.0, pair);
    }
}

struct Deal<'a>(&'a mut State, Wide);

impl Job for Deal<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<const N: usize, const BARE: bool>(self, kernel: Kernel<N, BARE, Silent>) -> bool {
        kernel.deal(self.0, self.1.resized())
    }
}

struct Foresee<'a>(&'a State, Pair);

impl Job for Foresee<'_> {
    type Output = Preview;

    #[inline(always)]
    fn run<const N: usize, const BARE: bool>(self, mut kernel: Kernel<N, BARE, Silent>) -> Preview {
        let (pieces, strike) = kernel.foresee(self.0, self.1);
        let plan = kernel.plan;
        let mut colours = [0; 8];
        for (colour, count) in colours.iter_mut().enumerate() {
            *count = (strike.cleared & pieces.of_colour(colour as u8)).count();
        }
        let ingredients = pieces.of_kind(Kind::Ingredient);
        let under = plan.layout.flood_down(ingredients, (plan.open | plan.gaps).resized());
        let emptied = (strike.cleared - strike.made.all()) | strike.crates | strike.moss;
        Preview {
            score: strike.points(&plan.rules.points, 0),
            pieces: strike.cleared.count(),
            colours,
            jelly: strike.jelly.count(),
            crates: strike.crates.count(),
            locks: strike.locks.count(),
            moss: strike.moss.count(),
            under_ingredients: (under & emptied).count(),
            striped: strike.made.striped().count(),
            wrapped: strike.made.wrapped().count(),
            bombs: strike.made.bombs.count(),
            specials_used: (strike.cleared & pieces.specials()).count(),
        }
    }
}

pub(super) fn play(plan: &Plan, backend: Backend, state: &mut State, choice: Choice) {
    Play(state, choice).dispatch(plan, backend);
}

pub(super) fn play_aloud(plan: &Plan, state: &mut State, pair: Pair, sink: &mut dyn FnMut(Event)) {
    Kernel::general(plan, sink).turn(state, pair);
}

pub(super) fn preview(plan: &Plan, backend: Backend, state: &State, pair: Pair) -> Preview {
    Foresee(state, pair).dispatch(plan, backend)
}

/// The empty cells that would not stay empty.
pub(super) fn unsettled(plan: &Plan, board: &Board) -> Wide {
    Kernel::general(plan, Silent).unsettled(&board.pieces, plan.open - board.layers.blocked())
}

/// Gives `cells` new colours until the board is playable. Returns whether it became so.
fn recolour(plan: &Plan, state: &mut State, cells: Wide) -> bool {
    Deal(state, cells).portably::<WIDE, false>(plan)
}

impl State {
    /// The board as drawn, not yet dealt.
    pub fn new(plan: &Plan, supply: Supply) -> Self {
        let tally = Tally { moves_left: plan.moves, ..Tally::default() };
        Self { board: plan.drawn, legal: Legal::default(), legal_count: 0, supply, tally }
    }

    /// Deals the opening board. Returns whether one was found.
    pub fn open(&mut self, plan: &Plan, backend: Backend) -> bool {
        Deal(self, plan.random).dispatch(plan, backend)
            || deal::shuffle(&plan.layout, self).is_some()
    }
}
