//! Two levels, played on the same game numbers.

use serde::{Deserialize, Serialize};

use super::stats::bonett_price;
use super::{MergeError, Tally};

/// The tallies of two levels, and how their games paired up. It merges and serialises as they do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Saved")]
pub struct Comparison {
    pub(super) tallies: [Tally; 2],
    pub(super) both_won: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a comparison")]
struct Saved {
    tallies: [Tally; 2],
    both_won: u64,
}

/// How much easier the second level is than the first, for a bot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The games played on each level.
    pub games: u64,
    /// The game numbers won on the second level only.
    pub gained: u64,
    /// The game numbers won on the first level only.
    pub lost: u64,
    /// The second pass rate minus the first.
    pub difference: f64,
    /// Bonett and Price's 95% interval for that.
    pub interval: [f64; 2],
}

impl Comparison {
    /// Each level's own tally, as a run of it alone would give.
    pub fn tallies(&self) -> &[Tally; 2] {
        &self.tallies
    }

    /// The difference of the pass rates, with its interval.
    pub fn difference(&self) -> Difference {
        let games = self.tallies[0].games();
        let [lost, gained] = self.tallies.each_ref().map(|tally| tally.wins() - self.both_won);
        let difference = (gained as f64 - lost as f64) / games.max(1) as f64;
        Difference { games, gained, lost, difference, interval: bonett_price(gained, lost, games) }
    }

    /// Adds other games of the same comparison.
    ///
    /// # Errors
    /// As [`Tally::merge`]. Nothing changes then.
    pub fn merge(&mut self, other: &Self) -> Result<(), MergeError> {
        self.tallies[1].joined_ranges(&other.tallies[1])?;
        self.tallies[0].merge(&other.tallies[0])?;
        self.tallies[1].merge(&other.tallies[1])?;
        self.both_won += other.both_won;
        Ok(())
    }
}

impl TryFrom<Saved> for Comparison {
    type Error = &'static str;

    fn try_from(Saved { tallies, both_won }: Saved) -> Result<Self, Self::Error> {
        let [first, second] = &tallies;
        let fewest = (first.wins() + second.wins()).saturating_sub(first.games());
        let is_sound = first.0.ranges == second.0.ranges
            && (first.seed(), first.bot()) == (second.seed(), second.bot())
            && (fewest..=first.wins().min(second.wins())).contains(&both_won);
        is_sound.then_some(Self { tallies, both_won }).ok_or("the two tallies are not a pair")
    }
}
