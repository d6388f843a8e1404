//! Turning the kernels' sets of cells into events.

use super::bits::WIDE;
use super::{Index, Pieces, Plan, Runs, Wide};
use crate::game::{Blast, Colour, Entered, Event, Layer, Moved, Placed};

/// Who hears the events of a turn.
pub(crate) trait Hear {
    fn hear(&mut self, event: Event);
}

/// A kernel is compiled with or without the code that makes events.
pub(crate) trait Listener: Hear {
    const LISTENS: bool;
}

pub(crate) struct Silent;

impl Hear for Silent {
    fn hear(&mut self, _: Event) {}
}

impl Listener for Silent {
    const LISTENS: bool = false;
}

impl Hear for &mut dyn FnMut(Event) {
    fn hear(&mut self, event: Event) {
        self(event);
    }
}

impl Listener for &mut dyn FnMut(Event) {
    const LISTENS: bool = true;
}

pub(super) struct Teller<'a> {
    pub plan: &'a Plan,
    pub listener: &'a mut dyn Hear,
}

impl Teller<'_> {
    pub fn matched(&mut self, pieces: &Pieces<WIDE>) {
        let layout = &self.plan.layout;
        let runs = Runs::find(layout, pieces);
        let mut left = runs.cells(layout);
        while left.any() {
            let group = runs.group(layout, left.only_first());
            let colour = Colour(pieces.colour_at(group.first()));
            self.listener.hear(Event::Matched { colour, cells: layout.places(group) });
            left -= group;
        }
    }

    pub fn fired(&mut self, cell: Index, blast: Blast, area: Wide) {
        let layout = &self.plan.layout;
        let cells = layout.places(area & self.plan.open);
        self.listener.hear(Event::Fired { cell: layout.place(cell), blast, cells });
    }

    pub fn cleared(&mut self, cells: Wide) {
        self.of_cells(cells, |cells| Event::Cleared { cells });
    }

    pub fn peeled(&mut self, layer: Layer, cells: Wide) {
        self.of_cells(cells, |cells| Event::Peeled { layer, cells });
    }

    pub fn delivered(&mut self, cells: Wide) {
        self.of_cells(cells, |cells| Event::Delivered { cells });
    }

    pub fn changed(&mut self, pieces: &Pieces<WIDE>, cells: Wide) {
        self.of_pieces(pieces, cells, |pieces| Event::Changed { pieces });
    }

    pub fn made(&mut self, pieces: &Pieces<WIDE>, cells: Wide) {
        self.of_pieces(pieces, cells, |pieces| Event::Made { pieces });
    }

    pub fn recoloured(&mut self, pieces: &Pieces<WIDE>, cells: Wide) {
        self.of_pieces(pieces, cells, |pieces| Event::Recoloured { pieces });
    }

    /// Loose pieces dropped from `before` to `after`, and new ones filled `fed`.
    pub fn fell(&mut self, before: Wide, after: Wide, pieces: &Pieces<WIDE>, fed: Wide) {
        let layout = &self.plan.layout;
        // Dropping keeps the pieces in cell order.
        let moves = self.moves(before.cells().zip(after.cells()));
        let enter = |cell: Index| {
            let spawn = (fed & self.plan.spawns).cells().find(|&spawn| spawn >= cell)?;
            let (from, to) = (layout.place(spawn), layout.place(cell));
            Some(Entered { piece: pieces.get(cell)?, from, to })
        };
        let entered: Vec<_> = fed.cells().filter_map(enter).collect();
        if !moves.is_empty() || !entered.is_empty() {
            self.listener.hear(Event::Fell { moves, entered });
        }
    }

    pub fn slid(&mut self, rightward: Wide, leftward: Wide) {
        let slide = |cell| {
            let from @ [row, column] = self.plan.layout.place(cell);
            Moved { from, to: [row + 1, if rightward.has(cell) { column + 1 } else { column - 1 }] }
        };
        let moves = (rightward | leftward).cells().map(slide).collect();
        self.listener.hear(Event::Slid { moves });
    }

    pub fn spread(&mut self, moss: Wide, cell: Index) {
        let layout = &self.plan.layout;
        let from = (layout.beside(Wide::one(cell)) & moss).first();
        self.listener.hear(Event::Spread { from: layout.place(from), to: layout.place(cell) });
    }

    pub fn shuffled(&mut self, moves: Vec<(Index, Index)>) {
        let moves = self.moves(moves.into_iter());
        self.listener.hear(Event::Shuffled { moves });
    }

    fn moves(&self, moves: impl Iterator<Item = (Index, Index)>) -> Vec<Moved> {
        let layout = &self.plan.layout;
        let moved = |(from, to)| Moved { from: layout.place(from), to: layout.place(to) };
        moves.filter(|(from, to)| from != to).map(moved).collect()
    }

    fn of_cells(&mut self, cells: Wide, event: impl FnOnce(Vec<[usize; 2]>) -> Event) {
        if cells.any() {
            self.listener.hear(event(self.plan.layout.places(cells)));
        }
    }

    fn of_pieces(&mut self, pieces: &Pieces<WIDE>, cells: Wide, event: fn(Vec<Placed>) -> Event) {
        let place = |at| Some(Placed { cell: self.plan.layout.place(at), piece: pieces.get(at)? });
        if cells.any() {
            self.listener.hear(event(cells.cells().filter_map(place).collect()));
        }
    }
}
