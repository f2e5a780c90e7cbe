// Runs the `shoshi` command and opens its pages in Chromium.
//
// SHOSHI names the command (default target/debug/shoshi) and CHROMIUM the browser (default: chromium on the path).
// With SCREENSHOTS set to a folder, `screenshot` saves pictures there.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** The repository's root. */
export const root = fileURLToPath(new URL("../..", import.meta.url));
/** A folder that is removed after the file's tests. */
export const scratch = mkdtempSync(join(tmpdir(), "shoshi-"));

const command = process.env.SHOSHI ?? join(root, "target/debug/shoshi");
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/**
 * Runs the command to its end, and gives its output.
 * @param {string[]} args
 */
export function shoshi(...args) {
  return execFileSync(command, args, { encoding: "utf8", stdio: "pipe" });
}

/**
 * Runs a command that may fail, and gives its output and exit status.
 * @param {string[]} args
 */
export function attempt(...args) {
  return spawnSync(command, args, { encoding: "utf8" });
}

/**
 * Starts a command that serves a page, and waits for the address that it prints. It is stopped after the test.
 * @param {import("node:test").TestContext} test
 * @param {string[]} args
 * @returns {Promise<{url: string, server: import("node:child_process").ChildProcess}>}
 */
export function serve(test, ...args) {
  const server = spawn(command, args, { stdio: ["ignore", "pipe", "pipe"] });
  test.after(() => server.kill());
  return new Promise((resolve, reject) => {
    let printed = "";
    for (const stream of [server.stdout, server.stderr]) {
      stream.on("data", (text) => {
        printed += text;
        const url = printed.match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0];
        if (url) resolve({ url, server });
      });
    }
    server.on("error", reject).on("close", () => reject(new Error(`the server stopped: ${printed}`)));
  });
}

/**
 * Opens a page. The test fails if a script throws, the security policy is broken, or another site is asked for anything.
 * @param {import("node:test").TestContext} test
 * @param {string} url
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function open(test, url, options) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ viewport: { width: 1280, height: 860 }, permissions, ...options });
  /** @type {string[]} */
  const faults = [];
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await context.route(
    (asked) => asked.origin !== new URL(url).origin,
    (route) => {
      faults.push(`asked for ${route.request().url()}`);
      return route.abort();
    },
  );
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => {
    if (/Content.Security.Policy|Trusted/.test(message.text())) faults.push(message.text());
  });
  await page.goto(url);
  return page;
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} name
 */
export async function screenshot(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}
