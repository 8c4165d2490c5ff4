// Gives each test a server and a browser tab, and fails it on any error in the console.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, describe, it } from "node:test";
import { chromium } from "playwright-core";
import { startServer } from "./server.js";
import { User } from "./user.js";

/** @import { Page } from "playwright-core" */
/** @typedef {(user: User) => Promise<void>} Body */
/** @typedef {(name: string, body: Body) => void} Define */

function findChromium() {
  const directories = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    directories.map((directory) => join(directory, name)),
  );
  const found = process.env.KOPI_CHROMIUM ?? candidates.find(existsSync);
  assert.ok(found, "Chromium is not on the PATH: install it, or set KOPI_CHROMIUM");
  return found;
}

/**
 * A suite shares one tab, which is far cheaper than one for each test. Each server has a port, and
 * so an origin and its storage, of its own.
 * @param {Page} page
 * @param {boolean} guarded
 * @param {Body} body
 * @param {object} [settings]
 */
async function runTest(page, guarded, body, settings) {
  await page.setViewportSize({ width: 1280, height: 900 });
  const server = await startServer(guarded, settings);
  try {
    const user = new User(page, server, guarded);
    await body(user);
    assert.deepEqual(user.faults, []);
  } finally {
    for (const event of ["pageerror", "console", "request"]) page.removeAllListeners(event);
    await page.goto("about:blank").finally(server.stop);
  }
}

/**
 * `open` defines a test on a server with no token, `guarded` on one with tokens, and `both` on
 * each.
 * @param {string} title
 * @param {(tests: {open: Define, guarded: Define, both: Define}) => void} define
 * @param {object} [settings] Variables for the servers.
 */
export function suite(title, define, settings) {
  describe(title, () => {
    /** @type {Page} */
    let page;
    before(async () => {
      const browser = await chromium.launch({
        executablePath: findChromium(),
        args: ["--disable-gpu"],
      });
      page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
    });
    after(() => page.context().browser()?.close());

    /** @type {Define} */
    const open = (name, body) => void it(name, () => runTest(page, false, body, settings));
    /** @type {Define} */
    const guarded = (name, body) => void it(name, () => runTest(page, true, body, settings));
    define({
      open,
      guarded,
      both(name, body) {
        open(name, body);
        guarded(`${name}, with a token`, body);
      },
    });
  });
}
