//! A game in the terminal, with the moves that led to it.

use std::path::{Path, PathBuf};

use matchfall::game::{Event, Game, Level, MoveError, Replay, Snapshot, Swap};
use matchfall::playtest::Bot;

use super::order::Order;
use crate::batch::json_line;
use crate::save;
use crate::status::Failure;

pub struct Session {
    pub game: Game,
    pub seed: u64,
    pub number: u64,
    level_file: PathBuf,
    bot: Bot,
    moves: Vec<Swap>,
}

/// What an order did.
pub enum Reply {
    Dealt,
    Played { before: Snapshot, swap: Swap, events: Vec<Event> },
    Undone,
    Hint(Swap),
    Moves,
    Saved,
    Help,
}

impl Session {
    pub fn new(level: &Level, level_file: PathBuf, bot: Bot, seed: u64, number: u64) -> Self {
        Self {
            game: Game::new(level, seed, number),
            seed,
            number,
            level_file,
            bot,
            moves: Vec::new(),
        }
    }

    /// Carries out an order. There is no reply to `quit`.
    pub fn obey(&mut self, order: Order) -> Result<Option<Reply>, String> {
        Ok(Some(match order {
            Order::Swap(swap) => self.play(swap)?,
            Order::Auto => self.play(self.hint()?)?,
            Order::Hint => Reply::Hint(self.hint()?),
            Order::Moves => Reply::Moves,
            Order::Undo => {
                let kept = self.moves.len().checked_sub(1).ok_or("there is no move to undo")?;
                self.rewind(kept);
                Reply::Undone
            }
            Order::Restart | Order::New => {
                self.number = self.number.wrapping_add((order == Order::New).into());
                self.rewind(0);
                Reply::Dealt
            }
            Order::Save(path) => {
                self.save(&path).map_err(|failure| failure.to_string())?;
                Reply::Saved
            }
            Order::Help => Reply::Help,
            Order::Quit => return Ok(None),
        }))
    }

    pub fn check_path(&self, path: &Path) -> Result<(), Failure> {
        save::check(path, [&*self.level_file])
    }

    pub fn save(&self, path: &Path) -> Result<(), Failure> {
        let moves = self.moves.iter().copied();
        let replay = Replay::record(self.game.level(), self.seed, self.number, moves);
        self.check_path(path)?;
        save::write(path, &json_line(&replay.expect("the moves were played")))
    }

    fn play(&mut self, swap: Swap) -> Result<Reply, String> {
        let before = self.game.snapshot();
        let events = self.game.step(Some(swap)).map_err(|error| error.to_string())?;
        self.moves.push(swap);
        Ok(Reply::Played { before, swap, events })
    }

    fn hint(&self) -> Result<Swap, String> {
        let choice = self.bot.choose(&self.game, self.moves.len() as u64);
        choice.map_err(|error| error.to_string())?.ok_or_else(|| MoveError::Over.to_string())
    }

    fn rewind(&mut self, kept: usize) {
        self.moves.truncate(kept);
        self.game.restart(self.seed, self.number);
        self.moves.iter().for_each(|&swap| self.game.swap(swap).expect("it was played before"));
    }
}
