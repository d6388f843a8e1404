//! Dealing, shuffling and recolouring.

use super::{Game, Place, loose};
use crate::game::{Colour, Kind};

impl Game {
    pub(super) fn open(&mut self) -> bool {
        let random = self.places(|cell| {
            let piece = cell.piece.filter(|piece| piece.colour.is_none());
            piece.is_some_and(|piece| !matches!(piece.kind, Kind::Bomb | Kind::Ingredient))
        });
        self.deal(&random) || self.shuffle()
    }

    pub(super) fn recolour(&mut self) -> bool {
        let before = self.cells.clone();
        let places = self.places(|cell| loose(cell).is_some_and(|piece| piece.colour.is_some()));
        let worked = self.deal(&places);
        if !worked {
            self.cells = before;
        }
        worked
    }

    pub(super) fn shuffle(&mut self) -> bool {
        let before = self.cells.clone();
        let places = self.places(|cell| loose(cell).is_some_and(|at| at.kind != Kind::Ingredient));
        for _ in 0..100 {
            for last in (1..places.len()).rev() {
                let other = self.chance.choose(last + 1);
                self.exchange(places[last], places[other]);
            }
            if places.iter().all(|&place| self.move_out_of_run(place, &places))
                && self.is_playable()
            {
                return true;
            }
        }
        self.cells = before;
        false
    }

    /// Returns whether the piece in `place` is then in no run.
    fn move_out_of_run(&mut self, place: Place, places: &[Place]) -> bool {
        if !self.is_in_run(place) {
            return true;
        }
        let start = self.chance.choose(places.len());
        for &other in places.iter().cycle().skip(start).take(places.len()) {
            self.exchange(place, other);
            if !self.is_in_run(place) && !self.is_in_run(other) {
                return true;
            }
            self.exchange(place, other);
        }
        false
    }

    fn deal(&mut self, places: &[Place]) -> bool {
        for _ in 0..100 {
            for &place in places {
                let colour = self.chance.colour();
                self.paint(place, colour);
            }
            for &place in places {
                if self.is_in_run(place) {
                    self.paint_out_of_run(place);
                }
            }
            if self.is_playable() {
                return true;
            }
        }
        false
    }

    fn paint_out_of_run(&mut self, place: Place) {
        let before = self[place];
        let mut tickets = self.chance.tickets.clone();
        for colour in (0..self.level.colours()).filter_map(Colour::new) {
            self.paint(place, colour);
            if self.is_in_run(place) {
                tickets.retain(|&ticket| ticket != colour);
            }
        }
        self[place] = before;
        if !tickets.is_empty() {
            let colour = tickets[self.chance.choose(tickets.len())];
            self.paint(place, colour);
        }
    }

    fn paint(&mut self, place: Place, colour: Colour) {
        self[place].piece.as_mut().expect("only pieces are painted").colour = Some(colour);
    }

    fn is_playable(&mut self) -> bool {
        !self.has_run() && !self.find_moves().is_empty()
    }
}
