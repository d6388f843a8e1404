//! One level's playtest, with what a page needs to draw it.

use matchfall::game::{Cell, Level};
use matchfall::playtest::{Report, Tally};
use serde::Serialize;

#[derive(Serialize)]
pub struct LevelReport {
    label: String,
    report: Report,
    warnings: Vec<String>,
    cells: Vec<Vec<Cell>>,
}

impl LevelReport {
    pub fn new(label: &str, tally: &Tally) -> Self {
        let report = tally.report();
        let warnings = report.warnings.iter().map(ToString::to_string).collect();
        Self { label: label.to_owned(), report, warnings, cells: cells(tally.level()) }
    }
}

/// A level's cells as they are drawn, by rows.
pub fn cells(level: &Level) -> Vec<Vec<Cell>> {
    let row = |row| (0..level.cols()).filter_map(|column| level.cell([row, column])).collect();
    (0..level.rows()).map(row).collect()
}
