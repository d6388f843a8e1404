//! The sentences that go with a playtest's figures.

use matchfall::playtest::{Difference, Report};

use super::{asked, percent, span};
use crate::commands::playtest::{Finding, Target};
use crate::draw::error::escaped;
use crate::draw::{BOLD, DIM, Screen, counted, grouped};

pub fn disclaimer(screen: Screen) -> String {
    let mut out = "\n".to_owned();
    screen.line(
        &mut out,
        DIM,
        "These are a bot's rates, not people's. Use them to rank and compare levels.",
    );
    out
}

pub fn out_of_range(report: &Report, least: Option<f64>, most: Option<f64>) -> String {
    let (side, bound) = match least.filter(|&least| report.pass_rate < least) {
        Some(least) => ("below --min-rate", least),
        None => ("above --max-rate", most.unwrap_or(1.0)),
    };
    let is_close = (report.interval[0]..=report.interval[1]).contains(&bound);
    let doubt = if is_close { "; more games could change that" } else { "" };
    let (rate, interval) = (percent(report.pass_rate), span(report.interval));
    format!("the pass rate {rate} ({interval}) is {side} {}{doubt}", asked(bound))
}

/// A warning if `--games` ran out before the precision was reached.
pub fn imprecision(finding: &Finding, precision: Option<f64>, is_paired: bool) -> Option<String> {
    let precision = precision.filter(|_| !finding.interrupted)?;
    let [low, high] =
        if is_paired { finding.comparison?.interval } else { finding.report.interval };
    let games = counted(finding.report.games as usize, "game");
    (high - low > 2.0 * precision)
        .then(|| format!("a precision of {} needs more than {games}", asked(precision)))
}

pub(super) fn players(report: &Report) -> String {
    format!("Bot {}, seed {}", escaped(&report.bot), report.seed)
}

pub(super) fn target(Target { pass_rate, limit, horizon }: Target) -> String {
    let wanted = asked(pass_rate);
    match limit {
        Some(limit) => {
            let (moves, rate) = (counted(limit.moves as usize, "move"), percent(limit.pass_rate));
            format!("For {wanted}, allow {moves}: that gives {rate} ({}).", span(limit.interval))
        }
        None => format!("No limit up to {horizon} moves gives {wanted}; --horizon looks further."),
    }
}

pub(super) fn comparison(out: &mut String, screen: Screen, difference: Difference) {
    let [low, high] = difference.interval.map(|end| 100.0 * end);
    let verdict = match (low > 0.0, high < 0.0) {
        (true, _) => "The second level is easier",
        (_, true) => "The second level is harder",
        _ => "No difference shows",
    };
    out.push('\n');
    let points = 100.0 * difference.difference;
    screen.paint(out, BOLD, format_args!("{verdict}: {points:+.1} points"));
    let [gained, lost] = [difference.gained, difference.lost].map(grouped);
    *out += &format!(" (95% interval {low:+.1} to {high:+.1}).\n");
    *out +=
        &format!("On the same seeds, only the second won {gained} and only the first {lost}.\n");
}
