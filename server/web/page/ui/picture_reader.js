import { convertFile } from "../api/client.js";
import { doubtfulCells } from "../model/places.js";
import { counted } from "../model/words.js";
import { Activity, errorPanel } from "./activity.js";
import { cropPicture } from "./crop.js";
import { button, fill, inRow, stack } from "./dom.js";
import { fileInput } from "./file_picker.js";
import { readingCaveat } from "./parts.js";

/**
 * Fills an editor from a picture or PDF of one grid, and shows the picture to compare it with.
 * @param {import("./grid_editor.js").GridEditor} editor
 */
export function pictureReader(editor) {
  const activity = new Activity();
  const shown = stack();
  const chooser = fileInput({ accept: "image/*,application/pdf" }, (files) =>
    activity.watch("Reading the picture", async (watch) => {
      const { puzzles } = await convertFile({ files }, { crops: true }, watch);
      if (puzzles.length > 1) {
        const cause = `It has ${counted(puzzles.length, "puzzle")}. Check it as a compilation.`;
        return fill(shown, errorPanel("That is more than one grid", cause));
      }
      const [{ grid, crop }, cells] = [puzzles[0], doubtfulCells(puzzles[0])];
      editor.enter(grid);
      editor.markDoubtful(cells);
      fill(shown, readingCaveat(puzzles[0]), crop && cropPicture(crop));
    }),
  );
  const open = button("Read from a picture", "small", () => chooser.click());
  return {
    element: stack(inRow(open), activity.element, shown),
    clear() {
      editor.markDoubtful([]);
      fill(shown);
    },
  };
}
