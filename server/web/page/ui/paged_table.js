import { number } from "../model/words.js";
import { fill, h } from "./dom.js";
import { dataTable, pager } from "./parts.js";

const ROWS_A_PAGE = 20;

/**
 * A table of any length, of which only one page is built at a time.
 * @template Item
 * @param {string} label
 * @param {string[]} headings
 * @param {Item[]} items
 * @param {(item: Item) => import("./dom.js").Child[]} cellsOf
 */
export function pagedTable(label, headings, items, cellsOf) {
  const rows = h("div");
  let first = 0;
  const pages = pager((step) => show(first + step * ROWS_A_PAGE));

  /** @param {number} start */
  function show(start) {
    first = start;
    const end = Math.min(first + ROWS_A_PAGE, items.length);
    fill(rows, dataTable(label, headings, items.slice(first, end).map(cellsOf)));
    const range = `${number(first + 1)}–${number(end)} of ${number(items.length)}`;
    pages.show(range, first > 0, end < items.length);
  }

  show(0);
  return h("div", { class: "stack" }, rows, items.length > ROWS_A_PAGE && pages.element);
}
