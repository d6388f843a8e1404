//! A turn, from the swap to the next set of legal moves.

use super::{Bits, Kernel, Legal, Listener, Pair, Pieces, Runs, State, Strike, revive};
use crate::game::{DeadBoard, Event, Kind, Layer, Outcome};

/// A cascade is cut short after this many rounds. With three colours one may never end by itself.
const MAX_ROUNDS: u32 = 100;

impl<const N: usize, const BARE: bool, L: Listener> Kernel<'_, N, BARE, L> {
    /// Plays a legal swap.
    #[inline(always)]
    pub fn turn(&mut self, state: &mut State, pair: Pair) {
        let layout = &self.plan.layout;
        let mut pieces = state.board.pieces.resized();
        let mut swapped = Bits::one(pair.first) | pair.second(layout);
        pieces.exchange(swapped);
        let moss = Self::unless_bare(state.board.layers.moss.resized());
        let mut runs = Runs::find(layout, &pieces);
        for round in 0..MAX_ROUNDS {
            if L::LISTENS {
                self.listener.hear(Event::Round { number: round + 1 });
            }
            let strike = self.strike(&mut pieces, &state.board.layers, &runs, swapped);
            self.clear(&mut pieces, state, &strike, round);
            loop {
                self.fall(&mut pieces, state);
                if BARE || !self.deliver(&mut pieces, state) {
                    break;
                }
            }
            swapped = Bits::NONE;
            runs = Runs::find(layout, &pieces);
            if !runs.any() {
                break;
            }
        }
        state.board.pieces.set(&pieces);
        state.tally.moves_left -= 1;
        if state.goals_are_met(self.plan) {
            return state.end(Outcome::Won);
        } else if state.tally.moves_left == 0 {
            return state.end(Outcome::OutOfMoves);
        }
        if moss.any() && moss == state.board.layers.moss.resized() {
            self.spread(&mut pieces, state);
            state.board.pieces.set(&pieces);
            runs = Runs::find(layout, &pieces);
        }
        let loose = pieces.all() - Self::unless_bare(state.board.layers.locks.resized());
        state.set_legal(Legal::find(layout, &pieces, &runs, loose));
        if runs.any() || state.legal_count == 0 {
            let remedy = if runs.any() { DeadBoard::Recolour } else { self.plan.rules.dead_board };
            revive(self.plan, state, remedy, &mut self.listener);
        }
    }

    /// What the first round of a legal swap would do.
    #[inline(always)]
    pub fn foresee(&mut self, state: &State, pair: Pair) -> (Pieces<N>, Strike<N>) {
        let mut pieces = state.board.pieces.resized();
        let swapped = Bits::one(pair.first) | pair.second(&self.plan.layout);
        pieces.exchange(swapped);
        let runs = Runs::find(&self.plan.layout, &pieces);
        let strike = self.strike(&mut pieces, &state.board.layers, &runs, swapped);
        (pieces, strike)
    }

    #[inline(always)]
    fn clear(&mut self, pieces: &mut Pieces<N>, state: &mut State, strike: &Strike<N>, round: u32) {
        state.tally.pieces_cleared += u64::from(strike.cleared.count());
        for colour in &self.plan.collected {
            let cleared = strike.cleared & pieces.of_colour(colour.0);
            state.tally.collected[colour.index() % 8] += u64::from(cleared.count());
        }
        strike.apply(pieces);
        if !BARE {
            let layers = &mut state.board.layers;
            layers.jelly.peel(strike.jelly);
            layers.crates.peel(strike.crates);
            layers.locks.set(layers.locks.resized() - strike.locks);
            layers.moss.set(layers.moss.resized() - strike.moss);
        }
        if L::LISTENS {
            let mut tell = self.tell();
            tell.cleared(strike.cleared.resized());
            tell.peeled(Layer::Jelly, strike.jelly.resized());
            tell.peeled(Layer::Crates, strike.crates.resized());
            tell.peeled(Layer::Lock, strike.locks.resized());
            tell.peeled(Layer::Moss, strike.moss.resized());
            tell.made(&pieces.resized(), strike.made.all().resized());
        }
        self.score(state, strike.points(&self.plan.rules.points, round));
    }

    /// Takes off the ingredients that rest on an exit. Returns whether there were any.
    #[inline(always)]
    fn deliver(&mut self, pieces: &mut Pieces<N>, state: &mut State) -> bool {
        let arrived = pieces.of_kind(Kind::Ingredient) & self.plan.exits.resized();
        if !arrived.any() {
            return false;
        }
        pieces.remove(arrived);
        state.tally.delivered += arrived.count();
        if L::LISTENS {
            self.tell().delivered(arrived.resized());
        }
        self.score(state, (arrived.count() * self.plan.rules.points.ingredient).into());
        true
    }

    #[inline(always)]
    fn score(&mut self, state: &mut State, points: u64) {
        state.tally.score += points;
        if L::LISTENS && points > 0 {
            self.listener.hear(Event::Scored { points, score: state.tally.score });
        }
    }

    #[inline(always)]
    fn spread(&mut self, pieces: &mut Pieces<N>, state: &mut State) {
        let layers = &mut state.board.layers;
        let moss: Bits<N> = layers.moss.resized();
        let prey = pieces.of_kind(Kind::Plain) - layers.locks.resized();
        let prey = prey & self.plan.layout.beside(moss);
        if prey.any() {
            let cell = prey.nth(state.supply.choose(prey.count()), self.pext);
            pieces.remove(Bits::one(cell));
            layers.moss.set(moss | Bits::one(cell));
            if L::LISTENS {
                self.tell().spread(moss.resized(), cell);
            }
        }
    }
}
