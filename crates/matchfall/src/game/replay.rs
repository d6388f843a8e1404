//! Replays: a level, a seed and the moves, from which anyone can check a result.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::level::read::{explain_json, plain_lines};
use super::number::{large, version};
use super::{Game, Level, MoveError, Outcome, RULES_VERSION, Swap};
use crate::text::TextError;

/// A record of a game, finished or not. It serialises as the replay format; [`str::parse`] reads
/// that JSON. Reading checks the level but not the moves: call [`Replay::verify`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a replay")]
pub struct Replay {
    #[serde(deserialize_with = "version")]
    format: u32,
    #[serde(deserialize_with = "version")]
    rules: u32,
    level: Level,
    #[serde(with = "large")]
    seed: u64,
    #[serde(with = "large")]
    stream: u64,
    moves: Vec<Option<Swap>>,
    result: Claim,
}

/// Where a game stood after its last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a result")]
#[non_exhaustive]
pub struct Claim {
    /// How it ended, or `None` if it could go on.
    pub outcome: Option<Outcome>,
    /// Its score.
    #[serde(with = "large")]
    pub score: u64,
    /// The moves that it had left.
    pub moves_left: u32,
}

impl Claim {
    fn of(game: &Game) -> Self {
        Self { outcome: game.outcome(), score: game.score(), moves_left: game.moves_left() }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = self.outcome.map_or("unfinished".to_owned(), |outcome| outcome.to_string());
        write!(f, "{outcome}, score {}, moves left {}", self.score, self.moves_left)
    }
}

/// Why a replay is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The first move that cannot be played.
    #[error("move {number} cannot be played: {cause}")]
    Move {
        /// Which move, from 1.
        number: usize,
        /// Why not.
        cause: MoveError,
    },
    /// Every move is legal, but they end elsewhere.
    #[error("the replay claims \"{claimed}\", but its moves give \"{actual}\"")]
    Result {
        /// What the replay says.
        claimed: Claim,
        /// What its moves give.
        actual: Claim,
    },
}

impl Replay {
    /// The longest text of a replay, enough for [`Level::MAX_MOVES`].
    pub const MAX_BYTES: usize = 1 << 26;

    /// Plays `moves` on [`Game::new`]`(level, seed, stream)` and records them with their result.
    /// A move is a [`Swap`], or `None` for a [pass](Game::pass).
    ///
    /// # Errors
    /// If a move cannot be played.
    pub fn record(
        level: &Level,
        seed: u64,
        stream: u64,
        moves: impl IntoIterator<Item = impl Into<Option<Swap>>>,
    ) -> Result<Self, ReplayError> {
        let moves: Vec<_> = moves.into_iter().map(Into::into).collect();
        let result = Claim::of(&play(Game::new(level, seed, stream), &moves)?);
        let level = level.clone();
        Ok(Self { format: 1, rules: RULES_VERSION, level, seed, stream, moves, result })
    }

    /// Plays the moves, compares the result with the claim, and returns the game at its end.
    /// A server must also check that the level, seed and stream are those that it gave out.
    ///
    /// # Errors
    /// Names the first move that cannot be played, or else the true result.
    pub fn verify(&self) -> Result<Game, ReplayError> {
        let game = play(self.start(), &self.moves)?;
        let (claimed, actual) = (self.result, Claim::of(&game));
        if claimed == actual { Ok(game) } else { Err(ReplayError::Result { claimed, actual }) }
    }

    /// The game before its first move. [`Game::step`] plays each move with its events.
    pub fn start(&self) -> Game {
        Game::new(&self.level, self.seed, self.stream)
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Which game of the seed it is.
    pub fn stream(&self) -> u64 {
        self.stream
    }

    /// The moves, with `None` for a pass.
    pub fn moves(&self) -> &[Option<Swap>] {
        &self.moves
    }

    /// The result that it claims.
    pub fn claim(&self) -> Claim {
        self.result
    }
}

fn play(mut game: Game, moves: &[Option<Swap>]) -> Result<Game, ReplayError> {
    for (number, &swap) in (1..).zip(moves) {
        let played = match swap {
            Some(swap) => game.swap(swap),
            None => game.pass(),
        };
        played.map_err(|cause| ReplayError::Move { number, cause })?;
    }
    Ok(game)
}

impl FromStr for Replay {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        if text.len() > Self::MAX_BYTES {
            let message = format!("a replay may have at most {} bytes", Self::MAX_BYTES);
            return Err(TextError::new(text, 1, 0, message));
        }
        let text = plain_lines(text);
        serde_json::from_str(&text).map_err(|error| {
            let (message, offset) = explain_json(&text, &error);
            TextError::new(&text, 1, offset, message)
        })
    }
}
