// A row of brushes, of which one is in hand.

import { box, button, el, fill } from "#dom";

/**
 * @template Value
 * @typedef {{name: string, picture: Node, value: Value}} Brush
 */

/** @template Value */
export class Palette {
  element = Object.assign(box("palette"), { role: "group" });
  /** @type {Brush<Value> | undefined} */
  brush;
  /** @type {Brush<Value>[]} */
  #brushes = [];
  #name = el("span", { className: "note", ariaHidden: "true" });

  /** @param {string} label */
  constructor(label) {
    this.element.ariaLabel = label;
  }

  /** @param {Brush<Value>[]} brushes */
  offer(brushes) {
    if (String(brushes.map(({ name }) => name)) === String(this.#brushes.map(({ name }) => name)))
      return;
    this.#brushes = brushes;
    const buttons = brushes.map(({ name, picture }) =>
      Object.assign(
        button(picture, () => this.pick(name)),
        { title: name, ariaLabel: name },
      ),
    );
    fill(this.element, ...buttons, this.#name);
    this.pick(this.brush?.name);
  }

  /** @param {string | undefined} name */
  pick(name) {
    this.brush = this.#brushes.find((brush) => brush.name === name) ?? this.#brushes[0];
    this.#name.textContent = this.brush?.name ?? "";
    for (const each of this.element.querySelectorAll("button"))
      each.ariaPressed = String(each.ariaLabel === this.brush?.name);
  }
}
