// Fields and words of a text, and the edits to them. Offsets count UTF-16 units, and never leave the page.

/** @typedef {{start: number, end: number}} Stretch */
/** @typedef {Stretch & {label: string, confidence?: number}} Field */
/** @typedef {[label: string | null, text: string]} Segment */

const GRAPHEMES = new Intl.Segmenter("en", { granularity: "grapheme" });
const UNSPACED = /^[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}]/u;
/** Punctuation that parts fields. A full stop is judged apart, since it may belong to an initial. */
const SEPARATOR = /[\s,;:&/|、，；：。・･–—-]/;
const FULL_STOP = /[.．]/;
/** Brackets and quotes, each with its partner at the same place. */
const [OPENERS, CLOSERS] = ['([（［「『〈《“‘«"', ')]）］」』〉》”’»"'];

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
 * Whether a bracket or quote just outside `rest` has no partner left inside it.
 * @param {string} mark
 * @param {string} partner
 * @param {string} rest
 */
function isUnpaired(mark, partner, rest) {
  const [marks, partners] = [mark, partner].map((sign) => rest.split(sign).length - 1);
  return mark === partner ? marks % 2 === 0 : marks >= partners;
}

/**
 * The stretch without the separators at its start, nor any bracket there that it does not close.
 * @param {string} text
 * @param {Stretch} stretch
 */
export function trimStart(text, { start, end }) {
  for (; start < end; start++) {
    const [first, rest] = [text[start], text.slice(start + 1, end)];
    const partner = CLOSERS[OPENERS.indexOf(first)];
    const isStray = partner ? isUnpaired(first, partner, rest) : CLOSERS.includes(first);
    if (!isStray && !SEPARATOR.test(first) && !FULL_STOP.test(first)) break;
  }
  return { start, end };
}

/**
 * The stretch without the separators at its end, nor any bracket there that it has not opened.
 * @param {string} text
 * @param {Stretch} stretch
 */
function trimEnd(text, { start, end }) {
  for (; start < end; end--) {
    const [rest, last] = [text.slice(start, end - 1), text[end - 1]];
    const partner = OPENERS[CLOSERS.indexOf(last)];
    const isStray = partner ? isUnpaired(last, partner, rest) : OPENERS.includes(last);
    const endsField = FULL_STOP.test(last) && !/(^|\P{L})\p{Lu}$/u.test(rest);
    if (!isStray && !endsField && !SEPARATOR.test(last)) break;
  }
  return { start, end };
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
    const rests = [trimEnd(text, { start: field.start, end: start }), trimStart(text, { start: end, end: field.end })];
    return rests.map((rest) => ({ label: field.label, ...rest }));
  });
  if (label) kept.push({ label, start, end });
  return kept.filter((field) => field.start < field.end).sort((one, other) => one.start - other.start);
}

/**
 * A selection without the punctuation that a quick hand takes in. A dash that stands for an author is kept.
 * @param {string} text
 * @param {Stretch} stretch
 */
export function tidy(text, stretch) {
  const trimmed = trimEnd(text, trimStart(text, stretch));
  return trimmed.start < trimmed.end ? trimmed : stretch;
}

/**
 * Two texts from one. The second starts at an offset, or at the bracket that stands before it, as in `[12]`.
 * @param {string} text
 * @param {number} at
 */
export function cut(text, at) {
  while (at > 0 && OPENERS.includes(text[at - 1]) && !/\p{L}/u.test(text[at - 2] ?? "")) at--;
  return [text.slice(0, at).trim(), text.slice(at).trim()].filter(Boolean);
}

/**
 * One text from lines. A hyphen keeps its space, so that the record can judge whether it broke a word.
 * @param {string[]} lines
 */
export function joined(lines) {
  const isTight = (/** @type {string} */ before, /** @type {string} */ after) =>
    /\d[-–]$|\/$/.test(before) || (UNSPACED.test([...before].at(-1) ?? "") && UNSPACED.test(after));
  return lines.reduce((before, after) => before + (isTight(before, after) ? "" : " ") + after);
}
