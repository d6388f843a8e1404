//! The slow, obvious version of each rule. It shares no code with the fast one.

mod settle;
mod zuma;

pub use settle::settle;
pub use zuma::Zuma;
