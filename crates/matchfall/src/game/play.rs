//! A game being played.

use std::cmp::Reverse;
use std::fmt;

use super::engine::{self, Choice, Pair, State, Supply};
use super::{Event, Level, MoveError, Moves, Outcome, Preview, Progress, Swap};
use crate::board::Backend;

/// A level being played. Between moves its board is at rest and has a legal move, until it ends.
///
/// A clone copies under 1 KiB and allocates nothing. In a loop prefer [`Clone::clone_from`] and
/// [`Game::restart`], which also leave alone the level's reference count, that threads share.
/// It serialises whole, with its level and future refills, and is checked when it is read back.
pub struct Game {
    pub(super) level: Level,
    pub(super) backend: Backend,
    pub(super) state: State,
}

impl Game {
    /// Deals game number `stream` of `seed`. Each pair has its own opening and its own refills.
    pub fn new(level: &Level, seed: u64, stream: u64) -> Self {
        Self::with_backend(level, seed, stream, Backend::best())
    }

    /// [`Game::new`] on a chosen back end. Every back end plays the same game.
    pub fn with_backend(level: &Level, seed: u64, stream: u64, backend: Backend) -> Self {
        let state = State::new(level.plan(), Supply::new(seed, stream));
        let mut game = Self { level: level.clone(), backend, state };
        game.deal();
        game
    }

    /// Becomes the game that [`Game::new`] would deal on this level.
    pub fn restart(&mut self, seed: u64, stream: u64) {
        self.state = State::new(self.level.plan(), Supply::new(seed, stream));
        self.deal();
    }

    fn deal(&mut self) {
        let plan = self.level.plan();
        if !self.state.open(plan, self.backend) {
            self.state.board.pieces = plan.spare_opening;
            engine::is_playable(&plan.layout, &mut self.state);
        }
    }

    /// Replaces everything random that is still to come, and keeps all that a player can see.
    /// A search that reseeds its copy of a game can learn nothing about the real refills.
    #[inline]
    pub fn reseed(&mut self, seed: u64, stream: u64) {
        self.state.supply = Supply::new(seed, stream);
    }

    /// The level.
    #[inline]
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The legal swaps. They are already known, so this costs nothing.
    #[inline]
    pub fn legal_moves(&self) -> Moves<'_> {
        let layout = &self.level.plan().layout;
        Moves { layout, legal: &self.state.legal, count: self.state.legal_count }
    }

    /// Plays a swap and all that follows it. The order of its two cells does not matter.
    ///
    /// # Errors
    /// If the swap is not legal. Nothing changes then, and no move is spent.
    #[inline]
    pub fn swap(&mut self, swap: Swap) -> Result<(), MoveError> {
        let pair = self.check(swap)?;
        engine::play(self.level.plan(), self.backend, &mut self.state, Choice::Pair(pair));
        Ok(())
    }

    /// Plays legal move number `nth`: the fastest way to play at random.
    ///
    /// # Errors
    /// If there are not that many.
    #[inline]
    pub fn swap_nth(&mut self, nth: usize) -> Result<(), MoveError> {
        if nth >= self.legal_moves().len() {
            return Err(self.outcome().map_or(MoveError::NoSuchMove(nth), |_| MoveError::Over));
        }
        engine::play(self.level.plan(), self.backend, &mut self.state, Choice::Nth(nth as u32));
        Ok(())
    }

    /// [`Game::swap`], telling `sink` each thing that happens, in order.
    ///
    /// # Errors
    /// If the swap is not legal. `sink` hears nothing then.
    pub fn swap_with(&mut self, swap: Swap, mut sink: impl FnMut(Event)) -> Result<(), MoveError> {
        let pair = self.check(swap)?;
        let Swap { from, to } = self.level.plan().layout.swap(pair);
        sink(Event::Swapped { from, to });
        engine::play_aloud(self.level.plan(), &mut self.state, pair, &mut sink);
        sink(self.ended());
        Ok(())
    }

    /// Spends a move and changes nothing on the board: moss does not spread.
    ///
    /// # Errors
    /// If the game is over.
    pub fn pass(&mut self) -> Result<(), MoveError> {
        if self.outcome().is_some() {
            return Err(MoveError::Over);
        }
        self.state.tally.moves_left -= 1;
        if self.moves_left() == 0 {
            self.state.end(Outcome::OutOfMoves);
        }
        Ok(())
    }

    /// Plays one of a [replay](super::Replay)'s moves, a swap or `None` for a pass, with its events.
    ///
    /// # Errors
    /// As [`Game::swap_with`] and [`Game::pass`].
    pub fn step(&mut self, swap: Option<Swap>) -> Result<Vec<Event>, MoveError> {
        let Some(swap) = swap else { return self.pass().map(|()| vec![self.ended()]) };
        let mut events = Vec::new();
        self.swap_with(swap, |event| events.push(event)).map(|()| events)
    }

    /// What a swap is sure to do, without playing it or seeing any new piece.
    ///
    /// # Errors
    /// If the swap is not legal.
    #[inline]
    pub fn preview(&self, swap: Swap) -> Result<Preview, MoveError> {
        Ok(engine::preview(self.level.plan(), self.backend, &self.state, self.check(swap)?))
    }

    /// The first of the legal swaps whose [preview](Game::preview) does most for the goals and,
    /// among those, scores most. It is `None` when the game is over.
    pub fn hint(&self) -> Option<Swap> {
        let worth = |preview: Preview| {
            let share = |goal: Progress| {
                (u128::from(preview.toward(goal.goal).min(goal.left)) << 64)
                    / u128::from(goal.target)
            };
            (self.goals().map(share).sum::<u128>(), preview.score)
        };
        self.legal_moves().iter().min_by_key(|&swap| Reverse(self.preview(swap).ok().map(worth)))
    }

    /// The points so far.
    #[inline]
    pub fn score(&self) -> u64 {
        self.state.tally.score
    }

    /// How far it is from each goal, in the order of [`Level::goals`].
    #[inline]
    pub fn goals(&self) -> impl ExactSizeIterator<Item = Progress> {
        self.level.plan().goals.iter().map(|goal| self.state.progress(goal))
    }

    /// The moves not yet spent.
    #[inline]
    pub fn moves_left(&self) -> u32 {
        self.state.tally.moves_left
    }

    /// The moves spent.
    #[inline]
    pub fn moves_played(&self) -> u32 {
        self.level.moves() - self.moves_left()
    }

    /// How the game ended, or `None` while it goes on.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.tally.outcome
    }

    /// How often the board was shuffled or recoloured after a move.
    #[inline]
    pub fn shuffles(&self) -> u32 {
        self.state.tally.shuffles
    }

    /// The pieces that matches and blasts have cleared.
    #[inline]
    pub fn pieces_cleared(&self) -> u64 {
        self.state.tally.pieces_cleared
    }

    fn ended(&self) -> Event {
        let (moves_left, outcome) = (self.moves_left(), self.outcome());
        Event::Ended { moves_left, goals: self.goals().collect(), outcome }
    }

    #[inline]
    fn check(&self, swap: Swap) -> Result<Pair, MoveError> {
        let pair = self.level.plan().layout.pair(swap)?;
        if self.state.legal.has(pair) { Ok(pair) } else { Err(self.why_not(swap)) }
    }

    fn why_not(&self, swap: Swap) -> MoveError {
        let fault = |place| match self.cell(place)? {
            cell if cell.piece.is_none() => Some(MoveError::NoPiece(place)),
            cell => cell.lock.then_some(MoveError::Locked(place)),
        };
        let over = self.outcome().map(|_| MoveError::Over);
        over.or_else(|| fault(swap.from)).or_else(|| fault(swap.to)).unwrap_or(MoveError::NoMatch)
    }
}

impl Clone for Game {
    #[inline]
    fn clone(&self) -> Self {
        Self { level: self.level.clone(), backend: self.backend, state: self.state.clone() }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        if !self.level.is_shared_with(&source.level) {
            self.level = source.level.clone();
        }
        self.backend = source.backend;
        self.state = source.state.clone();
    }
}

/// Two games are equal if they would go on alike, whatever their back ends.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        let parts = |state: &State| (state.board, state.tally, state.supply.bookmark());
        parts(&self.state) == parts(&other.state) && self.level == other.level
    }
}

impl Eq for Game {}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.snapshot().fmt(f)
    }
}
