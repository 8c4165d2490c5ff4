import {
  BLANK,
  CLASSIC_SIDE,
  SYMBOLS,
  USUAL_BOXES,
  boardOf,
  cellOf,
  clashingCells,
  clueCount,
  differingCells,
  digitOf,
  emptyGrid,
  fitSide,
  gridOfRows,
  isMended,
  placeOf,
  plainGrid,
  rowsOfSheet,
  rowsOfText,
  rulesOf,
  sideOf,
} from "../model/grid.js";
import { ownLink } from "../model/links.js";
import { doubtfulCells, readingWords } from "../model/places.js";
import { cellName } from "../model/words.js";
import { CellTable, navigateByArrows } from "./cell_table.js";
import { cropPicture } from "./crop.js";
import { button, fill, h, setEnabled, spread } from "./dom.js";
import { field } from "./fields.js";
import { shapeChoice } from "./shape_choice.js";

/** A grid as kopi read it from a picture. @typedef {Pick<import("../api/types.js").ReadPuzzle, "grid" | "doubtful" | "crop" | "entries">} Reading */
/**
 * `isRead` says that the grid is what the text means. Otherwise it is as much as could be made
 * out, or the grid from before. A `reading` stays while cells are mended, and `isSettled` once a
 * person has said that the grid is as in its picture.
 * @typedef {{text: string, grid: string, isRead: boolean, reading?: Reading, isSettled?: boolean}} State
 */

/** @param {string} grid @returns {State} */
const stateOfGrid = (grid) => ({ text: grid, grid, isRead: true });

const EMPTY_GRID = emptyGrid(CLASSIC_SIDE);

/**
 * @param {string} text
 * @param {string} before The grid.
 * @param {boolean} [isTyped] Then 36 cells are the start of a 9x9, and no 6x6.
 * @returns {State}
 */
function stateOfText(text, before, isTyped) {
  const side = sideOf(before) in USUAL_BOXES ? sideOf(before) : CLASSIC_SIDE;
  const sheet = rowsOfSheet(text);
  const rows = sheet ?? rowsOfText(text, side);
  const grid = plainGrid(text) ?? plainGrid(rows?.join("\n") ?? "");
  if (grid && (!isTyped || sideOf(grid) === side || rulesOf(grid)))
    return sheet ? stateOfGrid(grid) : { text, grid, isRead: true };
  if (!rows || !fitSide(rows, side)) return { text, grid: before, isRead: false };
  return { text, grid: gridOfRows(rows, side), isRead: text === "" };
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
  /** @type {HTMLInputElement[]} */
  #inputs = [];
  #table;
  #shape = shapeChoice((grid) =>
    this.#change({ ...stateOfGrid(grid), reading: this.#readingOf(grid) }, false),
  );
  #note = h("small", { role: "status" });
  #undo = button("Undo", "small", () => this.#step(this.#past, this.#future));
  #picture = h("div");
  #settled = h("input", { type: "checkbox" });
  #question = h("label", { class: "checkbox" }, this.#settled);
  #sorting = h("input", { type: "checkbox" });
  #sorter = h(
    "label",
    { class: "checkbox" },
    this.#sorting,
    "A click turns a clue into a solver’s entry, which is left out, or back",
  );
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
    this.#table = new CellTable({ role: "grid", "aria-label": label }, () => this.#makeInputs());
    const hint = "One line of cells and rules, a line for each row, a framed block or a link";
    this.#question.append(`${label} is now as in the picture`);
    this.element = h(
      "div",
      { class: "stack tight" },
      h("div", { class: "beside columns" }, this.#picture, this.#table.element),
      spread(this.#note, this.#undo),
      this.#sorter,
      this.#question,
      controls,
      this.#shape.element,
      field(`${label} as text`, this.#box, hint),
    );
    this.#show(typeof start === "string" ? stateOfText(start, EMPTY_GRID) : start);

    this.#settled.addEventListener("change", () => this.settle(this.#settled.checked));
    this.#sorting.addEventListener("change", () => this.#show(this.#state));
    this.#box.addEventListener("input", (event) => {
      const { value } = this.#box;
      const { data, inputType = "" } = /** @type {InputEvent} */ (event);
      if (data?.length !== 1 && this.#follow(value)) return;
      const state = stateOfText(
        value,
        this.grid,
        data?.length === 1 || inputType.startsWith("delete"),
      );
      const isPasted = inputType === "insertFromPaste";
      const reading = isPasted ? undefined : this.#readingOf(state.grid);
      this.#change(
        { ...state, reading },
        isPasted && !state.isRead && !rowsOfText(value, this.#table.side),
      );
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
    const corrected = changed.map((cell) => placeOf(cell, sideOf(grid)));
    return { doubtful, corrected, as_read: reading?.grid };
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

  /** The reading in hand, if `grid` is still that puzzle. @param {string} grid */
  #readingOf(grid) {
    const { reading } = this.#state;
    return reading && isMended(grid, reading.grid) ? reading : undefined;
  }

  #makeInputs() {
    const inputmode = this.#table.side > CLASSIC_SIDE ? "text" : "numeric";
    this.#inputs = this.#table.cells.map((td, cell) => {
      const input = td.appendChild(h("input", { type: "text", inputmode, autocomplete: "off" }));
      input.addEventListener("focus", () => input.select());
      input.addEventListener("click", () => this.#sort(cell));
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
      return input;
    });
    navigateByArrows(this.#inputs);
  }

  /** What the picture has in a cell, as a clue or as an entry; "?" for an entry that could not be read. @param {number} cell */
  #pictured(cell) {
    const { grid = "", entries = [] } = this.#state.reading ?? {};
    const entry = entries.find((place) => cellOf(place, this.#table.side) === cell);
    return entry ? (entry.digit ? SYMBOLS[entry.digit] : "?") : (grid[cell] ?? BLANK);
  }

  /** Turns a clue into an entry, or an entry into a clue. @param {number} cell */
  #sort(cell) {
    if (!this.#sorting.checked || [BLANK, "?"].includes(this.#pictured(cell))) return;
    this.#write(cell, [this.grid[cell] === BLANK ? this.#pictured(cell) : BLANK]);
    this.#inputs[cell].focus();
  }

  /** @param {State} state */
  #show(state) {
    const { text, grid, isRead, reading, isSettled = false } = state;
    if (reading !== this.#state.reading) {
      fill(this.#picture, reading?.crop && cropPicture(reading.crop));
      this.#sorting.checked = Boolean(reading?.entries?.length);
    }
    this.#state = state;
    const focused = this.#inputs.find((input) => input === document.activeElement);
    const { side } = this.#table.shape(grid);
    // A paste may have replaced the cells by those of another size.
    if (focused && !focused.isConnected) this.#inputs[0].focus();
    this.#shape.show(grid);
    const doubtful = doubtfulCells({ grid, ...this.origin });
    this.#sorter.hidden = !reading?.crop;
    this.#picture.hidden = !reading?.crop;
    this.#question.hidden = !reading?.doubtful?.length;
    this.#settled.checked = isSettled;
    // Setting it again would move the caret.
    if (this.#box.value !== text) this.#box.value = text;
    const clashes = clashingCells(boardOf(grid));
    this.#inputs.forEach((input, cell) => {
      const entry = this.#sorting.checked && grid[cell] === BLANK ? this.#pictured(cell) : BLANK;
      input.value = digitOf(grid[cell]);
      input.placeholder = entry === "?" ? entry : digitOf(entry);
      input.setAttribute("aria-invalid", String(clashes.includes(cell)));
      input.classList.toggle("doubtful", doubtful.includes(cell));
      const marks = [doubtful.includes(cell) && "doubtful", entry !== BLANK && "an entry"];
      input.setAttribute(
        "aria-label",
        [cellName(placeOf(cell, side)), ...marks.filter(Boolean)].join(", "),
      );
    });
    const clash = clashes.length > 0 ? "The marked digits clash." : "";
    const doubt = doubtful.length > 0 ? readingWords({ doubtful: reading?.doubtful }) : "";
    const keys = side > CLASSIC_SIDE ? "Type A for 10, B for 11, and so on." : "";
    const note = isRead ? clash || doubt || keys : "The text is not yet read as a grid.";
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
    const [cells, { side }] = [[...this.grid], this.#table];
    rows.forEach((row, i) => cells.splice(cell + i * side, row.length, ...row));
    this.#change({ ...stateOfGrid(cells.join("")), reading: this.#state.reading }, false);
    this.#inputs[cell + (rows.length - 1) * side + rows[rows.length - 1].length]?.focus();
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
    const { side, cells } = this.#table;
    const state = stateOfText(text, this.grid);
    const sheet = rowsOfSheet(text);
    const rows = sheet ?? rowsOfText(text, side) ?? [];
    const areRows = rows.every((row) => row.length === side);
    const start = areRows ? cell - (cell % side) : cell;
    const isBlock = sheet
      ? rows.every((row) => (start % side) + row.length <= side)
      : areRows || rows.length === 1;
    const fits =
      fitSide(rows, side) && rows.every((row, i) => start + i * side + row.length <= cells.length);
    if (!state.isRead && isBlock && fits && rows.length > 0) return this.#write(start, rows);
    const keepsGrid = !state.isRead && (clueCount(this.grid) > 0 || rulesOf(this.grid) !== "");
    this.#change(keepsGrid ? { ...state, grid: this.grid } : state, true);
  }

  /**
   * A digit or a blank mark fills the cell and moves on, so that a puzzle can be typed straight
   * off.
   * @param {number} cell
   * @param {?string} typed Null for a deletion.
   */
  #type(cell, typed) {
    const key = (typed ?? "").slice(-1).toUpperCase();
    const symbol = /^[0 -]?$/.test(key) ? BLANK : key;
    if (!fitSide([symbol], this.#table.side)) return this.#show(this.#state);
    this.#write(cell, [symbol]);
    if (key === "") this.#inputs[cell].focus();
  }
}
