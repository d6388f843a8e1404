//! The slow, obvious version of each rule. It shares no code with the fast one.

mod settle;

pub use settle::settle;
