// A report's findings, repeats and related pairs as rows.
import { MATCH_KINDS } from "./words.js";

/** @import { FilePuzzle, Kind, Match, Report } from "../api/types.js" */

/**
 * A row has `matches` among the stored puzzles, or an `earlier` puzzle of the file.
 * @typedef {object} Row
 * @property {FilePuzzle} puzzle
 * @property {Kind} kind
 * @property {number} [shared]
 * @property {number} [usual]
 * @property {boolean} [unusual]
 * @property {number} total
 * @property {Match[]} matches
 * @property {FilePuzzle} [earlier]
 * @property {string} [text] What the filter searches, once it has been needed.
 */
/** @typedef {{text: string, kind: string}} Filter */

/** Strongest first, then in file order. @param {Report} report @returns {Row[]} */
export function rowsOf({ findings, groups, related }) {
  const inFile = { total: 1, matches: [] };
  /** @type {Row[]} */
  const rows = [];
  for (const puzzle of findings) {
    const { kind, shared, usual, unusual } = puzzle.matches[0];
    const { total, matches } = puzzle;
    rows.push({ puzzle, kind, shared, usual, unusual, total, matches });
  }
  for (const { members } of groups) {
    for (const puzzle of members.slice(1)) {
      const kind = puzzle.transform.length === 0 ? "identical" : "equivalent";
      rows.push({ ...inFile, puzzle, kind, earlier: members[0] });
    }
  }
  for (const puzzle of related) {
    const { kind, shared, usual, unusual, to, to_line, to_title, to_grid } = puzzle;
    const { to_file: file, to_page: page, to_sheet: sheet, to_doubtful: doubtful } = puzzle;
    const earlier = {
      position: to,
      line: to_line,
      title: to_title,
      grid: to_grid,
      file,
      page,
      sheet,
      doubtful,
    };
    rows.push({ ...inFile, puzzle, kind, shared, usual, unusual, earlier });
  }
  const rank = (/** @type {Row} */ row) => MATCH_KINDS.indexOf(row.kind);
  return rows.sort((a, b) => rank(a) - rank(b) || a.puzzle.position - b.puzzle.position);
}

/** @param {Row} row */
function searchedText({ puzzle, matches, earlier }) {
  const stored = matches.flatMap(({ puzzle: p }) => [p.title, p.author, p.source, p.collection]);
  return [puzzle.title, puzzle.author, puzzle.file, puzzle.sheet, earlier?.title, ...stored]
    .join("\n")
    .toLowerCase();
}

/**
 * Text is looked for in names. A number also finds that puzzle, page or line of the file.
 * @param {Row[]} rows
 * @param {Filter} filter
 */
export function filterRows(rows, { text, kind }) {
  const wanted = text.trim().toLowerCase();
  const place = Number(wanted.replaceAll(",", ""));
  const isAt = (/** @type {FilePuzzle | undefined} */ p) =>
    p?.position === place || p?.line === place || p?.page === place;
  return rows.filter((row) => {
    if (kind && row.kind !== kind) return false;
    if (!wanted || isAt(row.puzzle) || isAt(row.earlier)) return true;
    row.text ??= searchedText(row);
    return row.text.includes(wanted);
  });
}
