// Lays the server's steps out for the boards, and carries them out once more as a check.
import { BLANK, CELLS, SIDE, cellOf } from "./grid.js";

/** @import { Comparison, Explanation } from "../api/types.js" */

/**
 * A clue keeps its `id` wherever it goes and whatever its digit becomes.
 * @typedef {{id: number, digit: string, mark?: "removed" | "added"}} Token
 */
/**
 * The grid after a step, and the cells that the step worked on.
 * @typedef {{tokens: (Token | null)[], text: string, operation: ?string, touched: number[]}} Frame
 */

/** The first frame is `a` itself, and the last is B. @param {string} a @param {Comparison} comparison @returns {Frame[]} */
export function framesOf(a, { steps, only_in_a }) {
  const from_cells = [...a].map((_, cell) => cell + 1);
  const start = { text: "Puzzle A as it stands", operation: null, grid: a, touched: [] };
  const edited = new Set();
  return [{ ...start, from_cells }, ...steps].map((step) => {
    const touched = step.touched.map((cell) => cell - 1);
    if (!step.operation) for (const cell of touched) edited.add(cell);
    /** @type {(Token | null)[]} */
    const tokens = [...step.grid].map((digit, cell) => {
      if (digit === BLANK) return null;
      const id = step.from_cells[cell];
      if (edited.has(cell)) return { id: CELLS + id, digit, mark: "added" };
      return { id, digit, mark: only_in_a.includes(id) ? "removed" : undefined };
    });
    return { ...step, tokens, touched };
  });
}

/** @param {string[]} cells @param {string} operation */
function afterOperation(cells, operation) {
  const [kind, ...numbers] = operation.split(" ");
  const [a, b] = numbers.map(Number);
  const other = (/** @type {number} */ n) => (n === a ? b : n === b ? a : n);
  if (kind === "D") return cells.map((digit) => (digit === BLANK ? digit : `${other(+digit)}`));
  const width = "RC".includes(kind) ? 3 : 1;
  const swapped = (/** @type {number} */ line) =>
    (other(Math.floor(line / width) + 1) - 1) * width + (line % width);
  return cells.map((_, cell) => {
    const [row, column] = [Math.floor(cell / SIDE), cell % SIDE];
    if (kind === "F") return cells[column * SIDE + row];
    return cells["Rr".includes(kind) ? swapped(row) * SIDE + column : row * SIDE + swapped(column)];
  });
}

/** The grid that an explanation leads to. @param {string} grid @param {Explanation} explanation */
export function replay(grid, { transform, removed = [], added = [] }) {
  const cells = transform.reduce(afterOperation, [...grid]);
  for (const clue of removed) cells[cellOf(clue)] = BLANK;
  for (const clue of added) cells[cellOf(clue)] = String(clue.digit);
  return cells.join("");
}
