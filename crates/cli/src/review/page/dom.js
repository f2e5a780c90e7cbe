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
