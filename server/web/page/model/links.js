// The page's own addresses.
import { queryString } from "../api/transport.js";
import { depthQuery } from "./archive_words.js";
import { BLANK, CLASSIC_SIDE, cellsOf, placeOf, plainGrid, rulesOf, sideOf } from "./grid.js";
import { correctedCells, doubtfulCells } from "./places.js";

/**
 * One puzzle of a pair: a stored record, a puzzle of a checked file or of the `other` that it was
 * compared with, or only a grid. A link holds no names or dates, so that nobody can make the page
 * show false ones.
 * @typedef {Partial<import("../api/types.js").Origin & import("../api/types.js").Description> &
 *   {grid: string, id?: number, position?: ?number, other?: boolean}} Side
 */

/** Where and how deep to search. @typedef {{depth?: string, collection?: string[], exclude?: string[]}} Search */

/** Chat and mail programs take punctuation at the end of a link for part of the sentence. @param {string} address */
export const mendedLink = (address) =>
  address.replace(/[.!~*'()_-]$/, (last) => `%${last.charCodeAt(0).toString(16).toUpperCase()}`);

/** @param {string} path @param {import("../api/transport.js").Query} query */
export const link = (path, query) => mendedLink(`#${path}${queryString(query)}`);

/** Zeros need no escape, but are blanks only up to the classic size. @param {string} grid */
const inLink = (grid) =>
  sideOf(grid) > CLASSIC_SIDE ? grid : cellsOf(grid).replaceAll(BLANK, "0") + rulesOf(grid);

/** @param {Side} side @param {string} name */
function sideQuery(side, name) {
  const { grid, id, position, page, sheet, line, other } = side;
  const place = { page, [sheet ? "row" : "line"]: line, puzzle: !page && !line && position };
  const marks = {
    doubtful: doubtfulCells(side).join("-"),
    corrected: correctedCells(side).join("-"),
  };
  const fields = id && !other ? { id } : { ...place, other, ...marks };
  const named = Object.entries(fields).map(([field, value]) => [`${name}_${field}`, value]);
  return { [name]: inLink(grid), ...Object.fromEntries(named) };
}

/** @param {Side} a @param {Side} b @param {{transform?: string[], weak?: boolean}} [how] As a search or report found them. */
export function evidenceLink(a, b, { transform = [], weak } = {}) {
  const steps = transform.join("-").replaceAll(" ", "_");
  return link("/evidence", { weak, steps, ...sideQuery(a, "a"), ...sideQuery(b, "b") });
}

/** @param {string} a @param {string} b */
export const compareLink = (a, b) => link("/compare", { a: inLink(a), b: inLink(b) });

/** @param {string} grid @param {Search} search */
export const checkLink = (grid, { depth, collection, exclude }) =>
  link("/", {
    grid: inLink(grid),
    ...(depth !== "thorough" && depthQuery(depth)),
    collection,
    exclude,
  });

/** @param {number} id */
export const recordLink = (id) => `#/record?id=${id}`;

/** @param {import("../api/transport.js").Query} place Filters, and where in the results. */
export const searchLink = (place) => link("/puzzles", place);

/** @param {import("../api/transport.js").Query} place Filters, and where in the list. */
export const reviewLink = (place) => link("/review", place);

/** @param {string} stored @param {string} [depth] @param {string} [collection] Else all the others. */
export const storedCheckLink = (stored, depth, collection) =>
  link("/report", { stored, collection, depth });

/**
 * A whole number from 1, if the link has one.
 * @param {URLSearchParams} params
 * @param {string} name
 */
export function countingNumber(params, name) {
  const text = params.get(name) ?? "";
  return /^[1-9]\d{0,14}$/.test(text) ? Number(text) : undefined;
}

/** The marked cells of one of a link's grids. @param {URLSearchParams} params @param {string} side @param {string} grid */
export function linkedMarks(params, side, grid) {
  const cells = (/** @type {string} */ name) =>
    (params.get(`${side}_${name}`)?.match(/\d+/g) ?? [])
      .map(Number)
      .filter((cell) => cell < cellsOf(grid).length)
      .map((cell) => placeOf(cell, sideOf(grid)));
  return { grid, doubtful: cells("doubtful"), corrected: cells("corrected") };
}

/**
 * What a pasted link of this page holds: one grid, or else an address to go to.
 * @param {string} text
 * @returns {?{grid?: string, address?: string}}
 */
export function ownLink(text) {
  const [, site, address, path, query] =
    /^\s*(https?:[^#\s]*)?(#\/(\w*)\?(\S+))\s*$/.exec(text) ?? [];
  if (!address) return null;
  const grid = plainGrid(new URLSearchParams(query).get("grid"));
  if (grid) return { grid };
  // Only grids mean the same on every server.
  const fits = ["evidence", "compare"].includes(path) || site === location.href.split("#")[0];
  return fits ? { address } : null;
}
