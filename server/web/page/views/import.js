import { convertFile, importFile } from "../api/client.js";
import { mayHoldPictures, stemOf } from "../model/uploads.js";
import { counted, number, quoted } from "../model/words.js";
import { Activity } from "../ui/activity.js";
import { fill, h } from "../ui/dom.js";
import { checkbox, field, form, input, originFields, submit } from "../ui/fields.js";
import { filePicker, readingOptions, readingValues } from "../ui/file_picker.js";
import { readNotes } from "../ui/parts.js";
import { review } from "./review.js";

/** @param {import("../api/types.js").Imported} imported */
function outcomeWords({ collection, stored, classes }) {
  if (stored === 0) return `${quoted(collection)} already holds this file, so nothing was stored.`;
  return `Stored ${counted(stored, "puzzle")} in ${quoted(collection)}, ${number(classes)} of them distinct.`;
}

/** The form that stores a file in a collection. @param {() => unknown} onChange */
export function importCard(onChange) {
  const activity = new Activity();
  const outcome = h("div", { class: "stack", role: "status" });
  const doubts = h("div", { class: "stack" });
  const name = input("collection", { required: true });
  let suggested = "";
  const picker = filePicker("Drop a file here, or choose one", (files) => {
    fill(doubts);
    const untouched = name.value === "" || name.value === suggested;
    suggested = stemOf(files);
    if (untouched) name.value = suggested;
  });

  /** @type {Map<number, string>} */
  const corrections = new Map();

  /** Doubtful grids are shown before anything is stored. @param {Record<string, string>} values */
  async function begin(values) {
    const files = picker.files();
    if (files.length === 0) return picker.open();
    fill(outcome);
    if (doubts.hasChildNodes()) return store(values);
    corrections.clear();
    if (!(await mayHoldPictures(files))) return store(values);
    await activity.watch("Reading the file", async (watch) => {
      const query = { ...readingValues(values), crops: true, doubtful_only: true };
      const { puzzles } = await convertFile({ files }, query, watch);
      if (files !== picker.files()) return;
      if (puzzles.length === 0) return store(values);
      fill(
        doubts,
        review(puzzles, corrections, "Store the corrected grids", () => entry.requestSubmit()),
      );
      doubts.scrollIntoView({ block: "start" });
    });
  }

  /** @param {Record<string, string>} values */
  async function store({ collection, ...options }) {
    const upload = { files: picker.files(), corrections };
    await activity.watch("Importing the file", async (watch) => {
      // Also after Cancel, which may have come too late.
      const imported = await importFile(collection, upload, options, watch).finally(onChange);
      fill(doubts);
      fill(outcome, h("p", { class: "panel done" }, outcomeWords(imported)), readNotes(imported));
    });
  }

  const settings = h(
    "div",
    { class: "stack" },
    h("div", { class: "fields" }, field("Collection", name), originFields()),
    h("small", {}, "Author, source and date apply to the puzzles for which the file gives none."),
    checkbox(
      "exact_only",
      "Exact matches only: faster and smaller, but edited copies are not found",
    ),
    readingOptions(),
    h("div", { class: "actions" }, submit("Import")),
  );
  const entry = form("file-form", begin, picker.element, settings);
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, "Import a file"),
    entry,
    doubts,
    activity.element,
    outcome,
  );
}
