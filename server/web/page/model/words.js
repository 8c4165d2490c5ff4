// How the page words counts, dates and names. Sentences on matches and searches are the server's.
import { vocabulary } from "../api/vocabulary.js";
import { CLASSIC_SIDE, boardOf, clueCount, rulesOf, sideOf } from "./grid.js";

/** @import { Kind, Puzzle, Solutions } from "../api/types.js" */

export const {
  kinds: KINDS,
  what_a_match_shows: NOT_A_VERDICT,
  what_a_weak_match_shows: NO_EVIDENCE,
} = vocabulary;

/** What a search at each depth looks for, and what it can miss. */
export const SEARCHES = vocabulary.depths;

/** Strongest first. @type {Kind[]} */
export const MATCH_KINDS = ["identical", "equivalent", "edited", "same_solution", "similar"];

/** @param {Kind} kind */
export const isExact = (kind) => kind === "identical" || kind === "equivalent";

/** @type {Record<Solutions, string>} */
export const SOLUTIONS = {
  none: "no solution",
  one: "exactly one solution",
  many: "several solutions",
  unknown: "an undecided number of solutions",
};

const NUMBERS = new Intl.NumberFormat("en");

/** @param {number} count */
export const number = (count) => NUMBERS.format(count);

/** @param {number} count @param {string} one @param {string} [many] */
export const counted = (count, one, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;

/** @param {string} text */
export const capitalized = (text) => text.replace(/^./, (first) => first.toUpperCase());

/** @param {number} bytes */
export function size(bytes) {
  if (bytes < 1000) return counted(bytes, "byte");
  return bytes < 1e6 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** @param {string} time RFC 3339, in UTC. */
export const moment = (time) => `${time.slice(0, 10)} ${time.slice(11, 16)}\u00a0UTC`;

/** @param {import("../api/types.js").Cell} place */
export const cellName = ({ row, column }) => `row ${row}, column ${column}`;

/** @param {number} side */
export const sizeName = (side) => `${side}×${side}`;

/** By their names in the API, with how the notation writes each. */
export const RULES = [
  { name: "regions", label: "irregular regions", written: "/regions=" },
  { name: "diagonal", label: "diagonals", written: "/diagonal" },
  { name: "windows", label: "windows", written: "/windows" },
  { name: "extra", label: "extra sets", written: "/extra=" },
  { name: "cages", label: "cages", written: "/cage=" },
];

/** As in "6×6 with diagonals". Empty for a classic grid. @param {string} grid */
export function variantWords(grid) {
  const rules = RULES.filter(({ written }) => grid.includes(written)).map(({ label }) => label);
  if (sideOf(grid) === CLASSIC_SIDE && rulesOf(grid) === "") return "";
  return sizeName(sideOf(grid)) + (rules.length > 0 ? ` with ${rules.join(" and ")}` : "");
}

/** As in "24 clues", or "2 clues and 31 cages". @param {string} grid */
export function givensWords(grid) {
  const [clues, cages] = [clueCount(grid), boardOf(grid).sets.filter(({ sum }) => sum).length];
  const parts = [
    (clues > 0 || cages === 0) && counted(clues, "clue"),
    cages && counted(cages, "cage"),
  ];
  return parts.filter(Boolean).join(" and ");
}

/**
 * Keeps the writing direction of a user's text out of the sentence around it.
 * @param {string} text
 */
export const quoted = (text) => `“\u2068${text}\u2069”`;

/** @param {Puzzle} puzzle */
export const puzzleName = ({ title, position, id }) =>
  title ?? (position ? `Puzzle ${number(position)}` : `Record ${id}`);

/** Rounded down, so that 100% means all. @param {number} shared @param {number} clues */
export const percent = (shared, clues) => Math.floor((100 * shared) / clues);

/** Which stored puzzles were searched. @param {import("./links.js").Search} search @param {string} [all] */
export function scopeWords({ collection = [], exclude = [] }, all = "all stored puzzles") {
  const names = (/** @type {string[]} */ some) => some.map(quoted).join(", ");
  if (collection.length > 0) return `only ${names(collection)}`;
  return exclude.length > 0 ? `${all} but ${names(exclude)}` : all;
}
