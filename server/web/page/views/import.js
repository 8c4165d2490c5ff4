import { importFile } from "../api/client.js";
import { counted, number, quoted } from "../model/words.js";
import { Activity } from "../ui/activity.js";
import { fill, h } from "../ui/dom.js";
import { checkbox, field, form, input, originFields, submit } from "../ui/fields.js";
import { filePicker, readingOptions } from "../ui/file_picker.js";
import { readNotes } from "../ui/parts.js";

/** @param {import("../api/types.js").Imported} imported */
function outcomeWords({ collection, stored, classes }) {
  if (stored === 0) return `${quoted(collection)} already holds this file, so nothing was stored.`;
  return `Stored ${counted(stored, "puzzle")} in ${quoted(collection)}, ${number(classes)} of them distinct.`;
}

/** The form that stores a file in a collection. @param {() => unknown} onChange */
export function importCard(onChange) {
  const activity = new Activity();
  const outcome = h("div", { class: "stack", role: "status" });
  const name = input("collection", { required: true });
  let suggested = "";
  const picker = filePicker("Drop a file here, or choose one", (file) => {
    const untouched = name.value === "" || name.value === suggested;
    suggested = file.name.replace(/(\.\w+)?(\.gz)?$/, "");
    if (untouched) name.value = suggested;
  });

  /** @param {Record<string, string>} values */
  async function store({ collection, ...options }) {
    const file = picker.file();
    if (!file) return picker.open();
    fill(outcome);
    await activity.watch("Importing the file", async (watch) => {
      // Also after Cancel, which may have come too late.
      const imported = await importFile(collection, file, options, watch).finally(onChange);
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
  const entry = form("file-form", store, picker.element, settings);
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, "Import a file"),
    entry,
    activity.element,
    outcome,
  );
}
