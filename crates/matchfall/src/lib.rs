//! An exact, fast engine and solver for match-three puzzles.

pub mod board;
pub mod classic;
pub mod generate;
pub mod puzzle;
mod random;
pub mod reference;
pub mod search;
pub mod text;
pub mod zuma;
