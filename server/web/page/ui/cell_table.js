// What every 9x9 grid on the page has in common.
import { SIDE, columnOf, rowOf } from "../model/grid.js";
import { h } from "./dom.js";

/** @param {HTMLTableCellElement[]} cells @param {import("./dom.js").Attributes} attributes */
export function cellTable(cells, attributes) {
  const rows = Array.from({ length: SIDE }, (_, row) =>
    h("tr", {}, cells.slice(row * SIDE, (row + 1) * SIDE)),
  );
  return h("div", { class: "board" }, h("table", attributes, h("tbody", {}, rows)));
}

/** @param {string} key @param {number} cell @returns {number | undefined} */
function cellAfterKey(key, cell) {
  const [row, column] = [rowOf(cell), columnOf(cell)];
  return {
    ArrowUp: row > 0 ? cell - SIDE : cell,
    ArrowDown: row < SIDE - 1 ? cell + SIDE : cell,
    ArrowLeft: column > 0 ? cell - 1 : cell,
    ArrowRight: column < SIDE - 1 ? cell + 1 : cell,
    Home: row * SIDE,
    End: row * SIDE + SIDE - 1,
  }[key];
}

/**
 * Makes 81 elements one stop for Tab, and lets the arrow keys move among them.
 * @param {HTMLElement[]} stops
 */
export function navigateByArrows(stops) {
  stops.forEach((stop, cell) => {
    stop.tabIndex = cell === 0 ? 0 : -1;
    stop.addEventListener("focus", () => {
      for (const other of stops) other.tabIndex = other === stop ? 0 : -1;
    });
    stop.addEventListener("keydown", (event) => {
      const next = cellAfterKey(event.key, cell);
      if (next === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      stops[next].focus();
    });
  });
}
