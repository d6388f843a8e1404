// The workbench: its four views, of which the address names one.

import { el } from "#dom";
import { topBar } from "#theme";
import { flushAddress, readAddress, writeAddress } from "#workbench/address";
import { levelView } from "#workbench/level";
import { settleView } from "#workbench/settle";
import { swapView } from "#workbench/swap";
import { zumaView } from "#workbench/zuma";

/** @typedef {{element: HTMLElement, restore: (state: import("#workbench/address").State) => unknown}} View */

/** @type {{name: string, title: string, make: () => View, view?: View}[]} */
const TABS = [
  { name: "settle", title: "Settle", make: settleView },
  { name: "zuma", title: "Zuma", make: zumaView },
  { name: "swap", title: "Swap puzzle", make: swapView },
  { name: "level", title: "Level", make: levelView },
];
const links = TABS.map(({ name, title }) =>
  el("a", { href: `#${name}`, onclick: flushAddress }, title),
);
const main = el("main");

function followAddress() {
  const { view: name, state } = readAddress();
  const tab = TABS.find((tab) => tab.name === name) ?? TABS[0];
  const isNew = !tab.view;
  tab.view ??= tab.make();
  main.replaceChildren(tab.view.element);
  links.forEach((link, nth) => (link.ariaCurrent = TABS[nth] === tab ? "page" : null));
  document.title = `${tab.title} · matchfall`;
  if (!state || tab.name !== name) writeAddress(tab.name);
  if (state || isNew) tab.view.restore(state ?? {});
}

document.body.append(topBar(el("nav", {}, ...links)), main);
addEventListener("hashchange", followAddress);
followAddress();
