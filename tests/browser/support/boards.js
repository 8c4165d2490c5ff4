// Puzzles of other sizes and rules.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { projectFile } from "./user.js";

const ALL = readFileSync(projectFile("tests/data/boards.txt"), "utf8").split("\n");

/** @param {RegExp} pattern */
const sample = (pattern) => ALL.find((grid) => pattern.test(grid)) ?? assert.fail(`no ${pattern}`);

export const SIX = sample(/^.{36}$/);
export const KILLER = sample(/^.{36}\/cage=8:1\.7\/cage=6:2\.3\//);
export const TWELVE = sample(/^.{144}$/);
const JIGSAW = sample(/^.{49}\/regions/);

/** One of each kind. */
export const BOARDS = [
  sample(/boxes=3x2/),
  KILLER,
  JIGSAW,
  sample(/diagonal/),
  sample(/windows/),
  TWELVE,
];

/** @param {import("./user.js").User} user @param {string} grid @param {string[]} transform @returns {Promise<string>} */
export async function transformed({ server }, grid, transform) {
  const answer = await server.call(
    "v1/verify",
    JSON.stringify({ from: grid, transform, to: grid }),
  );
  return JSON.parse(answer).steps.at(-1);
}
