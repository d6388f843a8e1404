//! Every small puzzle, up to recolouring, against the reference.

use matchfall::reference::Zuma;

use crate::{count, par, puzzle, queued};

/// Every string of up to `longest` of the `letters` that `fits` at each step.
fn strings(letters: &str, longest: usize, fits: impl Fn(&str, char) -> bool) -> Vec<String> {
    let mut all = vec![String::new()];
    let mut next = 0;
    while let Some(stem) = all.get(next).filter(|stem| stem.len() < longest).cloned() {
        all.extend(letters.chars().filter(|&c| fits(&stem, c)).map(|c| format!("{stem}{c}")));
        next += 1;
    }
    all
}

/// Rows whose colours first appear in alphabetical order.
fn rows(letters: &str, longest: usize) -> Vec<String> {
    strings(letters, longest, |stem, c| c == 'A' || stem.contains(char::from(c as u8 - 1)))
}

fn hands(letters: &str, largest: usize) -> Vec<String> {
    strings(letters, largest, |stem, c| stem.chars().all(|earlier| earlier <= c))
}

fn compare_pars(run_length: usize, rows: &[String], hands: &[String]) {
    // Rows that are near in the list share most of their searches.
    for some_rows in rows.chunks(500) {
        let mut reference = Zuma::new(run_length, false);
        for (row, hand) in
            some_rows.iter().flat_map(|row| hands.iter().map(move |hand| (row, hand)))
        {
            let puzzle = puzzle(row, hand).with_run_length(run_length).unwrap();
            assert_eq!(par(&puzzle), reference.fewest_shots(row, hand), "{puzzle:?}");
        }
    }
}

#[test]
fn rows_of_8_with_hands_of_4() {
    let (rows, hands) = (rows("ABC", 8), hands("ABC", 4));
    assert_eq!((rows.len(), hands.len()), (1645, 35));
    compare_pars(3, &rows, &hands);
}

#[test]
fn rows_of_8_with_a_fourth_colour_in_hand() {
    // Fewer than three balls of a colour that the row lacks can never leave it.
    compare_pars(3, &rows("ABC", 8), &["ADDD", "BDDD", "CDDD", "DDDD"].map(String::from));
}

#[test]
fn other_run_lengths() {
    compare_pars(2, &rows("ABC", 7), &hands("ABC", 3));
    compare_pars(4, &rows("AB", 9), &hands("AB", 4));
}

#[test]
fn queues() {
    let mut reference = Zuma::new(3, true);
    for row in rows("ABC", 6) {
        for queue in strings("ABC", 4, |_, _| true) {
            assert_eq!(
                par(&queued(&row, &queue)),
                reference.fewest_shots(&row, &queue),
                "{row} {queue}"
            );
        }
    }
}

#[test]
fn counts() {
    let mut reference = Zuma::new(3, false);
    for row in rows("AB", 9) {
        for hand in hands("AB", 4) {
            assert_eq!(
                count(&puzzle(&row, &hand)),
                reference.count_solutions(&row, &hand),
                "{row} {hand}"
            );
        }
    }
}

#[test]
#[ignore = "takes minutes"]
fn longer_rows_and_larger_hands() {
    compare_pars(3, &rows("ABC", 9), &hands("ABC", 5));
    compare_pars(3, &rows("AB", 13), &hands("AB", 6));
}
