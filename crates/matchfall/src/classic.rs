//! The two problems in the shape that LeetCode gives them.

use crate::board::{Board, BoardError};

/// Settles a board in place (LeetCode 723, Candy Crush).
///
/// A cell is `0` when empty, `-1` for a wall, or a colour from 1 to 65,535.
///
/// ```
/// let mut board = vec![vec![3, 7, 7], vec![3, 2, 7], vec![3, 2, 2], vec![4, 2, 5]];
/// matchfall::classic::candy_crush(&mut board)?;
/// assert_eq!(board, [[0, 0, 7], [0, 0, 7], [0, 0, 2], [4, 7, 5]]);
/// # Ok::<(), matchfall::board::BoardError>(())
/// ```
///
/// # Errors
/// If a side or a cell is out of range, or the rows differ in length. The board is then untouched.
pub fn candy_crush(board: &mut [Vec<i32>]) -> Result<(), BoardError> {
    let mut checked = Board::from_rows(board)?;
    checked.settle();
    for (row, settled) in board.iter_mut().zip(checked.iter_rows()) {
        row.copy_from_slice(settled);
    }
    Ok(())
}
