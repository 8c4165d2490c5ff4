// Long lists, of which only one page is built at a time.
import { counted, number } from "../model/words.js";
import { button, fill, h, setEnabled, stack } from "./dom.js";
import { dataTable } from "./parts.js";

/** @import { Child } from "./dom.js" */

/** @param {(step: -1 | 1) => void} turn */
export function pager(turn) {
  const position = h("span", { role: "status" });
  const previous = button("Previous", "", () => turn(-1));
  const next = button("Next", "", () => turn(1));
  previous.hidden = next.hidden = true;
  return {
    element: h("div", { class: "pager actions" }, position, previous, next),
    /** @param {string} words @param {boolean} hasPrevious @param {boolean} hasNext */
    show(words, hasPrevious, hasNext) {
      fill(position, words);
      setEnabled(previous, hasPrevious);
      setEnabled(next, hasNext);
      previous.hidden = next.hidden = !hasPrevious && !hasNext;
    },
  };
}

/**
 * Shows the first page, and returns the pager.
 * @template Item
 * @param {Item[]} items
 * @param {number} size Of a page.
 * @param {(page: Item[]) => unknown} draw
 * @param {string} [noun] For one item.
 */
export function paged(items, size, draw, noun) {
  let first = 0;
  const pages = pager(turn);
  /** @param {number} step */
  function turn(step) {
    first += step * size;
    const end = Math.min(first + size, items.length);
    const all = noun ? counted(items.length, noun) : number(items.length);
    draw(items.slice(first, end));
    pages.show(`${number(first + 1)}–${number(end)} of ${all}`, first > 0, end < items.length);
  }
  turn(0);
  return (noun !== undefined || items.length > size) && pages.element;
}

/**
 * @template Item
 * @param {string} label
 * @param {string[]} headings
 * @param {Item[]} items
 * @param {(item: Item) => Child[]} cellsOf
 */
export function pagedTable(label, headings, items, cellsOf) {
  const rows = h("div");
  const pages = paged(items, 20, (page) =>
    fill(rows, dataTable(label, headings, page.map(cellsOf))),
  );
  return stack(rows, pages);
}
