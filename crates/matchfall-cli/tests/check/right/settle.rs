#![allow(clippy::needless_range_loop)]

struct Solution;

impl Solution {
    pub fn candy_crush(mut board: Vec<Vec<i32>>) -> Vec<Vec<i32>> {
        let (rows, cols) = (board.len(), board[0].len());
        loop {
            let at = |r: usize, c: usize| board.get(r).and_then(|row| row.get(c));
            let is_run = |r, c, down: usize, right: usize| {
                (1..3).all(|n| at(r + n * down, c + n * right) == at(r, c))
            };
            let goes = |r: usize, c: usize| {
                (0..3).any(|n| n <= r && is_run(r - n, c, 1, 0) || n <= c && is_run(r, c - n, 0, 1))
            };
            let mut next = vec![vec![0; cols]; rows];
            for c in 0..cols {
                let kept = (0..rows).rev().filter(|&r| !goes(r, c));
                kept.zip((0..rows).rev()).for_each(|(from, to)| next[to][c] = board[from][c]);
            }
            if next == board {
                return board;
            }
            board = next;
        }
    }
}

fn main() {
    println!("{:?}", Solution::candy_crush(vec![vec![1, 1, 1]]));
}
