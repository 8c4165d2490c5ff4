// What every grid on the page has in common: a table of cells, under the lines of its rules.
import { figureOf } from "../model/figure.js";
import { boardOf, rulesOf, sideOf, upTo } from "../model/grid.js";
import { h, svg } from "./dom.js";

/** @param {string} grid */
function drawing(grid) {
  const board = boardOf(grid);
  const { side } = board;
  const { paths, labels } = figureOf(board);
  /** @param {keyof typeof labels} name @param {number} x @param {number} y Within the cell. */
  const texts = (name, x, y) =>
    [...labels[name]].map(([cell, text]) =>
      svg("text", { class: name, x: (cell % side) + x, y: Math.floor(cell / side) + y }, text),
    );
  return svg(
    "svg",
    { viewBox: `0 0 ${side} ${side}`, "aria-hidden": "true" },
    ...Object.entries(paths).flatMap(([name, d]) => (d ? svg("path", { class: name, d }) : [])),
    ...texts("sum", 0.07, 0.3),
    ...texts("tag", 0.9, 0.9),
  );
}

export class CellTable {
  element = h("div", { class: "board" });
  /** @type {HTMLTableCellElement[]} */
  cells = [];
  side = 0;
  #table;
  #onNewCells;
  #shape = "";

  /** @param {import("./dom.js").Attributes} attributes @param {() => void} [onNewCells] */
  constructor(attributes, onNewCells) {
    this.#table = h("table", attributes);
    this.#onNewCells = onNewCells;
    this.element.append(this.#table);
  }

  /** Takes this grid's size and rules. The cells stay for as long as the size does. @param {string} grid */
  shape(grid) {
    const side = sideOf(grid);
    if (side !== this.side) {
      this.side = side;
      this.cells = upTo(side * side).map(() => h("td"));
      const rows = upTo(side).map((i) => h("tr", {}, this.cells.slice(i * side, (i + 1) * side)));
      this.#table.replaceChildren(h("tbody", {}, rows));
      this.element.style.setProperty("--side", String(side));
      this.#onNewCells?.();
    }
    if (this.#shape !== side + rulesOf(grid)) {
      this.#shape = side + rulesOf(grid);
      this.element.querySelector("svg")?.remove();
      this.element.append(drawing(grid));
    }
    return this;
  }
}

/** @param {string} key @param {number} cell @param {number} side @returns {number | undefined} */
function cellAfterKey(key, cell, side) {
  const [row, column] = [Math.floor(cell / side), cell % side];
  return {
    ArrowUp: row > 0 ? cell - side : cell,
    ArrowDown: row < side - 1 ? cell + side : cell,
    ArrowLeft: column > 0 ? cell - 1 : cell,
    ArrowRight: column < side - 1 ? cell + 1 : cell,
    Home: row * side,
    End: row * side + side - 1,
  }[key];
}

/**
 * Makes the elements of a grid's cells one stop for Tab, and lets the arrow keys move among them.
 * @param {HTMLElement[]} stops
 */
export function navigateByArrows(stops) {
  stops.forEach((stop, cell) => {
    stop.tabIndex = cell === 0 ? 0 : -1;
    stop.addEventListener("focus", () => {
      for (const other of stops) other.tabIndex = other === stop ? 0 : -1;
    });
    stop.addEventListener("keydown", (event) => {
      const next = cellAfterKey(event.key, cell, Math.sqrt(stops.length));
      if (next === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      stops[next].focus();
    });
  });
}
