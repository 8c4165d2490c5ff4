// Where a puzzle stands in its file, and which of its cells are in doubt.
import { cellOf } from "./grid.js";
import { cellName, counted, number } from "./words.js";

/** @import { Origin, Place, ReadNotes } from "../api/types.js" */

/** As in `page 12`, `sheet "Ledger", row 4` or `a.txt, line 3`. @param {Partial<Place>} place */
export const placeWords = ({ file, page, sheet, line }) =>
  [
    file,
    page && `page ${number(page)}`,
    sheet && `sheet "${sheet}"`,
    line && `${sheet ? "row" : "line"} ${number(line)}`,
  ]
    .filter(Boolean)
    .join(", ");

/** For the start of a sentence. @param {Partial<Place>} place */
export const placeHeading = (place) =>
  place.file ? placeWords(place) : placeWords(place).replace(/^./, (first) => first.toUpperCase());

/** From 0 to 80. @param {Partial<Origin>} origin */
export const doubtfulCells = ({ doubtful }) => (doubtful ?? []).map(cellOf);

/** @param {number[]} cells */
export function doubtWords(cells) {
  const which = cells.length > 4 ? `${cells.length} cells` : cells.map(cellName).join("; ");
  return `Doubtful: this grid was read from a picture, and ${which} may be misread.`;
}

/** As in "1, 5–7". @param {number[]} pages In order. */
const pageRanges = (pages) =>
  pages
    .map((page, i) => {
      if (pages[i - 1] !== page - 1) return `${i > 0 ? ", " : ""}${page}`;
      return pages[i + 1] === page + 1 ? "" : `–${page}`;
    })
    .join("");

/** How many grids were doubtful, and on which pages none was found. @param {ReadNotes} notes */
export function pageNotes({ doubtful_grids, pages_without_grid }) {
  /** @type {Map<?string, number[]>} */
  const byFile = new Map();
  for (const { file, page } of pages_without_grid) {
    byFile.set(file, [...(byFile.get(file) ?? []), page]);
  }
  const sentences = [...byFile].map(
    ([file, pages]) =>
      `No grid was found on page${pages.length > 1 ? "s" : ""} ${pageRanges(pages)}${file ? ` of ${file}` : ""}.`,
  );
  const doubts = `${counted(doubtful_grids, "grid was", "grids were")} doubtful, and may have been misread.`;
  return doubtful_grids > 0 ? [doubts, ...sentences] : sentences;
}
