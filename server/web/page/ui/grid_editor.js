import { BLANK, CELLS, EMPTY_GRID, plainGrid } from "../model/grid.js";
import { cellName } from "../model/words.js";
import { cellTable, navigateByArrows } from "./cell_table.js";
import { h } from "./dom.js";
import { field } from "./fields.js";

/**
 * A grid to type into, above a box for any text form. The box is what gets sent: typing in the
 * grid rewrites it, and the grid shows it once it is plain or the server has read it.
 */
export class GridEditor {
  #box = h("textarea", { rows: 3, spellcheck: "false", autocapitalize: "off", required: true });
  #inputs = Array.from({ length: CELLS }, (_, cell) =>
    h("input", {
      type: "text",
      inputmode: "numeric",
      autocomplete: "off",
      "aria-label": cellName(cell),
    }),
  );
  #grid = EMPTY_GRID;
  #onChange;

  /** @param {string} label @param {(pasted: boolean) => void} onChange */
  constructor(label, onChange) {
    this.#onChange = onChange;
    const board = cellTable(
      this.#inputs.map((input) => h("td", {}, input)),
      { role: "grid", "aria-label": label },
    );
    const hint = "81 characters, nine lines, a framed block or a share link";
    this.element = h("div", { class: "editor" }, board, field(`${label} as text`, this.#box, hint));

    navigateByArrows(this.#inputs);
    this.#inputs.forEach((input, cell) => {
      input.addEventListener("focus", () => input.select());
      input.addEventListener("input", (event) =>
        this.#type(cell, /** @type {InputEvent} */ (event).data),
      );
      input.addEventListener("keydown", ({ key }) => {
        if (key === "Backspace" && input.value === "") this.#inputs[cell - 1]?.focus();
      });
    });
    board.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (text.trim().length <= 1) return;
      event.preventDefault();
      this.text = text;
      onChange(true);
    });
    this.#box.addEventListener("input", () => {
      this.showGrid(plainGrid(this.text) ?? EMPTY_GRID);
      onChange(false);
    });
  }

  get text() {
    return this.#box.value;
  }

  set text(text) {
    this.#box.value = text;
    this.showGrid(plainGrid(text) ?? EMPTY_GRID);
  }

  /** @param {number[]} cells */
  markDoubtful(cells) {
    this.#inputs.forEach((input, cell) => {
      input.classList.toggle("doubtful", cells.includes(cell));
      input.ariaLabel = cellName(cell) + (cells.includes(cell) ? ", doubtful" : "");
    });
  }

  /** Shows how the text was read. @param {string} grid */
  showGrid(grid) {
    this.#grid = grid;
    this.#inputs.forEach((input, cell) => (input.value = grid[cell] === BLANK ? "" : grid[cell]));
  }

  /**
   * A digit or a blank mark fills the cell and moves on, so that a puzzle can be typed straight
   * off.
   * @param {number} cell
   * @param {?string} typed Null for a deletion.
   */
  #type(cell, typed) {
    const key = (typed ?? this.#inputs[cell].value).slice(-1);
    if (!/^[0-9. -]?$/.test(key)) return this.showGrid(this.#grid);
    const digit = /[1-9]/.test(key) ? key : BLANK;
    this.text = this.#grid.slice(0, cell) + digit + this.#grid.slice(cell + 1);
    if (key !== "") this.#inputs[cell + 1]?.focus();
    this.#onChange(false);
  }
}
