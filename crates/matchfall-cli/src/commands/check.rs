//! `matchfall check`.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{ArgGroup, ValueEnum, ValueHint};
use indicatif::ProgressBar;
use matchfall::search::Limits;
use serde_json::{Value, json};

use crate::check::language::{self, Language};
use crate::check::repeat::{self, Invocation};
use crate::check::{self, Alarm, Allowance, Case, Halt, Output, Problem, Settings, Solution};
use crate::check::{SettleCase, ZumaCase, case};
use crate::draw::check::Drawn;
use crate::draw::{self, Screen};
use crate::options::{Format, SearchLimits};
use crate::status::{Failure, Status, print, tell};

const DEFAULT_TIME_LIMIT: &str = "10s";

const AFTER_HELP: &str = "\
A file is what you would submit to a judge, in Python, Java, C++, Rust or JavaScript. A command
reads a case a line, {\"board\": [[…]]} or {\"row\": \"…\", \"hand\": \"…\"}, and answers each with a line,
{\"board\": [[…]]} or {\"par\": N}, with -1 for an impossible row.

The code runs with your rights, and in no sandbox. Check only code that you trust.

Examples:
  matchfall check zuma --init python
  matchfall check zuma zuma.py --watch
  matchfall check settle Solution.java
  matchfall check settle -- ./my-game --settle
  matchfall check zuma --export --cases 100 > cases.jsonl";

/// Test your own solution against the engine, and get the smallest input that breaks it
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
#[command(group(ArgGroup::new("work").args(["file", "command", "init", "export"]).required(true).multiple(true)))]
#[command(override_usage = "matchfall check <PROBLEM> [OPTIONS] <FILE>
       matchfall check <PROBLEM> [OPTIONS] -- <COMMAND>...
       matchfall check <PROBLEM> --init <LANGUAGE> [FILE]
       matchfall check <PROBLEM> --export [OPTIONS]")]
#[command(mut_arg("time_limit", |arg| {
    arg.default_value(DEFAULT_TIME_LIMIT).help("Time for each case: seconds, or with a unit as in 500ms, or none")
}))]
#[command(mut_arg("memory_limit", |arg| arg.help("Memory for the solution, with a unit as in 500MB or 4GiB")))]
pub struct Args {
    /// What the solution solves
    #[arg(ignore_case = true)]
    problem: Problem,
    /// The solution's source
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// A program that answers cases as JSON Lines, in place of a file
    #[arg(last = true, conflicts_with_all = ["file", "language"])]
    command: Vec<OsString>,
    /// The file's language [default: by its extension]
    #[arg(long, short, ignore_case = true)]
    language: Option<Language>,
    /// Check again on each save
    #[arg(long)]
    watch: bool,
    /// How many cases to check [default: 1000 for settle, 500 for zuma]
    #[arg(long, short = 'n', value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    cases: Option<u32>,
    /// Chooses the cases that follow the known hard ones
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Add what judges leave out: empty cells, sides of 1 and 2, rows that start with a run of three
    #[arg(long)]
    beyond_judge: bool,
    /// Check only this board, or this row and hand; repeat it for several in turn
    #[arg(long, short, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["cases", "seed", "beyond_judge"])]
    input: Vec<String>,
    /// Report the failing case as it was found
    #[arg(long)]
    no_shrink: bool,
    #[command(flatten)]
    limits: SearchLimits,
    /// Write a file to start from, unless it exists
    #[arg(long, value_name = "LANGUAGE", ignore_case = true)]
    #[arg(conflicts_with_all = ["command", "language", "watch", "export"])]
    init: Option<Language>,
    /// Print the cases and their answers as JSON Lines, and check nothing
    #[arg(long, conflicts_with_all = ["file", "command", "watch"])]
    export: bool,
}

pub fn run(args: Args, format: Format) -> Result<Status, Failure> {
    match (args.init, args.problem) {
        (Some(language), _) => init(&args, language, format),
        (None, Problem::Settle) => run_on::<SettleCase>(&args, format),
        (None, Problem::Zuma) => run_on::<ZumaCase>(&args, format),
    }
}

fn run_on<C: Drawn>(args: &Args, format: Format) -> Result<Status, Failure> {
    let given: Vec<C> = match args.input.iter().map(|text| read_input(text)).collect() {
        Ok(given) => given,
        Err(halt) => return report_halt(halt, format),
    };
    if args.export {
        for case in args.cases(&given) {
            if !print_json(&check::json::exported(&case))? {
                break;
            }
        }
        return Ok(Status::Answered);
    }
    let watched = args.watched();
    if args.watch && watched.is_empty() {
        let message = "--watch needs a file, but there is none among the words given";
        return report_halt(Halt::Unusable(message.to_owned()), format);
    }
    let mut alarm = Alarm::new(watched);
    loop {
        let status = check_once(args, &given, &alarm, format)?;
        if !args.watch {
            return Ok(status);
        }
        if alarm.check().is_ok() {
            tell("\nWatching for a save. Ctrl-C stops.\n\n");
        }
        if alarm.wait_for_save().is_err() {
            return Ok(Status::Interrupted);
        }
    }
}

fn check_once<C: Drawn>(
    args: &Args,
    given: &[C],
    alarm: &Alarm,
    format: Format,
) -> Result<Status, Failure> {
    let settings = args.settings();
    // indicatif draws nothing when standard error is not a terminal.
    let spinner = ProgressBar::new_spinner().with_message("building");
    spinner.enable_steady_tick(Duration::from_millis(100));
    let solution = match &args.file {
        Some(file) => {
            language::build(C::PROBLEM, file, args.language, settings.allowance.memory, alarm)
        }
        None => Ok(Solution::command(args.command.clone())),
    };
    let outcome = solution.and_then(|solution| {
        check::run(&solution, args.cases(given), &settings, alarm, |text| spinner.set_message(text))
    });
    spinner.finish_and_clear();
    let report = match outcome {
        Ok(report) => report,
        Err(halt) => return report_halt(halt, format),
    };
    if format.json {
        print_json(&check::json::report(&report, settings.allowance))?;
    } else {
        print(draw::check::report(Screen::of_stdout(), &report, settings.allowance).as_bytes())?;
    }
    Ok(if report.counterexample.is_none() { Status::Answered } else { Status::Failed })
}

fn read_input<C: Case>(text: &str) -> Result<C, Halt> {
    let case = C::parse(text).and_then(|case| match case.answer() {
        Some(_) => Ok(case),
        None => Err("the engine cannot decide it quickly enough to check it".to_owned()),
    });
    case.map_err(|cause| Halt::Unusable(format!("in --input {text}: {cause}")))
}

fn report_halt(halt: Halt, format: Format) -> Result<Status, Failure> {
    let (message, output, status) = match halt {
        Halt::Interrupted | Halt::Saved => return Ok(Status::Interrupted),
        Halt::Unusable(message) => (message, Output::default(), Status::BadInput),
        Halt::Broken { message, output } => (message, output, Status::Failed),
    };
    if format.json {
        print_json(&check::json::error(&message, &output))?;
    }
    if status == Status::BadInput {
        tell(&draw::error::plain(&message));
    } else if !format.json {
        print(draw::check::broken(Screen::of_stdout(), &message, &output).as_bytes())?;
    }
    Ok(status)
}

fn print_json(value: &Value) -> Result<bool, Failure> {
    print(format!("{value}\n").as_bytes())
}

fn init(args: &Args, language: Language, format: Format) -> Result<Status, Failure> {
    let file = args.file.clone().unwrap_or_else(|| language.starter_name(args.problem).into());
    if let Err(error) = language.write_starter(args.problem, &file) {
        let message = match error.kind() {
            ErrorKind::AlreadyExists => {
                format!(
                    "{} exists already, and was left as it is; name another file",
                    file.display()
                )
            }
            _ => format!("cannot write {}: {error}", file.display()),
        };
        return report_halt(Halt::Unusable(message), format);
    }
    let named = Some(language).filter(|language| !language.is_implied_by(&file));
    let options = subject(args.problem, Some(&file), named);
    let next = repeat::join(&Invocation { options, command: Vec::new() }.words([]));
    if format.json {
        print_json(&json!({"file": file.to_string_lossy(), "check": next}))?;
    } else {
        let file = repeat::join(&[file.into()]);
        print(format!("Wrote {file}. Fill it in, and check it with:\n  {next}\n").as_bytes())?;
    }
    Ok(Status::Answered)
}

/// The words that say what is checked.
fn subject(problem: Problem, file: Option<&Path>, language: Option<Language>) -> Vec<OsString> {
    let mut words = vec![problem.name().into()];
    words.extend(file.map(OsString::from));
    if let Some(language) = language.and_then(|language| language.to_possible_value()) {
        words.extend(["--language", language.get_name()].map(OsString::from));
    }
    words
}

impl Args {
    fn cases<'a, C: Case>(&self, given: &'a [C]) -> impl Iterator<Item = C> + use<'a, C> {
        let count = self.cases.map_or(C::DEFAULT_COUNT, |count| count as usize);
        let made = case::all(self.seed, self.beyond_judge);
        given.iter().cloned().chain(made.take(if given.is_empty() { count } else { 0 }))
    }

    /// The file, or those of the command's words that are files.
    fn watched(&self) -> Vec<PathBuf> {
        let words = self.file.iter().cloned().chain(self.command.iter().map(PathBuf::from));
        words.filter(|path| self.watch && path.is_file()).collect()
    }

    fn settings(&self) -> Settings {
        let Limits { time, memory, .. } = self.limits.into();
        let mut options = subject(self.problem, self.file.as_deref(), self.language);
        let time_limit =
            time.map_or("none".to_owned(), |t| humantime::format_duration(t).to_string());
        if time_limit != DEFAULT_TIME_LIMIT {
            options.extend(["--time-limit".into(), time_limit.into()]);
        }
        if memory != Limits::default().memory {
            options.extend(["--memory-limit".into(), format!("{memory}B").into()]);
        }
        Settings {
            allowance: Allowance { time: time.unwrap_or(Duration::MAX), memory: memory as u64 },
            shrinks: !self.no_shrink,
            forgives_slowness: self.input.is_empty(),
            invocation: Invocation { options, command: self.command.clone() },
        }
    }
}
