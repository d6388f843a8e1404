//! The textbook solution: breadth-first search with a visited set and the popular pruning, which
//! shoots only beside the same colour or into a pair.

use std::collections::VecDeque;
use std::ops::Range;

use hashbrown::HashSet;
use matchfall::zuma::Shot;

/// A row of up to 21 balls, and the sorted hand, on the stack so that a move allocates nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    row: [u8; 24],
    hand: [u8; 6],
    balls: u8,
    held: u8,
}

pub fn find_min_step(board: &str, hand: &str) -> i32 {
    let mut start =
        State { row: [0; _], hand: [0; _], balls: board.len() as u8, held: hand.len() as u8 };
    start.row[..board.len()].copy_from_slice(board.as_bytes());
    start.hand[..hand.len()].copy_from_slice(hand.as_bytes());
    start.hand[..hand.len()].sort_unstable();
    let mut visited: HashSet<State> = HashSet::from([start]);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((state, steps)) = queue.pop_front() {
        let (row, hand) = (&state.row[..state.balls.into()], &state.hand[..state.held.into()]);
        for at in 0..row.len() {
            for (pick, &ball) in hand.iter().enumerate() {
                let repeats =
                    (pick > 0 && hand[pick - 1] == ball) || (at > 0 && row[at - 1] == ball);
                let is_worthwhile = row[at] == ball || (at > 0 && row[at - 1] == row[at]);
                if repeats || !is_worthwhile {
                    continue;
                }
                let next = shoot(state, at, pick);
                if next.balls == 0 {
                    return steps + 1;
                }
                if next.held > 0 && visited.insert(next) {
                    queue.push_back((next, steps + 1));
                }
            }
        }
    }
    -1
}

fn shoot(mut state: State, mut at: usize, pick: usize) -> State {
    let mut balls = usize::from(state.balls) + 1;
    state.row.copy_within(at..balls - 1, at + 1);
    state.row[at] = state.hand[pick];
    state.hand.copy_within(pick + 1.., pick);
    state.held -= 1;
    while at < balls {
        let Range { start, end } = run_around(&state.row, at);
        if end - start < 3 {
            break;
        }
        state.row.copy_within(end..balls, start);
        state.row[balls - (end - start)..].fill(0);
        balls -= end - start;
        at = start;
    }
    state.balls = balls as u8;
    state
}

/// Plays one shot on a row of any length.
pub fn replay(row: &mut Vec<u8>, Shot { mut at, colour }: Shot) {
    row.insert(at, colour.letter() as u8);
    loop {
        let run = run_around(row, at);
        if run.len() < 3 {
            return;
        }
        at = run.start;
        row.drain(run);
        if at == 0 || row.get(at) != Some(&row[at - 1]) {
            return;
        }
    }
}

fn run_around(row: &[u8], at: usize) -> Range<usize> {
    let alike = |ball: &&u8| **ball == row[at];
    at - row[..at].iter().rev().take_while(alike).count()
        ..at + row[at..].iter().take_while(alike).count()
}
