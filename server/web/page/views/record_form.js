// The form that corrects what is known of a stored puzzle.
import { LABELS } from "../model/diagnostics.js";
import { button, h, inRow, small } from "../ui/dom.js";
import { DATE, field, form, input, submit } from "../ui/fields.js";

/** @import { Puzzle } from "../api/types.js" */
/** @typedef {Partial<Pick<Puzzle, "title" | "author" | "source" | "published" | "details">>} Edits */

const FIELDS = /** @type {const} */ (["title", "author", "source", "published"]);

/**
 * An input drops a text's line ends, so one that was left alone gives back the text itself.
 * @param {?string} text
 * @param {import("../ui/dom.js").Attributes} attributes
 */
function textInput(text, attributes) {
  const element = input("", { ...attributes, value: text });
  const untouched = element.value;
  return {
    element,
    read: () => (element.value === untouched ? text : element.value.trim() || null),
  };
}

/** @param {?Record<string, string>} details */
function detailRows(details) {
  const list = h("div", { class: "stack tight" });
  /** @type {ReturnType<typeof textInput>[][]} */
  const rows = [];

  /** @param {?string} name @param {?string} value */
  function add(name, value) {
    const count = rows.length + 1;
    const row = [
      textInput(name, { "aria-label": `Name of detail ${count}`, placeholder: "Name" }),
      textInput(value, { "aria-label": `Value of detail ${count}`, placeholder: "Value" }),
    ];
    rows.push(row);
    list.append(
      h(
        "div",
        { class: "columns narrow" },
        row.map(({ element }) => element),
      ),
    );
    return row[0].element;
  }

  /** Marks the rows that could not be stored as they stand. */
  function read() {
    const filled = new Map();
    for (const [name, value] of rows) {
      const [key, text] = [name.read(), value.read()];
      const fault =
        key === null
          ? "This detail needs a name."
          : filled.has(key) && "Another detail has this name.";
      name.element.setCustomValidity((text !== null && fault) || "");
      if (text !== null && !fault) filled.set(key, text);
    }
    return filled.size > 0 ? Object.fromEntries(filled) : null;
  }

  for (const [name, value] of Object.entries(details ?? {})) add(name, value);
  const element = h(
    "div",
    { class: "field", role: "group", "aria-label": "Details" },
    small("Other details. One that is left without a value is removed."),
    list,
    h(
      "div",
      {},
      button("Add a detail", "link", () => add(null, null).focus()),
    ),
  );
  return { element, read };
}

/**
 * @param {Puzzle} record
 * @param {Edits} draft What was typed before.
 * @param {Record<"type" | "save", (edits: Edits) => unknown> & {cancel: () => unknown}} on Each gets
 *   only the fields that differ from the record.
 */
export function recordForm(record, draft, on) {
  const start = { ...record, ...draft };
  const texts = FIELDS.map((name) => ({
    name,
    ...textInput(start[name], name === "published" ? DATE : {}),
  }));
  const details = detailRows(start.details);

  /** @returns {Edits} */
  function edits() {
    const typed = [...texts, { name: /** @type {const} */ ("details"), read: details.read }];
    const differing = typed.filter(
      ({ name, read }) => JSON.stringify(read()) !== JSON.stringify(record[name]),
    );
    return Object.fromEntries(differing.map(({ name, read }) => [name, read()]));
  }

  const element = form(
    "stack",
    () => on.save(edits()),
    texts.map((text) => field(LABELS[text.name], text.element)),
    details.element,
    small(
      "Each change stays in the record’s history, and a report says when an author or a date was changed.",
    ),
    inRow(submit("Save"), button("Cancel", "", on.cancel)),
  );
  element.addEventListener("input", () => on.type(edits()));
  return element;
}
