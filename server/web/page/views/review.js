// Shows each doubtful grid beside its picture, to be corrected or confirmed.
import { doubtfulCells, placeHeading } from "../model/places.js";
import { counted, number } from "../model/words.js";
import { cropPicture } from "../ui/crop.js";
import { button, fill, h, inRow, paragraph, userText } from "../ui/dom.js";
import { checkbox } from "../ui/fields.js";
import { GridEditor } from "../ui/grid_editor.js";
import { paged } from "../ui/paging.js";

/** @import { ReadPuzzle } from "../api/types.js" */

const GRIDS_A_PAGE = 6;

/** @param {ReadPuzzle} puzzle @param {Map<number, string>} corrections @param {() => void} [onEdit] */
function reviewItem(puzzle, corrections, onEdit) {
  const { position, title, grid, crop } = puzzle;
  const name = `Puzzle ${number(position)}`;
  const confirmation = checkbox("", `${name} is now as in the picture`, corrections.has(position));
  const box = /** @type {HTMLInputElement} */ (confirmation.control);
  function note() {
    if (box.checked) corrections.set(position, editor.grid);
    else corrections.delete(position);
    onEdit?.();
  }
  function edited() {
    // A stray key or a refused paste confirms nothing.
    box.checked = editor.grid !== grid;
    note();
  }
  const editor = new GridEditor(name, edited, corrections.get(position) ?? grid);
  editor.markDoubtful(doubtfulCells(puzzle));
  box.addEventListener("change", note);
  const about = [placeHeading(puzzle), title].filter(Boolean).join(" · ");
  return h(
    "li",
    { class: "stack" },
    h("h3", {}, name, " ", h("span", { class: "muted" }, userText(about))),
    h("div", { class: "beside columns" }, crop && cropPicture(crop), editor.element),
    confirmation,
  );
}

/**
 * @param {ReadPuzzle[]} puzzles
 * @param {Map<number, string>} corrections Gets the grids that the user corrects or confirms.
 * @param {string} label Of the button that goes on.
 * @param {() => unknown} goOn
 * @param {() => void} [onEdit]
 */
export function review(puzzles, corrections, label, goOn, onEdit) {
  const list = h("ol", { class: "review plain columns wide" });
  const item = (/** @type {ReadPuzzle} */ puzzle) => reviewItem(puzzle, corrections, onEdit);
  const pages = paged(puzzles, GRIDS_A_PAGE, (page) => fill(list, page.map(item)));
  return [
    h("h2", {}, `${counted(puzzles.length, "grid needs", "grids need")} a look`),
    paragraph(
      "The marked cells are the least sure, but a misreading may be elsewhere. Compare each grid with its picture, and type over what is wrong; 0 clears a cell. A grid that you neither correct nor tick stays doubtful.",
    ),
    list,
    pages,
    inRow(button(label, "primary", goOn)),
  ];
}
