// The review: saving, undo, mending, retraining and the keys.

import { Context } from "./context.js";
import { byId, element, languageOf, number, percent } from "./dom.js";
import { Editor } from "./editor.js";
import { fieldsOf, segmentsOf } from "./fields.js";
import { offerFiles, showFiles, takeAway, upload } from "./files.js";
import { keyName } from "./keys.js";
import { coloured, palette, pieces } from "./labels.js";
import { List, VIEWS } from "./list.js";
import { address, ask, Unreachable } from "./server.js";

/** @typedef {import("./server.js").Status} Status */
/** @typedef {import("./server.js").Change} Change */
/** @typedef {import("./server.js").Item} Item */
/** @typedef {import("./server.js").Mend} Mend */
/** @typedef {import("./list.js").View} View */
/** @typedef {import("./fields.js").Stretch} Stretch */
/** @typedef {{back: () => Promise<void>, forth: () => Promise<void>}} Step */

/** The milliseconds after which what failed is tried again. */
const PATIENCE = 2000;

/** @type {Item | undefined} The reference in the editor, as it was last saved. It need not be in the list. */
let current;
/** @type {{status: Status, edited: boolean} | undefined} A save that failed. The editor still has its labels. */
let unsaved;
/** @type {Step[]} */
const undos = [];
/** @type {Step[]} */
const redos = [];
let isTraining = false;
/** The queue has a new order, so the next reference is its first. */
let isReranked = false;
/** A letter met an accepted reference. Those that follow are the rest of a word, and no commands. */
let isMistyping = false;
/** Counts the user's actions, to tell whether they went on working during a training. */
let actions = 0;
let turn = Promise.resolve();
let waiting = 0;
let retry = 0;
let searched = "";

const editor = new Editor(showSelection, (change) => act(edit(change)));
const list = new List((at) => act(() => show(list.items[at])));
const context = new Context((spot) => act(() => showAt(spot)));
const fileNumber = () => Math.max(list.summary?.files.findIndex(({ name }) => name === list.file) ?? 0, 0);

/** @param {unknown} error */
function showError(error) {
  byId("alert").textContent = error instanceof Error ? error.message : String(error);
  byId("alert").hidden = !byId("alert").textContent;
}

/**
 * Runs an action after those before it, so that keys typed ahead of the server keep their meaning.
 * @param {() => unknown} action
 */
function act(action) {
  document.body.ariaBusy = String(++waiting > 0);
  turn = turn.then(async () => {
    actions++;
    if (!unsaved) showError("");
    let isCutOff = false;
    const fail = (/** @type {unknown} */ error) => {
      isCutOff ||= error instanceof Unreachable;
      if (!unsaved || byId("alert").hidden) showError(error);
    };
    await Promise.resolve().then(action).catch(fail);
    if (waiting === 1) await context.show(current, fileNumber()).catch(fail);
    clearTimeout(retry);
    if (unsaved || isCutOff) retry = window.setTimeout(() => act(recover), PATIENCE);
    showButtons();
    document.body.ariaBusy = String(--waiting > 0);
  });
}

/** Tries again what failed. Once that works, the banner goes. */
async function recover() {
  if (unsaved) await save(unsaved.status, unsaved.edited);
  await load();
}

/** @param {number} [start] */
async function load(start) {
  await list.load(start);
  list.mark(current);
  showFiles(list);
}

/**
 * @param {Item | undefined} item
 * @param {Stretch} [selection]
 */
function show(item, selection) {
  if (unsaved && !confirm("Your changes to this reference are not saved. Leave them?")) return;
  if (unsaved) showError("");
  [current, unsaved, isReranked] = [item, undefined, false];
  byId("work").hidden = byId("result").hidden = !item;
  byId("empty").hidden = Boolean(item);
  byId("empty").textContent = list.sought ? "No reference has that text." : VIEWS[list.summary?.all ? list.view : "all"];
  list.mark(item);
  if (!item) return;
  editor.show(item.text, fieldsOf(item.segments, item.confidences), selection);
  byId("kind").value = item.kind ?? "";
  showState(item);
}

/** @param {import("./server.js").Spot} spot */
async function showAt(spot) {
  show((await ask(address("/api/reference", spot))) ?? list.items[0]);
}

/** @param {Item} item */
function showState({ text, status, edited, confidence, copies, segments, before }) {
  const guess = segments.some(([label]) => label) ? `The model is ${percent(confidence)} sure` : "The model sees no reference here";
  const state = status === "done" ? "Accepted" : edited ? "Edited, and not yet accepted" : guess;
  const notes = [status === "skipped" && "Skipped", status === "struck" && "Struck out", state, copies > 1 && `${number(copies)} copies`];
  byId("about").textContent = notes.filter(Boolean).join(" · ");
  byId("saved").textContent = status === "done" ? `Saved in ${list.summary?.corrections}` : edited ? "Draft saved" : "";
  byId("work").dataset.status = status;
  byId("before").hidden = !before || edited;
  byId("before").replaceChildren(element("small", "Before retraining"), ...pieces(before?.segments ?? []));
  byId("before").lang = languageOf(text);
}

function showSelection() {
  const { text, selection, field } = editor;
  byId("selected").textContent = `${field?.label ?? "Selected"}: ${text.slice(selection.start, selection.end)}`;
  byId("split").disabled = !editor.splitOff;
  for (const button of byId("labels").querySelectorAll("button")) button.ariaPressed = String(button.dataset.label === field?.label);
}

function showButtons() {
  const isDone = current?.status === "done";
  byId("accept").disabled = !current;
  byId("accept").firstChild?.replaceWith(isDone ? "Next " : "Accept ");
  byId("skip").disabled = byId("strike").disabled = byId("kind").disabled = !current || isDone;
  byId("reopen").hidden = !isDone;
  byId("reset").disabled = !current || (current.status === "open" && !current.edited && !unsaved);
  byId("undo").disabled = !undos.length && !unsaved;
  byId("redo").disabled = !redos.length;
  byId("retrain").disabled = isTraining || !list.summary?.can_retrain;
}

/** An accepted reference is changed only on purpose. */
function checkUnlocked() {
  if (current?.status === "done") throw new Error("This reference is accepted. Press Edit (F2) to change it.");
}

/**
 * Sends a change. If another tab was first, it shows what that made of the reference, and fails.
 * @param {Change} change
 * @returns {Promise<Item>}
 */
async function post(change) {
  const item = await ask("/api/references", change);
  const outline = (/** @type {Change} */ { status, edited, kind, segments }) => JSON.stringify([status, edited, kind, edited && segments]);
  if (!item.is_stale || outline(item) === outline(change)) return item;
  unsaved = undefined;
  await load();
  show(item);
  throw new Error("This reference was changed in another tab, so nothing was saved. Here it is as it now stands.");
}

/**
 * Saves the editor's reference. After a failure the editor keeps it, and the save is tried again.
 * @param {Status} status
 * @param {boolean} edited
 */
async function save(status, edited) {
  if (!current) return;
  const [earlier, { selection }] = [current, editor];
  const change = { ...earlier, segments: segmentsOf(editor.text, editor.fields), status, edited, kind: (edited && byId("kind").value) || null };
  unsaved = { status, edited };
  const later = await post(change).catch((error) => {
    if (!unsaved) throw error;
    byId("saved").textContent = "Not saved";
    showError(`Not saved: ${error.message}. The page keeps your changes, and tries again.`);
    throw error;
  });
  [current, unsaved] = [later, undefined];
  showError("");
  const restore = (/** @type {Item} */ wanted, /** @type {Item} */ seen) => async () => {
    const item = await post({ ...wanted, revision: seen.revision });
    await load();
    show(item, selection);
  };
  remember({ back: restore(earlier, later), forth: restore(later, earlier) });
  showState(later);
}

/** @param {Step} step */
function remember(step) {
  undos.push(step);
  redos.length = 0;
}

/** @param {() => boolean} change */
function edit(change) {
  return async () => {
    checkUnlocked();
    if (!current || !change()) return;
    await save(current.status, true);
    await load();
  };
}

/**
 * Accepts, skips or strikes out, and goes on to the next reference.
 * @param {Status} status
 */
async function decide(status) {
  if (!current) return;
  // After a failed edit, the key means "try again": the labels may be half corrected.
  if (unsaved && unsaved.status !== status) return recover();
  if (status !== "done") checkUnlocked();
  const earlier = list.place(current);
  if (status !== current.status) await save(status, status === "done" || current.edited);
  await recover();
  if (isReranked) show(list.items[0]);
  else if (list.place(current) >= 0) await move(1);
  else show(list.items[Math.max(earlier, 0)] ?? list.items.at(-1));
}

/**
 * Puts the reference back in the queue.
 * @param {boolean} keepsLabels
 */
async function reopen(keepsLabels) {
  if (keepsLabels ? current?.status !== "done" : byId("reset").disabled) return;
  await save("open", keepsLabels);
  await load();
  show(current, keepsLabels ? editor.selection : undefined);
}

/** @param {() => Mend | undefined} plan */
function mend(plan) {
  const make = async (/** @type {Mend} */ made, /** @type {number} */ document) => {
    await ask("/api/mends", made);
    context.forget();
    await load();
    await showAt({ document, index: made.to.length ? made.at : Math.max(made.at - 1, 0) });
  };
  return async () => {
    if (unsaved) await recover();
    await context.show(current, fileNumber());
    const [made, document] = [plan(), context.source?.document ?? 0];
    if (!made || made.from.join("\n") === made.to.join("\n")) return;
    await make(made, document);
    const inverse = { ...made, from: made.to, to: made.from };
    remember({ back: () => make(inverse, document), forth: () => make(made, document) });
  };
}

/**
 * Asks for references, one a line, and mends with them.
 * @param {string} title
 * @param {string} text
 * @param {(texts: string[]) => Mend | undefined} plan
 */
function type(title, text, plan) {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("typing"));
  [byId("typing-title").textContent, byId("typed").value] = [title, text];
  byId("typing-cancel").onclick = () => dialog.close();
  byId("typing-save").onclick = () => {
    const texts = byId("typed").value.split("\n").map((line) => line.trim()).filter(Boolean);
    if (texts.length) act(mend(() => plan(texts)));
    dialog.close();
  };
  dialog.showModal();
}

/**
 * Undoes or redoes a step, and shows its reference.
 * @param {Step[]} from
 * @param {Step[]} to
 * @param {keyof Step} way
 */
async function travel(from, to, way) {
  if (unsaved) {
    unsaved = undefined;
    showError("");
    return show(current);
  }
  const step = from.pop();
  await step?.[way]().then(
    () => to.push(step),
    (error) => {
      // One that was refused would be refused again, and bar the way to those before it.
      if (error instanceof Unreachable) from.push(step);
      throw error;
    },
  );
}

/** @param {1 | -1} step */
async function move(step) {
  const at = list.place(current) < 0 ? 0 : list.place(current) + step;
  if (list.items[at]) return show(list.items[at]);
  if (list.start + at < 0 || list.start + at >= list.found) return;
  await load(list.start + step * list.page_size);
  show(list.items.at(step > 0 ? 0 : -1));
}

async function turnTo(start = 0) {
  await load(Math.max(start, 0));
  show(list.items[0]);
}

/** @param {View} view */
function openTab(view) {
  [list.view, byId("find").value, searched] = [view, "", ""];
  return turnTo();
}

/** @param {string | undefined} name */
function openFile(name) {
  list.file = name;
  context.forget();
  return openTab(list.view);
}

/** @param {File[]} files */
async function addFiles(files) {
  const { names, faults } = await upload(files);
  if (names.length) {
    list.view = "open";
    await openFile(names.length > 1 ? undefined : names[0]);
  }
  if (faults.length) throw new Error(faults.join("\n"));
}

async function removeFile() {
  const name = list.file ?? list.summary?.files[0].name;
  if (!confirm(`Remove ${name} from the review? Your own file and your corrections stay.`)) return;
  await ask("/api/removal", name);
  await openFile(undefined);
}

async function retrain() {
  if (isTraining) return;
  await ask("/api/training", {});
  isTraining = true;
  followTraining();
}

/** Shows the training until it ends, and then the new order. */
async function followTraining() {
  const [bar, note, actionsAtStart] = [byId("training"), byId("note"), actions];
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
  if (training.stage === "idle") return;
  act(async () => {
    [isTraining, bar.hidden, note.textContent] = [false, true, ""];
    if (training.stage === "failed" && ran) throw new Error(`Retraining failed: ${training.error}.`);
    if (training.stage !== "finished") return;
    if (ran) {
      context.forget();
      isReranked = list.view === "open" && !list.sought;
      await load(isReranked ? 0 : list.start);
      // Someone at work keeps the reference before them, or their next Enter would accept one that they have not read.
      if (wasIdle && !unsaved) show(list.items[isReranked ? 0 : list.place(current)] ?? current);
    }
    const [before, after] = training.unsure.map(number);
    const learnt = training.references ? `Trained on ${number(training.references)} accepted` : "Back to the starting model";
    note.textContent = `${learnt} · unsure ${before} → ${after} · ${number(training.changed)} changed`;
    note.title = training.references ? `Saved as ${training.model}` : "";
  });
}

const views = /** @type {View[]} */ (Object.keys(VIEWS));

/** @type {Record<string, () => unknown>} By the id of their button. */
const COMMANDS = {
  "accept": () => decide("done"),
  "skip": () => decide("skipped"),
  "strike": () => decide("struck"),
  "reopen": () => reopen(true),
  "reset": () => reopen(false),
  "undo": () => travel(undos, redos, "back"),
  "redo": () => travel(redos, undos, "forth"),
  "split": edit(() => editor.split()),
  "unlabel": edit(() => editor.label(null)),
  "cut": mend(() => context.cut(editor.selection.start)),
  "join-previous": mend(() => context.join(-1)),
  "join-next": mend(() => context.join(1)),
  "adopt": mend(() => context.adopt()),
  "attach": mend(() => context.attach()),
  "retype": () => type("Correct the text. A new line starts another reference.", editor.text, (texts) => context.retype(texts)),
  "add": () => type("Add references after this one, one a line.", "", (texts) => context.add(texts)),
  "page-before": () => context.turn(-1),
  "page-after": () => context.turn(1),
  "earlier": () => turnTo(list.start - list.page_size),
  "later": () => turnTo(list.start + list.page_size),
  "download": () => takeAway(list, "download"),
  "copy": () => takeAway(list, "copy"),
  "remove": removeFile,
  retrain,
  ...Object.fromEntries(views.map((view) => [view, () => openTab(view)])),
};
/** The second click of a double click would meet another reference than the first. */
const CLICKED_ONCE = ["accept", "skip", "strike", "cut", "join-previous", "join-next", "reopen"];

/** @type {Record<string, () => unknown>} The labels' keys are added at the start. */
const KEYS = {
  "Enter": COMMANDS.accept,
  " ": COMMANDS.skip,
  "-": COMMANDS.strike,
  "F2": COMMANDS.reopen,
  "0": () => (current?.status === "done" ? checkUnlocked() : reopen(false)),
  "Ctrl+Enter": retrain,
  "z": COMMANDS.undo,
  "Ctrl+z": COMMANDS.undo,
  "Shift+z": COMMANDS.redo,
  "Ctrl+Shift+z": COMMANDS.redo,
  "/": COMMANDS.split,
  "Delete": COMMANDS.unlabel,
  "Backspace": COMMANDS.unlabel,
  "=": COMMANDS.cut,
  "<": COMMANDS["join-previous"],
  ">": COMMANDS["join-next"],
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
  ...Object.fromEntries(views.map((view, at) => [at + 1, COMMANDS[view]])),
};

/** @param {string} name */
function press(name) {
  const isTyped = /^(Shift\+)?.$/.test(name);
  if (isTyped && isMistyping) return checkUnlocked();
  isMistyping = current?.status === "done" && /^(Shift\+)?[a-y]$/.test(name);
  return isMistyping ? checkUnlocked() : KEYS[name]?.();
}

document.addEventListener("keydown", (event) => {
  const [name, target] = [keyName(event), /** @type {Element} */ (event.target)];
  if (target === byId("find")) {
    // Enter stays in the box, so that a second one accepts nothing. An input method's own keys are left to it.
    if (event.isComposing || event.keyCode === 229) return;
    if (name === "Enter") act(() => move(1));
    if (name === "Escape" || name === "ArrowDown") byId("find").blur();
    return;
  }
  const decides = ["Enter", " ", "-"].includes(name);
  if (target.closest(decides ? "textarea, select, dialog, button, summary" : "textarea, select, dialog")) return;
  if (name === "f") byId("find").focus();
  else if (!Object.hasOwn(KEYS, name) && !/^Shift\+[a-z]$/.test(name)) return;
  // A key that is held down must not accept references unseen.
  else if (!(decides && event.repeat)) act(() => press(name));
  event.preventDefault();
});

// After a click, Enter and Space must accept and skip, and not press the same button again.
document.addEventListener("click", ({ detail, target }) => {
  isMistyping = false;
  if (detail && target instanceof Element) /** @type {HTMLElement | null} */ (target.closest("button, summary"))?.blur();
});

document.addEventListener("copy", (event) => {
  if (!current || (event.target instanceof Element && event.target.closest("input, textarea")) || String(getSelection())) return;
  event.clipboardData?.setData("text/plain", editor.text.slice(editor.selection.start, editor.selection.end));
  event.preventDefault();
});

addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

byId("find").addEventListener("input", () =>
  act(() => {
    // Letters typed during one search are all answered by the next.
    if (searched === list.sought) return;
    searched = list.sought;
    return turnTo();
  }),
);

/** @type {Record<string, (value: string) => unknown>} By the id of their menu. */
const CHOICES = {
  kind: edit(() => true),
  file: (value) => openFile(value ? list.summary?.files[Number(value)].name : undefined),
  format: () => {},
};
for (const [id, choose] of Object.entries(CHOICES)) {
  byId(id).addEventListener("change", () => {
    const { value } = byId(id);
    byId(id).blur();
    act(() => choose(value));
  });
}
for (const [id, command] of Object.entries(COMMANDS)) {
  byId(id).addEventListener("click", ({ detail }) => (detail < 2 || !CLICKED_ONCE.includes(id)) && act(command));
}

act(async () => {
  /** @type {import("./server.js").Setup} */
  const setup = await ask("/api/setup");
  for (const { name, key, meaning } of palette(setup.labels)) {
    const [command, cap] = [edit(() => editor.label(name)), key.replace("Shift+", "⇧").toUpperCase()];
    const button = byId("labels").appendChild(coloured("button", name, name, " ", cap && element("kbd", cap)));
    button.title = meaning;
    button.addEventListener("click", () => act(command));
    if (key) KEYS[key] = command;
  }
  byId("kind").append(...setup.kinds.map((name) => new Option(name)));
  offerFiles(setup, (files) => act(() => addFiles(files)));
  await turnTo();
  followTraining();
});
