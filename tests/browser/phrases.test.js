import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { open, root, scratch, screenshot, serve, shoshi } from "./harness.js";

const book = join(scratch, "geology.book");
const exported = join(scratch, "geology.html");
shoshi("phrases", "mine", join(root, "tests/data/phrases/papers.jsonl"), "-o", book);
shoshi("phrases", "export", book, "-o", exported);

/** @typedef {import("playwright-core").Page} Page */
const listed = (/** @type {Page} */ page) => page.locator("#results .phrase").allTextContents();
const withoutSlots = (/** @type {string} */ phrase) => phrase.replace(/<\S+?>|\b(noun|clause|verb|number)\b/g, "_");

/** @type {Record<string, (t: import("node:test").TestContext) => Promise<string>>} */
const addresses = {
  served: async (t) => (await serve(t, "phrases", "serve", book)).url,
  exported: async () => pathToFileURL(exported).href,
};

for (const [kind, address] of Object.entries(addresses)) {
  test(`the ${kind} page searches, explains and copies`, async (t) => {
    const page = await open(t, await address(t));
    const query = page.getByRole("searchbox");
    await page.getByText("How 12 papers say it").waitFor();

    for (const words of ["", "showed", "res", "Depending o", "dep on", "in spite of <NP>", "ｔａｂｌｅ 3", "結果", "結果を示した", "表 sh", "表皮", "t4", "53"]) {
      await query.fill(words);
      const printed = shoshi("phrases", "search", book, words).split("\n").filter(Boolean);
      const expected = printed.map((line) => withoutSlots(JSON.parse(line).phrase));
      assert.deepEqual((await listed(page)).map(withoutSlots), expected, `the command agrees on “${words}”`);
    }

    await query.clear();
    await query.pressSequentially("depending");
    assert.deepEqual(await listed(page), ["noun depends on noun"]);
    await page.locator("#details .chips").getByText("depend on").waitFor();
    assert.equal(await page.locator(".fillers .chips").count(), 2);
    assert.match(await page.locator("cite").first().innerText(), /geo-\d+ · Experiments and results/);
    await screenshot(page, `phrases-${kind}`);

    await query.fill("show");
    await page.getByRole("listitem").filter({ hasText: "Table" }).getByRole("button", { name: "Copy" }).click();
    await page.getByText("Copied").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "Table … shows the results of");

    await query.press("ArrowDown");
    await page.getByRole("heading", { name: (await listed(page))[1] }).waitFor();

    await page.getByRole("button", { name: "Conclusion" }).click();
    assert.deepEqual(await listed(page), ["We have shown that clause"]);
    await query.press("Enter");
    await page.getByText("Copied").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "We have shown that");

    // The papers' markup stays text.
    await page.getByText("<b>bold</b>").waitFor();
    await page.getByText("</script><img src=x").waitFor();
    assert.equal(await page.locator("img, b").count(), 0);

    await page.getByRole("button", { name: "Terms" }).click();
    await query.fill("core");
    await page.getByText("Nothing matches. Try all sections.").waitFor();
    await page.getByRole("button", { name: "All sections" }).click();
    assert.deepEqual(await listed(page), ["ice cores"]);
  });

  test(`the ${kind} page keeps its place through Reload and Back`, async (t) => {
    const page = await open(t, await address(t));
    const query = page.getByRole("searchbox");
    await page.getByText("How 12 papers say it").waitFor();
    await query.pressSequentially("result");
    await page.getByRole("button", { name: "Experiments and results" }).click();
    await page.locator(".choose").nth(1).click();
    const [results, chosen] = [await listed(page), (await listed(page))[1]];
    const isInPlace = async () => {
      await page.getByRole("heading", { name: chosen }).waitFor();
      assert.deepEqual([await query.inputValue(), await listed(page)], ["result", results]);
      await page.getByRole("button", { name: "Experiments and results", pressed: true }).waitFor();
    };
    await page.reload();
    await isInPlace();
    await query.clear();
    await query.pressSequentially("depend");
    await page.goBack();
    await isInPlace();
  });
}

const copied = (/** @type {Page} */ page) => page.evaluate(() => navigator.clipboard.readText());

test("Enter copies from anywhere, and the chosen phrase even with the server gone", async (t) => {
  const { url, server } = await serve(t, "phrases", "serve", book);
  const page = await open(t, url);
  await page.getByRole("button", { name: "Conclusion" }).click();
  await page.getByRole("heading", { name: "We have shown that" }).waitFor();
  await page.keyboard.press("Enter");
  await page.getByText("Copied").waitFor();
  assert.equal(await copied(page), "We have shown that");

  server.kill();
  await once(server, "close");
  await page.getByRole("button", { name: "All sections" }).click();
  await page.getByRole("searchbox").fill("depends");
  await page.getByRole("alert").getByText("The server does not answer").waitFor();
  await page.getByRole("heading", { name: "depends on" }).waitFor();
  await page.locator("#details .copy").click();
  await page.locator("#details").getByText("Copied").waitFor();
  assert.equal(await copied(page), "depends on");
});

test("terms, names with digits and Japanese are found, or the page says why not", async (t) => {
  const papers = readFileSync(join(root, "tests/data/phrases/papers.jsonl"), "utf8").trim().split("\n").map((line) => JSON.parse(line));
  for (const { sections } of papers) for (const section of sections) section.text = section.text.replace(/ice cores/gi, "GISP2 cores");
  papers[0].sections.push(
    { heading: "Funding for drilling should be increased and stabilized", text: "In spite of the cost, few states pay for it." },
    { heading: "Acknowledgements", text: "Our thanks are based on the long days in the field." },
  );
  const [source, changed] = [join(scratch, "codes.jsonl"), join(scratch, "codes.book")];
  writeFileSync(source, papers.map((paper) => `${JSON.stringify(paper)}\n`).join(""));
  shoshi("phrases", "mine", source, "-o", changed);
  assert.doesNotMatch(shoshi("phrases", "search", changed, "--section", "acknowledgements"), /"phrase":"[^"]*spite/);

  const page = await open(t, (await serve(t, "phrases", "serve", changed)).url);
  await page.getByText("How 12 papers say it").waitFor();
  assert.equal(await page.getByRole("button", { name: "Acknowledgements" }).count(), 0);
  /** @type {[string, RegExp, string[]][]} */
  const cases = [
    ["gisp2 cores", /No phrases, but 1 term/, ["GISP2 cores"]],
    ["gisp3", /Nothing matches/, []],
    ["s53", /Nothing matches/, []],
    ["依存する", /1 phrase/, ["noun depends on noun"]],
    ["表皮", /“表皮” is not among the Japanese words/, []],
    ["洗浄", /no common phrase with its English words/, []],
  ];
  for (const [words, status, expected] of cases) {
    await page.getByRole("searchbox").fill(words);
    assert.match(await page.getByRole("status").innerText(), status);
    assert.deepEqual(await listed(page), expected);
  }
  await page.getByText("洗浄 → wash").waitFor();
});

test("on a phone, a tap brings up the examples, and Back the list", async (t) => {
  const { url } = await serve(t, "phrases", "serve", book);
  const page = await open(t, url, { viewport: { width: 380, height: 640 }, colorScheme: "dark", hasTouch: true });
  await page.locator(".choose").nth(1).tap();
  await page.getByRole("heading", { name: (await listed(page))[1] }).waitFor();
  const example = await page.locator(".examples li").first().boundingBox();
  assert.ok(example && example.y + example.height < 640);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
  await screenshot(page, "phrases-narrow");
  await page.goBack();
  await page.locator("#details").waitFor({ state: "hidden" });
});
