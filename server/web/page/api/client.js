// The routes of the public API that the page uses.
import { bodyOf } from "../model/uploads.js";
import { send } from "./transport.js";

/** @import { Options, Query, Watch } from "./transport.js" */
/** @import { Upload } from "../model/uploads.js" */
/** @import * as api from "./types.js" */

/** @param {string} method @param {string} path @param {Options} [options] */
async function json(method, path, options) {
  const { body } = await send(method, path, options);
  return JSON.parse(await body.text());
}

/** @param {object} value */
const jsonBody = (value) => new Blob([JSON.stringify(value)], { type: "application/json" });

/** @param {string} name */
const collectionPath = (name) => `v1/collections/${encodeURIComponent(name)}`;

/** @returns {Promise<api.Stats>} */
export const stats = () => json("GET", "v1/stats");

/** @returns {Promise<import("../model/openapi.js").Description>} */
export const description = () => json("GET", "openapi.json");

/** @param {string} grid Any text form. @param {Query} query @returns {Promise<api.Matches>} */
export const search = (grid, query) =>
  json("POST", "v1/search", { query, body: jsonBody({ grid }) });

/** @param {string} a @param {string} b @returns {Promise<api.Explanation>} */
export const compare = (a, b) =>
  json("POST", "v1/compare", { query: { deep: true }, body: jsonBody({ a, b }) });

/** @param {object} fields @returns {Promise<{created: boolean, puzzle: api.Puzzle}>} */
export async function storePuzzle(fields) {
  const { status, body } = await send("POST", "v1/puzzles", { body: jsonBody(fields) });
  return { created: status === 201, puzzle: JSON.parse(await body.text()) };
}

/** @param {number} id @returns {Promise<api.Puzzle>} */
export const puzzle = (id) => json("GET", `v1/puzzles/${id}`);

/** @param {number} id */
export const deletePuzzle = (id) => send("DELETE", `v1/puzzles/${id}`);

/** @param {number} id @param {Query} query @returns {Promise<api.Matches>} */
export const duplicates = (id, query) => json("GET", `v1/puzzles/${id}/duplicates`, { query });

/** @param {Query} query @returns {Promise<{puzzles: api.Puzzle[], next_cursor: ?string}>} */
export const puzzles = (query) => json("GET", "v1/puzzles", { query });

/** Every collection, from all pages. @returns {Promise<api.Collection[]>} */
export async function collections() {
  const all = [];
  let cursor = null;
  do {
    const page = await json("GET", "v1/collections", { query: { limit: 1000, cursor } });
    all.push(...page.collections);
    cursor = page.next_cursor;
  } while (cursor);
  return all;
}

/**
 * @param {string} name
 * @param {Upload} upload
 * @param {Query} query
 * @param {Watch} watch
 * @returns {Promise<api.Imported>}
 */
export const importFile = (name, upload, query, watch) =>
  json("POST", `${collectionPath(name)}/puzzles`, { query, body: bodyOf(upload), watch });

/** @param {string} name @param {string} format @param {Watch} watch */
export const exportCollection = async (name, format, watch) =>
  (await send("GET", `${collectionPath(name)}/export`, { query: { format }, watch })).body;

/** @param {string} name */
export const deleteCollection = (name) => send("DELETE", collectionPath(name));

/**
 * @param {Upload} upload
 * @param {Query} query
 * @param {Watch} watch
 * @returns {Promise<{puzzles: api.ReadPuzzle[]}>}
 */
export const convertFile = (upload, query, watch) =>
  json("POST", "v1/convert", { query, body: bodyOf(upload), watch });

/** The report as a file. @param {Upload} upload @param {Query} query @param {Watch} watch */
export const checkFile = async (upload, query, watch) =>
  (await send("POST", "v1/check", { query, body: bodyOf(upload), watch })).body;
