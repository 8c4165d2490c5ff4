// A grid is a string of 81 characters, row by row, with "." for a blank.

export const SIDE = 9;
export const CELLS = SIDE * SIDE;
export const BLANK = ".";
export const EMPTY_GRID = BLANK.repeat(CELLS);

/** Counts from 0. @param {number} cell */
export const rowOf = (cell) => Math.floor(cell / SIDE);
/** Counts from 0. @param {number} cell */
export const columnOf = (cell) => cell % SIDE;
/** @param {import("../api/types.js").Cell} cell */
export const cellOf = ({ row, column }) => (row - 1) * SIDE + column - 1;
/** @param {number} cell */
export const placeOf = (cell) => ({ row: rowOf(cell) + 1, column: columnOf(cell) + 1 });
/** @param {string} grid */
export const clueCount = (grid) => grid.replaceAll(BLANK, "").length;

/**
 * Reads 81 plain cells, on one line or nine. The server reads every other form.
 * @param {?string} text
 */
export function plainGrid(text) {
  text ??= "";
  const plain = /^(?:[0-9.]{81}|[0-9.]{9}(?:\r?\n[0-9.]{9}){8})$/.test(text.trim());
  return plain ? text.replace(/\s/g, "").replaceAll("0", BLANK) : null;
}

/** The rows of cells that were copied from a spreadsheet, where an empty one is a blank. @param {string} text */
export function rowsOfSheet(text) {
  const rows = text
    .replace(/\r?\n$/, "")
    .split("\n")
    .map((line) => line.split("\t").map((cell) => cell.trim()));
  if (!text.includes("\t") || rows.flat().some((cell) => !/^[0-9.]?$/.test(cell))) return null;
  return rows.map((cells) => cells.map((cell) => (/[1-9]/.test(cell) ? cell : BLANK)).join(""));
}

/** @param {string} a @param {string} b */
export const differingCells = (a, b) =>
  [...a].flatMap((digit, cell) => (digit === b[cell] ? [] : cell));

/**
 * The rows of a text that has only cells, spaces and a frame, however many cells they have. One
 * line is cut into rows of nine.
 * @param {string} text
 */
export function rowsOfText(text) {
  const lines = text
    .split("\n")
    .filter((line) => /\d/.test(line) || !/--|==|──|══/.test(line))
    .map((line) => line.replace(/[\s|│║]/g, "").replaceAll("0", BLANK))
    .filter(Boolean);
  if (lines.some((line) => /[^1-9.]/.test(line))) return null;
  return lines.length === 1 ? [...(lines[0].match(/.{1,9}/g) ?? [])] : lines;
}

/** @param {string[]} rows */
export const isWhole = (rows) => rows.length === SIDE && rows.every((row) => row.length === SIDE);

/** Cuts or pads rows to a grid. @param {string[]} rows */
export const gridOfRows = (rows) =>
  rows
    .map((row) => row.slice(0, SIDE).padEnd(SIDE, BLANK))
    .join("")
    .slice(0, CELLS)
    .padEnd(CELLS, BLANK);

/** @param {number} cell */
const boxOf = (cell) => `${Math.floor(rowOf(cell) / 3)}${Math.floor(columnOf(cell) / 3)}`;

/** The cells whose digit is in their row, column or box again. @param {string} grid */
export function clashingCells(grid) {
  const filled = [...grid].flatMap((digit, cell) => (digit === BLANK ? [] : cell));
  const clash = (/** @type {number} */ a, /** @type {number} */ b) =>
    a !== b && grid[a] === grid[b] && [rowOf, columnOf, boxOf].some((of) => of(a) === of(b));
  return filled.filter((a) => filled.some((b) => clash(a, b)));
}
