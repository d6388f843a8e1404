//! Breadth-first search over arrays of bytes, which drops a board once a colour has one or two
//! pieces left. It tests a swap for a match before it copies the board, checks only the pieces
//! that moved, and keeps all boards in one allocation.

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};
use matchfall::puzzle::{Puzzle, Rules};

const EMPTY: u8 = 0;
const WALL: u8 = 31;

fn is_piece(cell: u8) -> bool {
    cell != EMPTY && cell != WALL
}

/// The cells are stored column after column, each from the bottom.
struct Grid {
    rows: usize,
    cols: usize,
    rules: Rules,
}

impl Grid {
    fn is_in_line(&self, cells: &[u8], row: usize, col: usize) -> bool {
        let (at, rows) = (col * self.rows + row, self.rows);
        let alike = |other: usize| cells[other] == cells[at];
        let below = (1..=row.min(2)).take_while(|n| alike(at - n)).count();
        let above = (1..(rows - row).min(3)).take_while(|n| alike(at + n)).count();
        let left = (1..=col.min(2)).take_while(|n| alike(at - n * rows)).count();
        let right = (1..(self.cols - col).min(3)).take_while(|n| alike(at + n * rows)).count();
        below + above >= 2 || left + right >= 2
    }

    /// Drops the pieces of a column, and lists those that fell.
    fn drop_pieces(&self, cells: &mut [u8], col: usize, moved: &mut Vec<[usize; 2]>) {
        let column = &mut cells[col * self.rows..][..self.rows];
        let mut floor = 0;
        for row in 0..self.rows {
            match column[row] {
                EMPTY => {}
                WALL => floor = row + 1,
                _ => {
                    if floor < row {
                        column.swap(floor, row);
                        moved.push([floor, col]);
                    }
                    floor += 1;
                }
            }
        }
    }

    /// Settles a board in which only the `moved` pieces can be in a line, and takes what clears off
    /// `counts`. Returns whether anything cleared.
    fn settle(
        &self,
        cells: &mut [u8],
        moved: &mut Vec<[usize; 2]>,
        matched: &mut Vec<usize>,
        counts: &mut [u16; 32],
    ) -> bool {
        let (rows, mut cleared) = (self.rows, false);
        loop {
            for [row, col] in moved.drain(..) {
                let at = col * rows + row;
                if !is_piece(cells[at]) {
                    continue;
                }
                for (step, back, on) in [(1, row, rows - row), (rows, col, self.cols - col)] {
                    let alike = |other: usize| cells[other] == cells[at];
                    let back = (1..=back).take_while(|n| alike(at - n * step)).count();
                    let on = (1..on).take_while(|n| alike(at + n * step)).count();
                    if back + on >= 2 {
                        matched.extend((0..=back + on).map(|n| at - back * step + n * step));
                    }
                }
            }
            if matched.is_empty() {
                return cleared;
            }
            cleared = true;
            let mut columns = 0u32;
            for at in matched.drain(..) {
                let colour = std::mem::take(&mut cells[at]);
                counts[usize::from(colour)] -= u16::from(colour != EMPTY);
                columns |= 1 << (at / rows);
            }
            while columns != 0 {
                self.drop_pieces(cells, columns.trailing_zeros() as usize, moved);
                columns &= columns - 1;
            }
        }
    }

    /// Lists the swaps of a board that may be legal, each as two cells.
    fn swaps(&self, cells: &mut [u8], swaps: &mut Vec<[[usize; 2]; 2]>) {
        for col in 0..self.cols {
            for row in 0..self.rows {
                let right = (col + 1 < self.cols).then_some([row, col + 1]);
                let above = (self.rules.vertical && row + 1 < self.rows).then_some([row + 1, col]);
                for [y, x] in [right, above].into_iter().flatten() {
                    let (one, other) = (col * self.rows + row, x * self.rows + y);
                    let (a, b) = (cells[one], cells[other]);
                    let allowed = if a == b || a == WALL || b == WALL {
                        false
                    } else if a == EMPTY || b == EMPTY {
                        self.rules.into_empty && y == row
                    } else if self.rules.must_match {
                        cells.swap(one, other);
                        let matches =
                            self.is_in_line(cells, row, col) || self.is_in_line(cells, y, x);
                        cells.swap(one, other);
                        matches
                    } else {
                        true
                    };
                    if allowed {
                        swaps.push([[row, col], [y, x]]);
                    }
                }
            }
        }
    }
}

/// The par of a puzzle that can be solved in one swap or more, and the boards that were stored.
/// The par is `None` if there is no solution, or that took more than `most_boards`.
pub fn par(puzzle: &Puzzle, most_boards: usize) -> (Option<usize>, usize) {
    let board = puzzle.play().board().clone();
    let grid = Grid { rows: board.rows(), cols: board.cols(), rules: puzzle.rules() };
    let size = grid.rows * grid.cols;
    let column = |col| board.iter_rows().rev().map(move |row| row[col]);
    let byte = |cell: i32| match cell {
        -1 => WALL,
        0..=26 => cell as u8,
        _ => panic!("the baseline takes the colours 1 to 26"),
    };
    let mut boards: Vec<u8> = (0..grid.cols).flat_map(column).map(byte).collect();
    let hasher = DefaultHashBuilder::default();
    let mut seen = HashTable::<(u32, u32)>::new();
    let widen = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
    let (mut parent, mut child) = (boards.clone(), boards.clone());
    let (mut swaps, mut moved, mut matched) = (Vec::new(), Vec::new(), Vec::new());
    let (mut next, mut layer_end, mut depth) = (0, 0, 0);
    while next < boards.len() && seen.len() < most_boards {
        if next == layer_end {
            (layer_end, depth) = (boards.len(), depth + 1);
        }
        parent.copy_from_slice(&boards[next..next + size]);
        next += size;
        let mut parent_counts = [0u16; 32];
        parent
            .iter()
            .filter(|&&c| is_piece(c))
            .for_each(|&c| parent_counts[usize::from(c % 32)] += 1);
        grid.swaps(&mut parent, &mut swaps);
        for [one, other] in swaps.drain(..) {
            let [a, b] = [one, other].map(|[row, col]| col * grid.rows + row);
            child.copy_from_slice(&parent);
            child.swap(a, b);
            moved.extend([one, other]);
            if child[a] == EMPTY || child[b] == EMPTY {
                grid.drop_pieces(&mut child, one[1], &mut moved);
                grid.drop_pieces(&mut child, other[1], &mut moved);
            }
            let mut counts = parent_counts;
            let cleared = grid.settle(&mut child, &mut moved, &mut matched, &mut counts);
            let lost = counts.iter().fold(false, |lost, &count| lost | matches!(count, 1 | 2));
            if lost || (grid.rules.must_match && !cleared) {
                continue;
            }
            if counts == [0; 32] {
                return (Some(depth), seen.len());
            }
            let (hash, nth) = (hasher.hash_one(&child) as u32, (boards.len() / size) as u32);
            let same = |&(known, nth): &(u32, u32)| {
                known == hash && boards[nth as usize * size..][..size] == child
            };
            if let Entry::Vacant(slot) = seen.entry(widen(hash), same, |entry| widen(entry.0)) {
                slot.insert((hash, nth));
                boards.extend_from_slice(&child);
            }
        }
    }
    (None, seen.len())
}
