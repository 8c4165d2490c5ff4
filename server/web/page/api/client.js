// The routes of the public API that the page uses.
import { bodyOf } from "../model/uploads.js";
import { ApiError, NO_ANSWER, STALE, send } from "./transport.js";

/** @import { Answer, Options, Query, Watch } from "./transport.js" */
/** @import { Upload } from "../model/uploads.js" */
/** @import * as api from "./types.js" */

const writes = new EventTarget();
const announceChange = () => writes.dispatchEvent(new Event("change"));

/** @param {() => unknown} listener Called after each write from this tab, for as long as it is open. */
export const onChange = (listener) => writes.addEventListener("change", () => listener());

/** Asks for the sentences as well. */
const WORDS = { words: true };

/** @param {Answer} answer */
const parsed = async ({ body }) => JSON.parse(await body.text());

/** @param {string} method @param {string} path @param {Options} [options] */
const json = async (method, path, options) => parsed(await send(method, path, options));

/**
 * A request that changes what is stored. One that was cancelled or got no answer may have done so too,
 * and one that was stale shows that someone else has.
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 */
async function write(method, path, options) {
  try {
    const answer = await send(method, path, options);
    announceChange();
    return answer;
  } catch (error) {
    if (!(error instanceof ApiError) || [NO_ANSWER, STALE].includes(error.status)) announceChange();
    throw error;
  }
}

/** A list from all its pages. @param {string} path @param {string} field */
async function wholeList(path, field) {
  const all = [];
  let cursor = null;
  do {
    const page = await json("GET", path, { query: { limit: 1000, cursor } });
    all.push(...page[field]);
    cursor = page.next_cursor;
  } while (cursor);
  return all;
}

/** @param {Answer} answer @returns {Promise<api.Versioned>} */
const versioned = async (answer) => ({ puzzle: await parsed(answer), version: answer.version });

/** Takes apart the answer to `all_formats`. @param {Answer} answer @returns {Promise<api.ReportFiles>} */
async function reportFiles({ body }) {
  // A blob's type may have lost the boundary, which is also its first line.
  const [, boundary] = /^--(\w+)/.exec(await body.slice(0, 80).text()) ?? [];
  const headers = { "Content-Type": `multipart/form-data; boundary=${boundary}` };
  const form = await new Response(body, { headers }).formData();
  const part = (/** @type {string} */ name) => /** @type {File} */ (form.get(name));
  return { json: part("json"), csv: part("csv"), html: part("html") };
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
  json("POST", "v1/search", { query: { ...query, ...WORDS }, body: jsonBody({ grid }) });

/** @param {object} pair @returns {Promise<api.Comparison>} */
export const compare = (pair) => json("POST", "v1/compare", { query: WORDS, body: jsonBody(pair) });

/** @param {object} fields @returns {Promise<api.Versioned & {created: boolean}>} */
export async function storePuzzle(fields) {
  const answer = await write("POST", "v1/puzzles", { body: jsonBody(fields) });
  return { created: answer.status === 201, ...(await versioned(answer)) };
}

/** @param {number} id */
export const puzzleToEdit = async (id) =>
  versioned(await send("GET", `v1/puzzles/${id}`, { query: WORDS }));

/** @param {number} id @param {object} fields Null clears one. @param {string} [version] */
export const editPuzzle = async (id, fields, version) =>
  versioned(
    await write("PATCH", `v1/puzzles/${id}`, { query: WORDS, body: jsonBody(fields), version }),
  );

/** @param {number} id @returns {Promise<api.Change[]>} */
export const changes = (id) => wholeList(`v1/puzzles/${id}/history`, "changes");

/** Null if there is none. @param {number} id @returns {Promise<?api.StoredRecord>} */
export const puzzle = (id) =>
  json("GET", `v1/puzzles/${id}`, { query: WORDS }).catch((error) =>
    error instanceof ApiError && error.status === 404 ? null : Promise.reject(error),
  );

/** @param {number} id @param {string} [version] */
export const deletePuzzle = (id, version) => write("DELETE", `v1/puzzles/${id}`, { version });

/** @param {number} id @param {Query} query @returns {Promise<api.Matches>} */
export const duplicates = (id, query) =>
  json("GET", `v1/puzzles/${id}/duplicates`, { query: { ...query, ...WORDS } });

/**
 * @param {Query} query
 * @returns {Promise<{puzzles: api.Puzzle[], next_cursor: ?string, total: ?number}>}
 */
export const puzzles = (query) => json("GET", "v1/puzzles", { query });

/** @returns {Promise<api.Collection[]>} */
export const collections = () => wholeList("v1/collections", "collections");

/** @param {string} name @returns {Promise<{collection: api.Collection, version?: string}>} */
export async function collectionToChange(name) {
  const answer = await send("GET", collectionPath(name));
  return { collection: await parsed(answer), version: answer.version };
}

/**
 * @param {string} name
 * @param {Upload} upload
 * @param {Query} query
 * @param {Watch} watch
 * @returns {Promise<api.Imported>}
 */
export async function importFile(name, upload, query, watch) {
  const options = { query, body: bodyOf(upload), watch };
  return parsed(
    await (query.dry_run ? send : write)("POST", `${collectionPath(name)}/puzzles`, options),
  );
}

/** @param {string} name @returns {Promise<api.Import[]>} */
export const imports = (name) => wholeList(`${collectionPath(name)}/imports`, "imports");

/** @param {string} name @param {number} id @param {Watch} watch */
export const takeBack = (name, id, watch) =>
  write("DELETE", `${collectionPath(name)}/imports/${id}`, { watch });

/** @param {string} from @param {string} name @param {Watch} watch */
export const renameCollection = (from, name, watch) =>
  write("PATCH", collectionPath(from), { body: jsonBody({ name }), watch });

/** @param {string} name @param {string} format @param {Watch} watch */
export const exportCollection = async (name, format, watch) =>
  (await send("GET", `${collectionPath(name)}/export`, { query: { format }, watch })).body;

/** @param {string} name @param {string} [version] @param {Watch} [watch] */
export const deleteCollection = (name, version, watch) =>
  write("DELETE", collectionPath(name), { version, watch });

/** @param {string} name @param {Query} query @param {Watch} watch */
export const checkStored = async (name, query, watch) =>
  reportFiles(
    await send("GET", `${collectionPath(name)}/check`, {
      query: { ...query, all_formats: true },
      watch,
    }),
  );

/** @param {Query} query @param {Watch} watch @returns {Promise<api.Overlap>} */
export const overlap = (query, watch) => json("GET", "v1/overlap", { query, watch });

/** @param {string} name @param {Query} query @param {Watch} watch @returns {Promise<api.Profile>} */
export const profileStored = (name, query, watch) =>
  json("GET", `${collectionPath(name)}/profile`, { query, watch });

/** @param {Upload} upload @param {Query} query @param {Watch} watch @returns {Promise<api.Profile>} */
export const profileFile = (upload, query, watch) =>
  json("POST", "v1/profile", { query, body: bodyOf(upload), watch });

/** @param {Upload} upload @param {Query} query @param {Watch} watch @returns {Promise<{clusters: number[]}>} */
export const clustersOf = (upload, query, watch) =>
  json("POST", "v1/clusters", { query, body: bodyOf(upload), watch });

/** @param {Upload} upload @param {Query} query @param {Watch} watch @returns {Promise<{puzzles: api.ReadPuzzle[]}>} */
export const convertFile = (upload, query, watch) =>
  json("POST", "v1/convert", { query, body: bodyOf(upload), watch });

/** @param {Upload} upload @param {Query} query @param {Watch} watch */
export const checkFile = async (upload, query, watch) =>
  reportFiles(
    await send("POST", "v1/check", {
      query: { ...query, all_formats: true },
      body: bodyOf(upload),
      watch,
    }),
  );

/** @param {Upload} upload @param {Query} query @param {Watch} watch */
export const packetOfFile = async (upload, query, watch) =>
  (
    await send("POST", "v1/check", {
      query: { ...query, format: "packet" },
      body: bodyOf(upload),
      watch,
    })
  ).body;

/** @param {string} name @param {Query} query @param {Watch} watch */
export const packetOfStored = async (name, query, watch) =>
  (
    await send("GET", `${collectionPath(name)}/check`, {
      query: { ...query, format: "packet" },
      watch,
    })
  ).body;

/** @param {string} name @returns {Promise<api.Seal[]>} */
export const seals = (name) => wholeList(`${collectionPath(name)}/seals`, "seals");

/** Whether the server has an authority. @param {string} name @returns {Promise<boolean>} */
export const canSeal = async (name) =>
  (await json("GET", `${collectionPath(name)}/seals`, { query: { limit: 1 } })).can_seal;

/** @param {string} name @param {Watch} watch @returns {Promise<{left_out: number}>} */
export const seal = async (name, watch) =>
  parsed(await write("POST", `${collectionPath(name)}/seals`, { watch }));

/** @param {number} id */
export const receipt = async (id) => (await send("GET", `v1/puzzles/${id}/receipt`)).body;

/** @param {Query} query @returns {Promise<{reviews: api.Review[], next_cursor: ?string, open: number, screening: number}>} */
export const reviews = (query) => json("GET", "v1/reviews", { query });

/** @param {number} id @returns {Promise<api.Review>} */
export const reviewNow = (id) => json("GET", `v1/reviews/${id}`);

/** @param {number} id @param {{verdict: api.Verdict, note?: string}} decision */
export const decide = (id, decision) =>
  write("PUT", `v1/reviews/${id}/decision`, { body: jsonBody(decision) });

/** @param {number} id */
export const reopen = (id) => write("DELETE", `v1/reviews/${id}/decision`);

/** @returns {Promise<(api.Visitor & {name: string, created_at: string})[]>} */
export const tokens = () => wholeList("v1/tokens", "tokens");

/** @param {object} holder @returns {Promise<api.Visitor & {token: string}>} */
export const addToken = (holder) => json("POST", "v1/tokens", { body: jsonBody(holder) });

/** @param {string} name */
export const revokeToken = (name) => send("DELETE", `v1/tokens/${encodeURIComponent(name)}`);

/**
 * As a submitter. It may not follow the server's progress.
 * @param {boolean} stores
 * @param {Upload} upload
 * @param {Query} query
 * @param {AbortSignal} signal
 * @returns {Promise<api.Submission>}
 */
export const sendOwn = (stores, upload, query, signal) =>
  json("POST", stores ? `${collectionPath("submissions")}/puzzles` : "v1/check", {
    query,
    body: bodyOf(upload),
    watch: { signal },
  });
