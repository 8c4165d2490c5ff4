// Stores the checked puzzle, and then corrects that record.
import { editPuzzle, puzzle as storedPuzzle, search, storePuzzle } from "../api/client.js";
import { draft, saveDraft } from "../api/kept.js";
import { STALE } from "../api/transport.js";
import { clueCount, isMended } from "../model/grid.js";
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
/** The last puzzle that this tab stored. @typedef {{id: number, grid: string, values: Values, version?: string}} Saved */
/** @typedef {import("../ui/grid_editor.js").GridEditor["origin"]} Marks */

const EDITABLE = ["title", "author", "source", "published"];

/** @param {string} grid @param {Values} values @param {?Saved} saved */
async function isMeant(grid, { published }, saved) {
  const isEmpty = !saved && clueCount(grid) === 0 && !grid.includes("/cage=");
  if (isEmpty && !(await confirm("Store an empty grid?", "It has no clues.", "Store it")))
    return false;
  return published === saved?.values.published || confirmDate(published);
}

/** A second record of a grid is seldom meant. @param {string} grid */
async function mayStore(grid) {
  const [match] = (await search(grid, { exact: true, limit: 1 })).matches;
  if (match?.kind !== "identical") return true;
  const words = `This grid is already stored as record ${match.puzzle.id}. To correct that one, open it and choose Edit.`;
  return confirm("Store a second record?", words, "Store another");
}

/**
 * Nothing if the user thinks better of it.
 * @param {{grid: string}} puzzle With whatever else a new record gets.
 * @param {Values} values
 * @param {?Saved} saved
 * @returns {Promise<?{words: string, id: number, version?: string}>}
 */
async function send(puzzle, values, saved) {
  if (!saved || (await storedPuzzle(saved.id))?.grid !== puzzle.grid) {
    if (!(await mayStore(puzzle.grid))) return null;
    const { created, puzzle: record, version } = await storePuzzle({ ...puzzle, ...values });
    return { words: created ? "Stored as" : "Already stored as", id: record.id, version };
  }
  const changed = EDITABLE.filter((name) => values[name] !== saved.values[name]);
  if (changed.length === 0) return { ...saved, words: "Already stored as" };
  const edits = Object.fromEntries(changed.map((name) => [name, values[name] ?? null]));
  const { version } = await editPuzzle(saved.id, edits, saved.version);
  return { words: "Saved the changes to", id: saved.id, version };
}

/** One form serves every check, so that what is typed into it stays. */
export function storeForm() {
  const activity = new Activity({
    retry: () => entry.requestSubmit(),
    remedy: ({ status }) =>
      status === STALE && anchor(recordLink(draft("stored").id), "See the record as it is now"),
  });
  const outcome = h("div", { role: "status" });
  const action = submit("Store");
  let grid = "";
  /** @type {Partial<Marks>} */
  let marks = {};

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
      const sent = await send({ grid: own, ...marks }, values, saved);
      if (!sent) return;
      const { words, id, version } = sent;
      saveDraft("stored", { id, grid: own, values, version });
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

  /** The form for this grid. @param {string} checked @param {Marks} origin */
  return (checked, { doubtful, as_read }) => {
    if (checked !== grid) activity.reset();
    grid = checked;
    marks = doubtful ? { doubtful, as_read } : {};
    // Details stay with a grid that is mended, and must not pass for those of the next puzzle.
    if (!isMended(grid, draft("described") ?? grid))
      setValues(entry, Object.fromEntries(EDITABLE.map((name) => [name, ""])));
    saveDraft("described", grid);
    fill(outcome);
    relabel();
    element.open ||= EDITABLE.some((name) => valuesOf(entry)[name]);
    return [element, readOnlyNote("Storing")];
  };
}
