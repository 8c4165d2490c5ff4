// Where a puzzle stands in its file, and which of its cells are in doubt.
import { cellOf, sideOf } from "./grid.js";
import { capitalized, cellName, number } from "./words.js";

/** @import { Origin, Place } from "../api/types.js" */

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
  place.file ? placeWords(place) : capitalized(placeWords(place));

/** @typedef {Partial<Origin> & {grid: string}} Marked */

/** @param {Marked} puzzle */
export const doubtfulCells = ({ grid, doubtful }) =>
  (doubtful ?? []).map((place) => cellOf(place, sideOf(grid)));

/** Those that a person changed after the reading. @param {Marked} puzzle */
export const correctedCells = ({ grid, corrected }) =>
  (corrected ?? []).map((place) => cellOf(place, sideOf(grid)));

/** @param {import("../api/types.js").Cell[]} cells */
const cellList = (cells) =>
  cells.length > 4 ? `${cells.length} cells` : cells.map(cellName).join("; ");

/** What is unsure in a grid that was read from pixels, and what a person changed. @param {Partial<Origin>} origin */
export function readingWords(origin) {
  const [doubtful, corrected] = [origin.doubtful ?? [], origin.corrected ?? []];
  return [
    doubtful.length > 0 &&
      `Doubtful: this grid was read from a picture, and ${cellList(doubtful)} may be misread.`,
    corrected.length > 0 && `Corrected: a person changed ${cellList(corrected)} after the reading.`,
  ]
    .filter(Boolean)
    .join(" ");
}
