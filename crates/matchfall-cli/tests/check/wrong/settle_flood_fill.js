var candyCrush = function (board) {
  const group = (r, c, colour, found) => {
    if (board[r]?.[c] !== colour || found.has(`${r} ${c}`)) return found;
    found.set(`${r} ${c}`, [r, c]);
    for (const [down, right] of [[0, 1], [1, 0], [0, -1], [-1, 0]]) {
      group(r + down, c + right, colour, found);
    }
    return found;
  };
  let crushed = false;
  board.forEach((row, r) => row.forEach((colour, c) => {
    const cells = colour ? [...group(r, c, colour, new Map()).values()] : [];
    if (cells.length < 3) return;
    cells.forEach(([y, x]) => (board[y][x] = 0));
    crushed = true;
  }));
  board[0].forEach((_, c) => {
    const pieces = board.map((row) => row[c]).filter(Boolean);
    board.toReversed().forEach((row) => (row[c] = pieces.pop() ?? 0));
  });
  return crushed ? candyCrush(board) : board;
};
