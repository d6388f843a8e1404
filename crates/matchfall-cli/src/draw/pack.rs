//! Generated puzzles, as text that both a person and the solving commands can read.

use matchfall::generate::Generated;
use matchfall::{puzzle, zuma};

pub fn zuma(Generated { puzzle, par, difficulty, .. }: &Generated<zuma::Puzzle>) -> String {
    let (row, hand) = (puzzle.row(), puzzle.hand());
    let key = if hand.is_queue() { "queue" } else { "hand" };
    let run_length = match puzzle.run_length() {
        3 => String::new(),
        other => format!(", run_length = {other}"),
    };
    let rating = format!("par = {par}, difficulty = {difficulty:.2}");
    format!("row = \"{row}\", {key} = \"{hand}\"{run_length}, {rating}\n")
}

pub fn swap(Generated { puzzle, par, difficulty, .. }: &Generated<puzzle::Puzzle>) -> String {
    let rules = match puzzle.rules() {
        usual if usual == puzzle::Rules::default() => String::new(),
        rules => format!("\"rules\": {}, ", serde_json::json!(rules)),
    };
    // A generated board has no colour past Z, so it is written in letters.
    let rows = puzzle.board().to_string().replace('/', "\",\n  \"");
    let rating = format!("\"par\": {par}, \"difficulty\": {difficulty:.2}");
    format!("{{{rating}, {rules}\"board\": [\n  \"{rows}\"\n]}}\n")
}
