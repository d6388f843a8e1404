//! Timing.

use std::time::{Duration, Instant};

/// How long to go on sampling, for each thing compared.
const BUDGET: Duration = Duration::from_millis(200);

/// The seconds that `work` takes.
pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The median of `sample(nth)` for each of `count` contenders.
///
/// They take turns until the budget is spent, so that a slow spell of the machine hits them all.
pub fn medians(count: usize, mut sample: impl FnMut(usize) -> f64) -> Vec<f64> {
    let start = Instant::now();
    let mut samples = vec![Vec::new(); count];
    loop {
        samples.iter_mut().enumerate().for_each(|(nth, samples)| samples.push(sample(nth)));
        if start.elapsed() >= BUDGET * count as u32 {
            return samples.into_iter().map(median).collect();
        }
    }
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
