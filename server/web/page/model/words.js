// How the page words counts, dates, kinds of match and the limits of a search.
import { clueCount, columnOf, rowOf } from "./grid.js";
import { gridOf, replay } from "./replay.js";
import { plainMotion } from "./step_words.js";

/** @import { Explanation, Kind, NearNotes, Puzzle, Solutions } from "../api/types.js" */

/** @type {Record<Kind, {label: string, meaning: string}>} */
export const KINDS = {
  identical: { label: "Identical", meaning: "The same puzzle, cell for cell." },
  equivalent: {
    label: "Equivalent",
    meaning: "The same puzzle, with its rows, columns or digits rearranged.",
  },
  edited: {
    label: "Edited",
    meaning: "Once lined up, the same but for one clue added, dropped, changed or moved.",
  },
  same_solution: {
    label: "Same solution",
    meaning: "Once lined up, the solutions are the same, but the clues differ.",
  },
  similar: {
    label: "Similar",
    meaning: "Once lined up, at least 80% of the clues of each are the same.",
  },
  different: {
    label: "Different",
    meaning:
      "Not the same puzzle, nor a match of any kind. Lined up as well as possible, even unrelated puzzles share some clues.",
  },
};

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

/** @param {number} bytes */
export function size(bytes) {
  if (bytes < 1000) return counted(bytes, "byte");
  return bytes < 1e6 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** @param {string} time RFC 3339, in UTC. */
export const moment = (time) => `${time.slice(0, 10)} ${time.slice(11, 16)}\u00a0UTC`;

/** @param {number} cell */
export const cellName = (cell) => `row ${rowOf(cell) + 1}, column ${columnOf(cell) + 1}`;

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

/** @param {string} a @param {string} b @param {Explanation} explanation */
export function overlapWords(a, b, { kind, shared = 0 }) {
  if (isExact(kind)) return "All clues are shared.";
  const clues = `${counted(shared, "clue is", "clues are")} shared`;
  return `${clues}, of ${clueCount(a)} in this puzzle and ${clueCount(b)} in the stored one.`;
}

/** @param {string} grid @param {Explanation} explanation */
export function motionWords(grid, { kind, transform }) {
  const motion = plainMotion(
    grid,
    gridOf(replay(grid, { kind, transform })[transform.length].tokens),
  );
  return motion && `The rearrangement is ${motion}.`;
}

/** What a near search could not do. @param {NearNotes} notes @param {number} undecided Puzzles. */
export function searchCaveats({ unsearched = [], ranking_cut_short, search_cut_short }, undecided) {
  const caveats = [];
  if (unsearched.length > 0) {
    const names = unsearched.map((name) => (name ? quoted(name) : "the puzzles in no collection"));
    caveats.push(
      `Near matches may have been missed in ${names.join(", ")}, where puzzles lack an index. ` +
        "Identical and equivalent ones were still searched for. Whoever runs this server can add the index.",
    );
  }
  if (ranking_cut_short) {
    caveats.push(
      "So many puzzles share one solution that only some of them were ranked. All are counted, but a closer " +
        "one than those shown may exist. Such families usually come from a generator that reuses its solution.",
    );
  }
  if (search_cut_short) {
    caveats.push(
      "So many puzzles resemble each other that the search for similar ones stopped early, and some may be missing.",
    );
  }
  if (undecided > 0) {
    caveats.push(
      `The solver gave up on ${counted(undecided, "puzzle")}, so no match by solution was looked for there.`,
    );
  }
  return caveats;
}

/** Which stored puzzles were searched. @param {import("./links.js").Search} search */
export function scopeWords({ collection = [], exclude = [] }) {
  const names = (/** @type {string[]} */ some) => some.map(quoted).join(", ");
  if (collection.length > 0) return `only ${names(collection)}`;
  return `all stored puzzles${exclude.length > 0 ? ` but those of ${names(exclude)}` : ""}`;
}

export const DEEP_LABEL = "Also find edited copies, shared solutions and similar puzzles";

export const NOT_A_VERDICT =
  "A match shows how two grids are related. It does not show who made either, or whether one was taken from the other.";
