// The phrase book's page. The book's text only ever becomes text nodes.

/**
 * @typedef {{text: string, count: number}} Counted
 * @typedef {{before: string, text: string, after: string, section: string, paper: string, title: string}} Example
 * @typedef {{phrase: string, count: number, papers: number, kind: string, sections: Record<string, {count: number, score: number}>}} Summary
 * @typedef {Summary & {variants: Counted[], slots: {slot: string, fillers: Counted[]}[], examples: Example[]}} Details
 * @typedef {Summary & {number: number, words: string[], codes: string[]}} Entry
 */

const PAGE = 40;
/** A section is offered only if some entry is used in it this often. Less says nothing of how it is written. */
const FEWEST_USES = 3;
const NUMBER = new Intl.NumberFormat("en");
const SECTIONS = new Map([
  ["", "All sections"],
  ["abstract", "Abstract"],
  ["introduction", "Introduction"],
  ["related-work", "Related work"],
  ["method", "Method"],
  ["results", "Experiments and results"],
  ["discussion", "Discussion"],
  ["conclusion", "Conclusion"],
  ["acknowledgements", "Acknowledgements"],
  ["other", "Other"],
]);
const KINDS = new Map([
  ["phrase", "Phrases"],
  ["term", "Terms"],
]);
const SLOTS = new Map([
  ["<NP>", "noun"],
  ["<CL>", "clause"],
  ["<VP>", "verb"],
  ["<V-ing>", "verb-ing"],
  ["<digit>", "number"],
]);
const JAPANESE = /(?:(?=\p{L})[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}])+/gu;
const SLOT = /(<(?:NP|CL|VP|V-ing|digit)>)/g;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const query = /** @type {HTMLInputElement} */ (byId("query"));

const state = {
  section: "",
  kind: "phrase",
  /** @type {Entry[]} */ entries: [],
  /** @type {Entry[]} */ hits: [],
  chosen: 0,
  /** Whether the reader picked the entry. On a narrow screen, its details then cover the list. */ isOpen: false,
  /** Whether the address is that of a search that is still being typed, which Back passes over. */ isTyping: false,
  /** The English expressions for each Japanese word. @type {Map<string, string[]>} */ glossary: new Map(),
  /** The forms of each word, by any one of them. @type {Map<string, string[]>} */ forms: new Map(),
  /** Whether the query asks for a word. @type {(word: string) => boolean} */ asked: () => false,
};

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * An exported book carries what the server would answer.
 * @param {string} path
 */
async function load(path) {
  const carried = document.querySelector(`script[id="${path}"]`);
  if (carried) return JSON.parse(carried.textContent ?? "");
  const response = await fetch(path);
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

/** @param {string} message */
function report(message) {
  byId("failure").textContent = message;
  byId("failure").hidden = !message;
}

const unreachable = () => report("The server does not answer. Start “shoshi phrases serve” again, and open its address.");

/** @param {string} text */
function wordsOf(text) {
  return withoutSlots(text).match(/\p{L}+/gu) ?? [];
}

/** The names with digits, such as p53. @param {string} text */
function codesOf(text) {
  return (withoutSlots(text).match(/[\p{L}\p{N}]+/gu) ?? []).filter((run) => /\p{L}/u.test(run) && /\p{N}/u.test(run));
}

/** @param {string} text */
function withoutSlots(text) {
  return text.normalize("NFKC").replace(/<[^<>]*>/g, " ").toLowerCase();
}

/** The parts of a query, as `Wanted` has them in Rust. @param {string} text */
function wantedBy(text) {
  const typed = withoutSlots(text);
  const [words, codes] = [wordsOf, codesOf].map((cut) => cut(typed.replace(JAPANESE, " ")));
  const [translated, unknown] = /** @type {string[][]} */ ([[], []]);
  for (const run of typed.match(JAPANESE) ?? []) {
    for (let at = 0; at < run.length; ) {
      const [known] = [...state.glossary.keys()].filter((word) => run.startsWith(word, at)).sort((one, other) => other.length - one.length);
      const rest = /[\p{sc=Hiragana}的]/u.test(run[at]) ? "" : run.slice(at).split(/\p{sc=Hiragana}/u)[0];
      if (known) translated.push(known);
      else if (rest) unknown.push(run.slice(0, at).split(/\p{sc=Hiragana}/u).at(-1) + rest);
      at += (known ?? rest).length || 1;
    }
  }
  if (!words.length && !translated.length && !unknown.length && /[\p{L}\p{N}]/u.test(typed)) unknown.push(typed.trim());
  return { words, codes, translated, unknown };
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${NUMBER.format(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} [phrase] the entry to choose, in place of the first */
function search(phrase) {
  const { words, codes, translated, unknown } = wantedBy(query.value);
  const formsOf = (/** @type {string} */ word) => state.forms.get(word) ?? [word];
  const wanted = words.map(formsOf);
  const english = translated.map((word) => (state.glossary.get(word) ?? []).map((expression) => expression.split(" ").map(formsOf)));
  const isBegun = (/** @type {string} */ word) => words.length > 0 && word.startsWith(words[words.length - 1]);
  const find = (/** @type {string} */ kind, /** @type {string} */ section) => {
    const [whole, begun] = /** @type {Entry[][]} */ ([[], []]);
    for (const entry of unknown.length ? [] : state.entries) {
      const has = (/** @type {string[]} */ forms) => entry.words.some((word) => forms.includes(word));
      if (entry.kind !== kind || (section && !entry.sections[section])) continue;
      if (!codes.every((code) => entry.codes.some((own) => own.startsWith(code)))) continue;
      if (!english.every((expressions) => expressions.some((expression) => expression.every(has)))) continue;
      const missing = wanted.findIndex((forms) => !has(forms));
      if (missing < 0) whole.push(entry);
      else if (missing === words.length - 1 && entry.words.some(isBegun)) begun.push(entry);
    }
    const typicality = (/** @type {Entry} */ entry) => entry.sections[section]?.score ?? 0;
    return [whole, begun].flatMap((hits) => hits.sort((one, other) => typicality(other) - typicality(one)));
  };
  const kinds = [...new Set([state.kind, ...KINDS.keys()])];
  const [own, others] = kinds.map((kind) => find(kind, state.section));
  state.hits = own.length ? own : others;
  state.asked = (word) => isBegun(word) || [...wanted, ...english.flat(2)].some((forms) => forms.includes(word));

  const advice = () => {
    if (/\p{L}/u.test(unknown[0] ?? "")) return `“${unknown[0]}” is not among the Japanese words that the search knows. Try its English word.`;
    if (unknown.length) return "A number alone is not looked for. Add a word.";
    if (state.section && kinds.some((kind) => find(kind, "").length)) return "Try all sections.";
    if (words.length + translated.length > 1) return "Try fewer words.";
    return translated.length ? "These papers have no common phrase with its English words." : "Try another word.";
  };
  const order = state.section ? "most typical of this section first" : "most useful first";
  const count = own.length ? counted(own.length, kinds[0]) : `No ${kinds[0]}s, but ${counted(others.length, kinds[1])}`;
  byId("status").textContent = state.hits.length ? `${count}, ${order}` : `Nothing matches. ${advice()}`;
  const meanings = unknown.length ? [] : translated.map((word) => `${word} → ${state.glossary.get(word)?.join(", ")}`);
  byId("meanings").replaceChildren(...meanings.map((meaning) => element("li", "", meaning)));
  for (const button of document.querySelectorAll("header button")) {
    button.ariaPressed = String([state.section, state.kind].includes(/** @type {HTMLButtonElement} */ (button).value));
  }
  byId("results").replaceChildren();
  byId("results").parentElement?.scrollTo(0, 0);
  showMore();
  const place = state.hits.findIndex((entry) => entry.phrase === phrase);
  state.chosen = 0;
  choose(Math.max(place, 0), place >= 0);
}

/**
 * Puts the place in the address, so that it can be reloaded, bookmarked and gone back to.
 * @param {"typing" | "step" | "move"} change Back undoes a step, or all the typing since one
 */
function record(change) {
  const { section, kind, isOpen, hits, chosen } = state;
  const place = { q: query.value, section, kind: kind === "phrase" ? "" : kind, phrase: isOpen ? hits[chosen].phrase : "" };
  const address = `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;
  const isNew = change === "step" || (change === "typing" && !state.isTyping);
  if (address !== (location.hash || "#")) history[isNew ? "pushState" : "replaceState"](null, "", address);
  state.isTyping = change === "typing";
}

/** Goes to the place that the address names. */
function restore() {
  const place = new URLSearchParams(location.hash.slice(1));
  const [section, kind] = [place.get("section") ?? "", place.get("kind") ?? ""];
  [state.section, state.kind, state.isTyping] = [SECTIONS.has(section) ? section : "", KINDS.has(kind) ? kind : "phrase", false];
  query.value = place.get("q") ?? "";
  search(place.get("phrase") ?? undefined);
}

function showMore() {
  const list = byId("results");
  const shown = list.children.length;
  list.append(...state.hits.slice(shown, shown + PAGE).map((entry, offset) => row(entry, shown + offset)));
  byId("more").hidden = list.children.length === state.hits.length;
}

/**
 * A phrase with its slots named, and with the words that `isMarked` picks marked.
 * @param {string} phrase
 * @param {(word: string) => boolean} isMarked
 */
function styled(phrase, isMarked = () => false) {
  const pieces = phrase.split(SLOT).flatMap((piece) => {
    const slot = SLOTS.get(piece);
    if (slot) return [element("span", "slot", slot)];
    return piece.split(/(\p{L}+)/u).map((word) => (isMarked(word.toLowerCase()) ? element("mark", "", word) : word));
  });
  return element("span", "phrase", ...pieces);
}

/** Copies what a writer would type: without the slots at the ends, and with a gap for each inside. @param {string} phrase */
function copyButton(phrase) {
  const button = element("button", "copy", "Copy");
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(phrase.replace(/^<NP> | <(NP|CL|VP|V-ing)>$/g, "").replace(SLOT, "…"));
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy"), 1500);
    } catch {
      report("The browser did not allow copying. Select the phrase and copy it by hand.");
    }
  };
  return button;
}

/**
 * @param {Entry} entry
 * @param {number} place
 */
function row(entry, place) {
  const count = state.section ? `${counted(entry.sections[state.section].count, "time")} here` : counted(entry.papers, "paper");
  const button = element("button", "choose", styled(entry.phrase, state.asked), element("span", "muted", count));
  button.onclick = () => {
    choose(place);
    record("step");
  };
  return element("li", "", button, copyButton(entry.phrase));
}

/** @param {number} place */
async function choose(place, isOpen = true) {
  const rows = byId("results").children;
  while (place >= rows.length && rows.length < state.hits.length) showMore();
  rows[state.chosen]?.removeAttribute("aria-current");
  rows[place]?.setAttribute("aria-current", "true");
  if (place !== state.chosen) rows[place]?.scrollIntoView({ block: "nearest" });
  state.chosen = place;
  const entry = state.hits[place];
  state.isOpen = document.body.classList.toggle("reading", isOpen && Boolean(entry));
  byId("details").hidden = !entry;
  if (!entry) return;
  const details = await load(`entries/${entry.number}`).catch(unreachable);
  // The reader may have moved on while it was fetched.
  if (state.hits[state.chosen] !== entry) return;
  if (details) report("");
  // Without the server, the index still has enough to keep the previous phrase from being copied.
  byId("details").replaceChildren(...describe(details ?? { ...entry, variants: [], slots: [], examples: [] }));
  byId("details").scrollTo(0, 0);
}

/** @param {Counted[]} items */
function chips(items) {
  const chip = (/** @type {Counted} */ { text, count }) => element("li", "", styled(text), element("span", "muted", String(count)));
  return element("ul", "chips", ...items.map(chip));
}

/** @param {Details} details */
function bars({ sections }) {
  const most = Math.max(...Object.values(sections).map((used) => used.count));
  const cells = [...SECTIONS].filter(([name]) => sections[name]).flatMap(([name, label]) => {
    const bar = element("span", "bar");
    bar.style.width = `${(100 * sections[name].count) / most}%`;
    return [element("span", "", label), bar, element("span", "muted", NUMBER.format(sections[name].count))];
  });
  return element("div", "bars", ...cells);
}

/** @param {Example} example */
function quoted({ before, text, after, section, paper, title }) {
  const source = [title, paper, section === "other" ? "" : SECTIONS.get(section)].filter(Boolean).join(" · ");
  return element("li", "", element("blockquote", "", before, element("mark", "", text), after), element("cite", "muted", source));
}

/** @param {Details} details */
function describe(details) {
  const titled = (/** @type {string} */ title, /** @type {unknown[]} */ items, /** @type {HTMLElement} */ body) =>
    items.length ? [element("section", "", element("h3", "", title), body)] : [];
  const slots = details.slots.filter(({ fillers }) => fillers.length);
  const fillers = slots.flatMap(({ slot, fillers }) => [styled(slot), chips(fillers)]);
  // The rarest wordings include authors' slips, which a learner should not copy.
  const usual = details.variants.slice(1).filter(({ count }) => count * 25 >= details.count);
  const variants = usual.sort((one, other) => other.count - one.count).slice(0, 6);
  const elsewhere = (/** @type {Example} */ example) => Number(example.section !== state.section);
  const examples = details.examples.sort((one, other) => elsewhere(one) - elsewhere(other)).map(quoted);
  const back = element("button", "back", "‹ Results");
  back.onclick = () => {
    choose(state.chosen, false);
    record("move");
  };
  return [
    back,
    element("div", "heading", element("h2", "", styled(details.phrase)), copyButton(details.phrase)),
    element("p", "muted", `${counted(details.count, "time")} in ${counted(details.papers, "paper")}`),
    ...titled("What usually fills the gaps", slots, element("div", "fillers", ...fillers)),
    ...titled("Also written", variants, chips(variants)),
    ...titled("Where it is used", Object.keys(details.sections), bars(details)),
    ...titled("Examples", examples, element("ul", "examples", ...examples)),
  ];
}

/**
 * Buttons of which one is pressed.
 * @param {string} id
 * @param {"section" | "kind"} setting
 * @param {[string, string][]} choices
 */
function offer(id, setting, choices) {
  const buttons = choices.map(([value, label]) => {
    const button = element("button", "", label);
    button.setAttribute("value", value);
    button.onclick = () => {
      state[setting] = value;
      search();
      record("step");
    };
    return button;
  });
  byId(id).replaceChildren(...(buttons.length > 1 ? buttons : []));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  // While an input method composes a word, these keys are its own.
  if (event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const button = /** @type {Element} */ (event.target).closest("button");
  if (step) {
    // Enter must then copy this phrase, and not press the button that had the focus.
    button?.blur();
    choose(Math.max(0, Math.min(state.chosen + step, state.hits.length - 1)));
    record("move");
  } else if (event.key === "/" && event.target !== query) {
    query.select();
  } else if (event.key === "Enter" && event.keyCode !== 229 && (!button || button.matches(".choose"))) {
    button?.click();
    /** @type {HTMLElement | null} */ (document.querySelector("[aria-current] .copy"))?.click();
    state.isTyping = false;
  } else {
    return;
  }
  event.preventDefault();
}

/** @param {{title: string, papers: number, forms: string[], glossary: [string, string[]][], entries: Summary[]}} index */
function start({ title, papers, forms, glossary, entries }) {
  state.entries = entries.map((entry, number) => ({ ...entry, number, words: wordsOf(entry.phrase), codes: codesOf(entry.phrase) }));
  state.glossary = new Map(glossary);
  for (const family of forms.map((words) => words.split(" "))) family.forEach((word) => state.forms.set(word, family));
  document.title = `${title} · Phrase book`;
  byId("title").textContent = title;
  byId("about").textContent = `How ${counted(papers, "paper")} say it`;
  const isUsed = (/** @type {string} */ name) => entries.some((entry) => entry.sections[name]?.count >= FEWEST_USES);
  offer("sections", "section", [...SECTIONS].filter(([name]) => !name || isUsed(name)));
  offer("kinds", "kind", [...KINDS].filter(([kind]) => entries.some((entry) => entry.kind === kind)));
  query.oninput = () => {
    search();
    record("typing");
  };
  byId("more").onclick = showMore;
  document.onkeydown = onKey;
  // After a click, Enter copies, and does not press the same button again.
  document.addEventListener("click", ({ detail, target }) => detail && /** @type {Element} */ (target).closest("button")?.blur());
  addEventListener("popstate", restore);
  if (location.hash) restore();
  else search();
}

load("index").then(start, unreachable);
