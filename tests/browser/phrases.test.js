import assert from "node:assert/strict";
import { once } from "node:events";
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

    for (const words of ["", "showed", "res", "Depending o", "dep on", "in spite of <NP>", "ｔａｂｌｅ 3"]) {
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
    await page.getByText("Nothing matches. Try all sections.").waitFor();
    await page.getByRole("button", { name: "All sections" }).click();
    await query.fill("core");
    assert.deepEqual(await listed(page), ["ice cores"]);
  });
}

test("a narrow screen needs no sideways scrolling, and a stopped server is explained", async (t) => {
  const { url, server } = await serve(t, "phrases", "serve", book);
  const page = await open(t, url, { viewport: { width: 380, height: 760 }, colorScheme: "dark" });
  await page.getByRole("heading", { name: "Examples" }).waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
  await screenshot(page, "phrases-narrow");
  server.kill();
  await once(server, "close");
  await page.getByRole("searchbox").fill("spite");
  await page.getByRole("alert").getByText("The server does not answer").waitFor();
});
