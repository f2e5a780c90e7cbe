// Fields and words of a text, and the edits to them. Offsets count UTF-16 units, and never leave the page.

/** @typedef {{start: number, end: number}} Stretch */
/** @typedef {Stretch & {label: string, confidence?: number}} Field */
/** @typedef {[label: string | null, text: string]} Segment */

const GRAPHEMES = new Intl.Segmenter("en", { granularity: "grapheme" });
const UNSPACED = /^[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}]/u;
/** What a selection sheds at either end when it is labelled. */
const COMMA = /[\s,;:、，；：]/;
/** What the rest of a field sheds where a part was cut off its end, or off its start. */
const BEFORE_CUT = /[\s,;:.&/、，；：．。・･([（［「『“‘«–—-]/;
const AFTER_CUT = /[\s,;:.&/、，；：．。・･)\]）］」』”’»–—-]/;

/**
 * @param {Segment[]} segments
 * @param {number[]} confidences
 */
export function fieldsOf(segments, confidences) {
  /** @type {Field[]} */
  const fields = [];
  let end = 0;
  for (const [label, { length }] of segments) {
    end += length;
    if (label) fields.push({ label, start: end - length, end, confidence: confidences[fields.length] });
  }
  return fields;
}

/**
 * @param {string} text
 * @param {Field[]} fields
 */
export function segmentsOf(text, fields) {
  /** @type {Segment[]} */
  const segments = [];
  let at = 0;
  for (const { label, start, end } of fields) {
    segments.push([null, text.slice(at, start)], [label, text.slice(start, end)]);
    at = end;
  }
  segments.push([null, text.slice(at)]);
  return segments.filter(([, piece]) => piece);
}

/**
 * The smallest stretches that can be selected: runs of letters, digits or spaces, and any other character alone.
 * None crosses the edge of a field, or else parts a kanji from its variation selector or a letter from its accent.
 * @param {string} text
 * @param {Field[]} fields
 */
export function wordsOf(text, fields) {
  const edges = new Set(fields.flatMap(({ start, end }) => [start, end]));
  /** @type {(Stretch & {blank: boolean})[]} */
  const words = [];
  let [run, wasLower] = [-1, false];
  for (const { segment, index } of GRAPHEMES.segment(text)) {
    const kind = UNSPACED.test(segment) ? -1 : [/^\s/, /^\p{L}/u, /^\p{N}/u].findIndex((form) => form.test(segment));
    // OCR loses spaces, as in "SmithTides".
    const joins = kind >= 0 && kind === run && !(wasLower && /^\p{Lu}/u.test(segment));
    for (let at = index; at < index + segment.length; at++) {
      if (edges.has(at) || (at === index && !joins)) words.push({ start: at, end: at, blank: kind === 0 });
      words[words.length - 1].end = at + 1;
    }
    [run, wasLower] = [kind, /^\p{Ll}/u.test(segment)];
  }
  return words;
}

/**
 * @template {Stretch} T
 * @param {string} text
 * @param {T} stretch
 * @param {RegExp | null} head what to take off its start
 * @param {RegExp | null} tail what to take off its end
 * @returns {T}
 */
function trim(text, stretch, head, tail) {
  let { start, end } = stretch;
  while (start < end && head?.test(text[start])) start++;
  while (start < end && tail?.test(text[end - 1])) end--;
  return { ...stretch, start, end };
}

/**
 * The part of `field` before `at`, without the punctuation that parted it from the rest.
 * @param {string} text
 * @param {Field} field
 * @param {number} at
 */
function before(text, field, at) {
  const { label, start, end } = trim(text, { ...field, end: at }, null, BEFORE_CUT);
  const endsInInitial = end < at && text[end] === "." && /(^|\P{L})\p{Lu}$/u.test(text.slice(start, end));
  return { label, start, end: end + Number(endsInInitial) };
}

/**
 * The fields after `stretch` is given exactly this label, or none. Fields that it overlaps keep what lies outside it.
 * @param {string} text
 * @param {Field[]} fields
 * @param {Stretch} stretch
 * @param {string | null} label
 * @returns {Field[]}
 */
export function paint(text, fields, { start, end }, label) {
  const kept = fields.flatMap((field) => {
    if (field.end <= start || field.start >= end) return [field];
    return [before(text, field, start), trim(text, { label: field.label, start: end, end: field.end }, AFTER_CUT, null)];
  });
  if (label) kept.push({ label, start, end });
  return kept.filter((field) => field.start < field.end).sort((one, other) => one.start - other.start);
}

/**
 * A selection without the spaces and commas that a quick hand takes in.
 * @param {string} text
 * @param {Stretch} stretch
 */
export function tidy(text, stretch) {
  const trimmed = trim(text, stretch, COMMA, COMMA);
  return trimmed.start < trimmed.end ? trimmed : stretch;
}

/**
 * The part of `field` that a split at `at` makes a field of its own.
 * @param {string} text
 * @param {Field} field
 * @param {number} at
 */
export function tail(text, field, at) {
  return trim(text, { start: at, end: field.end }, AFTER_CUT, null);
}
