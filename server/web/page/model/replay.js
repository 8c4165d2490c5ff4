// Carries out an explanation step by step, following each clue as it moves.
import { BLANK, CELLS, SIDE, cellOf, columnOf, rowOf } from "./grid.js";
import { changeWords, editWords, stepWords } from "./step_words.js";

/** @import { Clue, Explanation } from "../api/types.js" */

/**
 * A clue keeps its `id` wherever it goes and whatever its digit becomes.
 * @typedef {{id: number, digit: string, mark?: "removed" | "added"}} Token
 */
/**
 * The grid after a step, and the cells that the step worked on.
 * @typedef {{tokens: (Token | null)[], words: string, notation?: string, touched: number[]}} Frame
 */

const ALL_CELLS = Array.from({ length: CELLS }, (_, cell) => cell);

/** @param {string} grid @returns {(Token | null)[]} */
export const tokensOf = (grid) =>
  [...grid].map((digit, id) => (digit === BLANK ? null : { id, digit }));

/** @param {(Token | null)[]} tokens */
export const gridOf = (tokens) => tokens.map((token) => token?.digit ?? BLANK).join("");

/**
 * Where an operation takes a cell's content from.
 * @param {string} operation
 * @param {number} cell
 */
function sourceOf(operation, cell) {
  const [kind, a, b] = operation.split(" ");
  const [row, column] = [rowOf(cell), columnOf(cell)];
  if (kind === "F") return column * SIDE + row;
  const width = kind === "R" || kind === "C" ? 3 : 1;
  const distance = (Number(b) - Number(a)) * width;
  const swapped = (/** @type {number} */ line) => {
    const group = String(Math.floor(line / width) + 1);
    if (group === a) return line + distance;
    return group === b ? line - distance : line;
  };
  return kind.toLowerCase() === "r" ? swapped(row) * SIDE + column : row * SIDE + swapped(column);
}

/** @param {(Token | null)[]} before @param {string} operation @returns {Frame} */
function afterOperation(before, operation) {
  const [kind, a, b] = operation.split(" ");
  const step = { words: stepWords(operation), notation: operation };
  if (kind !== "D") {
    const tokens = ALL_CELLS.map((cell) => before[sourceOf(operation, cell)]);
    return {
      ...step,
      tokens,
      touched: ALL_CELLS.filter((cell) => sourceOf(operation, cell) !== cell),
    };
  }
  const tokens = before.map((token) => {
    if (token?.digit !== a && token?.digit !== b) return token;
    return { ...token, digit: token.digit === a ? b : a };
  });
  return { ...step, tokens, touched: ALL_CELLS.filter((cell) => tokens[cell] !== before[cell]) };
}

/**
 * The first frame is `grid` itself, and the last the grid that the explanation leads to.
 * @param {string} grid
 * @param {Explanation} explanation
 * @returns {Frame[]}
 */
export function replay(grid, { transform, removed = [], added = [] }) {
  /** @type {Frame[]} */
  const frames = [{ tokens: tokensOf(grid), words: "Puzzle A as it stands", touched: [] }];
  const latest = () => frames[frames.length - 1].tokens;
  for (const operation of transform) frames.push(afterOperation(latest(), operation));

  const moved = latest();
  const gone = new Set(removed.map((clue) => moved[cellOf(clue)]?.id));
  for (const token of frames.flatMap((frame) => frame.tokens)) {
    if (token && gone.has(token.id)) token.mark = "removed";
  }

  /** @param {Clue} clue */
  function origin(clue) {
    const cell = transform.reduceRight((to, operation) => sourceOf(operation, to), cellOf(clue));
    return { row: rowOf(cell) + 1, column: columnOf(cell) + 1, digit: Number(grid[cell]) };
  }

  /** @param {string} words @param {Clue[]} out @param {Clue[]} put */
  function edit(words, out, put) {
    const tokens = [...latest()];
    for (const clue of out) tokens[cellOf(clue)] = null;
    for (const clue of put) {
      tokens[cellOf(clue)] = { id: CELLS + cellOf(clue), digit: String(clue.digit), mark: "added" };
    }
    frames.push({ tokens, words, touched: [...out, ...put].map(cellOf) });
  }

  /** @param {Clue} clue @param {Clue[]} clues */
  const inCellOf = (clue, clues) => clues.find((other) => cellOf(other) === cellOf(clue));
  for (const old of removed) {
    const changed = inCellOf(old, added);
    if (changed) edit(changeWords(old, changed, origin), [], [changed]);
  }
  const onlyRemoved = removed.filter((clue) => !inCellOf(clue, added));
  const onlyAdded = added.filter((clue) => !inCellOf(clue, removed));
  if (onlyRemoved.length > 0) edit(editWords("Remove", onlyRemoved, origin), onlyRemoved, []);
  if (onlyAdded.length > 0) edit(editWords("Add", onlyAdded, origin), [], onlyAdded);
  return frames;
}
