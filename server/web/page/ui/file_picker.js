import { size } from "../model/words.js";
import { fill, h, userText } from "./dom.js";
import { checkbox, field, input, select } from "./fields.js";

/**
 * A place to drop or choose one file.
 * @param {string} label
 * @param {(file: File) => void} onPick
 */
export function filePicker(label, onPick) {
  /** @type {?File} */
  let picked = null;
  const chooser = h("input", { type: "file", class: "unseen" });
  const state = h(
    "span",
    { class: "muted" },
    "A list, CSV, JSON, ipuz or OpenSudoku file, gzipped or not",
  );
  const element = h("label", { class: "drop" }, chooser, h("strong", {}, label), state);

  /** @param {FileList | null | undefined} files */
  function take(files) {
    if (!files?.length) return;
    if (files.length > 1) {
      picked = null;
      fill(state, "Drop one file at a time.");
      return;
    }
    picked = files[0];
    fill(state, userText(picked.name), `, ${size(picked.size)}`);
    // Otherwise choosing the same file again, after mending it, would do nothing.
    chooser.value = "";
    onPick(picked);
  }

  chooser.addEventListener("change", () => take(chooser.files));
  element.addEventListener("dragover", () => element.classList.add("over"));
  element.addEventListener("dragleave", () => element.classList.remove("over"));
  element.addEventListener("drop", (event) => {
    element.classList.remove("over");
    take(event.dataTransfer?.files);
  });
  return { element, file: () => picked, open: () => chooser.click() };
}

/** The options that every route with a file takes. */
export function readingOptions() {
  const formats = [
    ["", "Detect from the content"],
    ["list", "One puzzle a line"],
    ["blocks", "Blocks of nine rows"],
    ["csv", "CSV or TSV"],
    ["json", "JSON, JSON Lines or ipuz"],
    ["xml", "OpenSudoku XML"],
  ];
  return h(
    "details",
    {},
    h("summary", {}, "How to read the file"),
    h(
      "div",
      { class: "fields" },
      field("Format", select("input_format", formats)),
      field(
        "Column with the puzzles",
        input("column", { placeholder: "Only if that is in doubt" }),
      ),
    ),
    checkbox("skip_invalid", "Skip entries that cannot be read, and list them"),
  );
}
