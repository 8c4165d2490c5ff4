import { FILE_CHANGED } from "../api/transport.js";
import { nameOf, withDistinctNames } from "../model/uploads.js";
import { size } from "../model/words.js";
import { button, fill, h, userText } from "./dom.js";
import { setValues } from "./drafts.js";
import { checkbox, field, input, select, valuesOf } from "./fields.js";

/** @import { ApiError } from "../api/transport.js" */
/** @import { Attributes } from "./dom.js" */
/** @typedef {(files: File[]) => void} OnPick */

/** A file, or all below a folder, named by their paths. @param {FileSystemEntry} entry @returns {Promise<File[]>} */
async function filesOf(entry) {
  if (entry.isFile) {
    const file = await new Promise((...settle) =>
      /** @type {FileSystemFileEntry} */ (entry).file(...settle),
    );
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((...settle) => reader.readEntries(...settle));
    if (some.length === 0) return files;
    files.push(...(await Promise.all(some.map(filesOf))).flat());
  }
}

/** @param {HTMLElement} element @param {OnPick} onPick */
function acceptDrops(element, onPick) {
  element.addEventListener("dragover", () => element.classList.add("over"));
  element.addEventListener("dragleave", () => element.classList.remove("over"));
  element.addEventListener("drop", async ({ dataTransfer }) => {
    element.classList.remove("over");
    const entries = [...(dataTransfer?.items ?? [])].flatMap(
      (item) => item.webkitGetAsEntry() ?? [],
    );
    const files = entries.some((entry) => entry.isDirectory)
      ? (await Promise.all(entries.map(filesOf))).flat()
      : [...(dataTransfer?.files ?? [])];
    if (files.length > 0) onPick(files);
  });
}

/** It works outside the document too. @param {Attributes} attributes @param {OnPick} onPick */
export function fileInput(attributes, onPick) {
  const element = h("input", { type: "file", class: "unseen", ...attributes });
  element.addEventListener("change", () => {
    const files = [...(element.files ?? [])];
    // Otherwise choosing the same file again, after mending it, would do nothing.
    element.value = "";
    if (files.length > 0) onPick(files);
  });
  return element;
}

/** The files in hand, and the words that say so. @param {string} hint */
function selection(hint) {
  /** @type {File[]} */
  let picked = [];
  const words = h("span", { class: "muted" }, hint);
  /** @param {File[]} files @param {string} [note] */
  function set(files, note = "") {
    picked = withDistinctNames(
      [...files].sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name)),
    );
    const bytes = picked.reduce((sum, file) => sum + file.size, 0);
    fill(words, picked.length === 0 ? hint : [userText(nameOf(picked)), `, ${size(bytes)}${note}`]);
  }
  return { words, set, files: () => picked };
}

/**
 * A place to drop or choose files, or on a phone to take a photo.
 * @param {string} label
 * @param {OnPick} onPick
 */
export function filePicker(label, onPick) {
  const { words, set, files } = selection(
    "A PDF, photo, workbook, CSV, list or zip; several files, or a folder",
  );
  /** @type {OnPick} */
  function take(picked) {
    set(picked);
    onPick(files());
  }
  const chooser = fileInput({ multiple: true }, take);
  const camera = fileInput({ accept: "image/*", capture: "environment" }, take);
  const target = h("label", { class: "drop" }, chooser, h("strong", {}, label), words);
  acceptDrops(target, take);
  const element = h(
    "div",
    { class: "picker" },
    target,
    button("Take a photo", "camera", () => camera.click()),
  );
  return { element, files, set, open: () => chooser.click() };
}

/** A second, smaller place, for files to compare with. @param {() => void} onChange */
export function archivePicker(onChange) {
  const { words, set, files } = selection("Such as your archive’s workbook. It is not stored.");
  const clear = button("Use the stored puzzles instead", "small", () => take([]));
  clear.hidden = true;
  /** @type {OnPick} */
  function show(picked) {
    set(picked);
    clear.hidden = picked.length === 0;
  }
  /** @type {OnPick} */
  function take(picked) {
    show(picked);
    onChange();
  }
  const chooser = fileInput({ multiple: true }, take);
  const target = button([h("strong", {}, "Or compare with a file"), words], "drop second", () =>
    chooser.click(),
  );
  acceptDrops(target, take);
  return { element: h("div", { class: "picker" }, target, clear), files, set: show };
}

/** Those of a form's values that say how to read a file. @param {import("../api/transport.js").Query} values */
export const readingValues = ({ input_format, column, skip_invalid, encoding, date_order }) => ({
  input_format,
  column,
  skip_invalid,
  encoding,
  date_order,
});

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
  const dateOrders = [
    ["", "Detect from the content"],
    ["dmy", "Day first: 31/12/2024"],
    ["mdy", "Month first: 12/31/2024"],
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
      field("Text encoding", input("encoding", { placeholder: "Such as windows-1251" })),
      field("Order of dates", select("date_order", dateOrders)),
    ),
    checkbox("skip_invalid", "Skip entries that cannot be read, and list them"),
  );
}

/** @param {ApiError} error @param {{open: () => void}} picker */
export const chooseAgain = ({ status }, picker) =>
  status === FILE_CHANGED && button("Choose the file again", "", picker.open);

/**
 * The way on from a fault in a file, for a form with the reading options.
 * @param {ApiError} error
 * @param {{open: () => void}} picker
 * @param {HTMLFormElement} form
 * @param {string} verb What the form does.
 */
export function fileRemedy(error, picker, form, verb) {
  const { line, page, file } = error.problem;
  if (error.status !== 400 || !(line || page || file) || valuesOf(form).skip_invalid)
    return chooseAgain(error, picker);
  return button(`Skip it and ${verb} the rest`, "", () => {
    setValues(form, { skip_invalid: "true" });
    form.requestSubmit();
  });
}
