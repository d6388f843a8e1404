//! The options of `matchfall playtest`.

use std::ops::Range;
use std::path::PathBuf;

use clap::value_parser;
use matchfall::game::Level;
use matchfall::playtest::{Bot, Playtest};

use crate::html::Html;
use crate::options::Threads;

const DEFAULT_GAMES: u64 = 1000;
/// For --target, lost games go on to this many times the move limit.
const TARGET_HORIZON: u32 = 3;

const AFTER_HELP: &str = "\
Every rate is a bot's, not that of people. The same seed gives the same counts on any machine and
any number of threads. Write a rate as 0.4 or 40%. Ctrl-C reports the games played so far.

Examples:
  matchfall playtest jelly-pond
  matchfall playtest level.toml --bot greedy:0.7 --precision 1% --target 40%
  matchfall playtest levels/ --min-rate 20% --max-rate 95% --csv
  matchfall playtest --compare old.toml new.toml --games 20000
  matchfall playtest level.toml --save-replay game.json --replay-of loss
  matchfall playtest levels/ --first 50000 --games 50000 --save part-2.json
  matchfall playtest --merge part-1.json part-2.json";

/// Have a bot play levels many times, and say how hard they are
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Levels' files, folders of them, or names from `matchfall levels`
    #[arg(value_name = "LEVEL", required = true)]
    pub inputs: Vec<PathBuf>,
    /// How many games to play on each level [default: 1000, or what --precision needs]
    #[arg(long, short = 'n', value_name = "N", value_parser = value_parser!(u64).range(1..=Playtest::MAX_GAMES))]
    games: Option<u64>,
    /// random, greedy, greedy:SKILL (0 to 1), mcts or mcts:ROLLOUTS
    #[arg(long, value_name = "BOT", default_value = "greedy")]
    bot: Bot,
    /// Another seed gives other games
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    /// Stop once the 95% interval reaches at most this far each way
    #[arg(long, value_name = "RATE", value_parser = precision)]
    pub precision: Option<f64>,
    /// Find the move limit that gives this pass rate
    #[arg(long, value_name = "RATE", value_parser = rate)]
    pub target: Option<f64>,
    /// Play lost games on to this many moves, for the rates of higher limits [default: the level's
    /// limit, or 3 times it with --target or --html]
    #[arg(long, value_name = "MOVES", value_parser = value_parser!(u32).range(1..=Level::MAX_MOVES.into()))]
    horizon: Option<u32>,
    #[command(flatten)]
    pub html: Html,
    /// Exit with status 1 if a pass rate is lower
    #[arg(long, value_name = "RATE", value_parser = rate)]
    pub min_rate: Option<f64>,
    /// Exit with status 1 if a pass rate is higher
    #[arg(long, value_name = "RATE", value_parser = rate)]
    pub max_rate: Option<f64>,
    /// Play two levels on the same seeds, and give the difference
    #[arg(long)]
    pub compare: bool,

    /// The number of the first game, to run a playtest in parts
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Parts and replays")]
    #[arg(value_parser = value_parser!(u64).range(..Playtest::MAX_GAMES))]
    first: u64,
    /// Write the counts, for --merge
    #[arg(long, value_name = "FILE", help_heading = "Parts and replays")]
    pub save: Option<PathBuf>,
    /// Play nothing: the inputs are files from --save, to add up and report
    #[arg(long, help_heading = "Parts and replays")]
    #[arg(conflicts_with_all = ["games", "bot", "seed", "precision", "horizon", "compare", "first"])]
    pub merge: bool,
    /// Write a replay of one game of one level
    #[arg(long, value_name = "FILE", help_heading = "Parts and replays")]
    pub save_replay: Option<PathBuf>,
    /// That game: its number, win for the fastest or loss for the nearest [default: the first]
    #[arg(long, value_name = "GAME", requires = "save_replay", value_parser = pick)]
    #[arg(help_heading = "Parts and replays")]
    pub replay_of: Option<Pick>,

    /// Print a row of CSV for each level
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    pub csv: bool,
    /// Print the full report of each level, as for a single one
    #[arg(long, conflicts_with_all = ["json", "csv"], help_heading = "Output")]
    pub details: bool,
}

#[derive(Clone, Copy)]
pub enum Pick {
    Number(u64),
    FastestWin,
    NearestLoss,
}

impl Args {
    /// Whether a file is to be written from the counts.
    pub fn saves(&self) -> bool {
        self.save.is_some() || self.save_replay.is_some() || self.html.is_wanted()
    }

    pub fn games(&self) -> Range<u64> {
        let unasked =
            if self.precision.is_some() { Playtest::MAX_GAMES - self.first } else { DEFAULT_GAMES };
        self.first..self.first + self.games.unwrap_or(unasked)
    }

    /// The playtest of the first of `levels`, with a horizon that suits them all.
    pub fn playtest(&self, levels: &[Level]) -> Playtest {
        let longest = levels.iter().map(Level::moves).max().unwrap_or(0);
        let looks_further = self.target.is_some() || self.html.is_wanted();
        let horizon = self.horizon.or(looks_further.then_some(TARGET_HORIZON * longest));
        Playtest::new(&levels[0], self.bot.clone(), self.seed)
            .with_horizon(horizon.unwrap_or(0))
            .with_threads(self.threads.count())
            .with_precision(self.precision)
    }
}

fn rate(text: &str) -> Result<f64, &'static str> {
    // Moving the point in the text keeps 7% exactly the number that 0.07 is.
    let number = text
        .trim()
        .strip_suffix('%')
        .map_or(text.to_owned(), |percent| format!("{}e-2", percent.trim()));
    let rate = number.trim().parse().ok().filter(|rate| (0.0..=1.0).contains(rate));
    rate.ok_or("write a rate from 0 to 1 such as 0.4, or a percentage such as 40%")
}

fn precision(text: &str) -> Result<f64, &'static str> {
    let precision = rate(text).ok().filter(|&precision| precision > 0.0 && precision <= 0.5);
    precision.ok_or("write a precision above 0 and at most 0.5, such as 0.01 or 1%")
}

fn pick(text: &str) -> Result<Pick, &'static str> {
    match (&*text.to_lowercase(), text.parse()) {
        ("win", _) => Ok(Pick::FastestWin),
        ("loss", _) => Ok(Pick::NearestLoss),
        (_, Ok(number @ ..Playtest::MAX_GAMES)) => Ok(Pick::Number(number)),
        _ => Err("write a game's number, win or loss"),
    }
}
