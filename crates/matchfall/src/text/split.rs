//! Cutting a stream of lines into inputs.
//!
//! An input is given out as soon as its last line arrives, so that a program can feed one line and
//! wait for the answer. A broken line does not take the next ones with it.

use std::collections::VecDeque;
use std::mem;

use super::cells::too_large;
use super::error::offset_in;
use super::line::{Line, has_no_cells, is_blank, is_one_of, is_quote, split_key};
use super::open_record::{OpenRecord, is_lone_string};
use super::zuma::{Columns, Heading};
use super::{Entry, TextError};
use crate::board::Board;

/// What a stream holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Boards, for [`Entry::board`].
    Board,
    /// Zuma puzzles, for [`Entry::zuma`].
    Zuma,
}

impl Kind {
    /// The most bytes that one input may take. The largest board fits, indented, a cell a line.
    pub fn max_bytes(self) -> usize {
        match self {
            Self::Board => 384 << 20,
            Self::Zuma => 4 << 20,
        }
    }
}

/// Takes lines, and gives an [`Entry`] or an error for each input among them, in order.
///
/// ```
/// use matchfall::text::{Kind, Splitter};
///
/// let mut splitter = Splitter::new(Kind::Zuma);
/// splitter.push("WRRBBW RB".to_owned());
/// assert_eq!(splitter.pop().unwrap()?.zuma()?.row().len(), 6);
/// splitter.finish();
/// assert!(splitter.pop().is_none());
/// # Ok::<(), matchfall::text::TextError>(())
/// ```
#[derive(Debug)]
pub struct Splitter {
    kind: Kind,
    line: usize,
    state: State,
    ready: VecDeque<Result<Entry, TextError>>,
    gave_any: bool,
    /// After a record, loose lines are broken records rather than a grid.
    saw_record: bool,
    /// After a record of one line, a line that stops short is broken rather than to be continued.
    one_a_line: bool,
    /// After a `ROW HAND` line, no line is a title.
    saw_pair: bool,
    columns: Option<Columns>,
}

#[derive(Debug)]
enum State {
    Between,
    /// Under a problem page's `Output:` or the like.
    Commentary,
    Grid {
        entry: Entry,
        rows: usize,
    },
    Record(OpenRecord),
    Finished,
}

impl Splitter {
    /// A splitter at the start of a stream.
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            line: 0,
            state: State::Between,
            ready: VecDeque::new(),
            gave_any: false,
            saw_record: false,
            one_a_line: false,
            saw_pair: false,
            columns: None,
        }
    }

    /// Takes the next line, without its line end.
    pub fn push(&mut self, line: String) {
        if self.is_finished() {
            return;
        }
        self.line += 1;
        let held = self.open_entry().map_or(0, |entry| entry.text.len());
        if held + line.len() > self.kind.max_bytes() {
            let message = format!("one input may be {} MiB at most", self.kind.max_bytes() >> 20);
            return self.stop(TextError::new(&line, self.line, 0, message));
        }
        let text = match Line::of(&line) {
            // Tabs alone are a row of empty fields, so they are kept.
            Line::Blank => return self.extend(if has_no_cells(&line) { &line } else { "" }),
            Line::Commentary if self.gave_any || self.open_entry().is_some() => {
                self.close();
                self.state = State::Commentary;
                return;
            }
            Line::Commentary => line.trim_matches(is_blank),
            Line::Input(text) => {
                self.close();
                if text.is_empty() {
                    return;
                }
                text
            }
            Line::Text(text) => text,
        };
        let start = offset_in(&line, text);
        if let State::Record(record) = &mut self.state {
            if record.is_continued_by(text, start) {
                record.scan(text);
                let is_whole = record.is_whole(self.kind);
                self.extend(&line);
                if is_whole {
                    self.close();
                }
                return;
            }
            self.close();
        }
        let is_record = self.starts_record(text);
        let entry = Entry { text: line, first_line: self.line, start, is_record, columns: None };
        match (is_record, &self.state, self.kind) {
            (true, ..) => self.open_record(entry),
            (false, State::Commentary, _) => {}
            (false, _, Kind::Board) => self.push_grid_line(entry),
            (false, _, Kind::Zuma) => self.push_pair(entry),
        }
    }

    /// Ends the stream. One without any input gives an error.
    pub fn finish(&mut self) {
        self.close();
        if !self.gave_any {
            self.give(Err(TextError::new("", 1, 0, "the input is empty".to_owned())));
        }
        self.state = State::Finished;
    }

    /// Whether the stream has ended, or has met an error past which nothing can be read.
    pub fn is_finished(&self) -> bool {
        matches!(self.state, State::Finished)
    }

    /// The next input whose lines have all arrived.
    pub fn pop(&mut self) -> Option<Result<Entry, TextError>> {
        self.ready.pop_front()
    }

    fn starts_record(&self, text: &str) -> bool {
        let in_commentary = matches!(self.state, State::Commentary);
        if let Some((key, value)) = split_key(text) {
            let head = &text[..offset_in(text, value)];
            // Any other `Word:` is more likely a title.
            let is_keyed = text.starts_with(is_quote) || head.ends_with('=');
            return is_one_of(key, &["board", "row", "hand"]) || is_keyed && !in_commentary;
        }
        let is_lone_string = self.kind == Kind::Zuma && is_lone_string(text);
        text.starts_with('{') || !in_commentary && (text.starts_with('[') || is_lone_string)
    }

    fn open_record(&mut self, entry: Entry) {
        if let State::Grid { entry: loose, .. } = mem::replace(&mut self.state, State::Between) {
            for (text, line) in loose.text.split('\n').zip(loose.first_line..) {
                self.refuse_loose_line(text, line);
            }
        }
        self.saw_record = true;
        let record = OpenRecord::new(entry);
        let is_whole = record.is_whole(self.kind);
        let may_go_on = record.may_go_on(self.one_a_line);
        self.one_a_line |= is_whole;
        self.state = State::Record(record);
        if is_whole || !may_go_on {
            self.close();
        }
    }

    fn push_grid_line(&mut self, mut line: Entry) {
        match &mut self.state {
            State::Grid { rows, .. } => {
                *rows += usize::from(!has_no_cells(&line.text));
                // The margin is for a title. A grid that uses it is refused when it is read.
                if *rows > Board::MAX_SIDE + 64 {
                    return self.stop(too_large(&line.text, "rows").locate(&line.text, self.line));
                }
                self.extend(&line.text);
            }
            _ if self.saw_record => self.refuse_loose_line(&line.text, self.line),
            _ => {
                // A leading tab is an empty field.
                if line.text[..line.start].chars().all(is_blank) {
                    line.start = 0;
                }
                self.state = State::Grid { entry: line, rows: 1 };
            }
        }
    }

    fn refuse_loose_line(&mut self, text: &str, line: usize) {
        if !has_no_cells(text) {
            let message = r#"expected a board such as {"board": [[1,2,3]]}, as on the other lines"#;
            self.give(Err(TextError::new(text, line, 0, message.to_owned())));
        }
    }

    fn push_pair(&mut self, entry: Entry) {
        let text = &entry.text[entry.start..];
        if has_no_cells(text) && text.contains([',', ';']) {
            return;
        }
        match Heading::of(text) {
            Some(Heading::Columns(columns)) => {
                if self.columns.replace(columns).is_none() && self.saw_pair {
                    self.give(Err(
                        entry.error("this header is not the first line; remove those above")
                    ));
                }
            }
            heading if heading.is_none() || self.saw_pair => {
                self.saw_pair = true;
                self.give(Ok(Entry { columns: self.columns, ..entry }));
            }
            Some(Heading::OtherColumns) => self.stop(entry.error(
                "a table needs the columns row and hand; write other forms of Zuma as JSON Lines",
            )),
            _ => self.give(Err(entry.error(
                "this looks like a title; remove it, or write it in one case if it is a puzzle",
            ))),
        }
    }

    fn open_entry(&mut self) -> Option<&mut Entry> {
        match &mut self.state {
            State::Grid { entry, .. } | State::Record(OpenRecord { entry, .. }) => Some(entry),
            _ => None,
        }
    }

    fn extend(&mut self, line: &str) {
        if let Some(entry) = self.open_entry() {
            entry.text.push('\n');
            entry.text.push_str(line);
        }
    }

    fn close(&mut self) {
        match mem::replace(&mut self.state, State::Between) {
            State::Grid { entry, .. } | State::Record(OpenRecord { entry, .. }) => {
                self.give(Ok(entry))
            }
            _ => {}
        }
    }

    fn stop(&mut self, error: TextError) {
        self.give(Err(error));
        self.state = State::Finished;
    }

    fn give(&mut self, input: Result<Entry, TextError>) {
        self.gave_any = true;
        self.ready.push_back(input);
    }
}
