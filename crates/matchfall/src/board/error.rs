//! Why some cells are not a board, and the checks that say so.

use super::Board;

/// Why some cells are not a board. Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There are no rows, or no columns.
    #[error("the board has no cells")]
    Empty,
    /// A side is longer than [`Board::MAX_SIDE`].
    #[error("the board is {rows} by {cols} cells, but a side may be at most {}", Board::MAX_SIDE)]
    TooLarge {
        /// The height asked for.
        rows: usize,
        /// The width asked for.
        cols: usize,
    },
    /// A row is not as long as the first.
    #[error("row {row} has length {found}, but the first row has length {expected}")]
    Ragged {
        /// The first row of another length.
        row: usize,
        /// The length of row 0.
        expected: usize,
        /// The length of this row.
        found: usize,
    },
    /// The cells do not fill the rectangle exactly.
    #[error("the number of cells is {found}, which does not make a board of {rows} by {cols}")]
    CellCount {
        /// The height asked for.
        rows: usize,
        /// The width asked for.
        cols: usize,
        /// How many cells were given.
        found: usize,
    },
    /// A cell is not a colour, empty or a wall.
    #[error(
        "row {row}, column {column} holds {value}, but a cell is 0 (empty), -1 (a wall) \
         or a colour from 1 to {}",
        Board::MAX_COLOUR
    )]
    BadCell {
        /// The row of the first such cell.
        row: usize,
        /// Its column.
        column: usize,
        /// What it holds.
        value: i32,
    },
}

#[inline]
pub(super) fn check_sides(rows: usize, cols: usize) -> Result<(), BoardError> {
    if rows == 0 || cols == 0 {
        Err(BoardError::Empty)
    } else if rows.max(cols) > Board::MAX_SIDE {
        Err(BoardError::TooLarge { rows, cols })
    } else {
        Ok(())
    }
}

/// Checks that the rows make a rectangle of a legal size, and returns its width.
#[inline]
pub(super) fn check_shape(rows: &[impl AsRef<[i32]>]) -> Result<usize, BoardError> {
    let expected = rows.first().map_or(0, |row| row.as_ref().len());
    for (row, cells) in rows.iter().enumerate() {
        let found = cells.as_ref().len();
        if found != expected {
            return Err(BoardError::Ragged { row, expected, found });
        }
    }
    check_sides(rows.len(), expected)?;
    Ok(expected)
}

pub(super) fn check_cells<'a>(rows: impl Iterator<Item = &'a [i32]>) -> Result<(), BoardError> {
    let is_bad = |cell: &i32| !(Board::WALL..=Board::MAX_COLOUR).contains(cell);
    for (row, cells) in rows.enumerate() {
        // Without an early exit the usual case, a good row, is vectorised.
        if cells.iter().fold(false, |any, cell| any | is_bad(cell))
            && let Some(column) = cells.iter().position(is_bad)
        {
            return Err(BoardError::BadCell { row, column, value: cells[column] });
        }
    }
    Ok(())
}
