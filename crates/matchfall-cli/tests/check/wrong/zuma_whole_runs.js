// Tops up one run after another, and so never puts a ball where it does not match.
function findMinStep(board, hand) {
  if (board === "") return 0;
  const results = [...board.matchAll(/(.)\1*/g)].flatMap(({ 0: run, 1: colour, index }) => {
    const needed = Math.max(0, 3 - run.length);
    let rest = hand;
    for (let shot = 0; shot < needed; shot++) rest = rest.replace(colour, "");
    if (rest.length !== hand.length - needed) return [];
    let row = board.slice(0, index) + board.slice(index + run.length);
    while (/(.)\1\1/.test(row)) row = row.replace(/(.)\1{2,}/, "");
    const more = findMinStep(row, rest);
    return more < 0 ? [] : [needed + more];
  });
  return results.length ? Math.min(...results) : -1;
}
