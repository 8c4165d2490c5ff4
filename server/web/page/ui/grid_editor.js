import {
  BLANK,
  CELLS,
  EMPTY_GRID,
  SIDE,
  clashingCells,
  columnOf,
  differingCells,
  gridOfRows,
  isWhole,
  placeOf,
  plainGrid,
  rowOf,
  rowsOfSheet,
  rowsOfText,
} from "../model/grid.js";
import { ownLink } from "../model/links.js";
import { doubtfulCells, readingWords } from "../model/places.js";
import { cellName } from "../model/words.js";
import { cellTable, navigateByArrows } from "./cell_table.js";
import { cropPicture } from "./crop.js";
import { button, fill, h, setEnabled, spread } from "./dom.js";
import { field } from "./fields.js";

/** A grid as kopi read it from a picture. @typedef {Pick<import("../api/types.js").ReadPuzzle, "grid" | "doubtful" | "crop">} Reading */
/**
 * `isRead` says that the grid is what the text means. Otherwise it is as much as could be made
 * out, or the grid from before. A `reading` stays while cells are mended, and `isSettled` once a
 * person has said that the grid is as in its picture.
 * @typedef {{text: string, grid: string, isRead: boolean, reading?: Reading, isSettled?: boolean}} State
 */

/** A grid that differs in more cells is another puzzle. */
export const MOST_MENDED = 8;

/** @param {string} grid @returns {State} */
const stateOfGrid = (grid) => ({ text: grid, grid, isRead: true });

/** @param {string} text @param {string} before The grid. @returns {State} */
function stateOfText(text, before) {
  const sheet = rowsOfSheet(text);
  if (sheet && isWhole(sheet)) return stateOfGrid(sheet.join(""));
  const rows = sheet ?? rowsOfText(text);
  if (!rows) return { text, grid: before, isRead: false };
  return { text, grid: gridOfRows(rows), isRead: isWhole(rows) || text === "" };
}

/** A link's text, with what this tab knows of that grid. @param {?string} linked @param {?State} kept */
export function startOf(linked, kept) {
  const text = plainGrid(linked) ?? linked;
  return kept && (!text || text === kept.grid) ? kept : (text ?? "");
}

/**
 * A grid to type into, above a box for any text form. The box is what gets sent: typing in the
 * grid rewrites it, and the grid shows it as far as the page or the server has read it.
 */
export class GridEditor {
  #box = h("textarea", { rows: 3, spellcheck: "false", autocapitalize: "off", required: true });
  #inputs = Array.from({ length: CELLS }, () =>
    h("input", { type: "text", inputmode: "numeric", autocomplete: "off" }),
  );
  #note = h("small", { role: "status" });
  #undo = button("Undo", "small", () => this.#step(this.#past, this.#future));
  #picture = h("div");
  #settled = h("input", { type: "checkbox" });
  #question = h("label", { class: "checkbox" }, this.#settled);
  #state = stateOfText("", EMPTY_GRID);
  /** @type {State[]} */
  #past = [];
  /** @type {State[]} */
  #future = [];
  #onChange;
  /** Whether all that is entered stands for the same picture, as in the review of a book. */
  keepsReading = false;

  /**
   * @param {string} label
   * @param {(pasted: boolean) => void} onChange
   * @param {string | State} start A text, or the state of an earlier editor.
   * @param {import("./dom.js").Child} [controls] They stand between the grid and the box.
   */
  constructor(label, onChange, start, controls) {
    this.#onChange = onChange;
    const board = cellTable(
      this.#inputs.map((input) => h("td", {}, input)),
      { role: "grid", "aria-label": label },
    );
    const hint = "81 characters, nine lines, a framed block or a link";
    this.#question.append(`${label} is now as in the picture`);
    this.element = h(
      "div",
      { class: "stack tight" },
      h("div", { class: "beside columns" }, this.#picture, board),
      spread(this.#note, this.#undo),
      this.#question,
      controls,
      field(`${label} as text`, this.#box, hint),
    );
    this.#show(typeof start === "string" ? stateOfText(start, EMPTY_GRID) : start);

    this.#settled.addEventListener("change", () => this.settle(this.#settled.checked));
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
      const isMended =
        !isPasted &&
        differingCells(state.grid, this.#state.reading?.grid ?? "").length <= MOST_MENDED;
      const reading = isMended ? this.#state.reading : undefined;
      this.#change({ ...state, reading }, isPasted && !rowsOfText(value));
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

  get state() {
    return this.#state;
  }

  /** The cells that are still in doubt, and those that were changed since the picture was read. */
  get origin() {
    const { grid, reading, isSettled } = this.#state;
    const changed = reading ? differingCells(grid, reading.grid) : [];
    const doubtful = isSettled ? [] : (reading?.doubtful ?? null);
    return { doubtful, corrected: changed.map(placeOf), as_read: reading?.grid };
  }

  /** A change like any other, which can be undone. @param {string} text @param {Reading} [reading] */
  enter(text, reading) {
    this.#change({ ...stateOfText(text, this.grid), reading }, false);
  }

  /** @param {boolean} isSettled */
  settle(isSettled) {
    this.#change({ ...this.#state, isSettled }, false);
  }

  /** Shows how the server read the text. @param {string} grid */
  showGrid(grid) {
    this.#show({ ...this.#state, grid, isRead: true });
  }

  /** @param {State} state */
  #show(state) {
    const { text, grid, isRead, reading, isSettled = false } = state;
    if (reading !== this.#state.reading)
      fill(this.#picture, reading?.crop && cropPicture(reading.crop));
    this.#state = state;
    const doubtful = doubtfulCells(this.origin);
    this.#picture.hidden = !reading?.crop;
    this.#question.hidden = !reading?.doubtful?.length;
    this.#settled.checked = isSettled;
    // Setting it again would move the caret.
    if (this.#box.value !== text) this.#box.value = text;
    const clashes = clashingCells(grid);
    this.#inputs.forEach((input, cell) => {
      input.value = grid[cell] === BLANK ? "" : grid[cell];
      input.setAttribute("aria-invalid", String(clashes.includes(cell)));
      input.classList.toggle("doubtful", doubtful.includes(cell));
      input.setAttribute(
        "aria-label",
        cellName(cell) + (doubtful.includes(cell) ? ", doubtful" : ""),
      );
    });
    const clash = clashes.length > 0 ? "The marked digits clash." : "";
    const doubt = doubtful.length > 0 ? readingWords({ doubtful: reading?.doubtful }) : "";
    const note = isRead ? clash || doubt : "The text is not yet read as a grid.";
    if (this.#note.textContent !== note) fill(this.#note, note);
    setEnabled(this.#undo, this.#past.length > 0);
  }

  /** @param {State} state @param {boolean} pasted */
  #change(state, pasted) {
    if (this.keepsReading) state.reading = this.#state.reading;
    if (state.text !== this.text || state.reading !== this.#state.reading) {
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

  /** @param {number} cell @param {string[]} rows Each goes in below the one before. */
  #write(cell, rows) {
    const cells = [...this.grid];
    rows.forEach((row, i) => cells.splice(cell + i * SIDE, row.length, ...row));
    this.#change({ ...stateOfGrid(cells.join("")), reading: this.#state.reading }, false);
    this.#inputs[cell + (rows.length - 1) * SIDE + rows[rows.length - 1].length]?.focus();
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
    const sheet = rowsOfSheet(text);
    const rows = sheet ?? rowsOfText(text) ?? [];
    const areRows = rows.every((row) => row.length === SIDE);
    const start = areRows ? rowOf(cell) * SIDE : cell;
    const isBlock = sheet
      ? rows.every((row) => columnOf(start) + row.length <= SIDE)
      : areRows || rows.length === 1;
    const fits = rows.every((row, i) => start + i * SIDE + row.length <= CELLS);
    if (isBlock && fits && rows.length > 0 && !isWhole(rows)) return this.#write(start, rows);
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
    this.#write(cell, [/[1-9]/.test(key) ? key : BLANK]);
    if (key === "") this.#inputs[cell].focus();
  }
}
