//! The list of shipped levels.

use std::fmt::Write;

use matchfall::game::Level;

use super::{DIM, Screen};

pub fn list(screen: Screen, levels: &[(&str, Level)]) -> String {
    let mut out = String::new();
    screen.line(&mut out, DIM, "level                board  colours  moves  goals");
    for (name, level) in levels {
        let board = format!("{}×{}", level.rows(), level.cols());
        let goals: Vec<_> = level.goals().map(|goal| goal.goal.to_string()).collect();
        let (colours, moves, goals) = (level.colours(), level.moves(), goals.join(", "));
        let _ = writeln!(out, "{name:19}  {board:>5}  {colours:7}  {moves:5}  {goals}");
    }
    out
}
