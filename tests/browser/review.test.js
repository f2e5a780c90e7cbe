import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open, root, scratch, screenshot, serve, shoshi } from "./harness.js";
import { paint, tidy } from "../../crates/cli/src/review/page/fields.js";

/** @typedef {import("playwright-core").Page} Page */

const references = join(root, "tests/data/review/references.txt");

/**
 * @param {import("node:test").TestContext} t
 * @param {{input?: string, colorScheme?: "dark"}} options
 */
async function review(t, { input = references, colorScheme } = {}) {
  const file = join(mkdtempSync(join(scratch, "review-")), "house.jsonl");
  const args = ["review", input, "-o", file, "--passes", "3"];
  const { url, server } = await serve(t, ...args);
  const page = await open(t, url, { colorScheme });
  await settled(page);
  /** The labelled segments of each accepted reference, from the file. */
  const saved = () => readFileSync(file, "utf8").split("\n").filter(Boolean).map((line) => labelled(JSON.parse(line).segments));
  return { page, file, args, server, saved };
}

const labelled = (/** @type {string[][]} */ segments) => segments.filter(([label]) => label).map((pair) => pair.join("="));
const settled = (/** @type {Page} */ page) => page.locator('body[aria-busy="false"]').waitFor();
const shown = (/** @type {Page} */ page) => page.locator("#text").textContent();
const counts = (/** @type {Page} */ page) => page.locator("nav b").allTextContents();
const fields = (/** @type {Page} */ page) =>
  page.locator("#text .field").evaluateAll((all) => all.map((field) => `${field.dataset.label}=${field.textContent}`));

/**
 * Types as fast as it can, without waiting for the server between keys.
 * @param {Page} page
 * @param {string} keys parted by spaces; `Key*3` presses a key three times
 */
async function press(page, keys) {
  for (const [key, times] of keys.split(" ").map((word) => word.split("*"))) {
    for (let count = Number(times ?? 1); count > 0; count--) await page.keyboard.press(key);
  }
  await settled(page);
}

/**
 * @param {Page} page
 * @param {string} text
 */
async function find(page, text) {
  await page.keyboard.press("f");
  await page.getByRole("searchbox").fill(text);
  await press(page, "Enter");
}

/**
 * @param {Page} page
 * @param {string} name
 */
async function click(page, name) {
  await page.locator("button", { hasText: new RegExp(`^${name}\\b`) }).click();
  await settled(page);
}

/**
 * @param {Page} page
 * @param {string} text
 */
const word = (page, text) => page.locator("#text").getByText(text, { exact: true }).last();

/**
 * @param {Page} page
 * @param {string | import("playwright-core").Locator} from
 * @param {string} to
 */
async function drag(page, from, to) {
  await (typeof from === "string" ? word(page, from) : from).hover();
  await page.mouse.down();
  await word(page, to).hover();
  await page.mouse.up();
  await settled(page);
}

test("a cut leaves out the punctuation between fields, and keeps their own", () => {
  /** @type {[string, string, string[]][]} */
  const cases = [
    ["Whitlock, R. T., & Ota, M. (1997", "Ota, M. (", ["Whitlock, R. T.", "Ota, M.", "1997"]],
    ["Why tides (and mills)? Sea Res. | 9", " Sea Res. ", ["Why tides (and mills)?", "Sea Res", "9"]],
    ['Tides," Sea Res., [Re]prints', "Sea Res", ["Tides", "Sea Res", "[Re]prints"]],
    ["「海」の歴史」『研究』、東京", "『研究", ["「海」の歴史", "研究", "東京"]],
    ["———. Tides", "———", ["———", "Tides"]],
  ];
  for (const [whole, part, expected] of cases) {
    const stretch = tidy(whole, { start: whole.indexOf(part), end: whole.indexOf(part) + part.length });
    const cut = paint(whole, [{ label: "title", start: 0, end: whole.length }], stretch, "note");
    assert.deepEqual(cut.map(({ start, end }) => whole.slice(start, end)), expected);
  }
});

test("the mouse labels, splits and moves edges, also among kanji outside the BMP", async (t) => {
  const { page, saved } = await review(t);
  await find(page, "𠮷田");
  await drag(page, "𠮷", "。");
  await click(page, "No label");
  assert.deepEqual(await fields(page), []);

  await drag(page, "𠮷", "子");
  await click(page, "author");
  await word(page, "葛\u{E0100}").click();
  await click(page, "Split");
  await drag(page, "の", "𩸽");
  await click(page, "title");
  await drag(page, page.locator(".handle.end"), "究");
  await drag(page, "北", "究");
  await click(page, "journal");
  await drag(page, page.locator(".handle.start"), "洋");
  await word(page, "45").click();
  await page.keyboard.down("Shift");
  await word(page, "67").click();
  await page.keyboard.up("Shift");
  await click(page, "pages");
  await press(page, "Control+c");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "45-67");
  await screenshot(page, "review-japanese");

  // Enter accepts, although a button was the last thing clicked.
  await press(page, "Enter");
  const expected = ["author=𠮷田太郎", "author=葛\u{E0100}城花子", "title=𩸽漁の歴史", "journal=洋水産史研究", "pages=45-67"];
  assert.deepEqual(saved(), [expected]);
});

test("the keyboard alone corrects, undoes and redoes", async (t) => {
  const { page, saved } = await review(t, { colorScheme: "dark" });
  await screenshot(page, "review-start");
  await find(page, "Adair");
  const guess = await fields(page);
  await press(page, ",*25 Shift+ArrowRight*30 Delete");
  assert.deepEqual(await fields(page), []);
  await press(page, ",*25 Shift+ArrowRight*4 a . .*2 / ArrowRight t ]*6 [ [ ArrowRight .*2 Shift+ArrowLeft j {");
  const expected = ["author=Adair FC", "author=Mbeki L", "title=Hearing loss in brass players", "journal=J Occup Aud"];
  assert.deepEqual(await fields(page), expected);
  await screenshot(page, "review-dark");

  await press(page, "Enter");
  assert.deepEqual([saved(), await counts(page)], [[expected], ["9", "0", "1"]]);
  await press(page, "z");
  assert.deepEqual([saved(), await fields(page)], [[], expected]);
  await press(page, "Control+z*20");
  assert.deepEqual(await fields(page), guess);
  await press(page, "Shift+Z*20 3 n");
  assert.deepEqual(saved(), [["note=Adair FC", ...expected.slice(1)]]);
  await press(page, "0");
  assert.deepEqual([saved(), await fields(page)], [[], guess]);
});

test("work survives a kill, and a failed save stays on screen until it succeeds", async (t) => {
  const { page, file, args, server, saved } = await review(t);
  assert.equal(await shown(page), "Works cited");
  await press(page, "Space");
  const [text, accepted] = [await shown(page), await fields(page)];
  mkdirSync(file);
  await press(page, "Enter");
  assert.match(await page.getByRole("alert").innerText(), /Not saved.*house\.jsonl/);
  assert.equal(await shown(page), text);
  rmSync(file, { recursive: true });
  await press(page, "Enter k");
  const draft = await fields(page);
  server.kill("SIGKILL");
  await once(server, "exit");
  await press(page, "ArrowRight k");
  assert.match(await page.getByRole("alert").innerText(), /Not saved.*does not answer/);

  const again = await open(t, (await serve(t, ...args)).url);
  await settled(again);
  assert.deepEqual([saved(), await counts(again), await fields(again)], [[accepted], ["8", "1", "1"], draft]);
});

test("retraining writes a model and ranks the queue by it", async (t) => {
  const { page, file } = await review(t);
  assert.ok(await page.getByRole("button", { name: "Retrain" }).isDisabled());
  await find(page, "HALLORAN");
  await press(page, "Enter");
  await find(page, "");
  await press(page, "Control+Enter");
  await page.getByText(/Trained on 1 accepted · unsure \d+ → \d+/).waitFor({ timeout: 120_000 });
  await screenshot(page, "review-retrained");

  const model = file.replace(".jsonl", ".review.model");
  const parsed = shoshi("parse", "--model", model, references).trim().split("\n").map((line) => JSON.parse(line));
  const byText = new Map(parsed.map(({ text, confidence }) => [text, confidence]));
  const ranked = (await page.locator("#list p").allTextContents()).map((text) => byText.get(text));
  assert.equal(ranked.length, 9);
  assert.deepEqual(ranked, [...ranked].sort((one, other) => one - other));

  const trained = join(scratch, "trained.model");
  shoshi("train", "--from", "default", "--passes", "3", file, "-o", trained);
  assert.ok(readFileSync(trained).equals(readFileSync(model)), "the command trains the same model");
});

test("markup in a reference stays text", async (t) => {
  const { page } = await review(t);
  await find(page, "<img");
  assert.match((await shown(page)) ?? "", /<img src=x onerror=alert\(1\)> &amp; <b>other tags<\/b>/);
  assert.equal(await page.locator("main img, #text b, #list b").count(), 0);
});

test("a long queue comes a page at a time", async (t) => {
  const input = join(scratch, "long.txt");
  writeFileSync(input, Array.from({ length: 2000 }, (_, n) => `Ota M. Tides ${n}. Sea Res. 1990;${n}:1-9.\n`).join(""));
  const { page } = await review(t, { input });
  await press(page, "ArrowDown*40");
  assert.match(await page.locator("#range").innerText(), /^41–80 of 2,000/);
  const second = await page.locator("#list p").nth(1).textContent();
  await press(page, "Enter");
  assert.deepEqual([await shown(page), await counts(page)], [second, ["1,999", "0", "1"]]);
});
