import { draft, saveDraft } from "../api/kept.js";
import { valuesOf } from "./fields.js";

/** Sets those controls that `values` names. @param {HTMLFormElement} form @param {Record<string, string>} values */
export function setValues(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const control = /** @type {?HTMLInputElement} */ (form.elements.namedItem(name));
    if (control?.type === "checkbox") control.checked = value !== "";
    else if (control) control.value = value;
  }
  form.dispatchEvent(new Event("input"));
}

/** Fills a form as it was left in this tab, and keeps it so. @param {HTMLFormElement} form @param {string} name */
export function keepDraft(form, name) {
  const names = [...form.elements].flatMap((control) => control.getAttribute("name") ?? []);
  const blank = Object.fromEntries(names.map((field) => [field, ""]));
  setValues(form, draft(name) ?? {});
  form.addEventListener("input", () => saveDraft(name, { ...blank, ...valuesOf(form) }));
}
