import { button, fill, h, muted, userText } from "./dom.js";
import { field, form, optionList, select } from "./fields.js";

/** @typedef {Record<string, string>} Filters */

/**
 * Narrows a list by collection and import, and by the controls before and after those.
 * @param {import("./dom.js").Child} before
 * @param {import("./dom.js").Child} after
 * @param {(filters: Filters) => unknown} search
 */
export function filterForm(before, after, search) {
  const collection = select("collection", []);
  const note = muted();
  /** @type {Filters} */
  let shown = {};
  /** @type {string[]} */
  let known = [];

  /** @param {string} chosen It may no longer exist, and is still what was asked for. */
  function listCollections(chosen) {
    const names = [...new Set(["", ...known, chosen])];
    fill(collection, optionList(names.map((name) => [name, name || "All"])));
    collection.value = chosen;
  }

  /** An import belongs to one collection. @param {Filters} values */
  function submitted(values) {
    const kept = collection.value === (shown.collection ?? "") ? shown.import : "";
    search({ ...values, collection: collection.value, import: kept });
  }

  const controls = h("div", { class: "filters" }, before, field("Collection", collection), after);
  const element = form("stack", submitted, controls, note);
  element.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement) element.requestSubmit();
  });
  return {
    element,
    /** @param {Filters} filters */
    show(filters) {
      shown = filters;
      listCollections(filters.collection ?? "");
      for (const control of [
        ...element.querySelectorAll("input"),
        ...element.querySelectorAll("select"),
      ])
        control.value = filters[control.name] ?? "";
      note.hidden = !filters.import;
      const widen = button("Show the others too", "link", () => search({ ...filters, import: "" }));
      fill(note, "Only those that import ", userText(filters.import ?? null), " added. ", widen);
    },
    /** @param {string[]} names */
    offer(names) {
      known = names;
      listCollections(collection.value);
    },
  };
}
