// Runs the real program on a database of its own.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const TOKEN = "token-for-the-tests";
export const READ_TOKEN = "read-token-for-the-tests";

const PROGRAM = resolve(
  process.env.KOPI_PROGRAM ?? fileURLToPath(new URL("../../../build/kopi", import.meta.url)),
);

/** @param {boolean} guarded Whether it needs a token. @param {object} [settings] More variables. */
export async function startServer(guarded, settings) {
  assert.ok(existsSync(PROGRAM), `${PROGRAM} does not exist: build it, or set KOPI_PROGRAM`);
  const directory = await mkdtemp(join(tmpdir(), "kopi-browser-"));
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("KOPI_"));
  const tokens = guarded ? { KOPI_TOKEN: TOKEN, KOPI_READ_TOKEN: READ_TOKEN } : {};
  const child = spawn(PROGRAM, ["serve", "--db", join(directory, "kopi.db"), "--port", "0"], {
    env: { ...Object.fromEntries(inherited), ...tokens, ...settings },
  });
  const exited = once(child, "exit");

  let output = "";
  /** @type {string} */
  const url = await new Promise((found, failed) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        output += chunk;
        const address = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(output);
        if (address) found(`${address[0]}/`);
      });
    }
    exited.then(() => failed(new Error(`kopi did not start: ${output}`)), failed);
  });

  /** @param {string} path @param {string} [body] Makes it a POST. */
  async function call(path, body) {
    const headers = { Authorization: `Bearer ${TOKEN}`, Connection: "close" };
    const response = await fetch(url + path, { method: body ? "POST" : "GET", body, headers });
    const text = await response.text();
    assert.ok(response.ok, text);
    return text;
  }

  return {
    url,
    directory,
    call,
    log: () => output,
    /** @returns {Promise<number>} */
    storedPuzzles: async () => JSON.parse(await call("v1/stats")).puzzles,
    /** @param {string} collection @param {string} file @param {string} [query] */
    store: (collection, file, query = "") =>
      call(`v1/collections/${encodeURIComponent(collection)}/puzzles${query}`, file),
    async stop() {
      child.kill("SIGKILL");
      await exited;
      await rm(directory, { recursive: true, force: true });
    },
  };
}
