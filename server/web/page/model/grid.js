// A grid is a string in kopi's notation: its cells row by row, with "." for a blank, and then its
// rules, each after a "/". So `grid[cell]` is a cell of any puzzle. Cells count from 0.

export const BLANK = ".";
/** In the order of their values. */
export const SYMBOLS = ".123456789ABCDEFGHIJKLMNOP";
export const CLASSIC_SIDE = 9;
export const SIDES = [...Array(SYMBOLS.length).keys()].slice(4);

/** The height of the boxes that go without saying, by the side. @type {Record<number, number>} */
export const USUAL_BOXES = { 4: 2, 6: 2, 8: 2, 9: 3, 10: 2, 12: 3, 15: 3, 16: 4, 20: 4, 25: 5 };

/** Cells that hold no digit twice. @typedef {{kind: "region" | "extra" | "cage", cells: number[], sum?: number}} CellSet */
/** A grid taken apart. @typedef {{side: number, cells: string[], sets: CellSet[]}} Board */

/** @param {number} count */
export const upTo = (count) => [...Array(count).keys()];
/** @param {string} grid */
export const cellsOf = (grid) => grid.split("/", 1)[0];
/** With their first slash. @param {string} grid */
export const rulesOf = (grid) => grid.slice(cellsOf(grid).length);
/** @param {string} grid */
export const sideOf = (grid) => Math.sqrt(cellsOf(grid).length);
/** @param {string} grid */
export const clueCount = (grid) => cellsOf(grid).replaceAll(BLANK, "").length;
/** A cell's digit as a number, or nothing. @param {string} symbol */
export const digitOf = (symbol) => (symbol === BLANK ? "" : String(SYMBOLS.indexOf(symbol)));

/** With the squarest boxes. A prime side has none, and so no empty grid. @param {number} side */
export function emptyGrid(side) {
  const height = Math.max(...upTo(6).filter((h) => side % h === 0 && h * h <= side));
  const boxes = side in USUAL_BOXES ? "" : `/boxes=${height}x${side / height}`;
  return height > 1 ? BLANK.repeat(side * side) + boxes : "";
}

/** @param {import("../api/types.js").Cell} place @param {number} side */
export const cellOf = ({ row, column }, side) => (row - 1) * side + column - 1;
/** @param {number} cell @param {number} side */
export const placeOf = (cell, side) => ({
  row: Math.floor(cell / side) + 1,
  column: (cell % side) + 1,
});

/** @param {number} side */
export const diagonalsOf = (side) => [
  upTo(side).map((row) => row * side + row),
  upTo(side).map((row) => row * side + side - 1 - row),
];

/** @param {number} corner @param {number} height @param {number} width @param {number} side */
const block = (corner, height, width, side) =>
  upTo(height * width).map((i) => corner + Math.floor(i / width) * side + (i % width));

/** Null unless it is a rule for this side. @param {string} rule @param {number} side @returns {?CellSet[]} */
function setsOfRule(rule, side) {
  const as = (/** @type {CellSet["kind"]} */ kind, /** @type {number[][]} */ sets) =>
    sets.map((cells) => ({ kind, cells }));
  if (rule === "diagonal") return as("extra", diagonalsOf(side));
  if (rule === "windows" && side === CLASSIC_SIDE) {
    const windows = [10, 14, 46, 50].map((corner) => block(corner, 3, 3, side));
    return as("extra", windows);
  }
  const [height, width] = /^boxes=(\d+)x(\d+)$/.exec(rule)?.slice(1).map(Number) ?? [];
  if (height * width === side) {
    const corners = upTo(side).map((box) => (box - (box % height)) * side + (box % height) * width);
    const boxes = corners.map((corner) => block(corner, height, width, side));
    return as("region", boxes);
  }
  const letters = /^regions=([a-z]+)$/.exec(rule)?.[1];
  if (letters?.length === side * side) {
    const lettered = (/** @type {string} */ letter) =>
      upTo(side * side).filter((cell) => letters[cell] === letter);
    return as("region", [...new Set(letters)].map(lettered));
  }
  const [, sum, list] = /^(?:extra=|cage=(\d+):)(\d+(?:\.\d+)*)$/.exec(rule) ?? [];
  const cells = list?.split(".").map((cell) => Number(cell) - 1);
  if (!cells?.every((cell) => cell >= 0 && cell < side * side)) return null;
  return sum ? [{ kind: "cage", cells, sum: Number(sum) }] : as("extra", [cells]);
}

/** Null unless it is in the notation. The server has the last word on that. @param {string} grid @returns {?Board} */
function parsed(grid) {
  const [cells, ...rules] = grid.split("/");
  const side = sideOf(grid);
  if (!SIDES.includes(side) || !fitSide([cells], side)) return null;
  if (!rules.some((rule) => /^(boxes|regions)=/.test(rule)))
    rules.push(`boxes=${USUAL_BOXES[side]}x${side / USUAL_BOXES[side]}`);
  const sets = rules.map((rule) => setsOfRule(rule, side));
  if (sets.includes(null)) return null;
  return { side, cells: [...cells], sets: sets.flatMap((some) => some ?? []) };
}

/** @param {string} grid */
export function boardOf(grid) {
  const board = parsed(grid);
  if (!board) throw new Error(`This is no grid: ${grid}`);
  return board;
}

/**
 * Reads the notation, with the cells on one line or a line for each row. The server reads every
 * other form.
 * @param {?string} text
 */
export function plainGrid(text) {
  text = (text ?? "").trim();
  const rows = cellsOf(text).trim().split(/\r?\n/);
  if (rows.length > 1 && rows.some((row) => row.length !== rows.length)) return null;
  const cells = rows.join("");
  // Larger grids often have 0 as a digit.
  const grid =
    (sideOf(cells) > CLASSIC_SIDE ? cells : cells.replaceAll("0", BLANK)) + rulesOf(text);
  return parsed(grid) && grid;
}

/** The rows of cells that were copied from a spreadsheet, where an empty one is a blank. @param {string} text */
export function rowsOfSheet(text) {
  const symbolOf = (/** @type {string} */ cell) =>
    /^(\d{0,2}|\.)$/.test(cell) ? SYMBOLS[Number(cell) || 0] : undefined;
  const rows = text
    .replace(/\r?\n$/, "")
    .split("\n")
    .map((line) => line.split("\t").map((cell) => symbolOf(cell.trim())));
  if (!text.includes("\t") || rows.flat().includes(undefined)) return null;
  return rows.map((cells) => cells.join(""));
}

/** @param {string} a @param {string} b */
export const differingCells = (a, b) =>
  [...cellsOf(a)].flatMap((digit, cell) => (digit === b[cell] ? [] : cell));

/** Whether `grid` differs from `before` in so few cells and rules that it is the same puzzle. @param {string} grid @param {string} before */
export function isMended(grid, before) {
  const side = sideOf(grid);
  const rules = grid
    .split("/")
    .slice(1)
    .filter((rule) => !before.split("/").includes(rule));
  const most = Math.floor((side * side) / 10);
  return side === sideOf(before) && differingCells(grid, before).length + rules.length <= most;
}

/**
 * The rows of a text that has only cells, spaces and a frame, however many cells they have. One
 * line is cut into rows of `side`.
 * @param {string} text
 * @param {number} side
 */
export function rowsOfText(text, side) {
  const lines = text
    .split("\n")
    .filter((line) => /\d/.test(line) || !/--|==|──|══/.test(line))
    .map((line) => line.replace(/[\s|│║]/g, ""))
    .map((line) => (side > CLASSIC_SIDE ? line : line.replaceAll("0", BLANK)))
    .filter(Boolean);
  if (!fitSide(lines, side)) return null;
  return lines.length === 1 ? [...(lines[0].match(RegExp(`.{1,${side}}`, "g")) ?? [])] : lines;
}

/** Whether a grid of this side has such digits. @param {string[]} rows @param {number} side */
export const fitSide = (rows, side) =>
  [...rows.join("")].every((symbol) => SYMBOLS.slice(0, side + 1).includes(symbol));

/** Cuts or pads rows to a grid. @param {string[]} rows @param {number} side */
export const gridOfRows = (rows, side) =>
  upTo(side)
    .map((row) => (rows[row] ?? "").slice(0, side).padEnd(side, BLANK))
    .join("");

/** The cells whose digit is again in their row, column, region, extra set or cage. @param {Board} board */
export function clashingCells({ side, cells, sets }) {
  const lines = upTo(side).flatMap((i) => [
    block(i * side, 1, side, side),
    block(i, side, 1, side),
  ]);
  return [...lines, ...sets.map((set) => set.cells)].flatMap((all) =>
    all.filter((a) => cells[a] !== BLANK && all.some((b) => a !== b && cells[a] === cells[b])),
  );
}
