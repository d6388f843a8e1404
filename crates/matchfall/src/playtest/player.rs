//! One bot, playing one game after another.

use std::ops::ControlFlow;

use super::bot::{Brain, Move};
use super::{Playtest, PlaytestError};
use crate::game::{Game, Level, Outcome, Swap};
use crate::random::Random;

/// Parts a bot's random numbers from those of the game that it plays.
const BOT_SALT: u64 = u64::from_be_bytes(*b"playtest");

/// Why a game was left unfinished.
pub(super) enum Halt {
    Stopped,
    Failed(PlaytestError),
}

impl From<PlaytestError> for Halt {
    fn from(error: PlaytestError) -> Self {
        Self::Failed(error)
    }
}

/// Asks now and then whether to go on, without a clock.
pub(super) struct Pulse<'a> {
    work: u64,
    ask: &'a mut dyn FnMut() -> ControlFlow<()>,
}

impl<'a> Pulse<'a> {
    /// About a millisecond, in random moves.
    pub const WORK: u64 = 1 << 13;

    pub fn new(ask: &'a mut dyn FnMut() -> ControlFlow<()>) -> Self {
        // The first move asks, so that even the shortest run can be stopped.
        Self { work: Self::WORK, ask }
    }

    #[inline]
    fn spend(&mut self, work: u64) -> Result<(), Halt> {
        self.work += work;
        if self.work < Self::WORK {
            return Ok(());
        }
        self.work = 0;
        if (self.ask)().is_break() { Err(Halt::Stopped) } else { Ok(()) }
    }
}

pub(super) struct Player {
    /// The latest game, as it ended under the level's own move limit.
    pub game: Game,
    /// The same game, played on past that.
    overtime: Game,
    brain: Brain,
    seed: u64,
    horizon: u32,
    work_a_move: u64,
}

impl Player {
    pub fn new(test: &Playtest, level: &Level) -> Self {
        let game = Game::new(level, test.seed, 0);
        Self {
            overtime: game.clone(),
            brain: Brain::new(&test.bot, &game),
            game,
            seed: test.seed,
            horizon: test.horizon_on(level),
            work_a_move: test.bot.work_a_move(),
        }
    }

    fn deal(&mut self, number: u64) -> Random {
        self.game.restart(self.seed, number);
        Random::new(self.seed ^ BOT_SALT, number)
    }

    /// Plays a game to the horizon, and returns the move that won it.
    pub fn play(&mut self, number: u64, pulse: &mut Pulse) -> Result<Option<u32>, Halt> {
        let mut random = self.deal(number);
        let limit = self.game.level().moves();
        let mut played = 0;
        while self.game.outcome().is_none() {
            pulse.spend(self.work_a_move)?;
            let chosen = self.brain.choose(&self.game, number, played, &mut random)?;
            played += 1;
            if played == limit && limit < self.horizon {
                // A last move skips what prepares the next, so the longer game parts before it.
                self.overtime.clone_from(&self.game);
                play_on(&mut self.overtime, chosen);
            }
            chosen.play(&mut self.game);
        }
        let mut game = &mut self.game;
        if game.outcome() == Some(Outcome::OutOfMoves) && limit < self.horizon {
            game = &mut self.overtime;
            while game.outcome().is_none() && played < self.horizon {
                pulse.spend(self.work_a_move)?;
                let chosen = self.brain.choose(game, number, played, &mut random)?;
                play_on(game, chosen);
                played += 1;
            }
        }
        Ok((game.outcome() == Some(Outcome::Won)).then_some(played))
    }

    /// The moves of a game, up to the level's own limit.
    pub fn moves_of(&mut self, number: u64) -> Result<Vec<Option<Swap>>, PlaytestError> {
        let mut random = self.deal(number);
        let mut moves = Vec::new();
        while self.game.outcome().is_none() {
            let chosen = self.brain.choose(&self.game, number, moves.len() as u32, &mut random)?;
            moves.push(chosen.swap(&self.game));
            chosen.play(&mut self.game);
        }
        Ok(moves)
    }
}

/// Plays a move, and leaves one more.
fn play_on(game: &mut Game, chosen: Move) {
    game.set_moves_left(2);
    chosen.play(game);
}
