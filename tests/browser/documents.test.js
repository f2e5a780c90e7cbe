// From a document to a checked list, and the view that `--format html` shares with the review.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { attempt, open, scratch, screenshot, serve, shoshi } from "./harness.js";
import { click, drag, find, listed, press, review, settled, shown, word, written } from "./reviewing.js";

/** @typedef {import("playwright-core").Page} Page */

const PAPER = `The second survey confirms what Adair (1994) had suspected, namely that the
players who sit in front of the brass are the first to lose their hearing.
This does not mean that the others are safe, since they too practise for
many hours a day, and we would expect the same effect in them (Brandt 2001).

References

Adair, F. C. (1994). Hearing loss in the players of large or-
   chestras. Occupational Medicine, 33, 211-218.
Brandt, K. (2001). Salt & silver. London: Faber.
Costa, M., & Dunn, P. (2010). Noise at work. Leeds: Harbour.
Eck, H. (1987). Lärm im Orchester. Ein Beitrag zur Arbeits-
   und Sozialmedizin. Stuttgart: Enke.
Frey, T. (2015). Ear plugs on stage. In L. Gray (Ed.), Music
   and health (pp. 12-30). Oxford: Blackwell.
`;

/** @param {[text: string, box: number[]][][]} lines */
function hocr(lines) {
  const word = (/** @type {[string, number[]]} */ [text, box]) =>
    `<span class='ocrx_word' title='bbox ${box.join(" ")}'>${text.replace("&", "&amp;")}</span>`;
  const body = lines.map((words) => `<span class='ocr_line'>${words.map(word).join(" ")}</span>\n`).join("");
  return `<?xml version="1.0"?>\n<html><body><div class='ocr_page'>\n${body}</div></body></html>\n`;
}

const scan = hocr(
  PAPER.split("\n").map((line, row) =>
    [...line.matchAll(/\S+/g)].map(({ 0: text, index }) => [text, [10 * index, 26 * row, 10 * (index + text.length), 26 * row + 20]]),
  ),
);

const COLUMNS = ["参考文献", "佐藤一郎『江戸の出版文化』岩波書店、一九九八年。", "青木誠『港町の商家と帳簿』汐見書院、二〇〇七年。", "林直美『塩の流通史』青嵐書房、二〇一二年。"];
// As in Tesseract's output, the words' boxes are far from even.
const vertical = hocr(
  COLUMNS.map((column, at) =>
    (column.match(/..?/gu) ?? []).map((text, n) => [text, [900 - 70 * at, 80 * n, 940 - 70 * at, 80 * n + (n % 3 === 2 ? 6 : 80)]]),
  ),
);

/** The text of the drawn lines that a selector finds, without spaces. */
const drawn = async (/** @type {Page} */ page, /** @type {string} */ lines) =>
  (await page.locator(`${lines} > text:not(.badge)`).allTextContents()).join("").replaceAll(" ", "");

test("a scan's references are mended, typed and struck out, and the page and the command give one list", async (t) => {
  const { page, args, server } = await review(t, { input: [written("scan.hocr", scan)] });
  await find(page, "Adair");
  assert.equal(await drawn(page, ".current"), "Adair,F.C.(1994).Hearinglossintheplayersoflargeor-chestras.OccupationalMedicine,33,211-218.");
  assert.match(await page.locator("#record").innerText(), /container-title\s+Occupational Medicine/);
  await page.locator("#kind").selectOption("report");
  await press(page, "Enter");

  await page.locator('.cited[data-n="1"]').click();
  await settled(page);
  await click(page, "Join next");
  assert.match((await shown(page)) ?? "", /^Brandt.*Faber\. Costa.*Harbour\.$/);
  assert.equal(await page.locator(".current").count(), 2);
  await drag(page, "Costa", "Dunn");
  await click(page, "Cut in two");
  await press(page, "z z Shift+Z Shift+Z");
  assert.equal(await drawn(page, ".current"), "Brandt,K.(2001).Salt&silver.London:Faber.");
  await click(page, "Retype");
  await page.locator("#typed").fill("Brandt, K. (2001). Salt and silver. London: Faber.");
  await click(page, "Save");
  await drag(page, "Salt", "silver");
  await press(page, "s Enter");
  await click(page, "Type one");
  await page.locator("#typed").fill("Gray, L. (1999). Quiet rooms. Leeds: Harbour.");
  await click(page, "Save");

  for (const line of [0, 1]) await page.locator(".loose").nth(line).click();
  await click(page, "Make a reference");
  assert.match((await shown(page)) ?? "", /^The second survey.*that the players.*hearing\.$/);
  await page.locator(".loose").first().click();
  await click(page, "Add to this one");
  assert.equal(await page.locator(".current").count(), 3);
  await click(page, "Strike out");
  await find(page, "Eck");
  await press(page, "Space");
  await find(page, "Frey");
  await drag(page, "Ear", "stage");
  await press(page, "n");
  await screenshot(page, "review-scan");

  const formats = await page.locator("#format option").evaluateAll((all) => all.map((option) => option.getAttribute("value") ?? ""));
  assert.ok(formats.length >= 9);
  for (const format of formats) {
    await page.locator("#format").selectOption(format);
    const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Download")]);
    assert.equal(readFileSync(await download.path(), "utf8"), shoshi(...args, "--format", format), format);
  }
  await page.locator("#format").selectOption("csl");
  await click(page, "Copy");
  /** @type {Record<string, any>[]} */
  const items = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
  const byAuthor = Object.fromEntries(items.map((item) => [item.author[0].family, item]));
  assert.deepEqual(Object.keys(byAuthor).sort(), ["Adair", "Brandt", "Costa", "Frey", "Gray"]);
  assert.deepEqual([byAuthor.Adair.type, byAuthor.Brandt["collection-title"], byAuthor.Frey.title], ["report", "Salt and silver", "Ear plugs on stage"]);

  await click(page, "All");
  const all = await listed(page);
  server.kill();
  await once(server, "exit");
  await serve(t, ...args, "--port", new URL(page.url()).port);
  await page.reload();
  await settled(page);
  await click(page, "All");
  assert.deepEqual(await listed(page), all);
});

test("with no argument, the page takes pasted lists and dropped files, within its limit", async (t) => {
  const { page, args } = await review(t, { input: [] });
  await page.getByText("A file may have 64 MiB").waitFor();
  await screenshot(page, "review-empty");
  await page.getByLabel("A pasted list").fill(PAPER.slice(PAPER.indexOf("Adair, F")));
  await click(page, "Review this list");
  assert.equal((await listed(page)).length, 5);
  await find(page, "Eck");
  await word(page, "Enke").waitFor();
  assert.equal(await page.locator("span.current").count(), 2);

  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    const files = [new File([text], "縦.hocr"), new File(["\x00".repeat(99)], "photo.bin"), new File([new Uint8Array(2 ** 26 + 1)], "huge.pdf")];
    for (const file of files) dataTransfer.items.add(file);
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, vertical);
  await settled(page);
  assert.match(await page.getByRole("alert").innerText(), /photo\.bin.*could not be read.*\n.*huge\.pdf.*over the limit of 64 MiB/);
  assert.deepEqual((await listed(page)).sort(), COLUMNS.slice(1).sort());
  assert.equal(JSON.parse(shoshi(...args, "--format", "csl")).length, 8);

  page.once("dialog", (dialog) => dialog.accept());
  await click(page, "Remove");
  assert.deepEqual([(await listed(page)).length, JSON.parse(shoshi(...args, "--format", "csl")).length], [5, 5]);
});

test("the written view ties lines to references, draws every line, and says what went wrong with a file", async (t) => {
  mkdirSync(join(scratch, "papers"));
  const files = {
    "1-scan.hocr": scan,
    "2-vertical.hocr": vertical,
    "3-plain.txt": `${PAPER}Gray L, Noise | 12 Harbour 3 Leeds quiet, rooms of 1999 77\n`,
    "4-cut.hocr": scan.slice(0, scan.indexOf("Blackwell") - 20),
    "5-prose.txt": PAPER.slice(0, PAPER.indexOf("References")),
    "6-binary.txt": "\x00".repeat(99),
  };
  for (const [name, contents] of Object.entries(files)) written(join("papers", name), contents);
  const { stdout, status } = attempt("review", "--pages", join(scratch, "papers"), "-o", join(scratch, "none.jsonl"), "--format", "html");
  assert.equal(status, 1);
  const page = await open(t, pathToFileURL(written("view.html", stdout)).href);
  const [first, second, third] = [0, 1, 2].map((at) => page.locator("section").nth(at));

  const lit = () => first.locator(".ground").evaluateAll((all) => all.filter((line) => getComputedStyle(line).stroke !== "none").length);
  assert.equal(await lit(), 0);
  await first.locator("li", { hasText: "Adair" }).hover();
  assert.equal(await lit(), 2);
  assert.deepEqual(await first.locator("svg .badge").allTextContents(), await first.locator("li .badge").allTextContents());
  assert.match(await drawn(page, ".loose"), /^Thesecondsurvey.*References/);

  const letters = await second.locator('.cited[data-n="0"] > text:not(.badge)').evaluateAll((all) =>
    all.map((text) => ({ box: text.getBoundingClientRect().toJSON(), count: text.textContent?.length ?? 1 })),
  );
  for (const { box, count } of letters) assert.ok(Math.abs(Math.log(box.height / count / box.width)) < 0.6, JSON.stringify(box));
  assert.deepEqual(letters.map(({ box }) => box.top), letters.map(({ box }) => box.top).sort((one, other) => one - other));

  assert.match(await third.locator(".source").innerText(), /The second survey[^]*large or-\s+chestras/);
  const fields = await third.locator("li > p > span").evaluateAll((all) =>
    all.map((field) => /** @type {[number, boolean]} */ ([Number(field.getAttribute("title")?.split(" ")[1]), getComputedStyle(field).textDecorationLine === "underline"])),
  );
  assert.ok(fields.some(([, isMarked]) => isMarked) && fields.every(([sure, isMarked]) => sure === 0.8 || isMarked === sure < 0.8));

  const notices = await page.locator(".notice").allTextContents();
  assert.equal(notices.length, 3);
  [/not read in full/, /no references were found/, /could not be read/].forEach((notice, at) => assert.match(notices[at], notice));
  await screenshot(page, "view");
});
