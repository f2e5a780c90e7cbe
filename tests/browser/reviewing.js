// What a user does on the page of `shoshi review`.

import { existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { open, root, scratch, serve } from "./harness.js";

/** @typedef {import("playwright-core").Page} Page */

export const references = join(root, "tests/data/review/references.txt");

/**
 * @param {import("node:test").TestContext} t
 * @param {{input?: string[], passes?: number} & import("playwright-core").BrowserContextOptions} options
 */
export async function review(t, { input = [references], passes = 3, ...options } = {}) {
  const file = join(mkdtempSync(join(scratch, "review-")), "house.jsonl");
  const args = ["review", ...input, "-o", file, "--passes", String(passes)];
  const { url, server } = await serve(t, ...args);
  const page = await open(t, url, options);
  await settled(page);
  /** The labelled segments of each accepted reference, from the file. */
  const saved = () => (existsSync(file) ? readFileSync(file, "utf8") : "").split("\n").filter(Boolean).map((line) => labelled(JSON.parse(line).segments));
  return { page, file, args, url, server, saved };
}

const labelled = (/** @type {string[][]} */ segments) => segments.filter(([label]) => label).map((pair) => pair.join("="));
export const settled = (/** @type {Page} */ page) => page.locator('body[aria-busy="false"]').waitFor();
export const shown = (/** @type {Page} */ page) => page.locator("#text").textContent();
export const counts = (/** @type {Page} */ page) => page.locator("#open b, #skipped b, #done b").allTextContents();
export const fields = (/** @type {Page} */ page) =>
  page.locator("#text .field").evaluateAll((all) => all.map((field) => `${field.dataset.label}=${field.textContent}`));

/**
 * Types as fast as it can, without waiting for the server between keys.
 * @param {Page} page
 * @param {string} keys parted by spaces; `Key*3` presses a key three times
 */
export async function press(page, keys) {
  for (const [key, times] of keys.split(" ").map((word) => word.split("*"))) {
    for (let count = Number(times ?? 1); count > 0; count--) await page.keyboard.press(key);
  }
  await settled(page);
}

/**
 * @param {Page} page
 * @param {string} text
 */
export async function find(page, text) {
  await page.keyboard.press("f");
  await page.getByRole("searchbox").fill(text);
  await press(page, "Escape");
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function click(page, name) {
  await page.locator("button:visible", { hasText: new RegExp(`^${name}\\b`) }).click();
  await settled(page);
}

/**
 * @param {Page} page
 * @param {string} text
 */
export const word = (page, text) => page.locator("#text").getByText(text, { exact: true }).last();

/**
 * @param {Page} page
 * @param {string | import("playwright-core").Locator} from
 * @param {string} to
 */
export async function drag(page, from, to) {
  await (typeof from === "string" ? word(page, from) : from).hover();
  await page.mouse.down();
  await word(page, to).hover();
  await page.mouse.up();
  await settled(page);
}

export const listed = (/** @type {Page} */ page) => page.locator("#list p").allTextContents();

/**
 * Writes an input file, and gives its path.
 * @param {string} name
 * @param {string | Buffer} contents
 */
export function written(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}
