//! A row for each level, for a spreadsheet. The columns are the same whatever the options.

use super::hardest_goal;
use crate::commands::playtest::Finding;

type Column = (&'static str, fn(&Finding) -> String);

/// They lie between `file` and `error`.
const COLUMNS: &[Column] = &[
    ("name", |found| text(&found.report.name)),
    ("bot", |found| text(&found.report.bot)),
    ("seed", |found| found.report.seed.to_string()),
    ("move_limit", |found| found.report.move_limit.to_string()),
    ("games", |found| found.report.games.to_string()),
    ("wins", |found| found.report.wins.to_string()),
    ("pass_rate", |found| found.report.pass_rate.to_string()),
    ("interval_low", |found| found.report.interval[0].to_string()),
    ("interval_high", |found| found.report.interval[1].to_string()),
    ("moves_played", |found| found.report.moves_played.to_string()),
    ("pieces_cleared", |found| found.report.pieces_cleared.to_string()),
    ("mean_score", |found| found.report.mean_score.to_string()),
    ("mean_moves_left", |found| optional(found.report.moves_left.as_ref().map(|left| left.mean))),
    ("near_losses", |found| found.report.shortfalls[0].to_string()),
    ("shuffles", |found| found.report.shuffles.to_string()),
    ("stuck", |found| found.report.stuck.to_string()),
    ("most_missed_goal", |found| optional(hardest_goal(&found.report).map(|goal| goal.goal))),
    ("target_moves", |found| optional(found.target.and_then(|target| Some(target.limit?.moves)))),
    ("in_range", |found| optional(found.in_range)),
    ("difference", |found| optional(found.comparison.map(|paired| paired.difference))),
    ("difference_low", |found| optional(found.comparison.map(|paired| paired.interval[0]))),
    ("difference_high", |found| optional(found.comparison.map(|paired| paired.interval[1]))),
    ("warnings", |found| {
        let warnings = found.report.warnings.iter().map(ToString::to_string);
        let interrupted = found.interrupted.then(|| "interrupted".to_owned());
        warnings.chain(interrupted).collect::<Vec<_>>().join("; ")
    }),
];

pub fn heading() -> Vec<u8> {
    record("file", |(name, _)| (*name).to_owned(), "error")
}

pub fn row(finding: &Finding) -> Vec<u8> {
    record(&finding.file, |(_, value)| value(finding), "")
}

pub fn refusal(file: &str, error: &str) -> Vec<u8> {
    record(file, |_| String::new(), error)
}

fn record(file: &str, field: impl Fn(&Column) -> String, error: &str) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let fields = [text(file)].into_iter().chain(COLUMNS.iter().map(field)).chain([text(error)]);
    writer.write_record(fields).expect("memory can be written");
    writer.into_inner().expect("memory can be written")
}

fn optional(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A user's text, which neither a terminal nor a spreadsheet will obey. Some spreadsheets part
/// fields at a semicolon, so a formula could also begin after one.
fn text(text: &str) -> String {
    let part = |part: &str| {
        let is_formula = part
            .trim_start_matches(|c: char| c.is_whitespace() || c == '"')
            .starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    text.replace(char::is_control, " ").split(';').map(part).collect::<Vec<_>>().join(";")
}
