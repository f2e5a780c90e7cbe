import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open, scratch, screenshot, serve, shoshi } from "./harness.js";
import { click, counts, drag, fields, find, listed, press, references, review, settled, shown, word, written } from "./reviewing.js";
import { paint, tidy } from "../../crates/cli/src/review/page/fields.js";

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
  await press(page, "Shift+Z*20 3 F2 n Enter 3");
  assert.deepEqual(saved(), [["note=Adair FC", ...expected.slice(1)]]);
  await click(page, "Reset");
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
  await page.getByText(/^Saved in/).waitFor();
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
  const ranked = (await listed(page)).map((text) => byText.get(text));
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
  const input = written("long.txt", Array.from({ length: 2000 }, (_, n) => `Ota M. Tides ${n}. Sea Res. 1990;${n}:1-9.\n`).join(""));
  const { page } = await review(t, { input: [input] });
  await press(page, "ArrowDown*40");
  assert.match(await page.locator("#range").innerText(), /^41–80 of 2,000/);
  const second = await page.locator("#list p").nth(1).textContent();
  await press(page, "Enter");
  assert.deepEqual([await shown(page), await counts(page)], [second, ["1,999", "0", "1"]]);
});

test("a double click, or a second Enter in Find, accepts nothing unseen", async (t) => {
  const { page, saved } = await review(t);
  await find(page, "Adair");
  await page.getByRole("searchbox").fill("Ferrante");
  await press(page, "Enter*3");
  assert.deepEqual(saved(), []);
  await press(page, "Escape 1");
  await page.getByRole("button", { name: "Accept Enter" }).dblclick();
  await settled(page);
  await page.getByRole("button", { name: "Skip Space" }).dblclick();
  await settled(page);
  assert.deepEqual(await counts(page), ["8", "1", "1"]);
});

test("neither a stale tab nor stray letters change an accepted reference", async (t) => {
  const { page, url, file } = await review(t);
  const stale = await open(t, url);
  await settled(stale);
  for (const tab of [stale, page]) await find(tab, "Adair");
  await press(page, "Enter");
  const accepted = readFileSync(file, "utf8");
  await press(stale, "Space");
  assert.match(await stale.getByRole("alert").innerText(), /another tab/);
  assert.match(await stale.locator("#about").innerText(), /Accepted/);

  await press(page, "3");
  await page.keyboard.type("Schulz 2010");
  await settled(page);
  assert.match(await page.getByRole("alert").innerText(), /Press Edit/);
  await press(page, "Delete Enter");
  assert.equal(readFileSync(file, "utf8"), accepted);
});

test("after a failed save, Enter accepts nothing, and the banner goes when the server is back", async (t) => {
  const { page, url, args, server, saved } = await review(t);
  await find(page, "Adair");
  server.kill("SIGKILL");
  await once(server, "exit");
  await press(page, "n Enter");
  const draft = await fields(page);
  assert.match(await page.getByRole("alert").innerText(), /Not saved/);
  await serve(t, ...args, "--port", new URL(url).port);
  await page.getByRole("alert").waitFor({ state: "hidden" });
  await page.getByText("Draft saved").waitFor();
  assert.deepEqual([saved(), await fields(page)], [[], draft]);
});

test("retraining shows what it changed, and a correction that is reset can be trained away", async (t) => {
  const { page, file } = await review(t, { passes: 40 });
  const readings = async () => {
    await click(page, "All");
    return new Map(await page.locator("#list p").evaluateAll((all) => all.map((row) => /** @type {[string, string]} */ ([row.textContent, row.innerHTML]))));
  };
  const before = await readings();
  await find(page, "HALLORAN");
  const [lesson, guess, sure] = [await shown(page), await fields(page), await page.locator("#about").innerText()];
  await drag(page, "Kernel", "Notes");
  await press(page, "w");
  await drag(page, "2009", "157");
  await press(page, "n Enter Control+Enter");
  await page.getByText(/Trained on 1 accepted .* changed/).waitFor({ timeout: 240_000 });
  const changed = [...(await readings())].filter(([text, reading]) => text !== lesson && reading !== before.get(text));
  await click(page, "Changed");
  assert.deepEqual([...new Set(await listed(page))], changed.map(([text]) => text));
  await page.getByText("Before retraining").waitFor();
  await screenshot(page, "review-changed");

  await find(page, "HALLORAN");
  await click(page, "Reset");
  assert.deepEqual([await fields(page), await page.locator("#about").innerText()], [guess, sure]);
  await click(page, "Retrain");
  await page.getByText("Back to the starting model").waitFor();
  assert.deepEqual(await readings(), before);
  assert.ok(!existsSync(file.replace(".jsonl", ".review.model")));
});

test("an edge that was moved over a full stop holds for the other references", async (t) => {
  const input = written("stops.txt", "Ota M. Tides of the bay. J Sea Res. 1990;4:1-9.\nIto K. Salt marshes. J Sea Res. 1992;6:11-19.\n");
  const { page, args } = await review(t, { input: [input] });
  await find(page, "Ota");
  await drag(page, "J", "Res");
  await press(page, "j ] Enter Control+Enter");
  await page.getByText("Trained on 1").waitFor({ timeout: 240_000 });
  await find(page, "Ito");
  assert.ok((await fields(page)).includes("journal=J Sea Res."));
  const items = JSON.parse(shoshi(...args, "--format", "csl"));
  assert.deepEqual(items.map((/** @type {any} */ item) => item["container-title"]), ["J Sea Res.", "J Sea Res."]);
});

test("Find is forgiving, a drag can start on any letter, and a long reference keeps its buttons in sight", async (t) => {
  const names = Array.from({ length: 150 }, (_, n) => `Ota ${"ABCDEFGHIJ"[n % 10]}`).join(", ");
  const lines = [
    "Diderot, D. (1751). Encyclopédie. Paris: Briasson.",
    "飛田 操 (2014). 成員の間の等質性. 実験社会心理学研究, 54, 55-67.",
    `${names}. Tides. Sea Res. 1990;4:1-9.`,
  ];
  const { page } = await review(t, { input: [written("hard.txt", lines.join("\n"))], viewport: { width: 1280, height: 720 } });
  await find(page, "飛田操");
  await press(page, "Space 3");
  await find(page, "飛田操");
  assert.deepEqual(await listed(page), [lines[1]]);
  await find(page, "Encyclopedie");
  assert.deepEqual(await listed(page), [lines[0]]);

  await drag(page, "Encyclopédie", "Encyclopédie");
  await press(page, "t");
  const earlier = await fields(page);
  await word(page, "Encyclopédie").hover({ position: { x: 1, y: 12 } });
  await page.mouse.down();
  await word(page, "Paris").hover();
  await page.mouse.up();
  await settled(page);
  assert.deepEqual([await fields(page), await page.locator("#selected").innerText()], [earlier, "Selected: Encyclopédie. Paris"]);

  await find(page, "Tides");
  for (const keys of ["ArrowRight*170", "ArrowLeft*170"]) {
    await press(page, keys);
    for (const target of ["#text .chosen", "#accept", "#split", "#labels button:last-child"]) {
      const isInSight = await page.locator(target).first().evaluate((element) => {
        const { left, top, width, height } = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
      });
      assert.ok(isInSight, `${target} after ${keys}`);
    }
  }
  await screenshot(page, "review-long");
});

test("the keys work with a Japanese input method", async (t) => {
  const { page, saved } = await review(t);
  const keyboard = await page.context().newCDPSession(page);
  await find(page, "Adair");
  // Windows hides the key, and other systems give what the method would type.
  const presses = [...Array(25).fill(["、", "Comma"]), ["Process", "KeyN"], ["。", "Period"], ["ｋ", "KeyK"], ["。", "Period"], ["の", "KeyK"]];
  for (const [key, code] of [...presses, ["Process", "Enter"]]) {
    await keyboard.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, code, windowsVirtualKeyCode: 229 });
  }
  await settled(page);
  assert.deepEqual(saved()[0].slice(0, 3), ["note=Adair", "marker=FC", "marker=Mbeki"]);
});
