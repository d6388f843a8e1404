use std::collections::HashSet;

impl Solution {
    pub fn find_min_step(board: String, hand: String) -> i32 {
        let mut states = HashSet::from([(board.into_bytes(), hand.clone().into_bytes())]);
        for shots in 1..=hand.len() {
            for (row, balls) in std::mem::take(&mut states) {
                for (nth, &ball) in balls.iter().enumerate() {
                    let rest = [&balls[..nth], &balls[nth + 1..]].concat();
                    for at in 0..=row.len() {
                        let after = Self::collapse([&row[..at], &[ball], &row[at..]].concat());
                        if after.is_empty() {
                            return shots as i32;
                        }
                        states.insert((after, rest.clone()));
                    }
                }
            }
        }
        -1
    }

    fn collapse(row: Vec<u8>) -> Vec<u8> {
        let short = row.chunk_by(u8::eq).filter(|run| run.len() < 3);
        let after: Vec<u8> = short.flatten().copied().collect();
        if after == row { row } else { Self::collapse(after) }
    }
}
