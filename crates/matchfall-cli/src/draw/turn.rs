//! A turn of a game, told from its events.

use std::collections::BTreeMap;

use matchfall::game::{Cell, Event, Kind, Layer, Level, Moved, Swap};

use super::game::{HIT, board};
use super::{BOLD, DIM, Screen, counted, grouped};

/// `3,4-3,5`, which `play` also reads.
pub fn swap_text(Swap { from, to }: Swap) -> String {
    format!("{},{}-{},{}", from[0], from[1], to[0], to[1])
}

/// One line: the move, and all that came of it.
pub fn summary(
    out: &mut String,
    screen: Screen,
    number: u32,
    swap: Option<Swap>,
    events: &[Event],
) {
    screen.paint(
        out,
        BOLD,
        format_args!("Move {number}, {}", swap.map_or("a pass".to_owned(), swap_text)),
    );
    let rounds = events.iter().filter(|event| matches!(event, Event::Round { .. })).count();
    let mut deeds = deeds(events);
    if rounds > 1 {
        deeds.insert(0, counted(rounds, "round"));
    }
    *out += &format!("{}{}.\n", if deeds.is_empty() { "" } else { ": " }, deeds.join(", "));
}

/// The board as each round begins, with the cells that it hits.
pub fn rounds(
    out: &mut String,
    screen: Screen,
    level: &Level,
    before: &[Vec<Cell>],
    events: &[Event],
) {
    let mut cells = before.to_vec();
    for part in events.chunk_by(|_, next| !matches!(next, Event::Round { .. })) {
        if let Event::Round { number } = part[0] {
            let hit = part.iter().flat_map(|event| match event {
                Event::Cleared { cells } | Event::Peeled { cells, .. } => &cells[..],
                _ => &[],
            });
            screen.line(
                out,
                DIM,
                format_args!("Round {number} [hits] these: {}.", deeds(part).join(", ")),
            );
            board(out, screen, level, &cells, (&hit.copied().collect::<Vec<_>>(), HIT));
            out.push('\n');
        }
        part.iter().for_each(|event| apply(&mut cells, event));
    }
}

fn deeds(events: &[Event]) -> Vec<String> {
    // The number orders them.
    let mut counts: BTreeMap<(u8, &str, &str), usize> = BTreeMap::new();
    let mut count = |deed, count| *counts.entry(deed).or_default() += count;
    let (mut total, mut endings) = (0, Vec::new());
    for event in events {
        match event {
            Event::Cleared { cells } => count((0, "piece", "cleared"), cells.len()),
            Event::Fired { .. } => count((1, "blast", ""), 1),
            Event::Made { pieces } => pieces.iter().for_each(|made| match made.piece.kind {
                Kind::Bomb => count((2, "colour bomb", "made"), 1),
                Kind::Wrapped => count((2, "wrapped piece", "made"), 1),
                _ => count((2, "striped piece", "made"), 1),
            }),
            Event::Peeled { layer, cells } => match layer {
                Layer::Jelly => count((3, "layer", "of jelly"), cells.len()),
                Layer::Crates => count((3, "layer", "of crate"), cells.len()),
                Layer::Lock => count((3, "lock", "broken"), cells.len()),
                _ => count((3, "cell", "of moss"), cells.len()),
            },
            Event::Delivered { cells } => count((4, "ingredient", "delivered"), cells.len()),
            Event::Scored { points, .. } => total += points,
            Event::Spread { to, .. } => endings.push(format!("moss spread to {},{}", to[0], to[1])),
            Event::Shuffled { .. } => endings.push("no move was left, so it shuffled".to_owned()),
            Event::Recoloured { .. } => endings.push("the pieces got new colours".to_owned()),
            _ => {}
        }
    }
    let phrase =
        |((_, noun, rest), count)| format!("{} {rest}", counted(count, noun)).trim_end().to_owned();
    let points = (total > 0).then(|| format!("+{}", grouped(total)));
    counts.into_iter().map(phrase).chain(points).chain(endings).collect()
}

fn apply(cells: &mut [Vec<Cell>], event: &Event) {
    fn at(cells: &mut [Vec<Cell>], [row, column]: [usize; 2]) -> &mut Cell {
        &mut cells[row][column]
    }
    let shift = |cells: &mut [Vec<Cell>], moves: &[Moved]| {
        let lifted: Vec<_> = moves.iter().map(|moved| at(cells, moved.from).piece.take()).collect();
        moves.iter().zip(lifted).for_each(|(moved, piece)| at(cells, moved.to).piece = piece);
    };
    match event {
        &Event::Swapped { from, to } => {
            let first = at(cells, from).piece;
            at(cells, from).piece = std::mem::replace(&mut at(cells, to).piece, first);
        }
        Event::Cleared { cells: gone } | Event::Delivered { cells: gone } => {
            gone.iter().for_each(|&place| at(cells, place).piece = None);
        }
        Event::Changed { pieces } | Event::Made { pieces } => {
            pieces.iter().for_each(|placed| at(cells, placed.cell).piece = Some(placed.piece));
        }
        Event::Peeled { layer, cells: worn } => worn.iter().for_each(|&place| match layer {
            Layer::Jelly => at(cells, place).jelly -= 1,
            Layer::Crates => at(cells, place).crates -= 1,
            Layer::Lock => at(cells, place).lock = false,
            _ => at(cells, place).moss = false,
        }),
        Event::Fell { moves, entered } => {
            shift(cells, moves);
            entered.iter().for_each(|new| at(cells, new.to).piece = Some(new.piece));
        }
        Event::Slid { moves } => shift(cells, moves),
        // The rest change nothing, or come after the last round.
        _ => {}
    }
}
