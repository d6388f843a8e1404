// The frames of each kind of story.

import { counted } from "#dom";
import { Film } from "#film";
import { ballLook, numberLook, pieceLook } from "#pieces";
/** @import { Board, Cell, Frame, GameEvent, Round, Standing, Story, ZumaStory } from "#types" */

/**
 * @param {Story} story
 * @returns {Frame[]}
 */
export function framesOf(story) {
  switch (story.kind) {
    case "settle":
      return settling(story, story.rounds);
    case "swaps":
      return withTurns(
        boardFilm(story),
        story.turns.map(({ swap, rounds }) => [{ type: "swapped", ...swap }, ...eventsOf(rounds)]),
      );
    case "zuma":
      return shooting(story);
    case "game":
      return withTurns(cellsFilm(story.start.cells, story.start), story.turns);
  }
}

/** @param {Board} input */
export function boardFilm({ board, lettered }) {
  const cells = board.flat();
  const ground = cells.map((number) => (number < 0 ? { terrain: "wall" } : {}));
  const looks = cells.map((number) => numberLook(number, lettered));
  return new Film({ rows: board.length, cols: board[0].length, ground }, looks);
}

/**
 * @param {Cell[][]} cells
 * @param {Standing} [standing]
 */
export function cellsFilm(cells, standing) {
  const ground = cells.flat();
  const looks = ground.map(({ piece }) => (piece ? pieceLook(piece) : null));
  return new Film({ rows: cells.length, cols: cells[0].length, ground, standing }, looks);
}

/**
 * @param {Film} film
 * @param {GameEvent[][]} turns
 */
function withTurns(film, turns) {
  for (const events of turns) {
    film.turn++;
    film.play(events);
  }
  return film.frames;
}

/**
 * @param {Board} board
 * @param {Round[]} rounds
 */
function settling(board, rounds) {
  const film = boardFilm(board);
  film.play(eventsOf(rounds));
  const counts = rounds.map((round) => round.cleared.length).filter(Boolean);
  const cleared = counted(
    counts.reduce((sum, count) => sum + count, 0),
    "piece",
  );
  film.shoot(
    counts.length
      ? `Settled in ${counted(counts.length, "round")}, clearing ${cleared}.`
      : "Settled: nothing matched.",
  );
  return film.frames;
}

/** @param {Round[]} rounds */
function eventsOf(rounds) {
  /** @type {GameEvent[]} */
  const events = [];
  let number = 0;
  for (const { cleared: cells, falls } of rounds) {
    if (cells.length > 0) {
      events.push(
        { type: "round", number: ++number },
        { type: "matched", cells },
        { type: "cleared", cells },
      );
    }
    if (falls.length > 0) {
      events.push({
        type: "fell",
        moves: falls.map(({ column, from, to }) => ({ from: [from, column], to: [to, column] })),
      });
    }
  }
  return events;
}

/** @param {ZumaStory} story */
function shooting({ row, hand, queue, turns }) {
  let length = row.length;
  const lengths = turns.map(({ pops }) => {
    const longest = ++length;
    for (const pop of pops) length -= pop.len;
    return longest;
  });
  // Room for one more ball keeps the row from changing size at the next shot.
  const cols = Math.max(row.length + 2, ...lengths);
  const film = new Film(
    { rows: 1, cols, wraps: true, ground: [], hand: { letters: hand, queue } },
    [...row].map(ballLook),
  );
  const { scene } = film;
  for (const { shot, pops } of turns) {
    const turn = `Shot ${++film.turn}`;
    scene.pieces.splice(shot.at, 0, film.sprite(ballLook(shot.colour)));
    scene.hand = { letters: (hand = hand.replace(shot.colour, "")), queue };
    film.shoot(`${turn}: ${shot.colour} into gap ${shot.at}.`, { marks: [shot.at] });
    for (const { colour, at, len } of pops) {
      film.shoot(`${turn}: ${len} ${colour} match.`, {
        marks: Array.from({ length: len }, (_, nth) => at + nth),
      });
      scene.pieces.splice(at, len);
      film.shoot(
        `${turn}: they clear, and ${scene.pieces.length > 0 ? "the gap closes" : "the row is empty"}.`,
      );
    }
  }
  return film.frames;
}
