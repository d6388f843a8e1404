// The view that plays, solves and generates Zuma rows.

import { box, card, counted, el } from "#dom";
import { ballLook, icon } from "#pieces";
import { Player } from "#player";
import { listIn, remember } from "#workbench/address";
import { Line } from "#workbench/engine";
import { Fields, choice, exampleMenu, numberInput, numberOf, textInput } from "#workbench/fields";
import { Hands } from "#workbench/hands";
import { Palette } from "#workbench/palette";
import { Table, addSolver, generator } from "#workbench/table";
/** @import { Shot } from "#types" */
/** @import { Position } from "#workbench/engine" */
/** @import { View } from "#workbench/main" */

/** @type {[string, Record<string, string>][]} */
const EXAMPLES = [
  ["Two shots", { row: "WWRRBBWW", hand: "WRBRW" }],
  ["Split a pair", { row: "RRWWRRBBRR", hand: "WB" }],
  ["A colour that the row lacks", { row: "RRYGGYYRRYGGYYRR", hand: "GGBBB" }],
  ["Impossible", { row: "WRRBBW", hand: "RB" }],
  ["An unlimited hand", { row: "RRYRRBRR", hand: "", form: "unlimited" }],
  ["A queue", { row: "GGBYBGGRBBRRGBBRGGRRG", hand: "GYYBR", form: "queue" }],
];

/** @returns {View} */
export function zumaView() {
  const [fields, player] = [new Fields(), new Player()];
  const [hands, line] = [new Hands(player.stage), new Line(fields.show)];
  const [row, hand, runLength] = [
    textInput(restart),
    textInput(restart),
    numberInput(2, 9, restart),
  ];
  const form = choice(
    [
      ["hand", "In any order"],
      ["queue", "In turn, as a queue"],
      ["unlimited", "Unlimited"],
    ],
    restart,
  );
  /** @type {Palette<string>} */
  const balls = new Palette("The ball to shoot");
  const rules = () => ({ form: form.value || "hand", run_length: numberOf(runLength) });
  const ask = (/** @type {Shot[]} */ moves, solve = false) =>
    line.call("zuma", { row: row.value, hand: hand.value, ...rules(), moves, solve });

  /** @type {Table<Shot, Position<Shot>>} */
  const table = new Table({
    player,
    hands,
    ask,
    onShown({ cleared }) {
      const { letters = "", queue } = player.frames.at(-1)?.scene.hand ?? {};
      const offered =
        letters === "*"
          ? `${row.value.trim().toUpperCase()}RYBGW`
          : letters.slice(0, queue ? 1 : undefined);
      balls.offer(
        [...new Set(offered)].map((value) => ({
          name: `Ball ${value}`,
          picture: icon(ballLook(value), {}, 30),
          value,
        })),
      );
      if (cleared) table.message.textContent = `Cleared in ${counted(table.moves.length, "shot")}.`;
      save();
    },
  });
  addSolver(
    table,
    () => ask(table.moves, true),
    ({ at, colour }) => {
      hands.point([at]);
      balls.pick(`Ball ${colour}`);
      return `${colour} into gap ${at}`;
    },
  );
  hands.use = {
    shoot: (at) => balls.brush && table.add([{ at, colour: balls.brush.value }]),
    prepare: table.catchUp,
  };

  function save() {
    remember("zuma", {
      row: row.value,
      hand: hand.value,
      ...rules(),
      moves: JSON.stringify(table.moves),
    });
  }

  function restart() {
    hand.disabled = form.value === "unlimited";
    table.moves = [];
    save();
    return table.show([]);
  }

  /** @param {import("#workbench/address").State} state */
  async function restore(state) {
    const given = state.row === undefined ? EXAMPLES[0][1] : state;
    [row.value, hand.value, form.value, runLength.value] = [
      given.row ?? "",
      given.hand ?? "",
      given.form ?? "hand",
      given.run_length ?? "3",
    ];
    if (await restart()) await table.show(listIn(given.moves));
  }

  const generate = generator(fields, table.message, async (order) => {
    const made = await line.call("generate", { game: "zuma", ...rules(), ...order });
    if (!made) return;
    [row.value, hand.value] = [made.row, (made.hand ?? made.queue ?? "").replace("*", "")];
    await restart();
    return made;
  });
  const help = el("p", { className: "note" }, "Pick a ball, then a gap in the row.");
  return {
    element: box(
      "columns",
      card(
        "",
        box("toolbar", help, table.actions),
        balls.element,
        player.element,
        table.message,
        fields.slot([""]),
      ),
      card(
        "Zuma row",
        exampleMenu(EXAMPLES, restore),
        fields.field("row", "Row", row),
        fields.field("hand", "Hand", hand),
        box(
          "row",
          fields.field("form", "Shoot", form),
          fields.field("run_length", "Run length", runLength),
        ),
        generate,
      ),
    ),
    restore,
  };
}
