// Takes any two puzzles to the evidence view.
import { search } from "../api/client.js";
import { draft, saveDraft } from "../api/kept.js";
import { ApiError } from "../api/transport.js";
import { plainGrid } from "../model/grid.js";
import { compareLink, evidenceLink } from "../model/links.js";
import { Activity } from "../ui/activity.js";
import { h, inRow, stack } from "../ui/dom.js";
import { form, submit } from "../ui/fields.js";
import { GridEditor, startOf } from "../ui/grid_editor.js";
import { pictureReader } from "../ui/picture_reader.js";

/** @param {string} name @param {ReturnType<typeof startOf>} start @param {Activity} activity @param {() => void} onEdit */
function puzzleEntry(name, start, activity, onEdit) {
  const picture = pictureReader((reading) => editor.enter(reading.grid, reading));
  /** @type {GridEditor} */
  const editor = new GridEditor(name, edited, start, [
    inRow(picture.button),
    picture.activity.element,
  ]);

  /** @param {boolean} pasted */
  function edited(pasted) {
    onEdit();
    if (pasted) activity.run(read);
    else activity.reset();
  }

  async function read() {
    const typed = editor.text;
    try {
      const understood = plainGrid(typed) ?? (await search(typed, { exact: true, limit: 1 })).grid;
      if (editor.text === typed) editor.showGrid(understood);
      return understood;
    } catch (error) {
      if (error instanceof ApiError) error.problem.field = name;
      throw error;
    }
  }

  return {
    read,
    editor,
    element: stack(h("h2", {}, name), editor.element),
  };
}

/** @param {URLSearchParams} params @returns {import("../router.js").View} */
export function compareView(params) {
  const activity = new Activity();
  const kept = draft("editors") ?? [];
  const first = puzzleEntry("Puzzle A", startOf(params.get("a"), kept[0]), activity, keepTexts);
  const second = puzzleEntry("Puzzle B", startOf(params.get("b"), kept[1]), activity, keepTexts);

  function keepTexts() {
    saveDraft("editors", [first.editor.state, second.editor.state]);
    // A reload must not bring back the link's grids.
    if (activity.element.isConnected && location.hash.includes("?"))
      history.replaceState(null, "", "#/compare");
  }

  const compare = () =>
    activity.run(async ({ signal }) => {
      const [a, b] = [await first.read(), await second.read()];
      if (signal.aborted || !activity.element.isConnected) return;
      // Going back then finds both puzzles still filled in.
      history.replaceState(null, "", compareLink(a, b));
      location.hash = evidenceLink(
        { grid: a, ...first.editor.origin },
        { grid: b, ...second.editor.origin },
      );
    });
  const entries = h("div", { class: "two-editors columns" }, first.element, second.element);
  return {
    title: "Compare two puzzles",
    lead: "See how any two Sudoku are related. Neither needs to be stored.",
    content: [form("stack", compare, entries, activity.element, inRow(submit("Compare")))],
  };
}
