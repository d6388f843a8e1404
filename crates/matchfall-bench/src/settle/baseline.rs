//! The textbook solution: mark triples by negation, then drop each column with two indices.

pub fn candy_crush(board: &mut [Vec<i32>]) {
    while mark(board) {
        drop_unmarked(board);
    }
}

fn mark(board: &mut [Vec<i32>]) -> bool {
    let mut found = false;
    let mut mark_if_alike = |a: &mut i32, b: &mut i32, c: &mut i32| {
        let colour = a.abs();
        if colour != 0 && colour == b.abs() && colour == c.abs() {
            (*a, *b, *c) = (-colour, -colour, -colour);
            found = true;
        }
    };
    for row in board.iter_mut() {
        for column in 2..row.len() {
            if let [a, b, c] = &mut row[column - 2..=column] {
                mark_if_alike(a, b, c);
            }
        }
    }
    for row in 2..board.len() {
        if let [top, middle, bottom] = &mut board[row - 2..=row] {
            for ((a, b), c) in top.iter_mut().zip(middle).zip(bottom) {
                mark_if_alike(a, b, c);
            }
        }
    }
    found
}

fn drop_unmarked(board: &mut [Vec<i32>]) {
    for column in 0..board[0].len() {
        let mut floor = board.len();
        for row in (0..board.len()).rev() {
            let cell = board[row][column];
            if cell > 0 {
                floor -= 1;
                board[floor][column] = cell;
            }
        }
        for row in &mut board[..floor] {
            row[column] = 0;
        }
    }
}
