// Grids to look at.
import { digitOf, placeOf } from "../model/grid.js";
import { givensWords, variantWords } from "../model/words.js";
import { CellTable, navigateByArrows } from "./cell_table.js";
import { fill, h, small } from "./dom.js";

/** @import { Frame, Token } from "../model/replay.js" */

/** @param {string} grid */
export function stillBoard(grid) {
  const label = `A ${variantWords(grid) || "grid"}: ${givensWords(grid)}`;
  const { element, cells } = new CellTable({ role: "img", "aria-label": label }).shape(grid);
  cells.forEach((cell, i) => cell.append(digitOf(grid[i])));
  return element;
}

/** @param {Token} token */
const clueOf = ({ digit, mark, onlyIn }) =>
  h(
    "span",
    { class: `clue ${mark ?? ""}` },
    digit,
    onlyIn && h("span", { class: "unseen" }, `, only in ${onlyIn}`),
  );

/** One of two grids that are lined up. @param {string} label @param {Frame} frame @param {number[]} corrected Cells. @param {number[]} changed The cells of the sets that the other grid lacks. */
export function markedBoard(label, { grid, tokens }, corrected, changed) {
  const { element, cells } = new CellTable({ role: "img", "aria-label": label }).shape(grid);
  tokens.forEach((token, cell) => {
    fill(cells[cell], token && clueOf(token));
    cells[cell].classList.toggle("shared", token !== null && !token.mark);
  });
  for (const cell of corrected) cells[cell].classList.add("corrected");
  for (const cell of changed) cells[cell].classList.add("regrouped");
  return h("figure", {}, element, small(label));
}

/** @param {HTMLElement} clue @param {number[]} cells From and to. @param {number} side */
function slide(clue, cells, side) {
  if (cells[0] === cells[1] || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [from, to] = cells.map((cell) => placeOf(cell, side));
  const start = `${100 * (from.column - to.column)}% ${100 * (from.row - to.row)}%`;
  clue.animate({ translate: [start, "0 0"] }, { duration: 550, easing: "ease-in-out" });
}

/** A grid whose clues slide to their new places, and can be pointed at by mouse, finger or keys. */
export class LiveBoard {
  #table;
  #cells;
  /** @type {(Token | null)[]} */
  #tokens = [];

  /** @param {string} label @param {string} grid Any of the size. @param {(token: ?Token) => void} onPoint */
  constructor(label, grid, onPoint) {
    this.#table = new CellTable({ role: "grid", "aria-label": label, "aria-readonly": "true" });
    this.#cells = this.#table.shape(grid).cells;
    this.element = this.#table.element;
    navigateByArrows(this.#cells);
    this.#cells.forEach((element, cell) => {
      const point = () => onPoint(this.#tokens[cell]);
      element.addEventListener("pointerenter", point);
      element.addEventListener("focus", point);
      element.addEventListener("click", point);
    });
    this.element.addEventListener("pointerleave", () =>
      onPoint(this.#tokens[this.#cells.findIndex((cell) => cell.matches(":focus"))] ?? null),
    );
    this.element.addEventListener("focusout", () => onPoint(null));
  }

  /** @param {Frame} frame @param {number[]} corrected @param {number[]} [touched] The cells to shade. */
  show({ grid, tokens }, corrected, touched = []) {
    const { side } = this.#table.shape(grid);
    tokens.forEach((token, cell) => {
      const element = this.#cells[cell];
      element.classList.toggle("touched", touched.includes(cell));
      element.classList.toggle("corrected", corrected.includes(cell));
      if (!token) return fill(element);
      const clue = clueOf(token);
      fill(element, clue);
      const before = this.#tokens.findIndex((old) => old?.id === token.id);
      if (before >= 0) slide(clue, [before, cell], side);
    });
    this.#tokens = tokens;
  }

  /**
   * Lights the clue with this id, and tells where it is, if it is here.
   * @param {number | undefined} id
   */
  light(id) {
    const cell = id === undefined ? -1 : this.#tokens.findIndex((token) => token?.id === id);
    this.#cells.forEach((element, other) => element.classList.toggle("lit", other === cell));
    return cell < 0
      ? null
      : { ...placeOf(cell, this.#table.side), digit: this.#tokens[cell]?.digit };
  }
}
