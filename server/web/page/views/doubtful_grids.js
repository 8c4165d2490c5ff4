// Shows each doubtful grid beside its picture, to be corrected or confirmed.
import { placeHeading } from "../model/places.js";
import { counted, number } from "../model/words.js";
import { confirm } from "../ui/dialogs.js";
import { button, fill, h, inRow, paragraph, userText } from "../ui/dom.js";
import { GridEditor } from "../ui/grid_editor.js";
import { paged } from "../ui/paging.js";

/** @import { ReadPuzzle } from "../api/types.js" */

const GRIDS_A_PAGE = 6;

/**
 * @param {ReadPuzzle[]} puzzles As they were read.
 * @param {Map<number, string>} corrections Gets the grids that the user says are right.
 * @param {string} label Of the button that goes on.
 * @param {() => unknown} goOn
 * @param {{onEdit?: () => void, where?: string}} [more] `where` follows the name of a grid.
 */
export function doubtfulGrids(puzzles, corrections, label, goOn, { onEdit, where = "" } = {}) {
  const list = h("ol", { class: "review plain columns wide" });
  /** Those that have been shown. @type {Map<ReadPuzzle, GridEditor>} */
  const editors = new Map();
  const nameOf = (/** @type {ReadPuzzle} */ { position }) => `Puzzle ${number(position)}${where}`;

  /** @param {ReadPuzzle} reading */
  function editorOf(reading) {
    const { position } = reading;
    const grid = corrections.get(position) ?? reading.grid;
    function edited() {
      if (editor.state.isSettled) corrections.set(position, editor.grid);
      else corrections.delete(position);
      onEdit?.();
    }
    const start = { text: grid, grid, isRead: true, reading, isSettled: corrections.has(position) };
    const editor = editors.get(reading) ?? new GridEditor(nameOf(reading), edited, start);
    editor.keepsReading = true;
    editors.set(reading, editor);
    return editor;
  }

  /** @param {ReadPuzzle} puzzle */
  function item(puzzle) {
    const about = userText([placeHeading(puzzle), puzzle.title].filter(Boolean).join(" · "));
    const heading = h("h3", {}, nameOf(puzzle), " ", h("span", { class: "muted" }, about));
    return h("li", { class: "stack" }, heading, editorOf(puzzle).element);
  }

  /** Only a person's word settles a grid, and what was typed must not be lost for want of it. */
  async function finish() {
    const open = [...editors].filter(
      ([{ grid }, editor]) => editor.grid !== grid && !editor.state.isSettled,
    );
    const words = `Changed but not ticked: ${open.map(([puzzle]) => nameOf(puzzle)).join(", ")}.`;
    if (open.length > 0 && !(await confirm("Is each now as in its picture?", words, "Yes, go on")))
      return;
    for (const [, editor] of open) editor.settle(true);
    goOn();
  }

  const pages = paged(puzzles, GRIDS_A_PAGE, (page) => fill(list, page.map(item)));
  const unsettled = puzzles.filter(({ position }) => !corrections.has(position)).length;
  return [
    h(
      "h2",
      {},
      unsettled > 0
        ? `${counted(unsettled, `grid${where} needs`, `grids${where} need`)} a look`
        : `Grids${where} that you have looked at`,
    ),
    paragraph(
      "The marked cells are the least sure, but a misreading may be elsewhere. Compare each grid with its picture, type over what is wrong, and then tick it; 0 clears a cell. A grid that you do not tick stays doubtful.",
    ),
    list,
    pages,
    inRow(button(label, "primary", finish)),
  ];
}
