import { convertFile } from "../api/client.js";
import { counted } from "../model/words.js";
import { Activity, errorPanel } from "./activity.js";
import { button, fill } from "./dom.js";
import { fileInput } from "./file_picker.js";

/** Reads a picture or PDF of one grid. @param {(reading: import("./grid_editor.js").Reading) => unknown} take */
export function pictureReader(take) {
  const activity = new Activity();
  const chooser = fileInput({ accept: "image/*,application/pdf" }, (files) =>
    activity.watch("Reading the picture", async (watch) => {
      const { puzzles } = await convertFile({ files }, { crops: true }, watch);
      if (puzzles.length === 1) return take(puzzles[0]);
      const cause = `It has ${counted(puzzles.length, "puzzle")}. Check it as a compilation.`;
      fill(activity.element, errorPanel("That is more than one grid", cause));
    }),
  );
  return { activity, button: button("Read from a picture", "", () => chooser.click()) };
}
