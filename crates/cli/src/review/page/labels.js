// The labels, in the order of the palette: four to a column.

import { element } from "./dom.js";

/** @type {[name: string, key: string, hue: number | null, meaning: string][]} */
export const LABELS = [
  ["author", "a", 250, "One person or body"],
  ["editor", "e", 295, "One editor: ed., Hrsg., 編, 監修"],
  ["translator", "r", 275, "One translator: trans., 訳, 監訳"],
  ["title", "t", 95, "The cited work, with its subtitle. A book cited whole has a title and no booktitle"],
  ["journal", "j", 150, "A periodical or a numbered report series"],
  ["conference", "c", 172, "A meeting or its proceedings, with Proc., its ordinal and its acronym"],
  ["booktitle", "b", 132, "The book or web site that contains the cited work"],
  ["series", "s", 115, "A book series"],
  ["volume", "v", 60, "The number alone, without Vol. or 巻"],
  ["issue", "i", 40, "The number alone, or a supplement"],
  ["pages", "p", 15, "A page, a range, a count of pages or an article number"],
  ["edition", "q", 75, "2nd, 第3版"],
  ["year", "y", 330, "With its era or letter: 平成23, 2011a"],
  ["month", "m", 350, "The month or season of publication"],
  ["day", "d", 312, "The day of publication"],
  ["genre", "g", null, "The kind of work: PhD thesis, 修士論文"],
  ["publisher", "h", 195, "The publishing house"],
  ["institution", "w", 210, "The university or laboratory behind a thesis or report"],
  ["location", "l", 228, "The place of publication or of a meeting"],
  ["note", "n", null, "The rest: access dates, in press, 査読あり"],
  ["doi", "o", null, "From 10. on"],
  ["url", "u", null, "Any other address"],
  ["identifier", "x", null, "An ISBN, ISSN, PMID, arXiv, patent, report or talk number"],
  ["marker", "k", null, "The list's own number or key: 12 in [12]"],
];

const HUES = new Map(LABELS.map(([name, , hue]) => [name, hue]));

/**
 * An element in a label's colour, which is grey for a label with no hue.
 * @param {string} tag
 * @param {string} label
 * @param {(Node | string)[]} children
 */
export function coloured(tag, label, ...children) {
  const made = element(tag, ...children);
  const hue = HUES.get(label);
  made.dataset.label = label;
  made.style.setProperty(hue ? "--hue" : "--chroma", String(hue ?? 0.015));
  return made;
}
