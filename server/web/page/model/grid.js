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
/** @param {string} grid */
export const clueCount = (grid) => grid.replaceAll(BLANK, "").length;

/**
 * Reads 81 plain cells, on one line or nine. The server reads every other form.
 * @param {string} text
 */
export function plainGrid(text) {
  const plain = /^(?:[0-9.]{81}|[0-9.]{9}(?:\r?\n[0-9.]{9}){8})$/.test(text.trim());
  return plain ? text.replace(/\s/g, "").replaceAll("0", BLANK) : null;
}
