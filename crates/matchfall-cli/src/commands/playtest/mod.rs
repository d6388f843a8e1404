//! `matchfall playtest`.

mod args;
mod finding;
mod output;
mod playing;
mod results;

use std::path::{Path, PathBuf};

use matchfall::playtest::{Playtest, PlaytestError, Tally};

pub use args::Args;
pub use finding::{Finding, Target};

use crate::batch::{catch_interrupt, is_interrupted, json_line};
use crate::options::Format;
use crate::status::{Failure, Status, tell};
use crate::{draw, level_files, save};
use args::Pick;
use output::Output;
use results::Counted;

pub fn run(args: Args, format: Format) -> Result<Status, Failure> {
    if args.min_rate.zip(args.max_rate).is_some_and(|(least, most)| least > most) {
        return Err(Failure::Request("--min-rate is above --max-rate".to_owned()));
    }
    let (results, status) = if args.merge { merge(&args, format)? } else { play(&args, format)? };
    if is_interrupted() {
        let note = if args.saves() { "interrupted, so no file is written" } else { "interrupted" };
        tell(&draw::error::warning(note));
        return Ok(status.max(Status::Interrupted));
    }
    if let Some(path) = args.save.as_deref().filter(|_| !results.is_empty()) {
        results::write(path, &results)?;
    }
    if !results.is_empty() {
        args.html
            .write(|| Ok(matchfall_view::page::report(results.iter().flat_map(Counted::levels))))?;
    }
    if let (Some(path), [Counted::Playtest { tally, .. }]) = (&args.save_replay, &results[..]) {
        save_replay(path, tally, args.replay_of)?;
    }
    Ok(status)
}

/// Plays and reports each level. It keeps their counts only if they are to be saved.
fn play(args: &Args, format: Format) -> Result<(Vec<Counted>, Status), Failure> {
    let paths = level_files::expand(&args.inputs)?;
    if args.compare && paths.len() != 2 {
        return Err(Failure::Request(format!("--compare takes two levels, not {}", paths.len())));
    }
    check_outputs(args, paths.len(), &paths)?;
    let files: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
    let mut output =
        Output::new(args, format, &files.iter().map(String::as_str).collect::<Vec<_>>())?;
    let is_kept = args.saves();
    let (together, mut results) = (1 + usize::from(args.compare), Vec::new());
    let jobs = paths.chunks(together).zip(files.chunks(together));
    let job_count = jobs.len();
    for (number, (paths, files)) in (1..).zip(jobs) {
        let mut levels = Vec::new();
        for (path, file) in paths.iter().zip(files) {
            match level_files::read(path) {
                Ok(level) => levels.push(level),
                Err(failure) => output.refuse(file, &failure)?,
            }
        }
        if levels.len() < together {
            continue;
        }
        // Until now Ctrl-C ends the program, which may be waiting for standard input.
        catch_interrupt();
        let place =
            if job_count > 1 { format!("level {number} of {job_count}: ") } else { String::new() };
        let counted = playing::play(args, files, &levels, &place)?;
        let interrupted = is_interrupted();
        let findings = Finding::all_of(&counted, args, interrupted);
        findings
            .iter()
            .filter(|found| found.report.games > 0)
            .try_for_each(|found| output.put(found))?;
        results.extend(is_kept.then_some(counted));
        // With nobody reading, only a file or a gate is a reason to go on.
        if interrupted || !(output.is_read || is_kept || args.min_rate.or(args.max_rate).is_some())
        {
            break;
        }
    }
    Ok((results, output.finish()?))
}

fn merge(args: &Args, format: Format) -> Result<(Vec<Counted>, Status), Failure> {
    let results = results::merge(&args.inputs)?;
    let files: Vec<_> = results.iter().flat_map(Counted::levels).map(|(file, _)| file).collect();
    check_outputs(args, files.len(), &[])?;
    let mut output = Output::new(args, format, &files)?;
    for counted in &results {
        Finding::all_of(counted, args, false).iter().try_for_each(|found| output.put(found))?;
    }
    let status = output.finish()?;
    Ok((results, status))
}

fn check_outputs(args: &Args, level_count: usize, levels: &[PathBuf]) -> Result<(), Failure> {
    if args.save_replay.is_some() && level_count != 1 {
        return Err(Failure::Request(format!("--save-replay takes one level, not {level_count}")));
    }
    args.html.check(args.inputs.iter().chain(levels).map(PathBuf::as_path))?;
    if args.save.is_some() && args.save == args.save_replay {
        return Err(Failure::Request("--save and --save-replay name the same file".to_owned()));
    }
    let mut paths = args.save.iter().chain(&args.save_replay);
    paths.try_for_each(|path| save::check(path, levels.iter().map(PathBuf::as_path)))
}

fn save_replay(path: &Path, tally: &Tally, pick: Option<Pick>) -> Result<(), Failure> {
    let (number, what) = match pick {
        None => (tally.ranges().next().map(|games| games.start), "played"),
        Some(Pick::Number(number)) => (Some(number), "played"),
        Some(Pick::FastestWin) => (tally.report().fastest_win, "won"),
        Some(Pick::NearestLoss) => (tally.report().nearest_loss, "lost"),
    };
    let none = || Failure::Request(format!("no game was {what}, so there is no replay to save"));
    let test = Playtest::new(tally.level(), tally.bot().parse()?, tally.seed());
    save::write(path, &json_line(&test.replay(number.ok_or_else(none)?)?))
}

impl From<PlaytestError> for Failure {
    fn from(error: PlaytestError) -> Self {
        Self::Request(error.to_string())
    }
}
