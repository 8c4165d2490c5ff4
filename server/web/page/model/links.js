// The page's own addresses.
import { queryString } from "../api/transport.js";
import { doubtfulCells } from "./places.js";

/**
 * One puzzle of a pair: a stored record, a puzzle of a checked file or of the `other` that it was
 * compared with, or only a grid. A link holds no names or dates, so that nobody can make the page
 * show false ones.
 * @typedef {Partial<import("../api/types.js").Origin> &
 *   {grid: string, id?: number, position?: ?number, other?: boolean}} Side
 */

/** @param {Side} side @param {string} name */
function sideQuery(side, name) {
  const { grid, id, position, page, sheet, line, other } = side;
  const place = { page, [sheet ? "row" : "line"]: line, puzzle: !page && !line && position };
  const fields =
    id && !other ? { id } : { ...place, other, doubtful: doubtfulCells(side).join("-") };
  const named = Object.entries(fields).map(([field, value]) => [`${name}_${field}`, value]);
  return { [name]: grid, ...Object.fromEntries(named) };
}

/** @param {Side} a @param {Side} b */
export const evidenceLink = (a, b) =>
  `#/evidence${queryString({ ...sideQuery(a, "a"), ...sideQuery(b, "b") })}`;

/** @param {string} grid @param {boolean} deep */
export const checkLink = (grid, deep) => `#/${queryString({ grid, exact: !deep })}`;

/** @param {number} id */
export const recordLink = (id) => `#/record?id=${id}`;

/** @param {?string} collection Null for all puzzles. */
export const browseLink = (collection) => `#/puzzles${queryString({ collection })}`;

/**
 * A whole number from 1, if the link has one.
 * @param {URLSearchParams} params
 * @param {string} name
 */
export function countingNumber(params, name) {
  const text = params.get(name) ?? "";
  return /^[1-9]\d{0,14}$/.test(text) ? Number(text) : undefined;
}
