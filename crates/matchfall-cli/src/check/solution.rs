//! A solution that is ready to run: a user's command, or their file inside a harness.

use std::ffi::OsString;
use std::process::Command;

use serde_json::Value;

use super::Halt;
use super::language::Workshop;
use super::process::{Output, Process, ReadReply};

/// Starts each line that a harness writes, to part it from what the solution prints.
pub const MARKER: &str = "@matchfall@";

pub struct Solution {
    /// The program and its arguments.
    words: Vec<OsString>,
    workshop: Option<Workshop>,
}

impl Solution {
    pub fn command(words: Vec<OsString>) -> Self {
        Self { words, workshop: None }
    }

    pub fn built(words: Vec<OsString>, workshop: Workshop) -> Self {
        Self { words, workshop: Some(workshop) }
    }

    pub fn has_harness(&self) -> bool {
        self.workshop.is_some()
    }

    pub fn spawn(&self) -> Result<Process, Halt> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).env("PYTHONUNBUFFERED", "1");
        // The order of a Python set must not change between a failure and its repeat.
        if std::env::var_os("PYTHONHASHSEED").is_none() {
            command.env("PYTHONHASHSEED", "0");
        }
        let mut read_reply: ReadReply = command_reply;
        if let Some(workshop) = &self.workshop {
            workshop.confine(&mut command);
            read_reply = harness_reply;
        }
        Process::spawn(command, read_reply).map_err(|error| {
            Halt::Unusable(format!("cannot run {}: {error}", self.words[0].display()))
        })
    }

    pub fn in_users_terms(&self, output: Output) -> Output {
        match &self.workshop {
            Some(workshop) => workshop.in_users_terms(output),
            None => output,
        }
    }
}

fn harness_reply(line: &[u8]) -> Option<Value> {
    let json = line.strip_prefix(MARKER.as_bytes())?;
    Some(
        serde_json::from_slice(json)
            .unwrap_or_else(|_| serde_json::json!({"returned": text(json)})),
    )
}

/// Build tools and debugging print lines of their own, so only JSON is a reply. So is what was
/// clearly meant to be, or a slip such as single quotes would look like an endless loop.
fn command_reply(line: &[u8]) -> Option<Value> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let is_meant = line.starts_with(b"{") || line.starts_with(b"[[");
    serde_json::from_slice(line).ok().or_else(|| is_meant.then(|| text(line)))
}

fn text(line: &[u8]) -> Value {
    String::from_utf8_lossy(line).trim().into()
}
