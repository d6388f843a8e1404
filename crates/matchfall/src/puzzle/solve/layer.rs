//! The positions that are one move past the frontier: found in batches, then merged.

use hashbrown::DefaultHashBuilder;

use super::table::Table;
use crate::puzzle::space::{Children, Move, Outlook, Space};
use crate::search::{Meter, Stop};

/// How a position was first reached, and the fewest swaps that it may still need.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub parent: u32,
    pub last: Move,
    pub bound: u16,
}

/// The shortest ways to a position.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    /// How many different sequences of boards they are, up to `u64::MAX`.
    pub ways: u64,
    /// The chance that a player who picks any legal swap takes one of them.
    pub chance: f64,
}

#[derive(Clone, Copy)]
pub struct Reached {
    pub link: Link,
    pub tally: Tally,
    pub score: u16,
    /// Two swaps that lead from one parent to one child are one way, though two chances.
    latest_parent: u32,
}

/// A child that is in no earlier layer.
struct Arrival {
    /// Its place in the batch's `children`.
    nth: usize,
    hash: u64,
    reached: Reached,
}

/// The children of some positions. Any thread can make one.
#[derive(Default)]
pub struct Batch {
    children: Children,
    arrivals: Vec<Arrival>,
    nodes: u64,
}

impl Batch {
    /// The most memory that the children of one position take, in lists that grow by doubling.
    pub fn bytes_per_parent(space: &Space) -> usize {
        let notes = size_of::<(Move, Outlook)>() + size_of::<Arrival>();
        2 * space.most_swaps() * (space.key_words() * size_of::<u64>() + notes)
    }

    pub fn clear(&mut self) {
        self.children.keys.clear();
        self.children.notes.clear();
        self.arrivals.clear();
        self.nodes = 0;
    }

    /// Adds the children of a position of `seen` that `most` more swaps might clear.
    pub fn add_children(
        &mut self,
        space: &Space,
        seen: &Table<Link>,
        parent: usize,
        tally: Tally,
        most: usize,
    ) {
        self.nodes += 1;
        if usize::from(seen.note(parent).bound) > most + 1 {
            return;
        }
        let first = self.children.notes.len();
        let [tried, legal] = space.expand(seen.key(parent), most, &mut self.children);
        self.nodes += u64::from(tried) * space.nodes_per_move();
        let tally = Tally { chance: tally.chance / f64::from(legal), ..tally };
        let (parent, words) = (parent as u32, space.key_words());
        for nth in first..self.children.notes.len() {
            let key = &self.children.keys[nth * words..][..words];
            let hash = seen.hash(key);
            if seen.find(hash, key).is_none() {
                let (last, Outlook { bound, score }) = self.children.notes[nth];
                let link = Link { parent, last, bound };
                let reached = Reached { link, tally, score, latest_parent: parent };
                self.arrivals.push(Arrival { nth, hash, reached });
            }
        }
    }
}

/// The different positions of some batches.
pub struct Layer {
    table: Table<Reached>,
    key_words: usize,
    /// The number of the empty board.
    goal: Option<usize>,
}

impl Layer {
    pub fn new(key_words: usize, hasher: DefaultHashBuilder) -> Self {
        Self { table: Table::new(key_words, hasher), key_words, goal: None }
    }

    pub fn len(&self) -> usize {
        self.table.len()
    }

    pub fn bytes_with(&self, more: usize) -> usize {
        self.table.bytes_with(more)
    }

    pub fn get(&self, nth: usize) -> (&[u64], Reached) {
        (self.table.key(nth), self.table.note(nth))
    }

    /// How the empty board was reached, if it was.
    pub fn goal(&self) -> Option<Reached> {
        self.goal.map(|nth| self.table.note(nth))
    }

    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// Pays for a batch and merges it, while `held` bytes are in use elsewhere.
    pub fn take(&mut self, batch: &Batch, held: usize, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(batch.nodes)?;
        meter.hold(held + self.bytes_with(batch.arrivals.len()))?;
        self.table.reserve(batch.arrivals.len(), meter)?;
        for &Arrival { nth, hash, reached } in &batch.arrivals {
            let key = &batch.children.keys[nth * self.key_words..][..self.key_words];
            if let Some(known) = self.table.find(hash, key) {
                let known = self.table.note_mut(known);
                known.tally.chance += reached.tally.chance;
                if known.latest_parent != reached.latest_parent {
                    known.latest_parent = reached.latest_parent;
                    known.tally.ways = known.tally.ways.saturating_add(reached.tally.ways);
                }
            } else {
                if reached.link.bound == 0 {
                    self.goal = Some(self.len());
                }
                self.table.push(hash, key, reached);
            }
        }
        Ok(())
    }

    /// Lower is more promising, and no two are equal. Ties are scattered, or one parent's children
    /// would fill a beam.
    pub fn rank(&self, nth: usize) -> u64 {
        let scattered = (nth as u32).wrapping_mul(0x9e37_79b9);
        u64::from(self.table.note(nth).score) << 32 | u64::from(scattered)
    }

    /// The rank that `count` positions are below.
    pub fn nth_rank(&self, count: usize) -> u64 {
        let mut ranks: Vec<_> = (0..self.len()).map(|nth| self.rank(nth)).collect();
        *ranks.select_nth_unstable(count).1
    }
}
