//! What there is to say of one level: its report, and the answers to what the options asked.

use matchfall::game::Level;
use matchfall::playtest::{Difference, Limit, Report, Tally};
use serde::Serialize;

use super::Args;
use super::results::Counted;

/// It serialises as the level's line of JSON.
#[derive(Serialize)]
pub struct Finding {
    pub file: String,
    #[serde(skip)]
    pub level: Level,
    #[serde(flatten)]
    pub report: Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    /// Whether the pass rate is within `--min-rate` and `--max-rate`, if either is given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_range: Option<bool>,
    /// On the second level of a pair.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Difference>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
}

#[derive(Clone, Copy, Serialize)]
pub struct Target {
    pub pass_rate: f64,
    /// `None` if no limit up to the horizon reaches it.
    pub limit: Option<Limit>,
    pub horizon: u32,
}

impl Finding {
    pub fn all_of(counted: &Counted, args: &Args, interrupted: bool) -> Vec<Self> {
        let finding = |(file, tally)| Self::new(file, tally, args, interrupted);
        let mut findings: Vec<_> = counted.levels().into_iter().map(finding).collect();
        if let Counted::Comparison { comparison, .. } = counted {
            findings[1].comparison = Some(comparison.difference());
        }
        findings
    }

    fn new(file: &str, tally: &Tally, args: &Args, interrupted: bool) -> Self {
        let report = tally.report();
        let target = args.target.map(|pass_rate| Target {
            pass_rate,
            limit: tally.limit_for(pass_rate),
            horizon: tally.horizon(),
        });
        let range = args.min_rate.unwrap_or(0.0)..=args.max_rate.unwrap_or(1.0);
        let is_gated = args.min_rate.or(args.max_rate).is_some() && !interrupted;
        let in_range = is_gated.then(|| range.contains(&report.pass_rate));
        let (file, level) = (file.to_owned(), tally.level().clone());
        Self { file, level, report, target, in_range, comparison: None, interrupted }
    }
}
