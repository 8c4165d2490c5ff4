// Forms and their labelled controls.
import { draft, saveDraft } from "../api/kept.js";
import { DEPTHS } from "../model/archive_words.js";
import { LABELS } from "../model/diagnostics.js";
import { h, uniqueId } from "./dom.js";

/** @import { Attributes, Child } from "./dom.js" */

/** @param {string} label @param {HTMLElement} control @param {string} [hint] */
export function field(label, control, hint) {
  control.id = uniqueId();
  const note = hint ? h("small", { id: uniqueId() }, hint) : null;
  if (note) control.setAttribute("aria-describedby", note.id);
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control, note);
}

/** @param {string} name @param {Attributes} [attributes] */
export const input = (name, attributes) => h("input", { type: "text", name, ...attributes });

/** @param {string} typed */
function nameFault(typed) {
  const name = typed.trim();
  if (name === "." || name === "..") return `A collection cannot be named “${name}”. Add a word.`;
  return name === "" && typed !== "" ? "A name needs more than spaces." : "";
}

/**
 * The name of a collection. Browsers resolve `.` and `..` in a path, so the server would never see them.
 * @param {Attributes} [attributes]
 */
export function collectionInput(attributes) {
  const element = input("collection", { autocomplete: "off", ...attributes });
  element.addEventListener("input", () => element.setCustomValidity(nameFault(element.value)));
  return element;
}

/** @param {string[][]} choices Each a value and its label. */
export const optionList = (choices) =>
  choices.map(([value, label]) => h("option", { value }, label));

/** @param {string} name @param {string[][]} choices */
export const select = (name, choices) => h("select", { name }, optionList(choices));

/** Its first choice leaves the depth to the server. */
export const depthChoice = () =>
  select("depth", [["", "The usual search"], ...Object.entries(DEPTHS)]);

/** @param {string} name @param {string} label @param {boolean} [checked] */
export const checkbox = (name, label, checked = false) =>
  h(
    "label",
    { class: "checkbox" },
    h("input", { type: "checkbox", name, value: "true", checked }),
    label,
  );

/** @param {string} label */
export const submit = (label) => h("button", { class: "primary" }, label);

/**
 * The filled-in controls, which are named as the API's parameters are, less any outer spaces.
 * @param {HTMLFormElement} element
 * @returns {Record<string, string>}
 */
export function valuesOf(element) {
  const entries = [...new FormData(element)].map(([name, value]) => [name, String(value).trim()]);
  return Object.fromEntries(entries.filter(([, value]) => value !== ""));
}

/**
 * @param {string} style
 * @param {(values: Record<string, string>) => unknown} action
 * @param {...Child} children
 */
export function form(style, action, ...children) {
  const element = h("form", { class: style }, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    action(valuesOf(element));
  });
  return element;
}

/** Sets those controls that `values` names. @param {HTMLFormElement} element @param {Record<string, string>} values */
export function setValues(element, values) {
  for (const [name, value] of Object.entries(values)) {
    const control = /** @type {?HTMLInputElement} */ (element.elements.namedItem(name));
    if (control?.type === "checkbox") control.checked = value !== "";
    else if (control) control.value = value;
  }
  element.dispatchEvent(new Event("input"));
}

/** Fills a form as it was left in this tab, and keeps it so. @param {HTMLFormElement} element @param {string} name */
export function keepDraft(element, name) {
  const names = [...element.elements].flatMap((control) => control.getAttribute("name") ?? []);
  const blank = Object.fromEntries(names.map((each) => [each, ""]));
  setValues(element, draft(name) ?? {});
  element.addEventListener("input", () => saveDraft(name, { ...blank, ...valuesOf(element) }));
}

/** For an input that takes a day, a month or a year. */
export const DATE = {
  pattern: " *\\d{4}(-\\d\\d){0,2} *",
  placeholder: "YYYY-MM-DD",
  title: "A date as YYYY-MM-DD, or only YYYY-MM or YYYY",
};

/** Who made a puzzle, and where and when it appeared. */
export const originFields = () => [
  field(LABELS.author, input("author")),
  field(LABELS.source, input("source")),
  field(LABELS.published, input("published", DATE)),
];
