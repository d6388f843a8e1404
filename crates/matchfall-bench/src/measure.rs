//! Timing.

use std::time::{Duration, Instant};

/// How long to go on repeating one measurement.
const BUDGET: Duration = Duration::from_millis(150);

/// The seconds that `work` takes.
pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The median of what `sample` returns. It is called at least once, and until the budget is spent.
pub fn median(mut sample: impl FnMut() -> f64) -> f64 {
    let start = Instant::now();
    let mut samples = vec![sample()];
    while start.elapsed() < BUDGET {
        samples.push(sample());
    }
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
