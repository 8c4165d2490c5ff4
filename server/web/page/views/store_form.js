// Stores the checked puzzle, and then corrects that record.
import { editPuzzle, puzzle as storedPuzzle, storePuzzle } from "../api/client.js";
import { draft, saveDraft } from "../api/kept.js";
import { clueCount } from "../model/grid.js";
import { recordLink } from "../model/links.js";
import { readOnlyNote } from "../ui/access.js";
import { Activity } from "../ui/activity.js";
import { confirm, confirmDate } from "../ui/dialogs.js";
import { anchor, fill, h, inRow } from "../ui/dom.js";
import {
  collectionInput,
  field,
  form,
  input,
  keepDraft,
  originFields,
  setValues,
  submit,
  valuesOf,
} from "../ui/fields.js";

/** @typedef {Record<string, string>} Values */
/** The last puzzle that this tab stored. @typedef {{id: number, grid: string, values: Values}} Saved */

const EDITABLE = ["title", "author", "source", "published"];

/** @param {string} grid @param {Values} values @param {?Saved} saved */
async function isMeant(grid, { published }, saved) {
  const isEmpty = !saved && clueCount(grid) === 0;
  if (isEmpty && !(await confirm("Store an empty grid?", "It has no clues.", "Store it")))
    return false;
  return published === saved?.values.published || confirmDate(published);
}

/** @param {string} grid @param {Values} values @param {?Saved} saved @returns {Promise<[string, number]>} */
async function send(grid, values, saved) {
  if (!saved || (await storedPuzzle(saved.id))?.grid !== grid) {
    const { created, puzzle } = await storePuzzle({ grid, ...values });
    return [created ? "Stored as" : "Already stored as", puzzle.id];
  }
  const changed = EDITABLE.filter((name) => values[name] !== saved.values[name]);
  if (changed.length === 0) return ["Already stored as", saved.id];
  await editPuzzle(
    saved.id,
    Object.fromEntries(changed.map((name) => [name, values[name] ?? null])),
  );
  return ["Saved the changes to", saved.id];
}

/** One form serves every check, so that what is typed into it stays. */
export function storeForm() {
  const activity = new Activity({ retry: () => entry.requestSubmit() });
  const outcome = h("div", { role: "status" });
  const action = submit("Store");
  let grid = "";

  /** The record that the form would correct. Another collection means another record. @returns {?Saved} */
  function record() {
    const saved = draft("stored");
    const fits = saved?.grid === grid && saved.values.collection === valuesOf(entry).collection;
    return fits ? saved : null;
  }

  const relabel = () => fill(action, record() ? "Save the changes" : "Store");

  /** @param {Values} values */
  async function store(values) {
    const [own, saved] = [grid, record()];
    if (!(await isMeant(own, values, saved))) return;
    fill(outcome);
    await activity.run(async () => {
      const [words, id] = await send(own, values, saved);
      saveDraft("stored", { id, grid: own, values });
      relabel();
      if (own !== grid) return;
      const link = anchor(recordLink(id), `record ${id}`);
      fill(outcome, h("p", { class: "panel done" }, `${words} `, link, "."));
      outcome.scrollIntoView({ block: "nearest" });
    });
  }

  const fields = [
    field("Title", input("title")),
    originFields(),
    field("Collection", collectionInput()),
  ];
  const entry = form(
    "stack",
    store,
    h("div", { class: "columns" }, fields),
    inRow(action),
    activity.element,
    outcome,
  );
  keepDraft(entry, "store");
  entry.addEventListener("input", () => {
    fill(outcome);
    relabel();
  });
  const element = h(
    "details",
    { class: "card writes" },
    h("summary", {}, "Store this puzzle with its details"),
    entry,
  );

  /** The form for this grid. @param {string} checked */
  return (checked) => {
    if (checked !== grid) activity.reset();
    grid = checked;
    /** @type {?Saved} */
    const saved = draft("stored");
    // The details of a stored puzzle must not pass for those of the next.
    if (saved && saved.grid !== grid) {
      const used = EDITABLE.filter((name) => valuesOf(entry)[name] === saved.values[name]);
      saveDraft("stored", null);
      setValues(entry, Object.fromEntries(used.map((name) => [name, ""])));
    }
    fill(outcome);
    relabel();
    element.open ||= EDITABLE.some((name) => valuesOf(entry)[name]);
    return [element, readOnlyNote("Storing")];
  };
}
