function candyCrush(board) {
  const same = (r, c, down, right) =>
    [1, 2].every((n) => board[r + n * down]?.[c + n * right] === board[r][c]);
  const inRun = (r, c) =>
    [0, 1, 2].some((n) => (r >= n && same(r - n, c, 1, 0)) || (c >= n && same(r, c - n, 0, 1)));
  const next = board.map((row, r) => {
    const kept = row.filter((_, c) => !inRun(r, c));
    return [...Array(row.length - kept.length).fill(0), ...kept];
  });
  return String(next) === String(board) ? next : candyCrush(next);
}
