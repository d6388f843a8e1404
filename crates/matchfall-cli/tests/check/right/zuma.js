var findMinStep = function (board, hand) {
  const collapse = (row) => (/(.)\1\1/.test(row) ? collapse(row.replace(/(.)\1{2,}/, "")) : row);
  let states = new Set([`${board} ${hand}`]);
  for (let shots = 1; shots <= hand.length; shots++) {
    const next = new Set();
    for (const [row, balls] of [...states].map((state) => state.split(" "))) {
      for (const ball of new Set(balls)) {
        for (let at = 0; at <= row.length; at++) {
          const after = collapse(row.slice(0, at) + ball + row.slice(at));
          if (after === "") return shots;
          next.add(`${after} ${balls.replace(ball, "")}`);
        }
      }
    }
    states = next;
  }
  return -1;
};
