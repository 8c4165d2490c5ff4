// The page's own addresses.
import { queryString } from "../api/transport.js";

/**
 * One puzzle of a pair: a stored record, a line of a checked file, or only a grid. A link holds no
 * names or dates, so that nobody can make the page show false ones.
 * @typedef {{grid: string, id?: number, line?: ?number}} Side
 */

/** @param {Side} side @param {string} name */
const sideQuery = ({ grid, id, line }, name) => ({
  [name]: grid,
  [`${name}_id`]: id,
  [`${name}_line`]: id ? null : line,
});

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
