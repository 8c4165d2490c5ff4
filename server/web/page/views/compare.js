// Takes any two puzzles to the evidence view.
import { search } from "../api/client.js";
import { ApiError } from "../api/transport.js";
import { plainGrid } from "../model/grid.js";
import { evidenceLink } from "../model/links.js";
import { Activity } from "../ui/activity.js";
import { h } from "../ui/dom.js";
import { form, submit } from "../ui/fields.js";
import { GridEditor } from "../ui/grid_editor.js";
import { pictureReader } from "../ui/picture_reader.js";

/** @param {string} name @param {Activity} activity @param {?string} grid */
function puzzleEntry(name, activity, grid) {
  const editor = new GridEditor(name, (pasted) => (pasted ? activity.run(read) : activity.reset()));
  editor.text = grid ?? "";
  const picture = pictureReader(editor, () => activity.reset());

  async function read() {
    const { text } = editor;
    try {
      const understood = plainGrid(text) ?? (await search(text, { limit: 1 })).grid;
      if (editor.text === text) editor.showGrid(understood);
      return understood;
    } catch (error) {
      if (error instanceof ApiError) error.message = `${name}: ${error.message}`;
      throw error;
    }
  }

  return {
    read,
    element: h("div", { class: "stack" }, h("h2", {}, name), editor.element, picture.element),
  };
}

/** @param {URLSearchParams} params @returns {import("../router.js").View} */
export function compareView(params) {
  const activity = new Activity();
  const first = puzzleEntry("Puzzle A", activity, params.get("a"));
  const second = puzzleEntry("Puzzle B", activity, params.get("b"));
  const compare = () =>
    activity.run(async ({ signal }) => {
      const [a, b] = [await first.read(), await second.read()];
      if (signal.aborted || !activity.element.isConnected) return;
      // Going back then finds both puzzles still filled in.
      history.replaceState(null, "", `#/compare?a=${a}&b=${b}`);
      location.hash = evidenceLink({ grid: a }, { grid: b });
    });
  const entries = h("div", { class: "two-editors" }, first.element, second.element);
  return {
    title: "Compare two puzzles",
    lead: "See how any two Sudoku are related. Neither needs to be stored.",
    content: [
      form(
        "stack",
        compare,
        entries,
        activity.element,
        h("div", { class: "actions" }, submit("Compare")),
      ),
    ],
  };
}
