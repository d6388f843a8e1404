//! The 95% intervals. They use only arithmetic and square roots, so every CPU gives the same digits.

/// The 97.5th percentile of the standard normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// `part / whole`, or 0 of nothing.
pub(super) fn share(part: impl Into<u128>, whole: u64) -> f64 {
    if whole == 0 { 0.0 } else { part.into() as f64 / whole as f64 }
}

/// Wilson's score interval for a rate.
pub(super) fn wilson(wins: u64, games: u64) -> [f64; 2] {
    let (won, lost) = (wins as f64, (games - wins) as f64);
    let reach = Z * (won * lost / (won + lost).max(1.0) + Z * Z / 4.0).sqrt();
    let [low, high] =
        [-reach, reach].map(|reach| (won + Z * Z / 2.0 + reach) / (won + lost + Z * Z));
    // Rounding must not leave a rate of 0 or 1 outside its own interval.
    [if wins == 0 { 0.0 } else { low }, if wins == games { 1.0 } else { high }]
}

/// Bonett and Price's interval for the difference of two paired rates, from the games that only
/// the second won and those that only the first won.
pub(super) fn bonett_price(gained: u64, lost: u64, games: u64) -> [f64; 2] {
    let [gained, lost] = [gained, lost].map(|count| share(count + 1, games + 2));
    let middle = gained - lost;
    let reach = Z * ((gained + lost - middle * middle) / (games + 2) as f64).sqrt();
    [(middle - reach).max(-1.0), (middle + reach).min(1.0)]
}

/// Whether an interval reaches at most `precision` to each side of its middle.
pub(super) fn is_within([low, high]: [f64; 2], precision: f64) -> bool {
    high - low <= 2.0 * precision
}

/// After `games`, when to look at the interval next.
pub(super) fn next_look(games: u64) -> u64 {
    games + (games / 800).max(1) * 100
}
