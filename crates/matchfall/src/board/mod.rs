//! Boards, and settling them.
