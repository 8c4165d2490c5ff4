// Grids to look at.
import { BLANK, CELLS, clueCount, columnOf, rowOf } from "../model/grid.js";
import { counted } from "../model/words.js";
import { cellTable, navigateByArrows } from "./cell_table.js";
import { fill, h, small } from "./dom.js";

/** @import { Token } from "../model/replay.js" */

/** @param {string} grid */
export function stillBoard(grid) {
  const cells = [...grid].map((digit) => h("td", {}, digit !== BLANK && digit));
  return cellTable(cells, {
    role: "img",
    "aria-label": `A grid with ${counted(clueCount(grid), "clue")}`,
  });
}

/** @param {Token} token */
const clueOf = ({ digit, mark, onlyIn }) =>
  h(
    "span",
    { class: `clue ${mark ?? ""}` },
    digit,
    onlyIn && h("span", { class: "unseen" }, `, only in ${onlyIn}`),
  );

/** One of two grids that are lined up. @param {string} label @param {(Token | null)[]} tokens @param {number[]} corrected Cells. */
export function markedBoard(label, tokens, corrected) {
  const cells = tokens.map((token) =>
    h("td", { class: token && !token.mark && "shared" }, token && clueOf(token)),
  );
  for (const cell of corrected) cells[cell].classList.add("corrected");
  return h("figure", {}, cellTable(cells, { role: "img", "aria-label": label }), small(label));
}

/** @param {HTMLElement} clue @param {number} from @param {number} to */
function slide(clue, from, to) {
  if (from === to || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const start = `${100 * (columnOf(from) - columnOf(to))}% ${100 * (rowOf(from) - rowOf(to))}%`;
  clue.animate({ translate: [start, "0 0"] }, { duration: 550, easing: "ease-in-out" });
}

/** A grid whose clues slide to their new places, and can be pointed at by mouse, finger or keys. */
export class LiveBoard {
  #cells = Array.from({ length: CELLS }, () => h("td"));
  /** @type {(Token | null)[]} */
  #tokens = [];

  /** @param {string} label @param {(token: ?Token) => void} onPoint */
  constructor(label, onPoint) {
    this.element = cellTable(this.#cells, {
      role: "grid",
      "aria-label": label,
      "aria-readonly": "true",
    });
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

  /** @param {(Token | null)[]} tokens @param {number[]} corrected @param {number[]} [touched] The cells to shade. */
  show(tokens, corrected, touched = []) {
    tokens.forEach((token, cell) => {
      const element = this.#cells[cell];
      element.classList.toggle("touched", touched.includes(cell));
      element.classList.toggle("corrected", corrected.includes(cell));
      if (!token) return fill(element);
      const clue = clueOf(token);
      fill(element, clue);
      const before = this.#tokens.findIndex((old) => old?.id === token.id);
      if (before >= 0) slide(clue, before, cell);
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
    return cell < 0 ? null : { cell, digit: this.#tokens[cell]?.digit };
  }
}
