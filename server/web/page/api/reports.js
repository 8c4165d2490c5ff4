// The reports of checks.

/** @import { FilePuzzle, Fault, Kind, Report as Lists } from "./types.js" */

/** @typedef {{topic: string, text: string}} Statement */
/** @typedef {{position: number, source_position: number, kind: Kind}} Point */
/**
 * @typedef {{collection: ?string, matched: number, is_the_file: boolean, headline: string,
 *   statements: Statement[], points: Point[]}} Source
 */
/**
 * @typedef {{near: boolean, deep: boolean, collection: string[], exclude: string[],
 *   against_files: boolean, alone: boolean, stored: boolean}} RunOptions
 */
/**
 * @typedef {Lists & {
 *   headline: string,
 *   file: {name: ?string, statements: Statement[]},
 *   sources: Source[],
 *   faults?: (FilePuzzle & {fault: Fault})[],
 *   run: {checked_at: string, collections: {name: string}[], options: RunOptions},
 * }} Report
 */
/** One check in every format. @typedef {{json: Blob, csv: Blob, html: Blob}} ReportFiles */

/** Takes apart the answer to `all_formats`. @param {Blob} answer @returns {Promise<ReportFiles>} */
export async function reportFiles(answer) {
  // A blob's type may have lost the boundary, which is also its first line.
  const [, boundary] = /^--(\w+)/.exec(await answer.slice(0, 80).text()) ?? [];
  const headers = { "Content-Type": `multipart/form-data; boundary=${boundary}` };
  const form = await new Response(answer, { headers }).formData();
  const part = (/** @type {string} */ name) => /** @type {File} */ (form.get(name));
  return { json: part("json"), csv: part("csv"), html: part("html") };
}
