//! The counters of a tally. Each is a sum or a minimum of whole numbers, so order never matters.

use serde::{Deserialize, Serialize};

use crate::game::{Game, Level, Outcome};

/// How near a loss came is measured in this many parts of a goal, and reported in [`BANDS`].
const PARTS: u64 = 1000;
pub(super) const BANDS: usize = 10;

/// All but `wins_at` stop at the level's own move limit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Counts {
    /// The games won on move 1, on move 2, and so on up to the latest win.
    pub wins_at: Vec<u64>,
    pub moves_played: u64,
    pub pieces_cleared: u64,
    pub score: u128,
    pub shuffles: u64,
    pub shuffled_games: u64,
    pub stuck: u64,
    /// Losses, by the tenths left of the goal that was furthest behind.
    pub shortfalls: [u64; BANDS],
    pub goals: Vec<GoalCounts>,
    /// For each cell, row by row, the losses that left it unfinished.
    pub cells: Vec<u64>,
    pub fastest_win: Option<Example>,
    pub nearest_loss: Option<Example>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GoalCounts {
    pub missed: u64,
    pub missed_alone: u64,
    pub left: u128,
    /// The least left in a game that missed it.
    pub least_left: Option<u64>,
}

/// The game with the least of some measure and, among those, the lowest number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Example {
    measure: u64,
    pub game: u64,
}

fn keep_least<T: Ord + Copy>(least: &mut Option<T>, other: Option<T>) {
    if other.is_some() && (least.is_none() || other < *least) {
        *least = other;
    }
}

/// No real run comes near the top of a counter, but a saved file can claim anything.
fn add_each(sums: &mut [u64], parts: &[u64]) {
    sums.iter_mut().zip(parts).for_each(|(sum, &part)| *sum = sum.saturating_add(part));
}

impl Counts {
    pub fn new(level: &Level) -> Self {
        let goals = vec![GoalCounts::default(); level.goals().len()];
        Self { goals, cells: vec![0; level.rows() * level.cols()], ..Self::default() }
    }

    /// Counts a finished game. `won_at` may lie beyond its end, if it was played on.
    pub fn record(&mut self, number: u64, game: &Game, won_at: Option<u32>) {
        if let Some(moves) = won_at.map(|moves| moves as usize) {
            self.wins_at.resize(self.wins_at.len().max(moves), 0);
            self.wins_at[moves - 1] += 1;
        }
        self.moves_played += u64::from(game.moves_played());
        self.pieces_cleared += game.pieces_cleared();
        self.score += u128::from(game.score());
        self.shuffles += u64::from(game.shuffles());
        self.shuffled_games += u64::from(game.shuffles() > 0);
        self.stuck += u64::from(game.outcome() == Some(Outcome::Stuck));
        if game.outcome() == Some(Outcome::Won) {
            let win = Example { measure: game.moves_played().into(), game: number };
            keep_least(&mut self.fastest_win, Some(win));
        } else if !self.goals.is_empty() {
            self.record_loss(number, game);
        }
    }

    fn record_loss(&mut self, number: u64, game: &Game) {
        let is_alone = game.goals().filter(|goal| goal.left > 0).count() == 1;
        let mut shortfall = 1;
        for (counts, goal) in self.goals.iter_mut().zip(game.goals()) {
            if goal.left > 0 {
                counts.missed += 1;
                counts.missed_alone += u64::from(is_alone);
                counts.left += u128::from(goal.left);
                keep_least(&mut counts.least_left, Some(goal.left));
                // A target is below 2^53, so the product fits.
                shortfall = shortfall.max((goal.left * PARTS).div_ceil(goal.target));
            }
        }
        self.shortfalls[(shortfall.min(PARTS) - 1) as usize * BANDS / PARTS as usize] += 1;
        keep_least(&mut self.nearest_loss, Some(Example { measure: shortfall, game: number }));
        let cols = game.level().cols();
        game.unfinished_cells().for_each(|[row, column]| self.cells[row * cols + column] += 1);
    }

    /// Adds the counts of other games of the same level.
    pub fn add(&mut self, other: &Self) {
        self.wins_at.resize(self.wins_at.len().max(other.wins_at.len()), 0);
        add_each(&mut self.wins_at, &other.wins_at);
        self.moves_played = self.moves_played.saturating_add(other.moves_played);
        self.pieces_cleared = self.pieces_cleared.saturating_add(other.pieces_cleared);
        self.score = self.score.saturating_add(other.score);
        self.shuffles = self.shuffles.saturating_add(other.shuffles);
        self.shuffled_games += other.shuffled_games;
        self.stuck += other.stuck;
        add_each(&mut self.shortfalls, &other.shortfalls);
        for (goal, other) in self.goals.iter_mut().zip(&other.goals) {
            goal.missed += other.missed;
            goal.missed_alone += other.missed_alone;
            goal.left = goal.left.saturating_add(other.left);
            keep_least(&mut goal.least_left, other.least_left);
        }
        add_each(&mut self.cells, &other.cells);
        keep_least(&mut self.fastest_win, other.fastest_win);
        keep_least(&mut self.nearest_loss, other.nearest_loss);
    }

    /// The wins in at most `moves` moves, by their length.
    pub fn wins_within(&self, moves: u32) -> &[u64] {
        &self.wins_at[..self.wins_at.len().min(moves as usize)]
    }

    /// Whether `games` games of `level`, followed for `horizon` moves, could give these counts.
    pub fn fit(&self, level: &Level, horizon: u32, games: u64) -> bool {
        let total = |counts: &[u64]| counts.iter().map(|&count| u128::from(count)).sum::<u128>();
        if total(&self.wins_at) > games.into() {
            return false;
        }
        let losses = games - self.wins_within(level.moves()).iter().sum::<u64>();
        let goal_fits = |goal: &GoalCounts| {
            (goal.missed_alone..=losses).contains(&goal.missed)
                && goal.least_left.is_some() == (goal.missed > 0)
        };
        self.wins_at.len() <= horizon as usize
            && self.goals.len() == level.goals().len()
            && self.goals.iter().all(goal_fits)
            && total(&self.shortfalls) == if self.goals.is_empty() { 0 } else { losses.into() }
            && self.cells.len() == level.rows() * level.cols()
            && self.cells.iter().chain([&self.stuck]).all(|&count| count <= losses)
            && self.shuffled_games <= games
    }
}
