// A report's findings, repeats and related pairs as rows.
import { MATCH_KINDS } from "./words.js";

/** @import { Explanation, FilePuzzle, Match, Report } from "../api/types.js" */

/**
 * A row has `matches` among the stored puzzles, or an `earlier` puzzle of the file. Its `text` is what
 * the filter searches, once that has been needed.
 * @typedef {{puzzle: FilePuzzle, how: Explanation, total: number, matches: Match[],
 *   earlier?: FilePuzzle, text?: string}} Row
 */
/** @typedef {{text: string, kind: string}} Filter */

/** Strongest first, then in file order. @param {Report} report @returns {Row[]} */
export function rowsOf({ findings, groups, related }) {
  const inFile = { total: 1, matches: [] };
  /** @type {Row[]} */
  const rows = findings.map((puzzle) => {
    const { total, matches } = puzzle;
    return { puzzle, how: matches[0], total, matches };
  });
  for (const { members, weak } of groups) {
    for (const puzzle of members.slice(1)) {
      const kind = puzzle.transform.length === 0 ? "identical" : "equivalent";
      rows.push({ ...inFile, puzzle, how: { kind, transform: [], weak }, earlier: members[0] });
    }
  }
  for (const puzzle of related) {
    const theirs = Object.entries(puzzle).filter(([name]) => name.startsWith("to_"));
    const fields = Object.fromEntries(theirs.map(([name, value]) => [name.slice(3), value]));
    const earlier = /** @type {FilePuzzle} */ ({ ...fields, position: puzzle.to });
    rows.push({ ...inFile, puzzle, how: puzzle, earlier });
  }
  const rank = (/** @type {Row} */ row) => MATCH_KINDS.indexOf(row.how.kind);
  return rows.sort((a, b) => rank(a) - rank(b) || a.puzzle.position - b.puzzle.position);
}

/** @param {Row} row */
function searchedText({ puzzle, matches, earlier }) {
  const stored = matches.flatMap(({ puzzle: p }) => [p.title, p.author, p.source, p.collection]);
  return [puzzle.title, puzzle.author, puzzle.file, puzzle.sheet, earlier?.title, ...stored]
    .join("\n")
    .toLowerCase();
}

/** @type {Record<string, "position" | "page" | "line">} */
const PLACES = { puzzle: "position", page: "page", line: "line", row: "line" };

/**
 * Text is looked for in names. A number, alone or as in "page 2", also finds that place in the file.
 * @param {Row[]} rows
 * @param {Filter} filter
 */
export function filterRows(rows, { text, kind }) {
  const wanted = text.trim().toLowerCase();
  const [, unit, digits = ""] = /^(puzzle|page|line|row)?\s*(\d[\d,]*)$/.exec(wanted) ?? [];
  const fields = unit ? [PLACES[unit]] : Object.values(PLACES);
  const place = Number(digits.replaceAll(",", "")) || NaN;
  const isAt = (/** @type {FilePuzzle | undefined} */ p) =>
    fields.some((name) => p?.[name] === place);
  return rows.filter((row) => {
    if (kind && row.how.kind !== kind) return false;
    if (!wanted || isAt(row.puzzle) || isAt(row.earlier)) return true;
    row.text ??= searchedText(row);
    return row.text.includes(wanted);
  });
}
