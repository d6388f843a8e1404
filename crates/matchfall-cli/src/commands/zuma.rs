//! `matchfall zuma`.

use std::path::{Path, PathBuf};

use clap::ValueHint;
use matchfall::search::Verdict;
use matchfall::text::Kind;
use matchfall::zuma::{Pop, Puzzle, Shot};
use serde::Serialize;

use crate::batch::{self, Answer};
use crate::draw::{self, Screen};
use crate::input::Source;
use crate::options::{Format, SearchLimits, Threads};
use crate::status::{Failure, Status};

const AFTER_HELP: &str = "\
Gap 0 is before the first ball. Without a row or a file, puzzles come from standard input, one a
line: ROW HAND, CSV, JSON, or a line pasted from a problem page.

Examples:
  matchfall zuma WWRRBBWW WRBRW
  matchfall zuma RRWWRRBBRR WB --steps
  echo 'board = \"WRRBBW\", hand = \"RB\"' | matchfall zuma
  matchfall zuma --json --time-limit 5 --file puzzles.jsonl";

/// Find the fewest shots that clear a row of balls, or prove that none do
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The row, a letter for each ball
    row: Option<String>,
    /// The balls that may be shot, in any order
    hand: Option<String>,
    /// Read puzzles from a file
    #[arg(long, short, conflicts_with = "row", value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// Show the runs that each shot removes
    #[arg(long, short)]
    steps: bool,
    #[command(flatten)]
    limits: SearchLimits,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Serialize)]
struct JsonWithSteps<'a> {
    #[serde(flatten)]
    verdict: &'a Verdict<Shot>,
    steps: Vec<Vec<Pop>>,
}

pub fn run(args: Args, format: Format) -> Result<Status, Failure> {
    let source = source(&args)?;
    let screen = Screen::of_stdout();
    batch::run(source, format, args.threads, move |entry, job| {
        let puzzle = entry.zuma()?;
        let verdict = puzzle
            .solve_watched(args.limits.into(), &mut |progress| job.watch(progress))
            .map_err(|error| entry.error(error))?;
        let status = Status::of(&verdict);
        if format.json && !args.steps {
            return Ok(Answer::json(&verdict, status));
        }
        let steps = replay(&puzzle, &verdict);
        Ok(if format.json {
            Answer::json(&JsonWithSteps { verdict: &verdict, steps }, status)
        } else {
            Answer::text(draw::zuma::answer(screen, &puzzle, &verdict, &steps, args.steps), status)
        })
    })
}

fn source(args: &Args) -> Result<Source, Failure> {
    let text = match (&args.row, &args.hand) {
        (None, _) => return Source::open(args.file.as_deref(), Kind::Zuma),
        // With their keys, no two words can be taken for a header or a title.
        (Some(row), Some(hand)) => {
            let [row, hand] = [row, hand].map(|word| serde_json::Value::from(word.as_str()));
            format!("row = {row}, hand = {hand}")
        }
        (Some(word), None) if is_file_name(word) => {
            return Source::open(Some(Path::new(word)), Kind::Zuma);
        }
        (Some(line), None) => line.clone(),
    };
    Ok(Source::argument(text, Kind::Zuma))
}

/// A lone argument is a file, as it is for `settle`, unless it is a whole puzzle or lacks its hand.
fn is_file_name(word: &str) -> bool {
    word == "-"
        || Path::new(word).exists()
        || word.contains(['.', '/']) && !word.contains(['=', '{'])
}

/// The runs that each shot removes.
fn replay(puzzle: &Puzzle, verdict: &Verdict<Shot>) -> Vec<Vec<Pop>> {
    let mut play = puzzle.play();
    let shots = verdict.moves().unwrap_or_default();
    shots.iter().map(|&shot| play.shoot(shot).expect("the solver's shots are legal")).collect()
}
