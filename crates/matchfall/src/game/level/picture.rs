//! Grids of symbols, as a designer types them.

use super::LevelError;
use crate::game::engine::MAX_SIDE;

/// Whether a character of a picture is a cell.
pub(super) fn is_symbol(character: char) -> bool {
    !character.is_whitespace() && !matches!(character, ',' | ';' | '/')
}

pub(super) struct Picture {
    key: &'static str,
    pub rows: usize,
    pub cols: usize,
    /// Row by row, letters in upper case.
    pub symbols: Vec<char>,
}

impl Picture {
    /// Reads `text`, and writes it again in the standard form: a line a row, spaces between cells.
    pub fn read(key: &'static str, text: &mut String) -> Result<Self, LevelError> {
        let mut picture = Self { key, rows: 0, cols: 0, symbols: Vec::new() };
        for line in text.split(['\n', '\r', '/']) {
            let symbols = line.chars().filter(|&character| is_symbol(character));
            picture.push_row(symbols.map(|symbol| symbol.to_ascii_uppercase()).collect())?;
        }
        if picture.rows == 0 {
            return Err(LevelError::new(key, "the picture has no cells"));
        }
        text.clear();
        for (nth, &symbol) in picture.symbols.iter().enumerate() {
            text.push(if symbol == 'X' { 'x' } else { symbol });
            text.push(if (nth + 1) % picture.cols == 0 { '\n' } else { ' ' });
        }
        Ok(picture)
    }

    fn push_row(&mut self, row: Vec<char>) -> Result<(), LevelError> {
        let (length, cols) = (row.len(), self.cols);
        let (column, message) = if length == 0 {
            return Ok(());
        } else if self.rows == MAX_SIDE {
            (0, format!("a level has at most {MAX_SIDE} rows"))
        } else if self.rows > 0 && length != cols {
            let message = format!("this row has {length} cells, but the first has {cols}");
            (cols.min(length - 1), message)
        } else if length > MAX_SIDE {
            (MAX_SIDE, format!("a level has at most {MAX_SIDE} columns"))
        } else {
            (self.rows, self.cols) = (self.rows + 1, length);
            self.symbols.extend(row);
            return Ok(());
        };
        Err(LevelError::new(self.key, message).in_cell([self.rows, column], cols))
    }

    /// An error at a symbol.
    pub fn error(&self, nth: usize, message: impl Into<String>) -> LevelError {
        LevelError::new(self.key, message).in_cell([nth / self.cols, nth % self.cols], self.cols)
    }
}
