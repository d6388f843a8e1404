//! The slow, obvious version of each rule. It shares no code with the fast one.

mod game;
mod settle;
mod swap;
mod zuma;

pub use game::Game;
pub use settle::settle;
pub use swap::SwapPuzzle;
pub use zuma::Zuma;
