//! From a level's pictures to its cells.

use super::LevelError;
use super::file::File;
use super::picture::Picture;
use crate::game::engine::Stack;
use crate::game::{Cell, Colour, Kind, Piece, Terrain};

/// A random piece is one that needs a colour and has none.
pub(super) const RANDOM: Piece = Piece { kind: Kind::Plain, colour: None };

/// Puts a layer's symbol on an open cell, or says why it cannot go there.
type Mark = fn(char, &mut Cell) -> Result<(), String>;

/// The board's picture and its cells, row by row. The pictures in `file` get their standard form.
pub(super) fn read(file: &mut File) -> Result<(Picture, Vec<Cell>), LevelError> {
    let board = Picture::read("board", &mut file.board)?;
    let cell = |(nth, &symbol)| on_board(symbol, file.colours).map_err(|why| board.error(nth, why));
    let mut cells = board.symbols.iter().enumerate().map(cell).collect::<Result<Vec<_>, _>>()?;

    let layers = &mut file.layers;
    let marks: [(_, _, Mark); 6] = [
        ("layers.jelly", &mut layers.jelly, jelly),
        ("layers.crates", &mut layers.crates, crates),
        ("layers.locks", &mut layers.locks, lock),
        ("layers.specials", &mut layers.specials, special),
        ("layers.spawns", &mut layers.spawns, |symbol, cell| tick(symbol, &mut cell.spawn)),
        ("layers.exits", &mut layers.exits, |symbol, cell| tick(symbol, &mut cell.exit)),
    ];
    for (key, text, mark) in marks {
        if let Some(text) = text {
            lay(&Picture::read(key, text)?, &board, &mut cells, mark)?;
        }
    }

    let needs_exits = layers.exits.is_none() && board.symbols.contains(&'@');
    for column in 0..board.cols {
        let whole = cells.iter_mut().skip(column).step_by(board.cols);
        let mut open: Vec<_> = whole.filter(|cell| cell.terrain == Terrain::Open).collect();
        if let Some(highest) = open.first_mut() {
            highest.spawn |= layers.spawns.is_none();
        }
        if let Some(lowest) = open.last_mut() {
            lowest.exit |= needs_exits;
        }
    }
    Ok((board, cells))
}

fn on_board(symbol: char, colours: usize) -> Result<Cell, String> {
    let empty = Cell::default();
    let holding = |piece| Cell { piece: Some(piece), ..empty };
    Ok(match (symbol, Colour::try_from(symbol)) {
        (_, Ok(colour)) => holding(Piece { colour: Some(among(colour, colours)?), ..RANDOM }),
        ('?', _) => holding(RANDOM),
        ('*', _) => holding(Piece { kind: Kind::Bomb, colour: None }),
        ('@', _) => holding(Piece { kind: Kind::Ingredient, colour: None }),
        ('%', _) => Cell { moss: true, ..empty },
        ('#', _) => Cell { terrain: Terrain::Wall, ..empty },
        ('_', _) => Cell { terrain: Terrain::Gap, ..empty },
        ('.', _) => empty,
        _ => return Err(unknown(symbol, "the letters A to H, and ? * @ % # _ .")),
    })
}

/// The colour, if it is one of the first `colours`.
pub(super) fn among(colour: Colour, colours: usize) -> Result<Colour, String> {
    if colour.index() < colours {
        return Ok(colour);
    }
    let last = Colour(colours as u8 - 1);
    Err(format!("there is no colour {colour}: the level has {colours} colours, A to {last}"))
}

fn lay(layer: &Picture, board: &Picture, cells: &mut [Cell], mark: Mark) -> Result<(), LevelError> {
    if (layer.rows, layer.cols) != (board.rows, board.cols) {
        let [ours, theirs] = [layer, board].map(|picture| [picture.rows, picture.cols]);
        let message = format!(
            "this picture has {} rows of {} cells, but the board has {} rows of {}",
            ours[0], ours[1], theirs[0], theirs[1]
        );
        return Err(layer.error(0, message));
    }
    for (nth, (&symbol, cell)) in layer.symbols.iter().zip(cells).enumerate() {
        // A layer may start as a copy of the board.
        if matches!(symbol, '.' | '0') || symbol == board.symbols[nth] {
            continue;
        }
        let marked = match cell.terrain {
            Terrain::Open => mark(symbol, cell),
            Terrain::Wall => Err("nothing can go here, because the board has a wall".to_owned()),
            Terrain::Gap => Err("nothing can go here, because the board has a gap".to_owned()),
        };
        marked.map_err(|why| layer.error(nth, why))?;
    }
    Ok(())
}

fn jelly(symbol: char, cell: &mut Cell) -> Result<(), String> {
    cell.jelly = count(symbol)?;
    Ok(())
}

fn crates(symbol: char, cell: &mut Cell) -> Result<(), String> {
    cell.crates = count(symbol)?;
    if cell.moss || cell.piece.take().is_some_and(|piece| piece != RANDOM) {
        return Err("a crate fills its cell, so the board must have ? or . here".to_owned());
    }
    Ok(())
}

fn lock(symbol: char, cell: &mut Cell) -> Result<(), String> {
    tick(symbol, &mut cell.lock)?;
    plain_piece(cell, "locked").map(drop)
}

fn special(symbol: char, cell: &mut Cell) -> Result<(), String> {
    let kind = match symbol {
        '-' => Kind::RowStriped,
        '|' => Kind::ColumnStriped,
        '+' => Kind::Wrapped,
        _ => return Err(unknown(symbol, "- | + and .")),
    };
    plain_piece(cell, "striped or wrapped")?.kind = kind;
    Ok(())
}

fn plain_piece<'a>(cell: &'a mut Cell, made: &str) -> Result<&'a mut Piece, String> {
    let piece = cell.piece.as_mut().filter(|piece| piece.kind == Kind::Plain);
    piece.ok_or_else(|| format!("only a coloured piece can be {made}, and this cell has none"))
}

fn count(symbol: char) -> Result<u8, String> {
    let count = symbol.to_digit(10).map(|count| count as u8).filter(|&count| count <= Stack::MAX);
    count.ok_or_else(|| unknown(symbol, "the digits 1 to 7, and ."))
}

fn tick(symbol: char, flag: &mut bool) -> Result<(), String> {
    *flag = matches!(symbol, 'X' | '1');
    if *flag { Ok(()) } else { Err(unknown(symbol, "x and .")) }
}

fn unknown(symbol: char, known: &str) -> String {
    format!("{symbol:?} is not a symbol of this picture, which has {known}")
}
