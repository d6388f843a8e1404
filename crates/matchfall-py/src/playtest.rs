//! Playtests and their tallies.

use matchfall::playtest::{self, Bot, PlaytestError};
use pyo3::prelude::*;

use crate::game::{Game, Level, Pair, Replay, pair, read_move};
use crate::interrupt::interruptible;
use crate::{invalid, json};

/// A Python policy's own exception comes back as it was raised.
fn raise(error: PlaytestError) -> PyErr {
    match error {
        PlaytestError::Policy { cause, .. } => cause.downcast().map_or_else(invalid, |own| *own),
        other => invalid(other),
    }
}

fn python_bot(name: &str, policy: Py<PyAny>) -> Bot {
    Bot::custom(name, move |turn| {
        Python::attach(|py| {
            let shown = (Game(turn.game.clone()), turn.played, turn.random);
            Ok(read_move(turn.game.level(), &policy.bind(py).call1(shown)?)?)
        })
    })
}

#[pyfunction]
pub fn choose(py: Python<'_>, bot: &str, game: &Game, seed: u64) -> PyResult<Option<Pair>> {
    let bot: Bot = bot.parse().map_err(invalid)?;
    Ok(py.detach(|| bot.choose(&game.0, seed)).map_err(raise)?.map(pair))
}

#[pyclass(frozen, module = "matchfall._native")]
pub struct Playtest(playtest::Playtest);

#[pymethods]
impl Playtest {
    #[new]
    fn new(
        level: &Level,
        bot: &str,
        policy: Option<Py<PyAny>>,
        seed: u64,
        horizon: u32,
        threads: usize,
        precision: Option<f64>,
    ) -> PyResult<Self> {
        let bot = match policy {
            Some(policy) => python_bot(bot, policy),
            None => bot.parse().map_err(invalid)?,
        };
        let test = playtest::Playtest::new(&level.0, bot, seed).with_horizon(horizon);
        Ok(Self(test.with_threads(threads).with_precision(precision)))
    }

    #[classattr]
    const MAX_GAMES: u64 = playtest::Playtest::MAX_GAMES;

    fn run(&self, py: Python<'_>, start: u64, stop: u64) -> PyResult<Tally> {
        interruptible(py, |signals| {
            self.0.run_watched(start..stop, &mut |_| signals.poll()).map(Tally).map_err(raise)
        })
    }

    fn compare(
        &self,
        py: Python<'_>,
        other: &Level,
        start: u64,
        stop: u64,
    ) -> PyResult<(Tally, Tally, String)> {
        interruptible(py, |signals| {
            let both = self.0.compare_watched(&other.0, start..stop, &mut |_| signals.poll());
            let both = both.map_err(raise)?;
            let [first, second] = both.tallies().clone().map(Tally);
            Ok((first, second, json(&both.difference())))
        })
    }

    fn replay(&self, py: Python<'_>, game: u64) -> PyResult<Replay> {
        py.detach(|| self.0.replay(game)).map(Replay).map_err(raise)
    }
}

#[pyclass(frozen, eq, module = "matchfall._native")]
#[derive(PartialEq)]
pub struct Tally(pub playtest::Tally);

#[pymethods]
impl Tally {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        serde_json::from_str(text).map(Self).map_err(invalid)
    }

    fn to_json(&self) -> String {
        json(&self.0)
    }

    fn merged(&self, other: &Self) -> PyResult<Self> {
        let mut sum = self.0.clone();
        sum.merge(&other.0).map_err(invalid)?;
        Ok(Self(sum))
    }

    fn level(&self) -> Level {
        Level(self.0.level().clone())
    }

    fn ranges(&self) -> Vec<(u64, u64)> {
        self.0.ranges().map(|range| (range.start, range.end)).collect()
    }

    /// The report, and its warnings as sentences.
    fn report(&self) -> (String, Vec<String>) {
        let report = self.0.report();
        (json(&report), report.warnings.iter().map(ToString::to_string).collect())
    }

    fn limit_for(&self, pass_rate: f64) -> String {
        json(&self.0.limit_for(pass_rate))
    }
}
