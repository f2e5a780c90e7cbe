// The reference under the hand: draws it, keeps the selection, and works out what each edit makes of the fields.

import { byId, element, languageOf, reveal } from "./dom.js";
import { paint, tidy, trimStart, wordsOf } from "./fields.js";
import { coloured } from "./labels.js";

/** @typedef {import("./fields.js").Field} Field */
/** @typedef {import("./fields.js").Stretch} Stretch */
/** @typedef {"start" | "end"} Edge */

/** A field under this confidence is marked. */
const SURE = 0.8;
/** A field of up to this length may be narrower than its label. */
const SHORT = 9;

const same = (/** @type {Stretch} */ one, /** @type {Stretch} */ other) => one.start === other.start && one.end === other.end;
const within = (/** @type {Stretch} */ inner, /** @type {Stretch} */ outer) => outer.start <= inner.start && inner.end <= outer.end;

/** Each edit changes `fields` and `selection`, and says whether there is something to save. */
export class Editor {
  text = "";
  /** @type {Field[]} */
  fields = [];
  /** @type {Stretch} */
  selection = { start: 0, end: 0 };
  /** @type {Edge} The edge of the selection that Shift and an arrow move. */
  #moving = "end";
  /** @type {(Stretch & {node: HTMLElement, blank: boolean})[]} */
  #pieces = [];
  #area = byId("text");
  #handles = { start: element("span"), end: element("span") };
  #onSelect;

  /**
   * @param {() => void} onSelect
   * @param {(edit: () => boolean) => void} onEdit given each edit that the mouse makes, to run and save
   */
  constructor(onSelect, onEdit) {
    this.#onSelect = onSelect;
    this.#handles.start.className = "handle start";
    this.#handles.end.className = "handle end";
    this.#area.addEventListener("pointerdown", (event) => event.button === 0 && this.#drag(event, onEdit));
    new ResizeObserver(() => this.#placeHandles()).observe(this.#area);
  }

  /** The field that holds the selection. */
  get field() {
    return this.fields.find((field) => within(this.selection, field));
  }

  /** The field that a split at the selection would make. */
  get splitOff() {
    const { field, selection } = this;
    if (!field || selection.start === field.start) return undefined;
    const part = trimStart(this.text, { start: selection.start, end: field.end });
    return part.start < part.end ? { ...part, label: field.label } : undefined;
  }

  get #words() {
    return this.#pieces.filter((piece) => !piece.blank);
  }

  /**
   * Shows a reference. Without a selection, it selects the least sure field.
   * @param {string} text
   * @param {Field[]} fields
   * @param {Stretch} [selection]
   */
  show(text, fields, selection) {
    [this.text, this.fields] = [text, fields];
    this.#pieces = wordsOf(text, fields).map((word) => ({ ...word, node: element("span", text.slice(word.start, word.end)) }));
    const drawn = document.createDocumentFragment();
    /** @type {ParentNode} */
    let parent = drawn;
    let next = 0;
    for (const { start, end, node } of this.#pieces) {
      const field = fields[next];
      if (field?.start === start) {
        const box = drawn.appendChild(coloured("span", field.label));
        box.classList.add("field");
        box.classList.toggle("short", field.end - field.start <= SHORT);
        box.classList.toggle("doubtful", (field.confidence ?? 1) < SURE);
        parent = box;
      }
      parent.append(node);
      if (field?.end === end) [parent, next] = [drawn, next + 1];
    }
    this.#area.lang = languageOf(text);
    this.#area.replaceChildren(drawn, this.#handles.start, this.#handles.end);
    const leastSure = [...fields].sort((one, other) => (one.confidence ?? 1) - (other.confidence ?? 1))[0];
    this.select(selection ?? leastSure ?? this.#words[0] ?? { start: 0, end: 0 });
  }

  /**
   * @param {Stretch | undefined} stretch
   * @param {Edge} moving
   */
  select(stretch, moving = "end") {
    if (!stretch) return;
    this.selection = { start: stretch.start, end: stretch.end };
    this.#moving = moving;
    const whole = this.fields.some((field) => same(field, stretch));
    for (const piece of this.#pieces) piece.node.className = within(piece, stretch) ? `chosen${whole ? " whole" : ""}` : "";
    this.#placeHandles();
    const chosen = this.#pieces.filter((piece) => within(piece, stretch));
    // A drag has measured the words where they stand.
    if (!this.#area.classList.contains("dragging")) {
      for (const piece of [chosen[0], chosen.at(moving === "end" ? -1 : 0)]) reveal(byId("scroller"), piece?.node, 22);
    }
    this.#onSelect();
  }

  /**
   * Selects the next or previous field, or word outside any field.
   * @param {1 | -1} step
   */
  stepField(step) {
    const isLoose = (/** @type {Stretch} */ word) => this.#isWord(word) && !this.fields.some((field) => within(word, field));
    this.#step([...this.fields, ...this.#words.filter(isLoose)].sort((one, other) => one.start - other.start), step);
  }

  /**
   * Selects the next or previous word. From a longer selection, that is its own first or last word.
   * @param {1 | -1} step
   */
  stepWord(step) {
    const words = this.#words.filter((word) => this.#isWord(word));
    const inside = words.filter((word) => within(word, this.selection));
    if (inside.length > 1) this.select(inside.at(step > 0 ? 0 : -1));
    else this.#step(words, step);
  }

  /** @param {1 | -1} step */
  stretch(step) {
    const other = this.#moving === "end" ? "start" : "end";
    const moved = this.#nudged(this.selection, this.#moving, step);
    if (moved) this.select(moved, this.#moving);
    else if (this.#words.some((word) => same(word, this.selection))) this.select(this.#nudged(this.selection, other, step), other);
  }

  /** @param {string | null} label */
  label(label) {
    const stretch = label && !this.fields.some((field) => same(field, this.selection)) ? tidy(this.text, this.selection) : this.selection;
    return this.#apply(paint(this.text, this.fields, stretch, label), stretch);
  }

  split() {
    const part = this.splitOff;
    return Boolean(part && this.#apply(paint(this.text, this.fields, part, part.label), part));
  }

  /**
   * @param {Edge} edge
   * @param {1 | -1} step
   */
  moveEdge(edge, step) {
    const { field } = this;
    const moved = field && this.#nudged(field, edge, step);
    return Boolean(moved && this.#resize(field, moved));
  }

  /**
   * @param {Field} field
   * @param {Stretch} stretch
   */
  #resize(field, stretch) {
    return this.#apply(paint(this.text, this.fields.filter((other) => !same(other, field)), stretch, field.label), stretch);
  }

  /**
   * @param {Field[]} fields
   * @param {Stretch} selection
   */
  #apply(fields, selection) {
    const outline = (/** @type {Field[]} */ all) => all.map(({ label, start, end }) => [label, start, end]).join();
    const changed = outline(fields) !== outline(this.fields);
    this.show(this.text, fields, selection);
    return changed;
  }

  /** @param {Stretch} stretch */
  #isWord({ start, end }) {
    return /[\p{L}\p{N}]/u.test(this.text.slice(start, end));
  }

  /**
   * @param {Stretch[]} stops
   * @param {1 | -1} step
   */
  #step(stops, step) {
    const { start } = this.selection;
    this.select(step > 0 ? stops.find((stop) => stop.start > start) : stops.filter((stop) => stop.start < start).at(-1));
  }

  /**
   * The stretch with one edge moved by a word, unless nothing would be left of it.
   * @param {Stretch} stretch
   * @param {Edge} edge
   * @param {1 | -1} step
   */
  #nudged({ start, end }, edge, step) {
    const moved = { start, end };
    const offsets = this.#words.map((word) => word[edge]).filter((offset) => (offset - moved[edge]) * step > 0);
    moved[edge] = offsets.at(step > 0 ? 0 : -1) ?? NaN;
    return moved.start < moved.end ? moved : undefined;
  }

  #placeHandles() {
    const field = this.fields.find((field) => same(field, this.selection));
    const origin = this.#area.getBoundingClientRect();
    for (const edge of /** @type {Edge[]} */ (["start", "end"])) {
      const boxes = this.#pieces.find((piece) => piece[edge] === field?.[edge])?.node.getClientRects() ?? [];
      const box = [...boxes].at(edge === "start" ? 0 : -1);
      this.#handles[edge].classList.toggle("shown", Boolean(box));
      if (!box) continue;
      this.#handles[edge].style.left = `${(edge === "start" ? box.left - 2 : box.right + 2) - origin.left}px`;
      this.#handles[edge].style.top = `${(box.top + box.bottom) / 2 + 13 - origin.top}px`;
    }
  }

  /**
   * Finds the word nearest to the pointer, on the nearest line. Nothing moves during a drag, so it measures once.
   * @returns {(event: {clientX: number, clientY: number}) => Stretch}
   */
  #measure() {
    const boxes = this.#words.flatMap((word) => [...word.node.getClientRects()].map((box) => ({ word, box })));
    return ({ clientX: x, clientY: y }) => {
      const distance = (/** @type {{box: DOMRect}} */ { box }) =>
        Math.max(box.left - x, x - box.right, 0) + 100 * Math.max(Math.abs((box.top + box.bottom) / 2 - y) - 26, 0);
      return boxes.reduce((best, next) => (distance(next) < distance(best) ? next : best)).word;
    };
  }

  /**
   * @param {PointerEvent} press
   * @param {(edit: () => boolean) => void} onEdit
   */
  #drag(press, onEdit) {
    if (!this.#words.length) return;
    const wordAt = this.#measure();
    const [first, earlier, { field, text }] = [wordAt(press), this.selection, this];
    const edge = /** @type {Edge[]} */ (["start", "end"]).find((edge) => this.#handles[edge] === press.target);
    let anchor = press.shiftKey ? earlier : first;
    if (edge && field) anchor = this.#words.filter((word) => within(word, field)).at(edge === "end" ? 0 : -1) ?? first;
    let dragged = false;
    const reach = (/** @type {PointerEvent} */ event) => {
      // A handle hangs below its line.
      const word = wordAt(edge ? { clientX: event.clientX, clientY: event.clientY - 10 } : event);
      const moving = word.start < anchor.start ? "start" : "end";
      this.select({ start: Math.min(anchor.start, word.start), end: Math.max(anchor.end, word.end) }, moving);
    };

    const ended = new AbortController();
    this.#area.setPointerCapture(press.pointerId);
    this.#area.addEventListener("pointermove", (event) => {
      dragged ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > 4;
      this.#area.classList.toggle("dragging", dragged);
      if (dragged) reach(event);
    }, { signal: ended.signal });
    this.#area.addEventListener("pointerup", (event) => {
      const { selection } = this;
      if (dragged) {
        if (edge && field) onEdit(() => this.text === text && this.#resize(field, selection));
      } else if (event.shiftKey) {
        reach(event);
      } else {
        const holder = this.fields.find((field) => within(first, field));
        this.select(holder && !same(holder, earlier) ? holder : first);
      }
    }, { signal: ended.signal });
    this.#area.addEventListener("lostpointercapture", () => {
      this.#area.classList.remove("dragging");
      ended.abort();
    }, { signal: ended.signal });
  }
}
