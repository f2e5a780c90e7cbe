// The review: the list, saving, undo, retraining and the keys.

import { byId, element, languageOf } from "./dom.js";
import { Editor } from "./editor.js";
import { fieldsOf, segmentsOf } from "./fields.js";
import { coloured, LABELS } from "./labels.js";

/** @typedef {"open" | "skipped" | "done"} Status */
/** @typedef {import("./fields.js").Stretch} Stretch */
/** @typedef {{text: string, segments: import("./fields.js").Segment[], status: Status, edited: boolean}} Change */
/** @typedef {Change & {confidence: number, confidences: number[], copies: number}} Item */
/** @typedef {Record<Status | "unsure", number> & {corrections: string}} Summary */
/** @typedef {{items: Item[], start: number, found: number, page_size: number, summary: Summary}} Listing */
/** @typedef {{state: Change, inverse: Change, selection: Stretch}} Step */

/** @type {Status[]} */
const LISTS = ["open", "skipped", "done"];
const EMPTY = { open: "Nothing is left to review.", skipped: "Nothing was skipped.", done: "Nothing is accepted yet." };

/** @type {Status} */
let view = "open";
/** @type {Listing} */
let listing = { items: [], start: 0, found: 0, page_size: 0, summary: { open: 0, skipped: 0, done: 0, unsure: 0, corrections: "" } };
/** @type {Item | undefined} The reference in the editor, as it was last saved. It need not be in the list. */
let current;
/** @type {Step[]} */
const undos = [];
/** @type {Step[]} */
const redos = [];
let isTraining = false;
let isUnsaved = false;
/** The queue has a new order, so the next reference is its first. */
let isReranked = false;
/** Counts the user's actions, to tell whether they went on working during a training. */
let actions = 0;
let turn = Promise.resolve();
let waiting = 0;

const editor = new Editor(showSelection, (change) => act(edit(change)));
const number = (/** @type {number} */ count) => count.toLocaleString("en");
const percent = (/** @type {number} */ share) => `${Math.floor(share * 100)}%`;
const place = () => listing.items.findIndex((item) => item.text === current?.text);

/**
 * @param {string} path
 * @param {object} [body]
 */
async function ask(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, body && post).catch(() => {
    throw new Error("shoshi review does not answer. Start it again with the same --port, or open its new address");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** @param {unknown} error */
function showError(error) {
  const message = error instanceof Error ? error.message : String(error);
  byId("alert").textContent = message.charAt(0).toUpperCase() + message.slice(1);
  byId("alert").hidden = !message;
}

/**
 * Runs an action after those before it, so that keys typed ahead of the server keep their meaning.
 * @param {() => unknown} action
 */
function act(action) {
  document.body.ariaBusy = String(++waiting > 0);
  turn = turn.then(async () => {
    actions++;
    if (!isUnsaved) showError("");
    await Promise.resolve().then(action).catch(showError);
    showButtons();
    document.body.ariaBusy = String(--waiting > 0);
  });
}

async function load(start = listing.start) {
  const query = new URLSearchParams({ status: view, start: String(start), containing: byId("find").value });
  listing = await ask(`/api/references?${query}`);
  const { items, found, summary } = listing;
  byId("list").replaceChildren(...items.map(row));
  markCurrent();
  for (const status of LISTS) {
    byId(status).ariaPressed = String(status === view);
    byId(status).children[0].textContent = number(summary[status]);
  }
  const range = found ? `${number(listing.start + 1)}–${number(listing.start + items.length)} of ${number(found)}` : "";
  const doubt = view === "open" && found && found === summary.open ? ` · ${number(summary.unsure)} unsure` : "";
  byId("range").textContent = range + doubt;
}

/** @param {Item} item */
function row(item) {
  const text = element("p", ...item.segments.map(([label, piece]) => (label ? coloured("span", label, piece) : piece)));
  text.lang = languageOf(item.text);
  const made = element("li", element("small", item.status === "done" ? "✓" : item.edited ? "✎" : percent(item.confidence)), text);
  made.addEventListener("click", () => act(() => show(listing.items.find(({ text }) => text === item.text) ?? item)));
  return made;
}

function markCurrent() {
  const [rows, at] = [byId("list"), place()];
  [...rows.children].forEach((row, index) => row.setAttribute("aria-current", String(index === at)));
  // Only the list scrolls: on a narrow screen, scrollIntoView would take the editor out of sight.
  const [row, box] = [rows.children[at]?.getBoundingClientRect(), rows.getBoundingClientRect()];
  if (row) rows.scrollTop += Math.min(row.top - box.top, Math.max(row.bottom - box.bottom, 0));
}

/**
 * @param {Item | undefined} item
 * @param {Stretch} [selection]
 */
function show(item, selection) {
  if (isUnsaved && !confirm("Your changes to this reference are not saved. Leave them?")) return;
  [current, isUnsaved, isReranked] = [item, false, false];
  byId("work").hidden = !item;
  byId("empty").hidden = Boolean(item);
  byId("empty").textContent = byId("find").value ? "No reference in this list has that text." : EMPTY[view];
  markCurrent();
  if (!item) return;
  editor.show(item.text, fieldsOf(item.segments, item.confidences), selection);
  showState(item);
}

/** @param {Item} item */
function showState({ status, edited, confidence, copies, segments }) {
  const guess = segments.some(([label]) => label) ? `The model is ${percent(confidence)} sure` : "The model sees no reference here";
  const state = status === "done" ? "Accepted" : edited ? "Edited, and not yet accepted" : guess;
  const notes = [status === "skipped" && "Skipped", state, copies > 1 && `${number(copies)} copies`];
  byId("about").textContent = notes.filter(Boolean).join(" · ");
  byId("saved").textContent = status === "done" ? `Saved in ${listing.summary.corrections}` : edited ? "Draft saved" : "";
}

function showSelection() {
  const { text, selection, field } = editor;
  byId("selected").textContent = `${field?.label ?? "Selected"}: ${text.slice(selection.start, selection.end)}`;
  byId("split").disabled = !editor.splitOff;
  LABELS.forEach(([name], at) => byId("labels").children[at].setAttribute("aria-pressed", String(name === field?.label)));
}

function showButtons() {
  byId("accept").disabled = byId("skip").disabled = !current;
  byId("reset").disabled = !current || (current.status === "open" && !current.edited && !isUnsaved);
  byId("undo").disabled = !undos.length;
  byId("redo").disabled = !redos.length;
  byId("retrain").disabled = isTraining || !listing.summary.done;
  byId("earlier").disabled = !listing.start;
  byId("later").disabled = listing.start + listing.items.length >= listing.found;
}

/**
 * Saves the editor's reference. After a failure the editor keeps it, so that any later save tries again.
 * @param {Status} status
 * @param {boolean} edited
 */
async function save(status, edited) {
  if (!current) return;
  const inverse = { text: current.text, segments: segmentsOf(editor.text, editor.fields), status, edited };
  const step = { state: current, inverse, selection: editor.selection };
  try {
    current = /** @type {Item} */ (await ask("/api/references", inverse));
  } catch (error) {
    isUnsaved = edited;
    byId("saved").textContent = "Not saved";
    throw new Error(`Not saved: ${/** @type {Error} */ (error).message}.`);
  }
  isUnsaved = false;
  showError("");
  undos.push(step);
  redos.length = 0;
  showState(current);
}

/** @param {() => boolean} change */
function edit(change) {
  return async () => {
    if (!current || !change()) return;
    await save(current.status, true);
    await load();
  };
}

/**
 * Accepts or skips, and goes on to the next reference.
 * @param {"done" | "skipped"} status
 */
async function decide(status) {
  if (!current) return;
  const earlier = place();
  if (status !== current.status && current.status !== "done") await save(status, status === "done" || current.edited || isUnsaved);
  else if (isUnsaved) await save(current.status, true);
  await load();
  if (isReranked) show(listing.items[0]);
  else if (place() >= 0) await move(1);
  else show(listing.items[Math.max(earlier, 0)] ?? listing.items.at(-1));
}

async function reset() {
  if (byId("reset").disabled) return;
  await save("open", false);
  await load();
  show(current);
}

/**
 * Undoes or redoes a step, and shows its reference.
 * @param {Step[]} from
 * @param {Step[]} to
 */
async function travel(from, to) {
  if (isUnsaved) {
    isUnsaved = false;
    showError("");
    return show(current);
  }
  const step = from.at(-1);
  if (!step) return;
  const item = await ask("/api/references", step.state);
  from.pop();
  to.push({ ...step, state: step.inverse, inverse: step.state });
  await load();
  show(item, step.selection);
}

/** @param {1 | -1} step */
async function move(step) {
  const at = place() < 0 ? 0 : place() + step;
  if (listing.items[at]) return show(listing.items[at]);
  if (listing.start + at < 0 || listing.start + at >= listing.found) return;
  await load(listing.start + step * listing.page_size);
  show(listing.items.at(step > 0 ? 0 : -1));
}

/** @param {Status} status */
async function turnTo(status, start = 0) {
  view = status;
  await load(Math.max(start, 0));
  show(listing.items[0]);
}

async function retrain() {
  if (isTraining) return;
  await ask("/api/training", {});
  isTraining = true;
  followTraining();
}

/** Shows the training until it ends, and then the new order. */
async function followTraining() {
  const [bar, note, actionsAtStart] = [byId("training"), byId("training-note"), actions];
  const poll = () => ask("/api/training").catch((error) => ({ stage: "failed", error: error.message }));
  let training = await poll();
  while (training.stage === "learning" || training.stage === "ranking") {
    [isTraining, bar.hidden] = [true, false];
    if (training.progress) bar.setAttribute("value", training.progress);
    else bar.removeAttribute("value");
    note.textContent = training.stage === "learning" ? "Learning. You can go on correcting." : "Ranking the references again";
    showButtons();
    await new Promise((resolve) => setTimeout(resolve, 250));
    training = await poll();
  }
  const [ran, wasIdle] = [isTraining, actions === actionsAtStart];
  act(async () => {
    [isTraining, bar.hidden, note.textContent] = [false, true, ""];
    if (training.stage === "failed" && ran) throw new Error(`Retraining failed: ${training.error}.`);
    if (training.stage !== "finished") return;
    if (ran && view === "open") {
      await load(0);
      isReranked = true;
      // Someone at work keeps the reference before them, or their next Enter would accept one that they have not read.
      if (wasIdle && !isUnsaved) show(listing.items[0]);
    }
    const [before, after] = training.unsure.map(number);
    note.textContent = `Trained on ${number(training.references)} accepted · unsure ${before} → ${after} · saved as ${training.model}`;
  });
}

/** @type {Record<string, () => unknown>} By the id of their button. */
const COMMANDS = {
  accept: () => decide("done"),
  skip: () => decide("skipped"),
  undo: () => travel(undos, redos),
  redo: () => travel(redos, undos),
  split: edit(() => editor.split()),
  unlabel: edit(() => editor.label(null)),
  earlier: () => turnTo(view, listing.start - listing.page_size),
  later: () => turnTo(view, listing.start + listing.page_size),
  reset,
  retrain,
  ...Object.fromEntries(LISTS.map((status) => [status, () => turnTo(status)])),
};

/** @type {Record<string, () => unknown>} */
const KEYS = {
  "Enter": COMMANDS.accept,
  " ": COMMANDS.skip,
  "0": reset,
  "Ctrl+Enter": retrain,
  "z": COMMANDS.undo,
  "Ctrl+z": COMMANDS.undo,
  "Shift+z": COMMANDS.redo,
  "Ctrl+Shift+z": COMMANDS.redo,
  "/": COMMANDS.split,
  "Delete": COMMANDS.unlabel,
  "Backspace": COMMANDS.unlabel,
  "ArrowUp": () => move(-1),
  "ArrowDown": () => move(1),
  "ArrowLeft": () => editor.stepField(-1),
  "ArrowRight": () => editor.stepField(1),
  "Shift+ArrowLeft": () => editor.stretch(-1),
  "Shift+ArrowRight": () => editor.stretch(1),
  ",": () => editor.stepWord(-1),
  ".": () => editor.stepWord(1),
  "[": edit(() => editor.moveEdge("end", -1)),
  "]": edit(() => editor.moveEdge("end", 1)),
  "{": edit(() => editor.moveEdge("start", -1)),
  "}": edit(() => editor.moveEdge("start", 1)),
  "?": () => byId("help").toggleAttribute("open"),
  ...Object.fromEntries(LISTS.map((status, at) => [at + 1, COMMANDS[status]])),
  ...Object.fromEntries(LABELS.map(([name, key]) => [key, edit(() => editor.label(name))])),
};

/** @param {KeyboardEvent} event */
function keyName({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  // Many layouts need Shift, Option or AltGr (Ctrl with Alt) for a sign or a digit.
  const isSign = /^[^a-z]$/i.test(key);
  if (isSign && !metaKey && (!ctrlKey || altKey)) return key;
  const modifiers = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift"];
  return [...modifiers, key.length === 1 ? key.toLowerCase() : key].filter(Boolean).join("+");
}

document.addEventListener("keydown", (event) => {
  const [name, target] = [keyName(event), /** @type {Element} */ (event.target)];
  if (event.isComposing) return;
  if (target === byId("find")) {
    if (["Enter", "Escape", "ArrowDown"].includes(name)) byId("find").blur();
    return;
  }
  const decides = name === "Enter" || name === " ";
  if (decides && target.closest("button, summary")) return;
  if (name === "f") byId("find").focus();
  else if (!Object.hasOwn(KEYS, name)) return;
  // A key that is held down must not accept references unseen.
  else if (!(decides && event.repeat)) act(KEYS[name]);
  event.preventDefault();
});

// After a click, Enter and Space must accept and skip, and not press the same button again.
document.addEventListener("click", ({ detail, target }) => {
  if (detail && target instanceof Element) /** @type {HTMLElement | null} */ (target.closest("button, summary"))?.blur();
});

document.addEventListener("copy", (event) => {
  if (!current || event.target === byId("find") || String(getSelection())) return;
  event.clipboardData?.setData("text/plain", editor.text.slice(editor.selection.start, editor.selection.end));
  event.preventDefault();
});

addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());

let searched = "";
byId("find").addEventListener("input", () =>
  act(() => {
    // Letters typed during one search are all answered by the next.
    if (searched === byId("find").value) return;
    searched = byId("find").value;
    return turnTo(view);
  }),
);

for (const [id, command] of Object.entries(COMMANDS)) byId(id).addEventListener("click", () => act(command));
for (const [name, key, , meaning] of LABELS) {
  const button = byId("labels").appendChild(coloured("button", name, name, " ", element("kbd", key.toUpperCase())));
  button.title = meaning;
  button.addEventListener("click", () => act(KEYS[key]));
}
act(async () => {
  await turnTo("open");
  followTraining();
});
