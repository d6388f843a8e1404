//! What a cell can hold.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One of up to eight colours. It serialises as its letter, `"A"` to `"H"`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "char", try_from = "char")]
pub struct Colour(pub(super) u8);

impl Colour {
    /// The most colours that a level can have.
    pub const COUNT: usize = 8;

    /// The colour with this index: 0 is `A`.
    pub fn new(index: usize) -> Option<Self> {
        (index < Self::COUNT).then_some(Self(index as u8))
    }

    /// 0 for `A`, up to 7 for `H`.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// `A` to `H`.
    pub fn letter(self) -> char {
        char::from(b'A' + self.0)
    }
}

impl From<Colour> for char {
    fn from(colour: Colour) -> char {
        colour.letter()
    }
}

/// Reads a letter in either case.
impl TryFrom<char> for Colour {
    type Error = String;

    fn try_from(letter: char) -> Result<Self, String> {
        match letter.to_ascii_uppercase() {
            letter @ 'A'..='H' => Ok(Self(letter as u8 - b'A')),
            _ => Err(format!("{letter:?} is not a colour: colours are the letters A to H")),
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl fmt::Debug for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What a piece does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// It only matches.
    Plain,
    /// A striped piece that clears its row.
    RowStriped,
    /// A striped piece that clears its column.
    ColumnStriped,
    /// It clears a square around itself.
    Wrapped,
    /// A colour bomb: it clears every piece of one colour, and has none itself.
    Bomb,
    /// It has no colour, cannot be cleared, and leaves at an exit.
    Ingredient,
}

/// Something that can be swapped and can fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Piece {
    /// What it does.
    pub kind: Kind,
    /// `None` for a bomb or an ingredient.
    pub colour: Option<Colour>,
}

/// What never changes about a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Terrain {
    /// It can hold a piece.
    #[default]
    Open,
    /// Pieces rest on it and slide around it.
    Wall,
    /// Pieces fall through it.
    Gap,
}

/// Everything in one cell. Fields at their default are left out when it is serialised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Cell {
    /// Only an open cell has any of the rest.
    #[serde(skip_serializing_if = "is_default")]
    pub terrain: Terrain,
    /// `None` if the cell is empty, or holds a crate or moss.
    #[serde(skip_serializing_if = "is_default")]
    pub piece: Option<Piece>,
    /// Layers of jelly under whatever is here.
    #[serde(skip_serializing_if = "is_default")]
    pub jelly: u8,
    /// Layers of the crate that fills the cell.
    #[serde(skip_serializing_if = "is_default")]
    pub crates: u8,
    /// Whether a lock holds the piece in place.
    #[serde(skip_serializing_if = "is_default")]
    pub lock: bool,
    /// Whether moss, the blocker that spreads, fills the cell.
    #[serde(skip_serializing_if = "is_default")]
    pub moss: bool,
    /// Whether new pieces enter here.
    #[serde(skip_serializing_if = "is_default")]
    pub spawn: bool,
    /// Whether ingredients leave here.
    #[serde(skip_serializing_if = "is_default")]
    pub exit: bool,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
