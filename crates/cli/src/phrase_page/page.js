// The phrase book's page. The book's text only ever becomes text nodes.

/**
 * @typedef {{text: string, count: number}} Counted
 * @typedef {{before: string, text: string, after: string, section: string, paper: string, title: string}} Example
 * @typedef {{phrase: string, count: number, papers: number, kind: string, sections: Record<string, {count: number, score: number}>}} Summary
 * @typedef {Summary & {variants: Counted[], slots: {slot: string, fillers: Counted[]}[], examples: Example[]}} Details
 * @typedef {Summary & {number: number, words: string[]}} Entry
 */

const PAGE = 40;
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
const SLOT = /(<(?:NP|CL|VP|V-ing|digit)>)/g;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const query = /** @type {HTMLInputElement} */ (byId("query"));

const state = {
  section: "",
  kind: "phrase",
  /** @type {Entry[]} */ entries: [],
  /** @type {Entry[]} */ hits: [],
  chosen: 0,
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
  return text.normalize("NFKC").replace(/<[^<>]*>/g, " ").toLowerCase().match(/\p{L}+/gu) ?? [];
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${NUMBER.format(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function search() {
  const words = wordsOf(query.value);
  const wanted = words.map((word) => state.forms.get(word) ?? [word]);
  const isBegun = (/** @type {string} */ word) => words.length > 0 && word.startsWith(words[words.length - 1]);
  const [whole, begun] = /** @type {Entry[][]} */ ([[], []]);
  for (const entry of state.entries) {
    if (entry.kind !== state.kind || (state.section && !entry.sections[state.section])) continue;
    const missing = wanted.findIndex((forms) => !entry.words.some((word) => forms.includes(word)));
    if (missing < 0) whole.push(entry);
    else if (missing === words.length - 1 && entry.words.some(isBegun)) begun.push(entry);
  }
  const typicality = (/** @type {Entry} */ entry) => entry.sections[state.section]?.score ?? 0;
  state.hits = [whole, begun].flatMap((hits) => hits.sort((one, other) => typicality(other) - typicality(one)));
  state.asked = (word) => isBegun(word) || wanted.some((forms) => forms.includes(word));

  const order = state.section ? "most typical of this section first" : "most useful first";
  const advice = state.section ? "Try all sections." : words.length > 1 ? "Try fewer words." : "Try another word.";
  byId("status").textContent = state.hits.length ? `${counted(state.hits.length, state.kind)}, ${order}` : `Nothing matches. ${advice}`;
  byId("results").replaceChildren();
  byId("results").parentElement?.scrollTo(0, 0);
  showMore();
  choose(0);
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
  button.onclick = () => choose(place);
  return element("li", "", button, copyButton(entry.phrase));
}

/** @param {number} place */
async function choose(place) {
  const rows = byId("results").children;
  if (place >= rows.length) showMore();
  rows[state.chosen]?.removeAttribute("aria-current");
  rows[place]?.setAttribute("aria-current", "true");
  if (place !== state.chosen) rows[place]?.scrollIntoView({ block: "nearest" });
  state.chosen = place;
  const entry = state.hits[place];
  byId("details").hidden = !entry;
  if (!entry) return;
  const details = await load(`entries/${entry.number}`).catch(unreachable);
  // The reader may have moved on while it was fetched.
  if (!details || state.hits[state.chosen] !== entry) return;
  report("");
  byId("details").replaceChildren(...describe(details));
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
    items.length ? [element("h3", "", title), body] : [];
  const slots = details.slots.filter(({ fillers }) => fillers.length);
  const fillers = slots.flatMap(({ slot, fillers }) => [styled(slot), chips(fillers)]);
  // The rarest wordings include authors' slips, which a learner should not copy.
  const usual = details.variants.slice(1).filter(({ count }) => count * 25 >= details.count);
  const variants = usual.sort((one, other) => other.count - one.count).slice(0, 6);
  const elsewhere = (/** @type {Example} */ example) => Number(example.section !== state.section);
  const examples = details.examples.sort((one, other) => elsewhere(one) - elsewhere(other)).map(quoted);
  return [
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
    button.setAttribute("aria-pressed", String(value === state[setting]));
    button.onclick = () => {
      state[setting] = value;
      buttons.forEach((other) => other.setAttribute("aria-pressed", String(other === button)));
      search();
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
  if (step) choose(Math.max(0, Math.min(state.chosen + step, state.hits.length - 1)));
  else if (event.key === "/" && event.target !== query) query.select();
  else if (event.key !== "Enter" || event.target !== query) return;
  else /** @type {HTMLElement | null} */ (document.querySelector("[aria-current] .copy"))?.click();
  event.preventDefault();
}

/** @param {{title: string, papers: number, forms: string[], entries: Summary[]}} index */
function start({ title, papers, forms, entries }) {
  state.entries = entries.map((entry, number) => ({ ...entry, number, words: wordsOf(entry.phrase) }));
  for (const family of forms.map((words) => words.split(" "))) family.forEach((word) => state.forms.set(word, family));
  document.title = `${title} · Phrase book`;
  byId("title").textContent = title;
  byId("about").textContent = `How ${counted(papers, "paper")} say it`;
  offer("sections", "section", [...SECTIONS].filter(([name]) => !name || entries.some((entry) => entry.sections[name])));
  offer("kinds", "kind", [...KINDS].filter(([kind]) => entries.some((entry) => entry.kind === kind)));
  query.oninput = search;
  byId("more").onclick = showMore;
  document.onkeydown = onKey;
  search();
}

load("index").then(start, unreachable);
