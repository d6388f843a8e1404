//! A check's outcome as JSON.

use serde_json::{Value, json};

use super::{Allowance, Case, Counterexample, Fault, Output, Report};

pub fn report<C: Case>(report: &Report<C>, allowance: Allowance) -> Value {
    let slowest = report.slowest.as_ref();
    json!({
        "passed": report.counterexample.is_none(),
        "cases": report.cases,
        "slowest": slowest.map(|(input, time)| json!({"input": input, "seconds": time.as_secs_f64()})),
        "warnings": report.warnings(),
        "counterexample": report.counterexample.as_ref().map(|found| counterexample(found, allowance)),
    })
}

fn counterexample<C: Case>(found: &Counterexample<C>, allowance: Allowance) -> Value {
    let (fault, got) = match &found.fault {
        Fault::WrongAnswer(got) => ("wrong_answer", Some(got)),
        Fault::Crash(_) => ("crash", None),
        Fault::Timeout => ("timeout", None),
        Fault::Memory => ("memory", None),
        Fault::Flood => ("flood", None),
    };
    json!({
        "input": found.input,
        "expected": found.expected,
        "got": got,
        "fault": fault,
        "message": found.fault.describe(allowance),
        "after": found.after,
        "minimal": found.is_minimal,
        "repeats": found.repeats,
        "mistake": found.mistake,
        "stdout": found.output.stdout,
        "stderr": found.output.stderr,
        "repeat": found.repeat,
    })
}

/// For a solution that never met a case.
pub fn error(message: &str, Output { stdout, stderr }: &Output) -> Value {
    json!({
        "passed": false,
        "counterexample": null,
        "error": message,
        "stdout": stdout,
        "stderr": stderr,
    })
}

pub fn exported<C: Case>(case: &C) -> Value {
    json!({"input": case, "expected": case.answer()})
}
