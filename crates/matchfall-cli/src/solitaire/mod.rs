//! The questions that `zuma` and `solve` both answer about a puzzle.

mod swap;
mod zuma;

use std::path::Path;

use clap::ValueHint;
use matchfall::review::{Outcome, Review};
use matchfall::search::{Counted, Limits, Verdict, Watcher};
use matchfall::text::{Entry, MAX_MOVES_BYTES, TextError};
use matchfall_view::PageError;
use serde::Serialize;

use crate::batch::{self, Answer, Job};
use crate::draw::{self, Screen};
use crate::html::Html;
use crate::input::{Source, read_text};
use crate::options::{Format, SearchLimits, Threads};
use crate::status::{Failure, Status};

/// Longer lists of the user's own moves are drawn only with `--steps`.
const MAX_MOVES_ECHOED: usize = 100;

/// A puzzle of either game. An error is a sentence about a puzzle that is too large to solve.
pub trait Solitaire: Sized {
    type Move: Copy + Serialize + Send + Sync + 'static;
    /// What one move did.
    type Step: Serialize;
    /// What the game calls a move.
    const NOUN: &str;

    fn read_moves(text: &str) -> Result<Vec<Self::Move>, TextError>;
    fn solve(&self, limits: Limits, watcher: Watcher) -> Result<Verdict<Self::Move>, String>;
    fn count(&self, limits: Limits, watcher: Watcher) -> Result<Counted<Self::Move>, String>;
    fn difficulty(&self, limits: Limits, watcher: Watcher) -> Option<f64>;
    fn review(&self, moves: &[Self::Move], limits: Limits, watcher: Watcher) -> Review;
    /// Plays moves up to the first illegal one.
    fn play(&self, moves: &[Self::Move]) -> Played<Self>;
    /// The puzzle as its command reads it.
    fn as_input(&self) -> &impl Serialize;
    fn page(&self, moves: &[Self::Move], note: &str) -> Result<String, PageError>;
    fn draw(&self, out: &mut String, screen: Screen);
    fn draw_moves(&self, out: &mut String, screen: Screen, moves: Moves<Self>, detailed: bool);
}

/// Legal moves from the start of a puzzle, each with what it did.
pub type Moves<'a, P> = (&'a [<P as Solitaire>::Move], &'a [<P as Solitaire>::Step]);

pub struct Played<P: Solitaire> {
    pub steps: Vec<P::Step>,
    pub left: P,
    pub is_cleared: bool,
    /// Why the move after the last of `steps` is illegal.
    pub refusal: Option<String>,
}

#[derive(clap::Args)]
pub struct Question {
    /// Show what each move does
    #[arg(long, short)]
    steps: bool,
    /// Give only a best next move
    #[arg(long)]
    hint: bool,
    /// Count the optimal solutions
    #[arg(long)]
    count: bool,
    /// Rate the puzzle: random play solves it at par once in 2^DIFFICULTY games
    #[arg(long)]
    difficulty: bool,
    /// Judge a solution, typed or in a file, and name its first bad move
    #[arg(long, value_name = "MOVES", value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["hint", "count", "difficulty", "play"])]
    verify: Option<String>,
    /// Play moves, typed or in a file, and show what is left; --hint then goes on from there
    #[arg(long, value_name = "MOVES", value_hint = ValueHint::FilePath)]
    play: Option<String>,
    #[command(flatten)]
    html: Html,
    #[command(flatten)]
    limits: SearchLimits,
    #[command(flatten)]
    threads: Threads,
}

/// Answers the question for each puzzle that `read` makes of the source.
pub fn run<P: Solitaire>(
    source: Source,
    question: Question,
    format: Format,
    read: impl Fn(&Entry) -> Result<P, TextError> + Send + Sync + 'static,
) -> Result<Status, Failure> {
    let given = question.verify.as_ref().or(question.play.as_ref());
    let moves = given.map(|given| read_moves::<P>(given)).transpose()?.unwrap_or_default();
    question
        .html
        .check([source.name()].into_iter().chain(given.map(String::as_str)).map(Path::new))?;
    let screen = Screen::of_stdout();
    batch::run(source, format, question.threads, move |entry, job| {
        let asked = Asked { question: &question, job, screen: (!format.json).then_some(screen) };
        let puzzle = read(&entry)?;
        match (&question.verify, &question.play) {
            (Some(_), _) => asked.verify(&puzzle, &moves),
            (_, Some(_)) => asked.play(&puzzle, &moves),
            _ => asked.solve(&puzzle),
        }
        .map_err(|message| entry.error(message))
    })
}

fn read_moves<P: Solitaire>(given: &str) -> Result<Vec<P::Move>, Failure> {
    let path = Path::new(given);
    let has_extension = given.rsplit_once('.').is_some_and(|(_, extension)| {
        extension.len() > 1 && extension.bytes().all(|byte| byte.is_ascii_alphabetic())
    });
    let (text, name) = match path.exists() || has_extension {
        true => (&*read_text(path, MAX_MOVES_BYTES)?, given),
        false => (given, "the moves"),
    };
    P::read_moves(text).map_err(|error| Failure::Text { name: name.to_owned(), error })
}

/// An answer's own keys, and those that options add.
#[derive(Serialize)]
struct Json<'a, A, P: Solitaire> {
    #[serde(flatten)]
    answer: A,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<Option<P::Move>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counted_all: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<Option<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<&'a [P::Step]>,
}

struct Asked<'a> {
    question: &'a Question,
    job: &'a Job<'a>,
    /// `None` for JSON.
    screen: Option<Screen>,
}

impl Asked<'_> {
    fn limits(&self) -> Limits {
        Limits::from(self.question.limits).with_threads(self.job.threads())
    }

    fn json<'a, A, P: Solitaire>(&self, answer: A, steps: &'a [P::Step]) -> Json<'a, A, P> {
        let steps = self.question.steps.then_some(steps);
        Json { answer, hint: None, solutions: None, counted_all: None, difficulty: None, steps }
    }

    /// Writes the page of these legal moves, under what `say` says.
    fn page<P: Solitaire>(
        &self,
        puzzle: &P,
        moves: &[P::Move],
        say: impl Fn(&mut String, Screen),
    ) -> Result<(), String> {
        self.question.html.write_for(self.job, || {
            let mut note = String::new();
            say(&mut note, Screen::PLAIN);
            puzzle.page(moves, note.trim_end())
        })
    }

    fn solve<P: Solitaire>(&self, puzzle: &P) -> Result<Answer, String> {
        let Question { steps: detailed, hint, count, difficulty, .. } = *self.question;
        let watcher = &mut |progress| self.job.watch(progress);
        let (verdict, count) = if count {
            let Counted { verdict, solutions, counted_all, .. } =
                puzzle.count(self.limits(), watcher)?;
            (verdict, Some((solutions, counted_all)))
        } else {
            (puzzle.solve(self.limits(), watcher)?, None)
        };
        let difficulty = difficulty
            .then(|| verdict.par().and_then(|_| puzzle.difficulty(self.limits(), watcher)));
        let is_short = count.is_some_and(|(_, counted_all)| !counted_all)
            || verdict.par().is_some() && difficulty == Some(None);
        let status = if is_short { Status::Unknown } else { Status::of(&verdict) };
        let moves = verdict.moves().unwrap_or_default();
        let moves = if hint { &moves[..moves.len().min(1)] } else { moves };
        let say = |out: &mut String, screen| {
            draw::verdict::headline(out, screen, &verdict, P::NOUN);
            if verdict.par().is_some() {
                out.extend(count.map(draw::verdict::solutions));
                out.extend(difficulty.map(draw::verdict::difficulty));
            }
        };
        self.page(puzzle, moves, say)?;
        let is_shown = detailed || self.screen.is_some();
        let steps = if is_shown { puzzle.play(moves).steps } else { Vec::new() };
        let Some(screen) = self.screen else {
            let (solutions, counted_all) = count.unzip();
            let hint = hint.then_some(moves.first().copied());
            let plain = self.json::<_, P>(&verdict, &steps);
            let json = Json { hint, solutions, counted_all, difficulty, ..plain };
            return Ok(Answer::json(&json, status));
        };
        let mut out = String::new();
        puzzle.draw(&mut out, screen);
        say(&mut out, screen);
        if hint && !moves.is_empty() {
            out += "Hint:\n";
        }
        puzzle.draw_moves(&mut out, screen, (moves, &steps), detailed);
        Ok(Answer::text(out, status))
    }

    fn verify<P: Solitaire>(&self, puzzle: &P, moves: &[P::Move]) -> Result<Answer, String> {
        let review = puzzle.review(moves, self.limits(), &mut |progress| self.job.watch(progress));
        let status = match review.outcome {
            Outcome::Unfinished | Outcome::Illegal => Status::Failed,
            _ if review.stopped_by.is_some() => Status::Unknown,
            _ => Status::Answered,
        };
        let steps = puzzle.play(moves).steps;
        let say = |out: &mut String, screen| draw::verdict::review(out, screen, &review, P::NOUN);
        self.page(puzzle, &moves[..steps.len()], say)?;
        let Some(screen) = self.screen else {
            return Ok(Answer::json(&self.json::<_, P>(&review, &steps), status));
        };
        let mut out = self.echo(screen, puzzle, (moves, &steps));
        say(&mut out, screen);
        Ok(Answer::text(out, status))
    }

    fn play<P: Solitaire>(&self, puzzle: &P, moves: &[P::Move]) -> Result<Answer, String> {
        #[derive(Serialize)]
        struct Left<'a, L> {
            status: Outcome,
            played: usize,
            #[serde(skip_serializing_if = "Option::is_none")]
            first_bad_move: Option<serde_json::Value>,
            left: &'a L,
        }
        let Played { steps, left, is_cleared, refusal } = puzzle.play(moves);
        let Question { hint, count, difficulty, .. } = *self.question;
        let (outcome, status) = match refusal {
            Some(_) => (Outcome::Illegal, Status::Failed),
            None if hint || count || difficulty => return self.solve(&left),
            None if is_cleared => (Outcome::Solved, Status::Answered),
            None => (Outcome::Unfinished, Status::Answered),
        };
        let played = steps.len();
        let say = |out: &mut String, screen| {
            draw::verdict::played(out, screen, outcome, played, refusal.as_deref(), P::NOUN);
        };
        self.page(puzzle, &moves[..played], say)?;
        let Some(screen) = self.screen else {
            let first_bad_move =
                refusal.map(|reason| serde_json::json!({"number": played + 1, "reason": reason}));
            let answer = Left { status: outcome, played, first_bad_move, left: left.as_input() };
            return Ok(Answer::json(&self.json::<_, P>(answer, &steps), status));
        };
        let mut out = self.echo(screen, puzzle, (moves, &steps));
        say(&mut out, screen);
        if !is_cleared {
            left.draw(&mut out, screen);
        }
        Ok(Answer::text(out, status))
    }

    /// The puzzle and the user's own moves.
    fn echo<P: Solitaire>(&self, screen: Screen, puzzle: &P, (moves, steps): Moves<P>) -> String {
        let mut out = String::new();
        puzzle.draw(&mut out, screen);
        if self.question.steps || steps.len() <= MAX_MOVES_ECHOED {
            let legal = (&moves[..steps.len()], steps);
            puzzle.draw_moves(&mut out, screen, legal, self.question.steps);
        }
        out
    }
}

/// Collects what `play` gives for each move, until it refuses one.
fn steps_until_refused<M: Copy, S, E: ToString>(
    moves: &[M],
    mut play: impl FnMut(M) -> Result<S, E>,
) -> (Vec<S>, Option<String>) {
    let mut refusal = None;
    let legal = |&next| play(next).map_err(|error| refusal = Some(error.to_string())).ok();
    (moves.iter().map_while(legal).collect(), refusal)
}
