//! Checking someone's own solution against the engine.
//!
//! A [`Solution`] is asked case after case in one process. The first failure is shrunk, confirmed
//! in a new process, and compared with the known mistakes.

mod alarm;
pub mod case;
mod dice;
pub mod json;
pub mod language;
mod mistake;
mod process;
pub mod repeat;
mod runner;
mod settle;
mod shrink;
mod solution;
mod zuma;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use serde_json::Value;

pub use alarm::Alarm;
pub use case::{Case, Problem};
pub use mistake::Mistake;
pub use process::{Allowance, Output};
use repeat::Invocation;
pub use runner::Fault;
use runner::Runner;
pub use settle::SettleCase;
use shrink::{Failing, Shrinker};
pub use solution::Solution;
pub use zuma::ZumaCase;

/// How many cases are remembered, to find those whose state spoils a later one.
const MAX_HISTORY: usize = 2000;

/// What ends a check before any case has decided it.
pub enum Halt {
    Interrupted,
    /// A watched file changed.
    Saved,
    /// The check cannot be made, as for want of a file or a compiler.
    Unusable(String),
    /// The solution does not compile, load or follow the protocol.
    Broken {
        message: String,
        output: Output,
    },
}

pub struct Settings {
    pub allowance: Allowance,
    pub shrinks: bool,
    /// Whether to warn, rather than fail, when a demanding case meets a limit.
    pub forgives_slowness: bool,
    pub invocation: Invocation,
}

pub struct Report<C: 'static> {
    /// How many were asked, with the one that failed.
    pub cases: usize,
    /// Of the right answers.
    pub slowest: Option<(C, Duration)>,
    /// Whether it returned a settled board but left its argument otherwise.
    worked_on_copy: bool,
    /// Demanding cases that it had no answer to within the limits.
    skipped: Vec<C>,
    pub counterexample: Option<Counterexample<C>>,
}

impl<C: Case> Report<C> {
    pub fn warnings(&self) -> Vec<String> {
        let not_in_place = "the solution does not work in place: it returns the settled board, but \
            leaves the board that it was given unsettled";
        let skipped = self.skipped.iter().map(|case| {
            format!(
                "the large case {} was left out, as the solution needs a higher --time-limit or \
                --memory-limit for it; a judge may find it too slow",
                case.text()
            )
        });
        self.worked_on_copy.then(|| not_in_place.to_owned()).into_iter().chain(skipped).collect()
    }
}

pub struct Counterexample<C: 'static> {
    pub input: C,
    pub expected: Value,
    pub fault: Fault,
    /// The cases that must come first, in the same process, for this one to fail.
    pub after: Vec<C>,
    pub is_minimal: bool,
    /// Whether it failed again in a new process.
    pub repeats: bool,
    pub mistake: Option<&'static Mistake<C>>,
    pub output: Output,
    pub repeat: String,
}

/// `progress` is told what is going on.
pub fn run<C: Case>(
    solution: &Solution,
    cases: impl Iterator<Item = C>,
    settings: &Settings,
    alarm: &Alarm,
    progress: impl Fn(String),
) -> Result<Report<C>, Halt> {
    let mut runner = Runner::new(solution, settings.allowance, alarm);
    let mut report = Report {
        cases: 0,
        slowest: None,
        worked_on_copy: false,
        skipped: Vec::new(),
        counterexample: None,
    };
    let mut history = VecDeque::new();
    for case in cases {
        let Some(expected) = case.answer() else { continue };
        report.cases += 1;
        progress(format!("case {}", report.cases));
        if history.len() == MAX_HISTORY {
            history.pop_front();
        }
        history.push_back(case.clone());
        let start = Instant::now();
        let attempt = runner.ask(&case, &expected)?;
        let met_limit = matches!(attempt.fault, Some(Fault::Timeout | Fault::Memory));
        if met_limit && settings.forgives_slowness && case.is_demanding() {
            report.cases -= 1;
            report.skipped.push(case);
            history.clear();
            continue;
        }
        let slowest = report.slowest.as_ref().map_or(Duration::ZERO, |&(_, time)| time);
        if let Some(fault) = attempt.fault {
            progress(format!("case {} failed; shrinking it", report.cases));
            let took = if fault == Fault::Timeout { Duration::ZERO } else { start.elapsed() };
            let found = Failing { inputs: history.into(), fault };
            report.counterexample = Some(explain(&mut runner, found, took, settings)?);
            break;
        }
        report.worked_on_copy |= attempt.worked_on_copy;
        if let Some(time) = attempt.time.filter(|&time| time > slowest) {
            report.slowest = Some((case, time));
        }
    }
    Ok(report)
}

fn explain<C: Case>(
    runner: &mut Runner,
    found: Failing<C>,
    took: Duration,
    settings: &Settings,
) -> Result<Counterexample<C>, Halt> {
    let shrunk = Shrinker::new(runner, took, settings.shrinks).run(found)?;
    let Failing { inputs: mut after, fault } = shrunk.failing;
    let repeat = settings.invocation.with_inputs(after.iter().map(C::text), shrunk.is_minimal);
    let input = after.pop().expect("a failure has an input");
    let mistake = match &fault {
        Fault::WrongAnswer(got) if after.is_empty() && shrunk.repeats => {
            mistake::identify(runner, &input, got)?
        }
        _ => None,
    };
    Ok(Counterexample {
        expected: input.answer().expect("only inputs with answers are asked"),
        input,
        fault,
        after,
        is_minimal: shrunk.is_minimal,
        repeats: shrunk.repeats,
        mistake,
        output: shrunk.output,
        repeat: repeat.filter(|_| shrunk.repeats).unwrap_or_else(repeat::whole_check),
    })
}
