//! Runs, their groups, and the legal moves.

use super::{Game, Place, is_special, loose};
use crate::game::{Colour, Kind, Piece, Swap};

/// Three or more pieces of a colour in a line, with no more of it at either end.
pub struct Run {
    pub places: Vec<Place>,
    pub upright: bool,
}

/// Whether two pieces can be swapped without making a run.
pub fn go_off_together(one: Piece, other: Piece) -> bool {
    let bomb_takes = |bomb: Piece, piece: Piece| bomb.kind == Kind::Bomb && piece.colour.is_some();
    is_special(one) && is_special(other) || bomb_takes(one, other) || bomb_takes(other, one)
}

impl Game {
    pub(super) fn colour(&self, place: Place) -> Option<Colour> {
        self[place].piece?.colour
    }

    /// How many pieces of the same colour follow this one in a direction.
    fn alike(&self, place: Place, down: isize, right: isize) -> usize {
        let Some(colour) = self.colour(place) else { return 0 };
        let line = (1..).map_while(|steps| self.step(place, steps * down, steps * right));
        line.take_while(|&other| self.colour(other) == Some(colour)).count()
    }

    pub(super) fn is_in_run(&self, place: Place) -> bool {
        self.alike(place, -1, 0) + self.alike(place, 1, 0) >= 2
            || self.alike(place, 0, -1) + self.alike(place, 0, 1) >= 2
    }

    pub(super) fn has_run(&self) -> bool {
        self.order.iter().any(|&at| self.alike(at, 1, 0) >= 2 || self.alike(at, 0, 1) >= 2)
    }

    /// Runs that share a cell are in the same group.
    pub(super) fn groups(&self) -> Vec<Vec<Run>> {
        let mut groups: Vec<Vec<Run>> = Vec::new();
        for &place in &self.order {
            for (down, right) in [(1, 0), (0, 1)] {
                let length = 1 + self.alike(place, down, right) as isize;
                if length < 3 || self.alike(place, -down, -right) > 0 {
                    continue;
                }
                let places =
                    (0..length).filter_map(|nth| self.step(place, nth * down, nth * right));
                let run = Run { places: places.collect(), upright: down == 1 };
                let crosses = |other: &Run| other.places.iter().any(|at| run.places.contains(at));
                let crossed = groups.extract_if(.., |group| group.iter().any(crosses));
                let mut group: Vec<Run> = crossed.flatten().collect();
                group.push(run);
                groups.push(group);
            }
        }
        groups
    }

    pub(super) fn find_moves(&mut self) -> Vec<Swap> {
        let mut moves = Vec::new();
        for (down, right) in [(1, 0), (0, 1)] {
            for from in self.order.clone() {
                let Some(to) = self.step(from, down, right) else { continue };
                let (Some(one), Some(other)) = (loose(&self[from]), loose(&self[to])) else {
                    continue;
                };
                self.exchange(from, to);
                if go_off_together(one, other) || self.is_in_run(from) || self.is_in_run(to) {
                    moves.push(Swap { from, to });
                }
                self.exchange(from, to);
            }
        }
        moves
    }
}
