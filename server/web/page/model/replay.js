// Lays the server's steps out for the boards, and carries them out once more as a check.
import { BLANK, SYMBOLS, boardOf, cellsOf, differingCells, digitOf } from "./grid.js";

/** @import { Comparison } from "../api/types.js" */
/** @import { Board, CellSet } from "./grid.js" */

/**
 * A clue keeps its `id` wherever it goes and whatever its digit becomes.
 * @typedef {{id: number, digit: string, mark?: "removed" | "added", onlyIn?: string}} Token
 */
/**
 * The grid after a step, and the cells that the step worked on.
 * @typedef {{grid: string, tokens: (Token | null)[], text: string, operation: ?string, touched: number[],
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
  const from_cells = [...cellsOf(grid)].map((_, cell) => cell + 1);
  const start = { text: `Puzzle ${from} as it stands`, operation: null, grid, touched: [] };
  const edited = new Set();
  let before = grid;
  return [{ ...start, from_cells }, ...steps].map((step) => {
    const touched = step.touched.map((cell) => cell - 1);
    if (!step.operation) for (const cell of differingCells(step.grid, before)) edited.add(cell);
    before = step.grid;
    /** @type {(Token | null)[]} */
    const tokens = [...cellsOf(step.grid)].map((symbol, cell) => {
      if (symbol === BLANK) return null;
      const [id, digit] = [step.from_cells[cell], digitOf(symbol)];
      if (edited.has(cell)) return { id: -id, digit, mark: "added", onlyIn: to };
      return { id, digit, ...(only_at_start.includes(id) && { mark: "removed", onlyIn: from }) };
    });
    return { ...step, tokens, touched };
  });
}

/** @param {Board} board @param {(digit: number) => number} relabel */
const relabelled = ({ cells }, relabel) =>
  cells.map((symbol) => (symbol === BLANK ? BLANK : SYMBOLS[relabel(SYMBOLS.indexOf(symbol))]));

/** Each exchange undoes itself, so this is also where a cell comes from. @param {Board} board @param {string} kind @param {(n: number) => number} other */
function destination({ side, sets }, kind, other) {
  const box = sets.find((set) => set.kind === "region")?.cells ?? [];
  const width = new Set(box.map((cell) => cell % side)).size;
  const lines = { R: side / width, C: width }[kind] ?? 1;
  const swapped = (/** @type {number} */ line) =>
    (other(Math.floor(line / lines) + 1) - 1) * lines + (line % lines);
  return (/** @type {number} */ cell) => {
    const [row, column] = [Math.floor(cell / side), cell % side];
    if (kind === "F") return column * side + row;
    return "Rr".includes(kind) ? swapped(row) * side + column : row * side + swapped(column);
  };
}

/** @param {Board} board @param {string} operation @returns {Board} */
function afterOperation(board, operation) {
  const { side, cells, sets } = board;
  const [kind, ...numbers] = operation.split(" ");
  const [a, b] = numbers.map(Number);
  const other = (/** @type {number} */ n) => (n === a ? b : n === b ? a : n);
  if (kind === "D") return { ...board, cells: relabelled(board, other) };
  if (kind === "I") {
    return {
      side,
      cells: relabelled(board, (digit) => side + 1 - digit),
      sets: sets.map((set) => ({
        ...set,
        sum: set.sum && set.cells.length * (side + 1) - set.sum,
      })),
    };
  }
  const to = destination(board, kind, other);
  return {
    side,
    cells: cells.map((_, cell) => cells[to(cell)]),
    sets: sets.map((set) => ({ ...set, cells: set.cells.map(to) })),
  };
}

/** An edit may change only the cells that it names, and the sets that lie in those. @param {Board} board @param {Board} edited @param {number[]} touched @returns {Board} */
function afterEdit({ side, cells, sets }, edited, touched) {
  const isTouched = (/** @type {number} */ cell) => touched.includes(cell + 1);
  const isEdited = (/** @type {CellSet} */ set) => set.cells.every(isTouched);
  return {
    side,
    cells: cells.map((symbol, cell) => (isTouched(cell) ? edited.cells[cell] : symbol)),
    sets: [...sets.filter((set) => !isEdited(set)), ...edited.sets.filter(isEdited)],
  };
}

/** @param {CellSet} set */
const setSpelling = ({ kind, sum, cells }) => `${kind} ${sum} ${[...cells].sort()}`;

/** Equal for equal puzzles. @param {Board} board */
const spelling = ({ cells, sets }) => String([cells, sets.map(setSpelling).sort()]);

/** The regions, extra sets and cages of `grid` that `other` lacks. @param {string} grid @param {string} other */
export function setsOnlyIn(grid, other) {
  const theirs = boardOf(other).sets.map(setSpelling);
  return boardOf(grid).sets.filter((set) => !theirs.includes(setSpelling(set)));
}

/** Whether the steps lead from one grid to the other: only to its cells, if the rules are said to differ. @param {string} from @param {string} to @param {Comparison} comparison */
export function leadsTo(from, to, { steps, other_rules }) {
  let board = boardOf(from);
  for (const { operation, grid, touched } of steps)
    board = operation ? afterOperation(board, operation) : afterEdit(board, boardOf(grid), touched);
  return other_rules
    ? board.cells.join("") === cellsOf(to)
    : spelling(board) === spelling(boardOf(to));
}
