//! The two problems in the shape that LeetCode gives them.

use crate::board::{Backend, BoardError, settle_rows};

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
    candy_crush_with(board, Backend::best())
}

/// [`candy_crush`] on a chosen back end. All of them give the same result.
///
/// # Errors
/// As for [`candy_crush`].
pub fn candy_crush_with(board: &mut [Vec<i32>], backend: Backend) -> Result<(), BoardError> {
    settle_rows(backend, board)
}
