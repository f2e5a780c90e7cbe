// The way in and the way out: dropped files and pasted lists, and the checked list in each format.

import { byId, element, number } from "./dom.js";
import { address, ask, send } from "./server.js";

/** @typedef {import("./list.js").List} List */

/** @type {Record<string, [title: string, ending: string]>} Any other format goes by its name. */
const FORMATS = {
  bibtex: ["BibTeX", "bib"],
  biblatex: ["BibLaTeX", "bib"],
  ris: ["RIS", "ris"],
  csl: ["CSL-JSON", "json"],
  csv: ["CSV", "csv"],
  tei: ["TEI", "tei.xml"],
  jats: ["JATS", "xml"],
  jsonl: ["JSON lines", "jsonl"],
  html: ["Web page", "html"],
};

/** @type {number | null} The most bytes of a file, if the server takes any. */
let limit = null;

/**
 * @param {import("./server.js").Setup} setup
 * @param {(files: File[]) => void} onFiles
 */
export function offerFiles({ formats, upload_limit }, onFiles) {
  const ordered = new Set([...Object.keys(FORMATS).filter((name) => formats.includes(name)), ...formats]);
  byId("format").append(...[...ordered].map((name) => new Option(FORMATS[name]?.[0] ?? name, name)));
  limit = upload_limit;
  byId("more").hidden = !limit;
  byId("limit").textContent = `${(limit ?? 0) / 2 ** 20} MiB`;
  const chooser = /** @type {HTMLInputElement} */ (document.getElementById("chooser"));
  chooser.addEventListener("change", () => {
    onFiles([...(chooser.files ?? [])]);
    chooser.value = "";
  });
  byId("choose").addEventListener("click", () => chooser.click());
  byId("more").addEventListener("click", () => byId("intake").toggleAttribute("hidden"));
  byId("take").addEventListener("click", () => onFiles([new File([byId("pasted").value], "pasted.txt")]));
  // Left to itself, the browser would put a dropped file in the page's place.
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") onFiles([...event.dataTransfer.files]);
    });
  }
  document.addEventListener("paste", (event) => {
    if (byId("intake").hidden || (event.target instanceof Element && event.target.closest("input, textarea"))) return;
    const { files = [] } = event.clipboardData ?? {};
    onFiles(files.length ? [...files] : [new File([event.clipboardData?.getData("text/plain") ?? ""], "pasted.txt")]);
  });
}

/**
 * Sends files. One that is refused loses no other.
 * @param {File[]} files
 */
export async function upload(files) {
  if (!limit) throw new Error("This review has its files from the command. Start shoshi review with none to drop files here.");
  /** @type {{names: string[], faults: string[]}} */
  const { names, faults } = { names: [], faults: [] };
  for (const file of files) {
    byId("note").textContent = `Reading ${file.name}`;
    if (file.size > limit) faults.push(`“${file.name}” is over the limit of ${byId("limit").textContent}. Name it to shoshi review instead.`);
    else await ask(address("/api/files", { name: file.name }), file).then((name) => names.push(name), (error) => faults.push(error.message));
  }
  byId("note").textContent = "";
  if (names.length) [byId("intake").hidden, byId("pasted").value] = [true, ""];
  return { names, faults };
}

/**
 * Shows the files with their notices, and what an export would hold.
 * @param {List} list
 */
export function showFiles({ summary, file }) {
  if (!summary) return;
  const { files, drafts } = summary;
  const options = files.map(({ name, title }, at) => new Option(title, String(at), false, name === file));
  byId("file").replaceChildren(new Option("All files", ""), ...options);
  byId("file").hidden = files.length < 2;
  byId("remove").hidden = !limit || (file === undefined && files.length !== 1);
  document.body.classList.toggle("bare", !files.length);
  if (!files.length) byId("intake").hidden = false;
  const shown = files.filter(({ name }) => file === undefined || name === file);
  const notices = shown.flatMap(({ title, notices }) => notices.map((notice) => element("p", `${title}: ${notice}`)));
  byId("notices").replaceChildren(...notices);
  byId("notices").hidden = !notices.length;
  const parts = [
    "Accepted references have your labels.",
    `${number(summary.open)} not yet accepted have the model's${drafts ? `, though you have edited ${number(drafts)}` : ""}.`,
    "Skipped and struck ones are left out.",
  ];
  byId("download").title = byId("copy").title = parts.join(" ");
}

/**
 * @param {List} list
 * @param {"download" | "copy"} way
 */
export async function takeAway({ summary, file }, way) {
  const format = byId("format").value;
  const list = await (await send(address("/api/export", { format, file }))).blob();
  if (way === "copy") {
    await navigator.clipboard.writeText(await list.text()).catch(() => {
      throw new Error("The browser did not allow copying. Download the list instead.");
    });
  } else {
    const only = file ?? (summary?.files.length === 1 ? summary.files[0].name : "");
    const stem = only.split(/[/\\]/).at(-1)?.replace(/\.[^.]*$/, "");
    const link = document.createElement("a");
    [link.href, link.download] = [URL.createObjectURL(list), `${stem || "references"}-checked.${FORMATS[format]?.[1] ?? format}`];
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
  const waiting = summary?.open ? ` ${number(summary.open)} not yet accepted have the model's labels.` : "";
  byId("note").textContent = `${way === "copy" ? "Copied" : "Downloaded"}.${waiting}`;
}
