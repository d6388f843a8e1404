// The view that plays, solves and generates swap puzzles.

import { box, card, counted, el } from "#dom";
import { Player } from "#player";
import { listIn, remember } from "#workbench/address";
import { BoardEditor, boardText } from "#workbench/board-editor";
import { Line } from "#workbench/engine";
import { Fields, exampleMenu, modeSwitch } from "#workbench/fields";
import { Hands } from "#workbench/hands";
import { Table, addSolver, generator } from "#workbench/table";
/** @import { Swap } from "#types" */
/** @import { Calls, Rules } from "#workbench/engine" */
/** @import { View } from "#workbench/main" */

const USUAL_RULES = "must_match,vertical";
/** @type {[keyof Rules, string][]} */
const RULES = [
  ["must_match", "A swap must match"],
  ["into_empty", "Pieces may move into empty cells"],
  ["vertical", "Up-down swaps"],
];
/** @type {[string, Record<string, string>][]} */
const EXAMPLES = [
  ["Three moves", { text: ". . . C\n. A C A\nA B A B\nB A A C" }],
  ["One swap, two colours", { text: "B A B\nA B A" }],
  ["Sliding over a wall", { text: "A . . . .\n# B . . .\n# A B A B", rules: "into_empty" }],
];

/** @returns {View} */
export function swapView() {
  const [fields, player] = [new Fields(), new Player(2)];
  const [hands, line] = [new Hands(player.stage), new Line(fields.show)];
  const editor = new BoardEditor({ fields, player, maxSide: 32 }, restart);
  const modes = modeSwitch(["Play", "Paint"], onMode);
  const ticks = RULES.map(([name]) => el("input", { type: "checkbox", name, onchange: restart }));
  const rules = () =>
    /** @type {Rules} */ (Object.fromEntries(ticks.map((tick) => [tick.name, tick.checked])));

  const hasOwnRules = () => /\brules\b/i.test(editor.text.value);

  /** @param {Swap[]} moves */
  function ask(moves, solve = false) {
    return line.call("swap", {
      text: editor.text.value,
      rules: hasOwnRules() ? null : rules(),
      moves,
      solve,
    });
  }

  /** @type {Table<Swap, Calls["swap"][1]>} */
  const table = new Table({
    player,
    hands,
    ask,
    onShown({ board, story, cleared, rules }) {
      editor.adopt({ board, lettered: story.lettered });
      if (hasOwnRules())
        for (const [nth, [name]] of RULES.entries()) ticks[nth].checked = rules[name];
      for (const tick of ticks) tick.disabled = hasOwnRules();
      if (modes.current === "Paint") editor.preview();
      else if (cleared)
        table.message.textContent = `Cleared in ${counted(table.moves.length, "swap")}.`;
      save();
    },
  });
  addSolver(
    table,
    () => ask(table.moves, true),
    ({ from, to }) => {
      hands.point([from, to]);
      return `swap (${from.join(", ")}) with (${to.join(", ")})`;
    },
  );

  function save() {
    const on = ticks.filter((tick) => tick.checked).map((tick) => tick.name);
    remember("swap", {
      text: editor.text.value,
      rules: String(on),
      moves: JSON.stringify(table.moves),
    });
  }

  function restart() {
    table.moves = [];
    save();
    return table.show([]);
  }

  function onMode() {
    const paints = modes.current === "Paint";
    hands.use = paints
      ? { paint: editor.paint }
      : { swap: (swap) => table.add([swap]), prepare: table.catchUp };
    editor.palette.element.hidden = !paints;
    table.actions.hidden = player.controls.hidden = paints;
    if (editor.text.value) table.show(table.moves);
  }

  /** @param {import("#workbench/address").State} state */
  async function restore(state) {
    const { text = EXAMPLES[0][1].text, rules = USUAL_RULES, moves } = state;
    for (const tick of ticks) tick.checked = rules.split(",").includes(tick.name);
    if (await editor.setText(text)) await table.show(listIn(moves));
  }

  const generate = generator(fields, table.message, async (order) => {
    const made = await line.call("generate", { game: "swap", rules: rules(), ...order });
    if (made) await editor.setText(boardText({ board: made.board, lettered: true }));
    return made;
  });
  onMode();
  return {
    element: box(
      "columns",
      card(
        "",
        box("toolbar", modes.element, table.actions),
        editor.palette.element,
        player.element,
        table.message,
        fields.slot([""]),
      ),
      card(
        "Swap puzzle",
        exampleMenu(EXAMPLES, restore),
        ...editor.elements,
        ...RULES.map(([name, label], nth) => fields.field(name, label, ticks[nth])),
        generate,
      ),
    ),
    restore,
  };
}
