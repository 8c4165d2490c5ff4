// The lines and labels that show a board's rules. A cell is one unit wide.
import { diagonalsOf, upTo } from "./grid.js";

/** @import { Board, CellSet } from "./grid.js" */

const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];

/** @param {number[]} cells @param {number} side @returns {(x: number, y: number) => boolean} */
const holder = (cells, side) => (x, y) => x >= 0 && x < side && cells.includes(y * side + x);

/** A path around the cells, `inset` within their edges. @param {number[]} cells @param {number} side @param {number} inset */
function outline(cells, side, inset) {
  const has = holder(cells, side);
  const edges = cells.flatMap((cell) => {
    const [x, y] = [cell % side, Math.floor(cell / side)];
    return DIRECTIONS.filter(([dx, dy]) => !has(x + dx, y + dy)).map(([dx, dy]) => {
      // An edge stops short at an outer corner, and runs on into an inner one.
      const end = (/** @type {number} */ ax, /** @type {number} */ ay) => {
        const reach = 0.5 + inset * (has(x + ax, y + ay) ? +has(x + ax + dx, y + ay + dy) : -1);
        return [
          x + 0.5 + dx * (0.5 - inset) + ax * reach,
          y + 0.5 + dy * (0.5 - inset) + ay * reach,
        ];
      };
      return `M${end(dy, dx)}L${end(-dy, -dx)}`;
    });
  });
  return edges.join("");
}

/** The first cell of each piece that hangs together. @param {number[]} cells @param {number} side */
function piecesOf(cells, side) {
  const left = new Set([...cells].sort((a, b) => a - b));
  /** @param {number} cell */
  function drop(cell) {
    if (!left.delete(cell)) return;
    for (const [dx, dy] of DIRECTIONS)
      if ((cell % side) + dx >= 0 && (cell % side) + dx < side) drop(cell + dy * side + dx);
  }
  const firsts = [];
  for (const cell of left) {
    firsts.push(cell);
    drop(cell);
  }
  return firsts;
}

/** a to z, then aa, ab and so on. @param {number} count @returns {string} */
const letters = (count) =>
  count < 0 ? "" : letters(Math.floor(count / 26) - 1) + String.fromCharCode(97 + (count % 26));

/**
 * Swaps can scatter a set. Each of its pieces then gets the set's letter.
 * @param {Board} board
 */
export function figureOf({ side, sets }) {
  const thin = upTo(side).map((i) => `M${i} 0v${side}M0 ${i}h${side}`);
  const paths = { shade: "", thin: thin.join(""), diagonal: "", extra: "", cage: "", region: "" };
  /** By cell. @type {Record<"sum" | "tag", Map<number, string>>} */
  const labels = { sum: new Map(), tag: new Map() };
  let scattered = 0;
  for (const { kind, cells, sum } of sets) {
    const isWhole = (/** @type {number[]} */ line) => line.every((cell) => cells.includes(cell));
    const diagonal = kind === "extra" ? diagonalsOf(side).findIndex(isWhole) : -1;
    if (diagonal >= 0) {
      paths.diagonal += `M${diagonal * side} 0L${side - diagonal * side} ${side}`;
      continue;
    }
    paths[kind] += outline(cells, side, { region: 0, extra: 0.05, cage: 0.1 }[kind]);
    if (kind === "extra")
      for (const cell of cells) paths.shade += `M${cell % side} ${Math.floor(cell / side)}h1v1h-1z`;
    const pieces = piecesOf(cells, side);
    const label = `${sum ?? ""}${pieces.length > 1 ? letters(scattered++) : ""}`;
    const corner = labels[sum ? "sum" : "tag"];
    for (const cell of label ? pieces : [])
      corner.set(cell, `${corner.get(cell) ?? ""} ${label}`.trim());
  }
  return { paths, labels };
}
