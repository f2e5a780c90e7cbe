// The list of references beside the editor: its tabs, its pages and what was found.

import { byId, element, languageOf, number, percent, reveal } from "./dom.js";
import { pieces } from "./labels.js";
import { address, ask } from "./server.js";

/** @typedef {import("./server.js").Item} Item */
/** @typedef {import("./server.js").Status | "all" | "changed"} View */
/** @typedef {{name: string, title: string, notices: string[]}} Input */
/** @typedef {Record<View | "unsure" | "drafts", number> & {can_retrain: boolean, corrections: string, files: Input[]}} Summary */

/** @type {Record<View, string>} Each tab in the order of its key, with what it says when it is empty. */
export const VIEWS = {
  open: "Nothing is left to review. Download or copy the list above.",
  skipped: "Nothing was skipped.",
  done: "Nothing is accepted yet.",
  struck: "Nothing was struck out.",
  all: "There are no references.",
  changed: "Retraining changed nothing.",
};
const MARKS = { done: "✓", struck: "✕", skipped: "↷", open: "" };

export class List {
  /** @type {View} */
  view = "open";
  /** @type {string | undefined} The one file whose references are listed. */
  file;
  /** @type {Item[]} */
  items = [];
  start = 0;
  found = 0;
  page_size = 0;
  /** @type {Summary | undefined} */
  summary;
  #onPick;

  /** @param {(at: number) => void} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
  }

  get sought() {
    return byId("find").value.trim();
  }

  async load(start = this.start) {
    const { view, file, sought } = this;
    const listing = await ask(address("/api/references", { status: view, file, start, containing: sought }));
    const { items, found, summary } = Object.assign(this, listing);
    byId("list").replaceChildren(...this.items.map((item, at) => this.#row(item, at)));
    for (const name of Object.keys(VIEWS)) {
      byId(name).ariaPressed = String(name === view && !sought);
      byId(name).children[0].textContent = number(summary[name]);
    }
    for (const name of ["struck", "changed"]) byId(name).hidden = !summary[name] && view !== name;
    const range = found ? `${number(this.start + 1)}–${number(this.start + items.length)} of ${number(found)}` : "";
    const note = sought ? " in all lists" : view === "open" ? ` · ${number(summary.unsure)} unsure` : "";
    byId("range").textContent = range && range + note;
    byId("earlier").disabled = !this.start;
    byId("later").disabled = this.start + items.length >= found;
  }

  /**
   * The index of a reference on this page, or of a copy of it, or -1.
   * @param {Item | undefined} wanted
   */
  place(wanted) {
    const isCopy = (/** @type {Item} */ item) => item.text === wanted?.text;
    const exact = this.items.findIndex((item) => isCopy(item) && JSON.stringify(item.spot) === JSON.stringify(wanted?.spot));
    return exact < 0 ? this.items.findIndex(isCopy) : exact;
  }

  /** @param {Item | undefined} current */
  mark(current) {
    const [rows, at] = [byId("list"), this.place(current)];
    [...rows.children].forEach((row, index) => row.setAttribute("aria-current", String(index === at)));
    reveal(rows, rows.children[at]);
  }

  /**
   * @param {Item} item
   * @param {number} at
   */
  #row(item, at) {
    const text = element("p", ...pieces(item.segments));
    text.lang = languageOf(item.text);
    const made = element("li", element("small", MARKS[item.status] || (item.edited ? "✎" : percent(item.confidence))), text);
    made.dataset.status = item.status;
    made.addEventListener("click", () => this.#onPick(at));
    return made;
  }
}
