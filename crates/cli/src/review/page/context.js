// What stands beside the reference: its page and its record. It also works out the mends that can be made there.

import { built, byId, reveal } from "./dom.js";
import { cut, joined } from "./fields.js";
import { ask } from "./server.js";

/** @typedef {import("./server.js").Item} Item */
/** @typedef {import("./server.js").Printed} Printed */
/** @typedef {[{stretch: Printed, text: string}, index: number]} Loose A line that was passed over, and where it would go. */
/**
 * @typedef {object} Source
 * @property {number} document
 * @property {string} file
 * @property {number} digest
 * @property {string} title
 * @property {number | null} index
 * @property {Printed | null} start
 * @property {(string | null)[]} neighbours
 * @property {number} leaf
 * @property {number} leaves
 * @property {{element: import("./dom.js").Tree, loose: Loose[]}[]} drawings
 */

const inOrder = (/** @type {Printed} */ one, /** @type {Printed} */ other) => one.row - other.row || one.start - other.start;

/** Each method that gives a mend gives nothing where it cannot be made. */
export class Context {
  /** @type {Source | undefined} */
  source;
  /** @type {string | undefined} The reference whose context this is. */
  #text;
  /** @type {number | undefined} The page that was turned to. */
  #leaf;
  /** @type {Map<string, Loose>} The lines that were passed over and are now chosen, on any page. */
  #chosen = new Map();
  /** What was last asked for, and for which reference. */
  #shown = "";
  #subject = "";

  /** @param {(spot: import("./server.js").Spot) => void} onPick */
  constructor(onPick) {
    byId("drawing").addEventListener("click", ({ target }) => {
      const index = target instanceof Element && target.closest("[data-n]")?.getAttribute("data-n");
      if (index && this.source) onPick({ document: this.source.document, index: Number(index) });
    });
  }

  /** Makes the next `show` ask again, after the list itself has changed. */
  forget() {
    this.#shown = this.#subject = "";
  }

  /** @param {1 | -1} step */
  turn(step) {
    if (this.source) this.#leaf = this.source.leaf + step;
  }

  /**
   * @param {Item | undefined} item
   * @param {number} document the file to draw when there is no reference
   */
  async show(item, document) {
    const subject = JSON.stringify([item?.text, item?.spot, document]);
    if (subject !== this.#subject) [this.#leaf, this.#chosen] = [undefined, new Map()];
    const asked = [subject, item?.revision, this.#leaf].join();
    if (asked === this.#shown) return;
    const { record, kind, source } = await ask("/api/context", { text: item?.text, spot: item?.spot, document, leaf: this.#leaf });
    const { scrollTop, scrollLeft } = byId("drawing");
    const staysPut = subject === this.#subject && source?.leaf === this.source?.leaf;
    [this.#shown, this.#subject, this.#text, this.source] = [asked, subject, item?.text, source ?? undefined];
    byId("record").replaceChildren(...(record ? [built(record)] : []));
    byId("kind").children[0].textContent = item?.kind || !kind ? "from the fields" : `${kind} (from the fields)`;
    this.#draw();
    if (staysPut) return byId("drawing").scrollTo(scrollLeft, scrollTop);
    const lines = [...byId("drawing").querySelectorAll(".current")];
    // Vertical text starts at the right.
    byId("drawing").scrollTo(byId("drawing").querySelector(".vertical") ? byId("drawing").scrollWidth : 0, 0);
    for (const line of [lines.at(-1), lines[0]]) reveal(byId("drawing"), line, byId("drawing").clientHeight / 3);
  }

  #draw() {
    const { source } = this;
    const drawings = (source?.drawings ?? []).map(({ element, loose }) => {
      const drawing = built(element);
      drawing.querySelectorAll("[data-loose]").forEach((line, at) => {
        const key = JSON.stringify(loose[at][0].stretch);
        line.classList.toggle("chosen", this.#chosen.has(key));
        line.addEventListener("click", () => {
          if (line.classList.toggle("chosen")) this.#chosen.set(key, loose[at]);
          else this.#chosen.delete(key);
          this.#showButtons();
        });
      });
      return drawing;
    });
    byId("drawing").replaceChildren(...drawings);
    byId("origin").textContent = byId("origin").title = source?.title ?? (this.#text ? "It comes from an earlier review." : "");
    byId("page-before").hidden = byId("page-after").hidden = (source?.leaves ?? 0) < 2;
    byId("page-before").disabled = !source?.leaf;
    byId("page-after").disabled = !source || source.leaf + 1 >= source.leaves;
    this.#showButtons();
  }

  #showButtons() {
    const hasLines = this.#chosen.size > 0;
    byId("line-hint").hidden = hasLines || !this.source?.drawings.some(({ loose }) => loose.length);
    byId("adopt").hidden = byId("attach").hidden = !hasLines;
    byId("attach").disabled = !this.attach();
    byId("join-previous").disabled = !this.join(-1);
    byId("join-next").disabled = !this.join(1);
    byId("cut").disabled = byId("retype").disabled = !this.retype([]);
    byId("add").disabled = !this.source;
  }

  get #lines() {
    return [...this.#chosen.values()].sort(([one], [other]) => inOrder(one.stretch, other.stretch));
  }

  /**
   * @param {number} at
   * @param {string[]} from
   * @param {string[]} to
   * @param {Loose[]} lines
   * @returns {import("./server.js").Mend | undefined}
   */
  #mend(at, from, to, lines = []) {
    const { source } = this;
    return source && { file: source.file, digest: source.digest, at, from, to, lines: lines.map(([line]) => line.stretch) };
  }

  /**
   * Puts other texts in the reference's place.
   * @param {string[]} texts
   * @param {Loose[]} [lines]
   */
  retype(texts, lines) {
    const index = this.source?.index ?? -1;
    return this.#text && index >= 0 ? this.#mend(index, [this.#text], texts, lines) : undefined;
  }

  /** @param {number} at where the second reference starts */
  cut(at) {
    const halves = cut(this.#text ?? "", at);
    if (halves.length < 2) throw new Error("Select the word with which the second reference starts.");
    return this.retype(halves);
  }

  /** @param {1 | -1} step */
  join(step) {
    const [index, other] = [this.source?.index ?? -1, this.source?.neighbours[step < 0 ? 0 : 1]];
    if (!this.#text || !other) return undefined;
    const both = step < 0 ? [other, this.#text] : [this.#text, other];
    return this.#mend(Math.min(index, index + step), both, [joined(both)]);
  }

  /** @param {string[]} texts typed references, which go after this one */
  add(texts) {
    return this.#mend((this.source?.index ?? -1) + 1, [], texts);
  }

  /** Makes a reference of the chosen lines. */
  adopt() {
    const lines = this.#lines;
    return lines.length ? this.#mend(lines[0][1], [], [joined(lines.map(([line]) => line.text))], lines) : undefined;
  }

  /** Makes the chosen lines part of the reference. */
  attach() {
    const [lines, start] = [this.#lines, this.source?.start];
    const texts = (/** @type {boolean} */ isEarlier) =>
      lines.filter(([line]) => isEarlier === Boolean(start && inOrder(line.stretch, start) < 0)).map(([line]) => line.text);
    return this.retype([joined([...texts(true), this.#text ?? "", ...texts(false)])], lines);
  }
}
