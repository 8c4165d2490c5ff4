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

/** @import { Clue, Explanation, Kind } from "../api/types.js" */
/**
 * Gives the clue of puzzle A that the steps have turned into this one.
 * @typedef {(clue: Clue) => Clue} Origin
 */

/** A long list is hard enough to read without the origins. */
const MOST_WITH_ORIGINS = 6;

/** @param {Clue} clue */
const cellWords = ({ row, column }) => `row ${row}, column ${column}`;

/** @param {Clue} clue */
const newDigit = ({ digit }) => `${digit === 8 ? "an" : "a"} ${digit}`;

/** @param {Clue} clue @param {Origin} origin @param {boolean} present Whether A has it. */
function originWords(clue, origin, present) {
  const words = (/** @type {Clue} */ one) =>
    present ? `the ${one.digit} in ${cellWords(one)}` : cellWords(one);
  return words(origin(clue)) === words(clue) ? "" : ` (in A, ${words(origin(clue))})`;
}

/** @param {Clue} old @param {Clue} changed @param {Origin} origin */
export const changeWords = (old, changed, origin) =>
  `Change the ${old.digit} in ${cellWords(old)} to ${newDigit(changed)}${originWords(old, origin, true)}`;

/** @param {"Remove" | "Add"} verb @param {Clue[]} clues @param {Origin} [origin] */
export function editWords(verb, clues, origin) {
  const present = verb === "Remove";
  const items = clues.map((clue) => {
    const inA =
      origin && clues.length <= MOST_WITH_ORIGINS ? originWords(clue, origin, present) : "";
    return `${present ? `the ${clue.digit}` : newDigit(clue)} in ${cellWords(clue)}${inA}`;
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

/** What a `chance` does and does not show. @param {number} chance @param {Kind} kind */
export function chanceWords(chance, kind) {
  const given = kind === "same_solution";
  const sentences = [
    `Two unrelated puzzles ${given ? "on this solution" : "of these sizes"} would share this many clues ${frequencyWords(chance)}.`,
    chance >= 0.001
      ? "That can well be coincidence."
      : "That is rare for one pair, but a search tries many pairs, and the figure is not the probability that anyone copied.",
    given &&
      "It takes the shared solution as given: puzzles made apart almost never have the same one, but many generators use one solution for all their puzzles.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {Pick<Explanation, "kind" | "usual" | "unusual">} explanation Of no exact match. */
export const usualWords = ({ kind, usual, unusual }) =>
  `${unusual ? "far more than" : "about what"} unrelated puzzles share${kind === "same_solution" ? " on one solution" : ""} (usually ${usual})`;

/**
 * To follow a sentence that gives the number of shared clues. Empty for an exact match.
 * @param {Explanation} explanation
 */
export function weightWords(explanation) {
  const { kind, chance, usual } = explanation;
  if (usual === undefined) return "";
  const words = `That is ${usualWords(explanation)}.`;
  return chance === undefined ? words : `${words} ${chanceWords(chance, kind)}`;
}

/** What a search looks for, and what it can miss. @param {boolean} near @param {boolean} deep */
export function searchWords(near, deep) {
  if (deep) {
    return "The search was for identical, equivalent, edited, same-solution and similar puzzles. A copy with more than two clues removed or added can be missed, and so can one that shares under 15 clues or under 80% of them.";
  }
  return near
    ? "The search was for identical, equivalent, edited and same-solution puzzles. A copy with several changed clues is missed unless it keeps its solution."
    : "The search was for identical and equivalent ones only. A copy with even one changed clue is missed.";
}
