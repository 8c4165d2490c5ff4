// Lays the server's steps out for the boards, and carries them out once more as a check.
import { BLANK, CELLS, SIDE } from "./grid.js";

/** @import { Comparison } from "../api/types.js" */

/**
 * A clue keeps its `id` wherever it goes and whatever its digit becomes.
 * @typedef {{id: number, digit: string, mark?: "removed" | "added", onlyIn?: string}} Token
 */
/**
 * The grid after a step, and the cells that the step worked on.
 * @typedef {{tokens: (Token | null)[], text: string, operation: ?string, touched: number[],
 *   from_cells: number[]}} Frame
 */

/**
 * The first frame is the grid that the steps start from, and the last is the other.
 * @param {string} grid
 * @param {Comparison} comparison
 * @returns {Frame[]}
 */
export function framesOf(grid, comparison) {
  const { steps, only_at_start } = comparison;
  const [from, to] = comparison.start === "a" ? "AB" : "BA";
  const from_cells = [...grid].map((_, cell) => cell + 1);
  const start = { text: `Puzzle ${from} as it stands`, operation: null, grid, touched: [] };
  const edited = new Set();
  return [{ ...start, from_cells }, ...steps].map((step) => {
    const touched = step.touched.map((cell) => cell - 1);
    if (!step.operation) for (const cell of touched) edited.add(cell);
    /** @type {(Token | null)[]} */
    const tokens = [...step.grid].map((digit, cell) => {
      if (digit === BLANK) return null;
      const id = step.from_cells[cell];
      if (edited.has(cell)) return { id: CELLS + id, digit, mark: "added", onlyIn: to };
      return { id, digit, ...(only_at_start.includes(id) && { mark: "removed", onlyIn: from }) };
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

/** The grid that the steps lead to. An edit may change only the cells that it names. @param {string} start @param {Comparison} comparison */
export function replay(start, { steps }) {
  let cells = [...start];
  for (const { operation, grid, touched } of steps) {
    if (operation) cells = afterOperation(cells, operation);
    else for (const cell of touched) cells[cell - 1] = grid[cell - 1];
  }
  return cells.join("");
}
