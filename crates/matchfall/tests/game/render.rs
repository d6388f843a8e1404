//! A renderer that knows no rule. It panics on an event that it could not draw.

use matchfall::game::{Cell, Event, Kind, Layer, Moved, Piece, Snapshot, Terrain};

pub fn apply(view: &mut Snapshot, event: &Event) {
    match event {
        Event::Swapped { from, to } => {
            let (one, other) = (take(view, *from), take(view, *to));
            put(view, *to, one);
            put(view, *from, other);
        }
        Event::Round { .. } | Event::Fired { .. } => {}
        Event::Matched { colour, cells } => {
            assert!(
                cells.iter().all(|&place| at(view, place).piece.unwrap().colour == Some(*colour))
            );
        }
        Event::Changed { pieces } | Event::Recoloured { pieces } => {
            for placed in pieces {
                take(view, placed.cell);
                put(view, placed.cell, placed.piece);
            }
        }
        Event::Cleared { cells } | Event::Delivered { cells } => {
            for &place in cells {
                let is_ingredient = take(view, place).kind == Kind::Ingredient;
                assert_eq!(is_ingredient, matches!(event, Event::Delivered { .. }));
            }
        }
        Event::Peeled { layer, cells } => {
            cells.iter().for_each(|&cell| peel(at(view, cell), *layer))
        }
        Event::Made { pieces } => pieces.iter().for_each(|made| put(view, made.cell, made.piece)),
        Event::Scored { points, score } => {
            view.score += points;
            assert_eq!(view.score, *score);
        }
        Event::Fell { moves, entered } => {
            for moved in moves {
                check_path(view, moved.from, moved.to);
            }
            shift(view, moves);
            for new in entered {
                assert!(at(view, new.from).spawn);
                check_path(view, new.from, new.to);
                put(view, new.to, new.piece);
            }
        }
        Event::Slid { moves } => {
            for Moved { from, to, .. } in moves {
                assert_eq!((to[0] - from[0], to[1].abs_diff(from[1])), (1, 1));
            }
            shift(view, moves);
        }
        Event::Shuffled { moves } => shift(view, moves),
        Event::Spread { from, to } => {
            assert!(at(view, *from).moss);
            assert_eq!(from[0].abs_diff(to[0]) + from[1].abs_diff(to[1]), 1);
            take(view, *to);
            at(view, *to).moss = true;
        }
        Event::Ended { moves_left, goals, outcome } => {
            (view.moves_left, view.goals, view.outcome) = (*moves_left, goals.clone(), *outcome);
        }
        _ => panic!("unknown event {event:?}"),
    }
}

fn at(view: &mut Snapshot, [row, column]: [usize; 2]) -> &mut Cell {
    &mut view.cells[row][column]
}

fn blocks(cell: &Cell) -> bool {
    cell.terrain == Terrain::Wall || cell.lock || cell.moss || cell.crates > 0
}

fn take(view: &mut Snapshot, place: [usize; 2]) -> Piece {
    assert!(!at(view, place).lock);
    at(view, place).piece.take().unwrap()
}

fn put(view: &mut Snapshot, place: [usize; 2], piece: Piece) {
    let cell = at(view, place);
    assert!(cell.terrain == Terrain::Open && !blocks(cell));
    assert_eq!(cell.piece.replace(piece), None);
}

fn shift(view: &mut Snapshot, moves: &[Moved]) {
    let lifted: Vec<Piece> = moves.iter().map(|moved| take(view, moved.from)).collect();
    moves.iter().zip(lifted).for_each(|(moved, piece)| put(view, moved.to, piece));
}

fn check_path(view: &mut Snapshot, from: [usize; 2], to: [usize; 2]) {
    assert!(from[1] == to[1] && from[0] <= to[0]);
    assert!((from[0]..=to[0]).all(|row| !blocks(at(view, [row, from[1]]))));
}

fn peel(cell: &mut Cell, layer: Layer) {
    match layer {
        Layer::Jelly => cell.jelly = cell.jelly.checked_sub(1).unwrap(),
        Layer::Crates => cell.crates = cell.crates.checked_sub(1).unwrap(),
        Layer::Lock => assert!(std::mem::take(&mut cell.lock)),
        Layer::Moss => assert!(std::mem::take(&mut cell.moss)),
        _ => panic!("unknown layer {layer:?}"),
    }
}
