//! Calls about boards, Zuma rows and swap puzzles.

use matchfall::generate::{GenerateError, Generator};
use matchfall::puzzle::{self, Rules, Swap};
use matchfall::text::{self, Kind};
use matchfall::zuma::{self, Hand, HandKind};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Answer, Job, MAX_TIME, Refusal};
use crate::story;

#[derive(Deserialize)]
pub struct Settle {
    text: String,
}

impl Settle {
    pub fn answer(self) -> Answer {
        let input = text::only_entry(&self.text, Kind::Board)?.board()?;
        Ok(json!({"story": story::settle(&input.board, input.lettered)?}))
    }
}

#[derive(Deserialize)]
pub struct Swaps {
    text: String,
    /// They stand in for the text's own.
    rules: Option<Rules>,
    moves: Vec<Swap>,
    /// Whether to solve what the moves leave.
    solve: bool,
}

impl Swaps {
    pub fn answer(self, job: &Job) -> Answer {
        let input = text::only_entry(&self.text, Kind::Board)?.swap_puzzle()?;
        let (board, rules) = (input.puzzle.board(), self.rules.unwrap_or(input.puzzle.rules()));
        let mut play = puzzle::Puzzle::new(board.clone(), rules).map_err(Refusal::new)?.play();
        let story = story::swaps(&mut play, input.lettered, &self.moves)?;
        let solve = || play.puzzle().solve_watched(job.limits(), &mut |_| job.within(2 * MAX_TIME));
        let (verdict, cleared) = (self.solve.then(solve), play.is_cleared());
        Ok(json!({
            "story": story, "cleared": cleared, "verdict": verdict, "board": board, "rules": rules
        }))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Form {
    Hand,
    Queue,
    Unlimited,
}

#[derive(Deserialize)]
pub struct Zuma {
    row: String,
    hand: String,
    form: Form,
    run_length: usize,
    moves: Value,
    /// Whether to solve what the moves leave.
    solve: bool,
}

impl Zuma {
    pub fn answer(self, job: &Job) -> Answer {
        let row = self.row.trim().parse().map_err(Refusal::of("row"))?;
        let hand = match self.form {
            Form::Hand => self.hand.trim().parse(),
            Form::Queue => Hand::queue(self.hand.trim()),
            Form::Unlimited => Ok(Hand::unlimited()),
        };
        let puzzle = zuma::Puzzle::new(row, hand.map_err(Refusal::of("hand"))?);
        let puzzle = puzzle.with_run_length(self.run_length).map_err(Refusal::of("run_length"))?;
        let shots = text::shots(&self.moves.to_string()).map_err(Refusal::of("move"))?;
        let mut play = puzzle.play();
        let story = story::shots(&mut play, &shots)?;
        let solve = || play.puzzle().solve_watched(job.limits(), &mut |_| job.within(2 * MAX_TIME));
        let verdict = self.solve.then(solve).transpose().map_err(Refusal::of("row"))?;
        Ok(json!({"story": story, "cleared": play.is_cleared(), "verdict": verdict}))
    }
}

#[derive(Deserialize)]
pub struct Generate {
    par: usize,
    seed: u64,
    #[serde(flatten)]
    game: Game,
}

#[derive(Deserialize)]
#[serde(tag = "game", rename_all = "snake_case")]
enum Game {
    Zuma { form: Form, run_length: usize },
    Swap { rules: Rules },
}

impl Generate {
    pub fn answer(self, job: &Job) -> Answer {
        match self.game {
            Game::Zuma { form, run_length } => {
                let mut request = zuma::Request::new(self.par);
                request.run_length = run_length;
                request.hand = match form {
                    Form::Hand => HandKind::AnyOrder,
                    Form::Queue => HandKind::Queue,
                    Form::Unlimited => HandKind::Unlimited,
                };
                first(request.generate(self.seed), job)
            }
            Game::Swap { rules } => {
                let mut request = puzzle::Request::new(self.par);
                request.rules = rules;
                first(request.generate(self.seed), job)
            }
        }
    }
}

fn first<P: Serialize>(generator: Result<Generator<P>, GenerateError>, job: &Job) -> Answer {
    let too_slow = || Refusal::of("par")("no puzzle was found in time; try a lower par");
    let mut generator = generator.map_err(Refusal::of("par"))?;
    let made = generator.next_watched(&mut |_| job.within(MAX_TIME)).ok_or_else(too_slow)?;
    Ok(json!(made.map_err(Refusal::of("par"))?))
}
