import {
  BLANK,
  CELLS,
  EMPTY_GRID,
  SIDE,
  clashingCells,
  gridOfRows,
  isWhole,
  rowOf,
  rowsOfText,
} from "../model/grid.js";
import { ownLink } from "../model/links.js";
import { cellName } from "../model/words.js";
import { cellTable, navigateByArrows } from "./cell_table.js";
import { button, fill, h, setEnabled, spread } from "./dom.js";
import { field } from "./fields.js";

/**
 * `isRead` says that the grid is what the text means. Otherwise it is as much as could be made
 * out, or the grid from before.
 * @typedef {{text: string, grid: string, isRead: boolean}} State
 */

/** @param {string} grid @returns {State} */
const stateOfGrid = (grid) => ({ text: grid, grid, isRead: true });

/** @param {string} text @param {string} before The grid. @returns {State} */
function stateOfText(text, before) {
  const rows = rowsOfText(text);
  if (!rows) return { text, grid: before, isRead: false };
  return { text, grid: gridOfRows(rows), isRead: isWhole(rows) || text === "" };
}

/**
 * A grid to type into, above a box for any text form. The box is what gets sent: typing in the
 * grid rewrites it, and the grid shows it as far as the page or the server has read it.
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
  #note = h("small", { role: "status" });
  #undo = button("Undo", "small", () => this.#step(this.#past, this.#future));
  #state = stateOfText("", EMPTY_GRID);
  /** @type {State[]} */
  #past = [];
  /** @type {State[]} */
  #future = [];
  #onChange;

  /** @param {string} label @param {(pasted: boolean) => void} onChange @param {string} text */
  constructor(label, onChange, text) {
    this.#onChange = onChange;
    const board = cellTable(
      this.#inputs.map((input) => h("td", {}, input)),
      { role: "grid", "aria-label": label },
    );
    const hint = "81 characters, nine lines, a framed block or a link";
    this.element = h(
      "div",
      { class: "stack tight" },
      board,
      spread(this.#note, this.#undo),
      field(`${label} as text`, this.#box, hint),
    );
    this.#show(stateOfText(text, EMPTY_GRID));

    navigateByArrows(this.#inputs);
    this.#inputs.forEach((input, cell) => {
      input.addEventListener("focus", () => input.select());
      input.addEventListener("input", (event) =>
        this.#type(cell, /** @type {InputEvent} */ (event).data),
      );
      input.addEventListener("keydown", ({ key }) => {
        if (key === "Backspace" && input.value === "") this.#inputs[cell - 1]?.focus();
      });
      input.addEventListener("paste", (event) => {
        const pasted = event.clipboardData?.getData("text") ?? "";
        if (pasted.trim().length <= 1) return;
        event.preventDefault();
        if (!this.#follow(pasted)) this.#paste(cell, pasted);
      });
    });
    this.#box.addEventListener("input", (event) => {
      const { value } = this.#box;
      const isTyped = /** @type {InputEvent} */ (event).data?.length === 1;
      if (!isTyped && this.#follow(value)) return;
      const state = stateOfText(value, this.grid);
      const isPasted = /** @type {InputEvent} */ (event).inputType === "insertFromPaste";
      this.#change(state, isPasted && !rowsOfText(value));
    });
    this.element.addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) this.#step(this.#future, this.#past);
      else this.#step(this.#past, this.#future);
    });
  }

  get text() {
    return this.#state.text;
  }

  /** What the cells show. */
  get grid() {
    return this.#state.grid;
  }

  /** A change like any other, which can be undone. @param {string} text */
  enter(text) {
    this.#change(stateOfText(text, this.grid), false);
  }

  /** Shows how the server read the text. @param {string} grid */
  showGrid(grid) {
    this.#show({ text: this.text, grid, isRead: true });
  }

  /** @param {number[]} cells */
  markDoubtful(cells) {
    this.#inputs.forEach((input, cell) => {
      input.classList.toggle("doubtful", cells.includes(cell));
      input.setAttribute("aria-label", cellName(cell) + (cells.includes(cell) ? ", doubtful" : ""));
    });
  }

  /** @param {State} state */
  #show(state) {
    this.#state = state;
    const { text, grid, isRead } = state;
    // Setting it again would move the caret.
    if (this.#box.value !== text) this.#box.value = text;
    const clashes = clashingCells(grid);
    this.#inputs.forEach((input, cell) => {
      input.value = grid[cell] === BLANK ? "" : grid[cell];
      input.setAttribute("aria-invalid", String(clashes.includes(cell)));
    });
    const clash = clashes.length > 0 ? "The marked digits clash." : "";
    const note = isRead ? clash : "The text is not yet read as a grid.";
    if (this.#note.textContent !== note) fill(this.#note, note);
    setEnabled(this.#undo, this.#past.length > 0);
  }

  /** @param {State} state @param {boolean} pasted */
  #change(state, pasted) {
    if (state.text !== this.text) {
      this.#past.push(this.#state);
      this.#future = [];
    }
    this.#show(state);
    this.#onChange(pasted);
  }

  /** @param {State[]} from @param {State[]} to */
  #step(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.#state);
    this.#show(state);
    this.#onChange(false);
  }

  /** @param {number} cell @param {string} cells */
  #write(cell, cells) {
    const grid = this.grid.slice(0, cell) + cells + this.grid.slice(cell + cells.length);
    this.#change(stateOfGrid(grid), false);
    this.#inputs[cell + cells.length]?.focus();
  }

  /** Whether the text is a link of this page, which is then used. @param {string} text */
  #follow(text) {
    const { grid, address } = ownLink(text) ?? {};
    if (grid) this.#change(stateOfGrid(grid), true);
    else if (address) location.hash = address;
    return Boolean(grid ?? address);
  }

  /** A few cells or rows go in at the cursor; anything else is a whole puzzle. @param {number} cell @param {string} text */
  #paste(cell, text) {
    const rows = rowsOfText(text) ?? [];
    const cells = rows.join("");
    const areRows = rows.every((row) => row.length === SIDE);
    const start = areRows ? rowOf(cell) * SIDE : cell;
    const isPart = (areRows || rows.length === 1) && cells.length > 0 && !isWhole(rows);
    if (isPart && start + cells.length <= CELLS) return this.#write(start, cells);
    const state = stateOfText(text, this.grid);
    const keepsGrid = !state.isRead && this.grid !== EMPTY_GRID;
    this.#change(keepsGrid ? { ...state, grid: this.grid } : state, true);
  }

  /**
   * A digit or a blank mark fills the cell and moves on, so that a puzzle can be typed straight
   * off.
   * @param {number} cell
   * @param {?string} typed Null for a deletion.
   */
  #type(cell, typed) {
    const key = (typed ?? this.#inputs[cell].value).slice(-1);
    if (!/^[0-9. -]?$/.test(key)) return this.#show(this.#state);
    this.#write(cell, /[1-9]/.test(key) ? key : BLANK);
    if (key === "") this.#inputs[cell].focus();
  }
}
