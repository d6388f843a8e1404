//! Naming the mistake behind a wrong answer.
//!
//! Many mistakes give the same answer on one small input. So the solution is also asked the known
//! cases, and a mistake is named only if it goes wrong on much the same ones, in the same way.

use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::Value;

use super::runner::{Fault, Runner};
use super::{Case, Halt, case};

/// The least share of the answers that either gets wrong on which the two must agree.
const MIN_LIKENESS: f64 = 0.6;
const BUDGET: Duration = Duration::from_secs(3);

/// What a solution with some mistake answers, unless the input is too large to tell.
pub type Model<C> = fn(&C) -> Option<Value>;

#[derive(Serialize)]
pub struct Mistake<C: 'static> {
    pub name: &'static str,
    pub advice: &'static str,
    /// One for each usual way to make it.
    #[serde(skip)]
    pub models: &'static [Model<C>],
}

/// A model for each list of changes to the `RIGHT` value of the `Flaws` in scope.
macro_rules! models {
    ($({ $($flaw:ident: $value:expr),* }),*) => {
        &[$(|case| Flaws { $($flaw: $value,)* ..RIGHT }.answer(case)),*]
    };
}
pub(super) use models;

struct Evidence<C> {
    input: C,
    expected: Value,
    got: Value,
}

pub fn identify<C: Case>(
    runner: &mut Runner,
    input: &C,
    got: &Value,
) -> Result<Option<&'static Mistake<C>>, Halt> {
    let all =
        C::MISTAKES.iter().flat_map(|each| each.models.iter().map(move |model| (each, model)));
    let suspects: Vec<_> = all.filter(|(_, model)| model(input).as_ref() == Some(got)).collect();
    if suspects.is_empty() {
        return Ok(None);
    }
    let mut evidence = question(runner)?;
    evidence.retain(|known| known.input != *input);
    let mut best = None;
    for (mistake, &model) in suspects {
        let likeness = likeness(model, &evidence);
        if likeness >= MIN_LIKENESS && best.is_none_or(|(_, most)| likeness > most) {
            best = Some((mistake, likeness));
        }
    }
    Ok(best.map(|(mistake, _)| mistake))
}

/// The solution's answers to as many known cases as time allows.
fn question<C: Case>(runner: &mut Runner) -> Result<Vec<Evidence<C>>, Halt> {
    let (time_limit, start) = (runner.allowance.time, Instant::now());
    runner.allowance.time = time_limit.min(BUDGET / 3);
    let mut evidence = Vec::new();
    let quick = case::known::<C>().filter(|input| !input.is_demanding());
    for input in quick.take_while(|_| start.elapsed() < BUDGET) {
        let Some(expected) = input.answer() else { continue };
        let got = match runner.ask(&input, &expected)?.fault {
            None => expected.clone(),
            Some(Fault::WrongAnswer(got)) => got,
            Some(_) => continue,
        };
        evidence.push(Evidence { input, expected, got });
    }
    runner.allowance.time = time_limit;
    Ok(evidence)
}

fn likeness<C>(model: Model<C>, evidence: &[Evidence<C>]) -> f64 {
    // They start out agreeing on the counterexample.
    let (mut agreed, mut telling) = (1, 1);
    for Evidence { input, expected, got } in evidence {
        if let Some(modelled) = model(input)
            && (modelled != *expected || got != expected)
        {
            telling += 1;
            agreed += u32::from(modelled == *got);
        }
    }
    f64::from(agreed) / f64::from(telling)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::{SettleCase, ZumaCase};

    /// A solution that follows a model must go wrong on a known case, and be told from the others.
    fn assert_told_apart<C: Case>() {
        let known: Vec<C> = case::known().collect();
        assert!(known.iter().all(Case::is_within_judge_limits));
        let mut seen = vec![("no mistake", known.iter().map(Case::answer).collect::<Vec<_>>())];
        for mistake in C::MISTAKES {
            for (nth, model) in mistake.models.iter().enumerate() {
                let answers =
                    known.iter().map(|case| model(case).or_else(|| case.answer())).collect();
                let twin =
                    seen.iter().find(|(name, other)| *name != mistake.name && *other == answers);
                assert_eq!(twin.map(|twin| twin.0), None, "model {nth} of {}", mistake.name);
                seen.push((mistake.name, answers));
            }
        }
    }

    #[test]
    fn the_known_boards_tell_the_mistakes_apart() {
        assert_told_apart::<SettleCase>();
    }

    #[test]
    fn the_known_rows_tell_the_mistakes_apart() {
        assert_told_apart::<ZumaCase>();
    }
}
