//! The balls that a player may shoot.

use std::collections::VecDeque;
use std::fmt;
use std::str::FromStr;

use super::row::{BallsError, Colour, letters, parse_balls};

/// How many balls there are of each colour.
pub(super) type Counts = [u32; Colour::COUNT];

pub(super) fn count_balls(balls: impl IntoIterator<Item = Colour>) -> Counts {
    let mut counts = Counts::default();
    for ball in balls {
        counts[ball.index()] += 1;
    }
    counts
}

/// The balls that a player may shoot.
///
/// Letters parse to a hand whose balls go in any order, and `"*"` to an unlimited one.
/// [`Hand::queue`] makes one whose order is fixed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hand(pub(super) Supply);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Supply {
    AnyOrder(Counts),
    Queue(VecDeque<Colour>),
    Unlimited,
}

impl Hand {
    /// As many balls of every colour as the player likes.
    pub fn unlimited() -> Self {
        Self(Supply::Unlimited)
    }

    /// Balls that are shot in the order written, with none discarded.
    pub fn queue(letters: &str) -> Result<Self, BallsError> {
        Ok(Self(Supply::Queue(parse_balls(letters)?.into())))
    }

    /// Whether this is a [`queue`](Self::queue).
    pub fn is_queue(&self) -> bool {
        matches!(self.0, Supply::Queue(_))
    }

    /// The balls left: a queue's in order, others alphabetically, and `None` for an unlimited hand.
    pub fn balls(&self) -> Option<Vec<Colour>> {
        match &self.0 {
            Supply::AnyOrder(counts) => Some(
                Colour::all()
                    .flat_map(|colour| std::iter::repeat_n(colour, counts[colour.index()] as usize))
                    .collect(),
            ),
            Supply::Queue(queue) => Some(queue.iter().copied().collect()),
            Supply::Unlimited => None,
        }
    }

    /// Whether the next shot may be of this colour.
    pub fn offers(&self, colour: Colour) -> bool {
        match &self.0 {
            Supply::AnyOrder(counts) => counts[colour.index()] > 0,
            Supply::Queue(queue) => queue.front() == Some(&colour),
            Supply::Unlimited => true,
        }
    }

    /// Removes a ball that the hand [`offers`](Self::offers).
    pub(super) fn take(&mut self, colour: Colour) {
        match &mut self.0 {
            Supply::AnyOrder(counts) => counts[colour.index()] -= 1,
            Supply::Queue(queue) => drop(queue.pop_front()),
            Supply::Unlimited => {}
        }
    }
}

impl FromStr for Hand {
    type Err = BallsError;

    fn from_str(text: &str) -> Result<Self, BallsError> {
        if text == "*" {
            return Ok(Self::unlimited());
        }
        Ok(Self(Supply::AnyOrder(count_balls(parse_balls(text)?))))
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.balls().map_or_else(|| "*".to_owned(), letters))
    }
}
