// Names for keys, such as "a", "Shift+ArrowLeft" and "[", whatever the layout and the input method.

/** @type {Record<string, string>} What a Japanese input method types for some signs. */
const JAPANESE = { "、": ",", "。": ".", "・": "/", "「": "[", "」": "]", "『": "{", "』": "}", "ー": "-" };
/** @type {Record<string, string>} The signs of a US keyboard, where the browser does not tell the layout. */
const US = { Comma: ",", Period: ".", Slash: "/", BracketLeft: "[", BracketRight: "]", Minus: "-", Equal: "=", Space: " " };
/** @type {Record<string, string>} */
const SHIFTED = { ",": "<", ".": ">", "/": "?", "[": "{", "]": "}" };

/** @type {Map<string, string> | undefined} */
let layout;
/** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (navigator).keyboard?.getLayoutMap().then(
  (map) => (layout = map),
  () => {},
);

/**
 * What a key would type with no input method on. One that is on hides the key, or turns it into a kana.
 * @param {KeyboardEvent} event
 */
function plainKey({ key, code, shiftKey }) {
  const narrow = JAPANESE[key] ?? key.normalize("NFKC");
  if (/^[ -~]+$/.test(narrow) && !["Process", "Unidentified"].includes(narrow)) return narrow;
  const engraved = layout?.get(code)?.match(/^[ -~]$/)?.[0] ?? US[code] ?? code.replace(/^(Key|Digit|Numpad)/, "");
  return shiftKey ? (SHIFTED[engraved] ?? engraved) : engraved;
}

/** @param {KeyboardEvent} event */
export function keyName(event) {
  const [key, { ctrlKey, metaKey, altKey, shiftKey }] = [plainKey(event), event];
  // Many layouts need Shift, Option or AltGr (Ctrl with Alt) for a sign or a digit.
  const isSign = /^[^a-z]$/i.test(key);
  if (isSign && !metaKey && (!ctrlKey || altKey)) return key;
  const modifiers = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift"];
  return [...modifiers, key.length === 1 ? key.toLowerCase() : key].filter(Boolean).join("+");
}
