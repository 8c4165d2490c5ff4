// The addresses of searches and of a stored collection's report.
import { link } from "./links.js";

/** @typedef {"exact" | "near" | "deep"} Depth */

/** @param {string} stored @param {Depth} depth @param {string} [collection] Else all the others. */
export const storedCheckLink = (stored, depth, collection) =>
  link("/report", { stored, collection, depth });

/** @param {import("../api/transport.js").Query} place Filters, and where in the results. */
export const searchLink = (place) => link("/puzzles", place);
