// How the labels are offered. The server says which there are, and view.css gives their colours.

import { element } from "./dom.js";

/** @type {Record<string, [key: string, meaning: string]>} In the order of the palette. Any other label follows these. */
const HINTS = {
  author: ["a", "One person or body"],
  editor: ["e", "One editor: ed., Hrsg., 編, 監修"],
  translator: ["r", "One translator: trans., 訳, 監訳"],
  title: ["t", "The cited work, with its subtitle. A book cited whole has a title and no booktitle"],
  journal: ["j", "A periodical or a numbered report series"],
  conference: ["c", "A meeting or its proceedings, with Proc., its ordinal and its acronym"],
  booktitle: ["b", "The book or web site that contains the cited work"],
  series: ["s", "A book series"],
  volume: ["v", "The number alone, without Vol. or 巻"],
  issue: ["i", "The number alone, or a supplement"],
  pages: ["p", "A page, a range, a count of pages or an article number"],
  edition: ["q", "2nd, 第3版"],
  year: ["y", "With its era or letter: 平成23, 2011a"],
  month: ["m", "The month or season of publication"],
  day: ["d", "The day of publication"],
  genre: ["g", "The kind of work: PhD thesis, 修士論文"],
  publisher: ["h", "The publishing house"],
  institution: ["w", "The university or laboratory behind a thesis or report"],
  location: ["l", "The place of publication or of a meeting"],
  note: ["n", "The rest: in press, 査読あり"],
  doi: ["o", "From 10. on"],
  url: ["u", "Any other address"],
  identifier: ["x", "An ISBN, ISSN, PMID, arXiv, patent, report, talk, docket, statute or standard number"],
  marker: ["k", "The list's own number or key: 12 in [12]"],
  accessed: ["Shift+a", "The date on which an address was visited"],
  version: ["Shift+v", "The version of software or of a data set"],
  court: ["Shift+c", "The court that decided a case"],
  section: ["Shift+s", "The section of a statute or of a newspaper"],
  archive: ["Shift+r", "The archive that holds an item"],
  shelfmark: ["Shift+m", "The item's place in its archive"],
};

/** @param {string[]} names */
export function palette(names) {
  const ordered = new Set([...Object.keys(HINTS).filter((name) => names.includes(name)), ...names]);
  return [...ordered].map((name) => ({ name, key: HINTS[name]?.[0] ?? "", meaning: HINTS[name]?.[1] ?? "" }));
}

/**
 * An element in a label's colour.
 * @param {string} tag
 * @param {string} label
 * @param {(Node | string)[]} children
 */
export function coloured(tag, label, ...children) {
  const made = element(tag, ...children);
  made.className = made.dataset.label = label;
  return made;
}

/** @param {import("./fields.js").Segment[]} segments */
export function pieces(segments) {
  return segments.map(([label, piece]) => (label ? coloured("span", label, piece) : piece));
}
