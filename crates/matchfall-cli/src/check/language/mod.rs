//! Turning a file, as it would be submitted to a judge, into a program that answers cases.
//!
//! Each language has a harness. It says `{}` when the solution has loaded, then reads a case a line
//! as [`Case::words`](super::Case::words) writes it, and replies with `{"returned", "argument"}` or
//! `{"error"}`. Each reply is a line of standard output that starts with a marker.

mod cpp;
mod java;
mod outline;
mod rust;
mod scripts;
mod starter;
mod workshop;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use clap::ValueEnum;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::solution::MARKER;
use super::{Alarm, Halt, Problem, Solution};
pub use workshop::Workshop;

const MAX_SOURCE_BYTES: u64 = 1 << 20;
/// The name of the solution's copy, which messages trade for the user's own.
const COPY: &str = "matchfall_solution";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Language {
    #[value(alias = "py", alias = "python3")]
    Python,
    Java,
    #[value(alias = "c++", alias = "cc", alias = "cxx", alias = "hpp")]
    Cpp,
    #[value(alias = "rs")]
    Rust,
    #[value(alias = "js", alias = "cjs", alias = "mjs", alias = "node")]
    Javascript,
}

impl Language {
    /// Every extension is a name or an alias.
    fn of(path: &Path) -> Option<Self> {
        Self::from_str(path.extension()?.to_str()?, true).ok()
    }
}

/// What a language needs to build a solution.
struct Job<'a> {
    problem: Problem,
    source: String,
    /// The bytes that the solution may use.
    memory: u64,
    alarm: &'a Alarm,
}

pub fn build(
    problem: Problem,
    path: &Path,
    language: Option<Language>,
    memory: u64,
    alarm: &Alarm,
) -> Result<Solution, Halt> {
    let name = path.display().to_string();
    let source =
        read(path).map_err(|error| Halt::Unusable(format!("cannot read {name}: {error}")))?;
    let language = language.or_else(|| Language::of(path)).ok_or_else(|| {
        Halt::Unusable(format!(
            "cannot tell the language of {name}: name it with --language (python, java, cpp, rust \
            or javascript), or check any program with -- COMMAND"
        ))
    })?;
    let job = Job { problem, source, memory, alarm };
    if !job.mentions(problem) {
        return Err(job.no_function(&name));
    }
    let mut workshop = Workshop::new(name)?;
    let mut words = match language {
        Language::Python => scripts::python(&job, &mut workshop),
        Language::Javascript => scripts::javascript(&job, &mut workshop),
        Language::Java => java::build(&job, &mut workshop),
        Language::Cpp => cpp::build(&job, &mut workshop),
        Language::Rust => rust::build(&job, &mut workshop),
    }?;
    words.extend(
        [MARKER, problem.name()].into_iter().chain(problem.function_names()).map(Into::into),
    );
    Ok(Solution::built(words, workshop))
}

impl Job<'_> {
    fn mentions(&self, problem: Problem) -> bool {
        problem.function_names().iter().any(|name| self.source.contains(name))
    }

    fn no_function(&self, file: &str) -> Halt {
        let [camel, snake] = self.problem.function_names();
        let mut others = Problem::value_variants().iter().filter(|&&other| other != self.problem);
        let advice = match others.find(|&&other| self.mentions(other)) {
            Some(other) => format!("it looks like a file for `matchfall check {}`", other.name()),
            None => "--init LANGUAGE writes a file with the signature".to_owned(),
        };
        Halt::Unusable(format!("{file} has no function named {camel} or {snake}; {advice}"))
    }

    /// A heap that leaves a virtual machine room for the rest of itself.
    fn heap_megabytes(&self) -> u64 {
        ((self.memory >> 20) / 4 * 3).clamp(16, 16 << 10)
    }
}

fn read(path: &Path) -> io::Result<String> {
    let mut text = String::new();
    let mut file = File::open(path)?.take(MAX_SOURCE_BYTES + 1);
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true);
    decoder.build(&mut file).read_to_string(&mut text)?;
    if file.limit() == 0 {
        return Err(io::Error::other("it is over 1 MiB, which is the most for a solution"));
    }
    // Code that is copied from a web page is often indented with no-break spaces.
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " "))
}
