import { FILE_CHANGED } from "../api/transport.js";
import { LABELS } from "../model/diagnostics.js";
import { nameOf, renamed, withDistinctNames } from "../model/uploads.js";
import { size } from "../model/words.js";
import { button, fill, h, userText } from "./dom.js";
import { encodingChoice } from "./encoding_choice.js";
import { checkbox, field, input, select, setValues, valuesOf } from "./fields.js";

/** @import { ApiError } from "../api/transport.js" */
/** @import { Attributes } from "./dom.js" */
/** @typedef {(files: File[]) => void} OnPick */

/** A file, or all below a folder, named by their paths. @param {FileSystemEntry} entry @returns {Promise<File[]>} */
async function filesOf(entry) {
  if (entry.isFile) {
    const file = await new Promise((...settle) =>
      /** @type {FileSystemFileEntry} */ (entry).file(...settle),
    );
    return [renamed(file, entry.fullPath.slice(1))];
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

/**
 * A place to drop or choose files, and the files in hand.
 * @param {string} label
 * @param {string} hint
 * @param {(files: File[]) => unknown} onPick
 * @param {(take: OnPick) => HTMLElement} beside
 */
function picker(label, hint, onPick, beside) {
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
    element.classList.toggle("filled", picked.length > 0);
  }
  /** @type {OnPick} */
  function take(files) {
    set(files);
    onPick(picked);
  }
  const chooser = fileInput({ multiple: true }, take);
  const target = h("label", { class: "drop" }, chooser, h("strong", {}, label), words);
  acceptDrops(target, take);
  const element = h("div", { class: "picker" }, target, beside(take));
  return { element, files: () => picked, set, open: () => chooser.click() };
}

/** For the files to read. On a phone, it also takes a photo. @param {OnPick} onPick */
export function filePicker(onPick) {
  const hint = "A PDF, photo, workbook, CSV, list or zip; several files, or a folder";
  return picker("Drop a file here, or choose one", hint, onPick, (take) => {
    const camera = fileInput({ accept: "image/*", capture: "environment" }, take);
    return button("Take a photo", "camera", () => camera.click());
  });
}

/** For the files to compare with. @param {OnPick} onPick */
export function archivePicker(onPick) {
  const hint = "Such as your archive’s workbook. It is not stored.";
  return picker("Or compare with a file", hint, onPick, (take) =>
    button("Use the stored puzzles instead", "small if-filled", () => take([])),
  );
}

/** Those of a form's values that say how to read a file. @param {import("../api/transport.js").Query} values */
export const readingValues = ({
  input_format,
  column,
  skip_invalid,
  encoding,
  date_order,
  rules,
}) => ({
  input_format,
  column,
  skip_invalid,
  encoding,
  date_order,
  rules,
});

/** The options that every route with a file takes. */
export function readingOptions() {
  const formats = [
    ["", "Detect from the content"],
    ["list", "One puzzle a line"],
    ["blocks", "Blocks of rows"],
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
      { class: "columns" },
      field(LABELS.input_format, select("input_format", formats)),
      field(LABELS.column, input("column", { placeholder: "Only if that is in doubt" })),
      field(LABELS.encoding, input("encoding", { placeholder: "Such as windows-1251" })),
      field(LABELS.date_order, select("date_order", dateOrders)),
      field(LABELS.rules, input("rules", { placeholder: "Such as diagonal" })),
    ),
    checkbox("skip_invalid", "Skip entries that cannot be read, and list them"),
  );
}

/** @param {ApiError} error @param {{open: () => void}} chosen */
export const chooseAgain = ({ status }, chosen) =>
  status === FILE_CHANGED && button("Choose the file again", "", chosen.open);

/**
 * The way on from a fault in a file, for a form with the reading options.
 * @param {ApiError} error
 * @param {ReturnType<typeof picker>} chosen
 * @param {HTMLFormElement} form
 * @param {string} verb What the form does.
 */
export function fileRemedy(error, chosen, form, verb) {
  /** @param {Record<string, string>} values */
  function submitWith(values) {
    setValues(form, values);
    form.requestSubmit();
  }
  const { line, page, file, code, advice } = error.problem;
  const values = valuesOf(form);
  const isSkippable = error.status === 400 && (line || page || file) && code !== "undecodable_text";
  return [
    chooseAgain(error, chosen),
    advice?.option === "encoding" &&
      encodingChoice(chosen.files(), readingValues(values), advice.value, submitWith),
    isSkippable &&
      !values.skip_invalid &&
      button(`Skip it and ${verb} the rest`, "", () => submitWith({ skip_invalid: "true" })),
  ];
}
