// Elements. Users' text enters the page only as text nodes.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLButtonElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * Japanese text must say so, or its kanji may be drawn in Chinese forms.
 * @param {string} text
 */
export function languageOf(text) {
  return /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text) ? "ja" : "";
}

/** @typedef {{tag: string, attributes: [string, string][], children: (Tree | string)[]}} Tree */

/**
 * The elements of a tree from the server's view.
 * @param {Tree} tree
 * @returns {Element}
 */
export function built({ tag, attributes, children }, inSvg = tag === "svg") {
  const made = inSvg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of attributes) made.setAttribute(name, value);
  for (const child of children) made.append(typeof child === "string" ? child : built(child, inSvg));
  return made;
}

/**
 * Scrolls one box, and nothing around it, just enough to show an element with some room above and below.
 * @param {Element} box
 * @param {Element | undefined} inner
 */
export function reveal(box, inner, room = 0) {
  const [wanted, shown] = [inner?.getBoundingClientRect(), box.getBoundingClientRect()];
  if (!wanted) return;
  box.scrollTop += Math.min(wanted.top - room - shown.top, Math.max(wanted.bottom + room - shown.bottom, 0));
  box.scrollLeft += Math.min(wanted.left - room - shown.left, Math.max(wanted.right + room - shown.right, 0));
}

export const number = (/** @type {number} */ count) => count.toLocaleString("en");
export const percent = (/** @type {number} */ share) => `${Math.floor(share * 100)}%`;
