//! The workbench: one page, and the calls that it makes. A host serves [`page`] and passes each
//! call to [`call`]. No call keeps state or touches a file. The calls are private to the page of the
//! same release.

mod document;
mod level;
mod puzzle;

use std::fmt::Display;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use matchfall::game::Level;
use matchfall::search::Limits;
use matchfall::text::TextError;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::PageError;
use crate::bundle::{self, Files, SHARED, files};

/// The most bytes in a call.
pub const MAX_CALL_BYTES: usize = 1 << 20;
/// The longest that a call searches.
pub const MAX_TIME: Duration = Duration::from_secs(10);
/// The most memory that a call's search takes.
pub const MAX_MEMORY: usize = 512 << 20;

const FILES: Files = files!("workbench/style":
    "workbench/address" "workbench/board-editor" "workbench/engine" "workbench/fields"
    "workbench/hands" "workbench/level" "workbench/level-file" "workbench/level-form"
    "workbench/level-pictures" "workbench/level-playtest" "workbench/main" "workbench/palette"
    "workbench/settle" "workbench/swap" "workbench/table" "workbench/zuma"
);

/// The page. It posts its calls to `api`, beside its own address.
pub fn page() -> String {
    let levels: Vec<_> = matchfall::levels::all().collect();
    let schema: Value = serde_json::from_str(Level::SCHEMA).expect("the schema is JSON");
    bundle::html(&[SHARED, FILES], "workbench/main", &json!({"levels": levels, "schema": schema}))
}

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "snake_case")]
enum Call {
    Settle(puzzle::Settle),
    Zuma(puzzle::Zuma),
    Swap(puzzle::Swaps),
    Generate(puzzle::Generate),
    Edit(level::Edit),
    Play(level::Play),
    Playtest(level::Playtest),
}

/// Answers a call with JSON: `{"answer": …}`, or `{"refusal": …}` for a mistake of the user's.
/// Long work ends early once `is_abandoned` says so.
pub fn call(body: &[u8], is_abandoned: &dyn Fn() -> bool) -> String {
    let job = Job { started: Instant::now(), is_abandoned };
    let answer = match serde_json::from_slice(body) {
        _ if body.len() > MAX_CALL_BYTES => Err(Refusal::new("the call is too large")),
        Ok(Call::Settle(call)) => call.answer(),
        Ok(Call::Zuma(call)) => call.answer(&job),
        Ok(Call::Swap(call)) => call.answer(&job),
        Ok(Call::Generate(call)) => call.answer(&job),
        Ok(Call::Edit(call)) => call.answer(),
        Ok(Call::Play(call)) => call.answer(),
        Ok(Call::Playtest(call)) => call.answer(&job),
        Err(error) => Err(Refusal::new(error)),
    };
    match answer {
        Ok(answer) => json!({"answer": answer}),
        Err(refusal) => json!({"refusal": refusal}),
    }
    .to_string()
}

struct Job<'a> {
    started: Instant,
    is_abandoned: &'a dyn Fn() -> bool,
}

impl Job<'_> {
    fn limits(&self) -> Limits {
        Limits::default().with_time(Some(MAX_TIME)).with_memory(MAX_MEMORY)
    }

    /// Whether work may go on, if it is allowed `time` in all.
    fn within(&self, time: Duration) -> ControlFlow<()> {
        let is_over = (self.is_abandoned)() || self.started.elapsed() > time;
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// A mistake, and what is known of its place.
#[derive(Default, Serialize)]
struct Refusal {
    message: String,
    /// The field of the call, or the key of the level.
    key: Option<String>,
    cell: Option<[usize; 2]>,
    /// The line and column in the text.
    place: Option<[usize; 2]>,
}

type Answer = Result<Value, Refusal>;

impl Refusal {
    fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), ..Self::default() }
    }

    fn of<E: Display>(key: &str) -> impl Fn(E) -> Self {
        move |error| Self { key: Some(key.to_owned()), ..Self::new(error) }
    }
}

impl From<TextError> for Refusal {
    fn from(error: TextError) -> Self {
        Self { place: Some([error.line(), error.column()]), ..Self::of("text")(error.message()) }
    }
}

impl From<PageError> for Refusal {
    fn from(error: PageError) -> Self {
        match error {
            PageError::Illegal { reason, .. } => Self::of("move")(reason),
            PageError::TooLarge { .. } => Self::new(error),
        }
    }
}
