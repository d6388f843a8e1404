//! Calls about levels.

use std::time::Duration;

use matchfall::game::{Game, Level, LevelError, Replay, Swap};
use matchfall::playtest::{self, Bot};
use serde::Deserialize;
use serde_json::json;

use super::document::{self, Change};
use super::{Answer, Job, Refusal};
use crate::report::{self, LevelReport};
use crate::story;

/// Short enough for the chart to follow the brush.
const PLAYTEST_TIME: Duration = Duration::from_millis(600);
const PLAYTEST_GAMES: u64 = 10_000;

impl From<LevelError> for Refusal {
    fn from(error: LevelError) -> Self {
        let place = error.place().map(|place| [place.line(), place.column()]);
        Self { message: error.message().to_owned(), key: error.key(), cell: error.cell(), place }
    }
}

/// Changes a level's text. A level that is wrong is still changed and returned, with its fault.
#[derive(Deserialize)]
pub struct Edit {
    text: String,
    changes: Vec<Change>,
}

impl Edit {
    pub fn answer(self) -> Answer {
        let text = document::changed(self.text, &self.changes).map_err(Refusal::of("text"))?;
        Ok(match text.parse::<Level>() {
            Ok(level) => json!({"text": text, "keys": level, "cells": report::cells(&level)}),
            Err(error) => {
                json!({"text": text, "keys": document::keys(&text), "fault": Refusal::from(error)})
            }
        })
    }
}

#[derive(Deserialize)]
pub struct Play {
    text: String,
    seed: u64,
    moves: Vec<Option<Swap>>,
}

impl Play {
    pub fn answer(self) -> Answer {
        let level = self.text.parse()?;
        let mut game = Game::new(&level, self.seed, 0);
        let story = story::game(&mut game, &self.moves)?;
        let replay = Replay::record(&level, self.seed, 0, self.moves).map_err(Refusal::new)?;
        let replay = serde_json::to_string(&replay).map_err(Refusal::new)?;
        Ok(json!({"story": story, "hint": game.hint(), "replay": replay}))
    }
}

#[derive(Deserialize)]
pub struct Playtest {
    text: String,
    bot: String,
}

impl Playtest {
    pub fn answer(self, job: &Job) -> Answer {
        let level: Level = self.text.parse()?;
        let bot: Bot = self.bot.parse().map_err(Refusal::of("bot"))?;
        let playtest = playtest::Playtest::new(&level, bot, 0).with_horizon(2 * level.moves());
        let tally = playtest.run_watched(0..PLAYTEST_GAMES, &mut |_| job.within(PLAYTEST_TIME));
        Ok(json!(LevelReport::new(level.name(), &tally.map_err(Refusal::new)?)))
    }
}
