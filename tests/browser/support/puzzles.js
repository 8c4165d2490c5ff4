import { EXAMPLE_PUZZLE, EXAMPLE_STORED } from "../../../server/web/page/model/example.js";

/** PUZZLE, and the stored puzzles: three that each match it in another way, and two that do not. */
export const PUZZLE = EXAMPLE_PUZZLE;
export const [TURNED, EDITED, SAME_SOLUTION, OTHER, ANOTHER] = EXAMPLE_STORED.map(
  ({ grid }) => grid,
);

/** @param {object[]} records */
export const jsonLines = (records) =>
  records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** ANOTHER is left out, to be a puzzle that matches nothing. */
export const STORED = jsonLines(EXAMPLE_STORED.slice(0, 4));

/** @param {string} grid */
export const rowsOf = (grid) => grid.match(/.{9}/g) ?? [];

/** @param {string} grid */
export const upsideDown = (grid) => [...grid].reverse().join("");

/**
 * Against STORED: an equivalent, an identical, and a puzzle with a repeat and an edit in the file.
 */
export const COMPILATION = jsonLines([
  { title: "Monday", grid: PUZZLE },
  { title: "Tuesday", grid: OTHER },
  { title: "Wednesday", grid: ANOTHER },
  { title: "Thursday", grid: upsideDown(ANOTHER) },
  { title: "Friday", grid: ANOTHER.replace("7", ".") },
]);

/** @param {string} a @param {string} b @param {string} [more] */
export const evidenceOf = (a, b, more = "") => `#/evidence?a=${a}&b=${b}${more}`;
