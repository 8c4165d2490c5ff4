// Says in plain English how one grid becomes another. The evidence report has the same wording,
// and tests/server/render/wording.json holds both to it.
import { BLANK, SIDE, columnOf, rowOf } from "./grid.js";

/** As in "Swap rows 7 and 9". @param {string} operation */
export function stepWords(operation) {
  const [kind, a, b] = operation.split(" ");
  if (kind === "F") return "Turn the rows into columns";
  if (kind === "D") return `Swap the digits ${a} and ${b}`;
  const lines = kind.toLowerCase() === "r" ? "rows" : "columns";
  if (kind === kind.toLowerCase()) return `Swap ${lines} ${a} and ${b}`;
  const triple = (/** @type {string} */ n) => `${lines} ${3 * Number(n) - 2}–${3 * Number(n)}`;
  return `Swap ${triple(a)} with ${triple(b)}`;
}

/** @param {"Remove" | "Add"} verb @param {import("../api/types.js").Clue[]} clues */
export function editWords(verb, clues) {
  const items = clues.map(({ row, column, digit }) => {
    const indefinite = digit === 8 ? "an" : "a";
    return `${verb === "Remove" ? "the" : indefinite} ${digit} in row ${row}, column ${column}`;
  });
  return `${verb} ${items.join("; ")}`;
}

/**
 * Each gives the row and column that a cell comes from.
 * @type {[string, (r: number, c: number) => number[]][]}
 */
const MOTIONS = [
  ["a quarter turn clockwise", (r, c) => [8 - c, r]],
  ["a half turn", (r, c) => [8 - r, 8 - c]],
  ["a quarter turn anticlockwise", (r, c) => [c, 8 - r]],
  ["a mirror image, left to right", (r, c) => [r, 8 - c]],
  ["a mirror image, top to bottom", (r, c) => [8 - r, c]],
  ["a mirror image in the diagonal from the top left", (r, c) => [c, r]],
  ["a mirror image in the diagonal from the top right", (r, c) => [8 - c, 8 - r]],
];

/** Numbers the digits in the order of their first appearance. @param {string} grid */
function unlabelled(grid) {
  const order = [...new Set(grid.replaceAll(BLANK, ""))];
  return grid.replace(/\d/g, (digit) => String(order.indexOf(digit)));
}

/**
 * What leads from one grid to the other if a plain rotation, mirror image or relabelling does. It
 * goes by the grids, since operations leave out the swaps that move only blanks.
 * @param {string} from
 * @param {string} to
 */
export function plainMotion(from, to) {
  if (from === to) return null;
  const moved = MOTIONS.map(([name, source]) => {
    const cells = [...from].map((_, cell) => source(rowOf(cell), columnOf(cell)));
    return { name, grid: cells.map(([row, column]) => from[row * SIDE + column]).join("") };
  });
  const exact = moved.find(({ grid }) => grid === to);
  if (exact) return exact.name;
  if (unlabelled(from) === unlabelled(to)) return "a relabelling of the digits";
  const relabelled = moved.find(({ grid }) => unlabelled(grid) === unlabelled(to));
  return relabelled ? `${relabelled.name}, with the digits relabelled` : null;
}

/** Two significant digits: the model behind the figure supports no more. @param {number} chance */
function frequencyWords(chance) {
  if (chance > 0.5) return "more often than not";
  if (chance <= 1e-12) return "less than 1 time in a trillion";
  const odds = Math.round(Number((1 / chance).toPrecision(2)));
  const long = new Intl.NumberFormat("en", { notation: "compact", compactDisplay: "long" });
  return `about 1 time in ${odds < 1e6 ? odds.toLocaleString("en") : long.format(odds)}`;
}

/** Whether so many shared clues can well be coincidence. @param {number} chance */
export const isCommonplace = (chance) => chance >= 0.001;

/** What the `chance` of a same_solution match does and does not show. @param {number} chance */
export function chanceWords(chance) {
  const reading = isCommonplace(chance)
    ? "That can well be coincidence, and many generators use one solution for all their puzzles."
    : "That is rare for one pair, but a search tries many pairs, and the figure is not the probability that anyone copied.";
  return `Two unrelated puzzles on this solution would share this many clues ${frequencyWords(chance)}. ${reading}`;
}
