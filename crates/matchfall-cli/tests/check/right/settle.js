const transposed = (grid) => grid[0].map((_, c) => grid.map((row) => row[c]));
const inRun = (line, at) =>
  [at - 2, at - 1, at].some((start) => [0, 1, 2].every((n) => line[start + n] === line[at]));

function settle(board) {
  const columns = transposed(board).map((column, c) => {
    const kept = column.filter((_, r) => !inRun(column, r) && !inRun(board[r], c));
    return Array(board.length - kept.length).fill(0).concat(kept);
  });
  const next = transposed(columns);
  return next.every((row, r) => row.every((cell, c) => cell === board[r][c])) ? next : settle(next);
}

module.exports = { candyCrush: settle };
