//! Random levels, with any mix of mechanics and rules.

use matchfall::game::Level;
use serde_json::{Value, json};

use crate::Dice;

pub fn random_level(dice: &mut Dice) -> Level {
    loop {
        if let Ok(level) = draft(dice).to_string().parse() {
            return level;
        }
    }
}

/// A level's JSON, which may be refused.
pub fn draft(dice: &mut Dice) -> Value {
    let longest = dice.pick(&[4, 6, 9, 9, 12, 16, 16]);
    let (rows, cols) = (1 + dice.below(longest), 1 + dice.below(longest));
    let colours = if dice.percent(5) { 3 } else { 4 + dice.below(5) };
    let bare = dice.percent(30);

    let mut symbols = vec!['?'; 40];
    for symbol in "*AB#_%@".chars().take(if bare { 3 } else { 7 }) {
        symbols.extend(vec![symbol; dice.pick(&[0, 0, 1, 2, 6])]);
    }
    let mut board: Vec<char> = (0..rows * cols).map(|_| dice.pick(&symbols)).collect();
    // An outline, and no ingredient where an exit is by default.
    for nth in (0..cols).chain((rows - 1) * cols..rows * cols) {
        if board[nth] == '@' && nth >= cols || bare && dice.percent(10) {
            board[nth] = dice.pick(&['#', '_']);
        }
    }
    let picture =
        |cells: &[char]| cells.chunks(cols).map(String::from_iter).collect::<Vec<_>>().join("/");
    let mut level = json!({
        "colours": colours,
        "moves": 1 + dice.below(40),
        "specials": dice.percent(85),
        "board": picture(&board),
    });

    let mut free = board.clone();
    for (name, marks, under, density) in [
        ("crates", "11237", "?", 10),
        ("specials", "-|+", "?AB", 25),
        ("jelly", "11247", "?AB*%@", 40),
        ("locks", "x", "?AB", 12),
        ("spawns", "x", "?AB*%", 25),
        ("exits", "x", "?AB*%", 20),
    ] {
        if bare && name != "specials" || dice.percent(60) {
            continue;
        }
        let marks: Vec<char> = marks.chars().collect();
        let mut mark = |cell: &mut char| {
            let marked = under.contains(*cell) && dice.percent(density);
            if marked && name == "crates" {
                *cell = '%';
            }
            if marked { dice.pick(&marks) } else { '.' }
        };
        let layer: Vec<char> = free.iter_mut().map(&mut mark).collect();
        level["layers"][name] = picture(&layer).into();
        if ["jelly", "crates", "locks"].contains(&name) && dice.percent(50) {
            level["goals"][name] = true.into();
        }
    }

    if board.contains(&'%') && dice.percent(50) {
        level["goals"]["moss"] = true.into();
    }
    if board.contains(&'@') && dice.percent(70) {
        level["goals"]["ingredients"] = (1 + dice.below(12)).into();
    }
    if dice.percent(30) {
        level["goals"]["score"] = (1 + dice.below(20_000)).into();
    }
    for letter in ["A", "B", "C", "D", "E", "F", "G", "H"].into_iter().take(colours) {
        if dice.percent(15) {
            level["goals"]["collect"][letter] = (1 + dice.below(40)).into();
        }
        if dice.percent(10) {
            level["weights"][letter] = dice.pick(&[0, 0, 2, 2, 3, 3, 5, 1000]).into();
        }
    }
    if dice.percent(50) {
        level["rules"] = rules(dice);
    }
    level
}

fn rules(dice: &mut Dice) -> Value {
    let specials = ["none", "striped", "wrapped", "bomb"];
    let mut rules = json!({
        "four": dice.pick(&specials),
        "corner": dice.pick(&specials),
        "five": dice.pick(&specials),
        "stripes": dice.pick(&["across", "along"]),
        "dead_board": dice.pick(&["shuffle", "recolour", "lose"]),
    });
    for size in ["striped_reach", "wrapped_radius", "pair_radius", "cross_radius"] {
        rules[size] = dice.pick(&[0, 1, 1, 2, 3, 15]).into();
    }
    for thing in "piece cascade striped wrapped bomb jelly crate lock moss ingredient".split(' ') {
        rules["points"][thing] = dice.pick(&[0, 1, 7, 31, 500, 1_000_000]).into();
    }
    rules
}
