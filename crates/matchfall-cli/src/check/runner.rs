//! Asking a solution for answers, and judging them.

use std::time::{Duration, Instant};

use bytesize::ByteSize;
use serde_json::Value;

use super::process::{Allowance, Event, MAX_PRINTED_BYTES, Output, Process, describe_exit};
use super::solution::Solution;
use super::{Alarm, Case, Halt};

/// The least time that an interpreter or a virtual machine gets to start.
const MIN_LOADING_TIME: Duration = Duration::from_secs(10);
/// How long a silent command gets to answer once its input has ended.
const FLUSH_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    WrongAnswer(Value),
    /// How it ended.
    Crash(String),
    Timeout,
    Memory,
    Flood,
}

impl Fault {
    pub fn describe(&self, allowance: Allowance) -> String {
        match self {
            Self::WrongAnswer(_) => "a wrong answer".to_owned(),
            Self::Crash(cause) => format!("a crash: {cause}"),
            Self::Timeout => format!(
                "no answer within the time limit of {}: an endless loop, or a search that needs a \
                higher --time-limit",
                humantime::format_duration(allowance.time)
            ),
            Self::Memory => {
                format!("more memory than the --memory-limit of {}", ByteSize(allowance.memory))
            }
            Self::Flood => {
                format!("a flood of output: over {} on one case", ByteSize(MAX_PRINTED_BYTES))
            }
        }
    }
}

/// One case, asked once.
pub struct Attempt {
    pub fault: Option<Fault>,
    /// `None` for a command's first answer, where start-up is part of the time.
    pub time: Option<Duration>,
    /// Whether it left the board that it was given in another state than it returned.
    pub worked_on_copy: bool,
}

/// Keeps one process for case after case, as judges do, and starts another when it must.
pub struct Runner<'a> {
    solution: &'a Solution,
    alarm: &'a Alarm,
    pub allowance: Allowance,
    process: Option<Process>,
    /// How many cases that process has been sent.
    asked: usize,
    /// The output of the process that ended last.
    output: Output,
    /// How long a command took over its very first answer.
    start_up: Option<Duration>,
}

impl<'a> Runner<'a> {
    pub fn new(solution: &'a Solution, allowance: Allowance, alarm: &'a Alarm) -> Self {
        Self {
            solution,
            alarm,
            allowance,
            process: None,
            asked: 0,
            output: Output::default(),
            start_up: None,
        }
    }

    /// Ends the process, so that the next case meets no state. Gives what it printed last.
    pub fn restart(&mut self) -> Output {
        if let Some(process) = self.process.take() {
            self.output = self.solution.in_users_terms(process.finish());
        }
        self.output.clone()
    }

    pub fn ask<C: Case>(&mut self, case: &C, expected: &Value) -> Result<Attempt, Halt> {
        let is_harness = self.solution.has_harness();
        let is_starting = self.process.is_none() && !is_harness;
        let mut allowance = self.allowance;
        if is_starting {
            allowance.time = allowance.time.saturating_add(self.start_up.unwrap_or_default() * 2);
        }
        let process = match self.process.take() {
            Some(process) => process,
            None => self.start()?,
        };
        let process = self.process.insert(process);
        let json = || serde_json::to_string(case).expect("a case is plain data");
        let line = if is_harness { case.words() } else { json() };
        let start = Instant::now();
        self.asked += 1;
        process.send(line);
        let event = process.wait(allowance, self.alarm)?;
        let time = start.elapsed();
        let mut attempt =
            Attempt { fault: None, time: (!is_starting).then_some(time), worked_on_copy: false };
        let got = match event {
            Event::Reply(reply) if is_harness => from_harness(reply, &mut attempt.worked_on_copy),
            Event::Reply(reply) => {
                self.start_up.get_or_insert(time);
                error_in(&reply).map_or_else(|| Ok(C::unwrap_reply(reply)), Err)
            }
            Event::OutOfTime if is_starting && self.start_up.is_none() => {
                self.refuse_if_unflushed()?;
                Err(Fault::Timeout)
            }
            Event::Exit(status) if status.success() && !is_harness && self.asked == 2 => {
                let message =
                    "the command ended after one answer: it must go on until its input ends";
                return Err(Halt::Broken { message: message.to_owned(), output: self.restart() });
            }
            other => Err(fault_of(other)),
        };
        attempt.fault = match got.map(with_whole_numbers) {
            Ok(got) => (got != *expected).then_some(Fault::WrongAnswer(got)),
            Err(fault) => {
                self.restart();
                Some(fault)
            }
        };
        Ok(attempt)
    }

    fn start(&mut self) -> Result<Process, Halt> {
        self.asked = 0;
        let mut process = self.solution.spawn()?;
        if !self.solution.has_harness() {
            return Ok(process);
        }
        let time = self.allowance.time.max(MIN_LOADING_TIME);
        let fault = match process.wait(Allowance { time, ..self.allowance }, self.alarm)? {
            Event::Reply(reply) => match error_in(&reply) {
                Some(fault) => fault,
                None => return Ok(process),
            },
            other => fault_of(other),
        };
        let output = self.solution.in_users_terms(process.finish());
        let cause = match fault {
            Fault::Crash(cause) => cause,
            Fault::Memory => "the code outside its functions ran out of memory".to_owned(),
            Fault::Flood => "the code outside its functions prints without end".to_owned(),
            _ => "the code outside its functions does not end, or waits for input".to_owned(),
        };
        Err(Halt::Broken { message: format!("the solution does not load: {cause}"), output })
    }

    /// The usual slip with the protocol, which would otherwise pass for an endless loop.
    fn refuse_if_unflushed(&mut self) -> Result<(), Halt> {
        let Some(process) = &mut self.process else { return Ok(()) };
        process.close_input();
        let allowance = Allowance { time: FLUSH_TIME, ..self.allowance };
        if let Event::Reply(_) = process.wait(allowance, self.alarm)? {
            let message = "the command answered only after its input ended: it must read one line, \
                write its answer and flush, before the next line is sent";
            return Err(Halt::Broken { message: message.to_owned(), output: self.restart() });
        }
        Ok(())
    }
}

fn fault_of(event: Event) -> Fault {
    match event {
        Event::Exit(status) => Fault::Crash(describe_exit(status)),
        Event::OutOfTime => Fault::Timeout,
        Event::OutOfMemory => Fault::Memory,
        Event::Flood => Fault::Flood,
        Event::Reply(reply) => Fault::WrongAnswer(reply),
    }
}

fn error_in(reply: &Value) -> Option<Fault> {
    reply.get("error")?.as_str().map(|cause| Fault::Crash(cause.to_owned()))
}

/// A harness replies with what was `returned` and, where it can tell, the `argument` afterwards.
/// A function that returns nothing answers through its argument.
fn from_harness(mut reply: Value, worked_on_copy: &mut bool) -> Result<Value, Fault> {
    if let Some(fault) = error_in(&reply) {
        return Err(fault);
    }
    let mut take = |key| reply.get_mut(key).map_or(Value::Null, Value::take);
    Ok(match (take("returned"), take("argument")) {
        (Value::Null, answer) | (answer, Value::Null) => answer,
        (returned, argument) => {
            *worked_on_copy = returned != argument;
            returned
        }
    })
}

/// Some languages have only floats, and write 2 as `2.0`.
fn with_whole_numbers(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(with_whole_numbers).collect(),
        _ => match value.as_f64() {
            Some(number) if number.fract() == 0.0 && number.abs() < 1e15 => (number as i64).into(),
            _ => value,
        },
    }
}
