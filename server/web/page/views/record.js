// One stored puzzle: what is known of it, how that has changed, and its matches among the others.
import {
  changes,
  deletePuzzle,
  duplicates,
  editPuzzle,
  puzzleToEdit,
  receipt,
} from "../api/client.js";
import { draft, saveDraft } from "../api/kept.js";
import { ApiError, STALE } from "../api/transport.js";
import { changeRows } from "../model/archive_words.js";
import { countingNumber } from "../model/links.js";
import { SOLUTIONS, moment, variantWords } from "../model/words.js";
import { readOnlyNote } from "../ui/access.js";
import { Activity, incompleteLink } from "../ui/activity.js";
import { stillBoard } from "../ui/board.js";
import { confirmDate, confirmDeletion } from "../ui/dialogs.js";
import { button, card, fill, h, inRow, saveFile, small, stack, userText } from "../ui/dom.js";
import { MATCHES_A_PAGE, matchList } from "../ui/match_list.js";
import { pagedTable } from "../ui/paging.js";
import { factList, originFacts, outcomeLine } from "../ui/parts.js";
import { recordForm } from "./record_form.js";

/** @import { Change, Puzzle, StoredRecord, Versioned } from "../api/types.js" */
/** @import { Fact } from "../ui/parts.js" */
/** @import { Edits } from "./record_form.js" */

/** Edits that are not saved yet, and the version that they were typed over. @typedef {{edits: Edits, version?: string}} Draft */

/** @param {StoredRecord} record @returns {Fact[]} */
function allFacts(record) {
  const { title, clues, solutions, details, grid, hash } = record;
  /** @type {Fact[]} */
  const fromFile = Object.entries(details ?? {}).map(([name, value]) => [name, userText(value)]);
  return [
    ["Title", userText(title)],
    ...originFacts(record),
    ["Kind", variantWords(grid)],
    ["Clues", `${clues}${solutions ? `, with ${SOLUTIONS[solutions]}` : ""}`],
    ...fromFile,
    ["Grid", h("code", {}, grid)],
    ["Hash", h("code", {}, hash)],
  ];
}

/** @param {Change[]} all Oldest first. */
function historyCard(all) {
  const rows = all.flatMap((change) => changeRows(change).map((row) => ({ change, row })));
  const value = (/** @type {?string} */ text) =>
    userText(text) ?? h("span", { class: "muted" }, "None");
  return card(
    "History",
    pagedTable("History", ["Changed", "Field", "From", "To"], rows.reverse(), ({ change, row }) => [
      [moment(change.at), change.by && small("by ", userText(change.by))],
      row[0],
      value(row[1]),
      value(row[2]),
    ]),
  );
}

/** @param {number} id */
function receiptDownload(id) {
  const activity = new Activity();
  const save = () => activity.run(async () => saveFile(await receipt(id), `receipt-${id}.json`));
  return [inRow(button("Download its receipt", "", save)), activity.element];
}

/** @param {Puzzle} record */
function matchesOf(record) {
  const activity = new Activity();
  const found = stack();
  const fetchPage = (/** @type {?string} */ cursor) =>
    duplicates(record.id, { thorough: true, limit: MATCHES_A_PAGE, cursor });
  activity.run(async () => {
    const first = await fetchPage(null);
    fill(found, h("h2", {}, first.headline), matchList(record, first, fetchPage));
  });
  return [activity.element, found];
}

/** @param {number} id @param {HTMLElement} body */
async function showRecord(id, body) {
  let current = await puzzleToEdit(id);
  /** @returns {?Draft} */
  const unsaved = () => draft(`record-${id}`);
  const keep = (/** @type {?Draft} */ typed) => saveDraft(`record-${id}`, typed);
  const about = stack();
  const past = h("div");
  const outcome = outcomeLine();
  const activity = new Activity({
    retry: () => (unsaved() ? about.querySelector("form")?.requestSubmit() : remove()),
  });

  /** @param {Versioned} record */
  async function adopt(record) {
    current = record;
    const all = await changes(id);
    fill(past, all.length > 0 && historyCard(all));
  }

  function show() {
    const edits = unsaved()?.edits;
    if (edits) {
      const type = (/** @type {Edits} */ typed) => keep({ ...unsaved(), edits: typed });
      return fill(
        about,
        recordForm(current.puzzle, edits, { type, save, cancel: () => setEditing(false) }),
      );
    }
    const controls = [
      button("Edit", "", () => setEditing(true)),
      button("Delete this record", "", remove),
    ];
    fill(
      about,
      factList(allFacts(current.puzzle)),
      current.puzzle.sealed_at !== null && receiptDownload(id),
      h("div", { class: "actions writes" }, controls),
      readOnlyNote("Editing or deleting"),
    );
  }

  /** @param {boolean} editing */
  function setEditing(editing) {
    keep(editing ? { edits: {}, version: current.version } : null);
    activity.reset();
    outcome.clear();
    show();
    about.querySelector(editing ? "input" : "button")?.focus();
  }

  /**
   * If someone else got there first, shows the record as it is now, under whatever was typed.
   * @param {() => Promise<void>} write
   * @param {string} refusal
   */
  const guarded = (write, refusal) =>
    activity.run(async () => {
      outcome.clear();
      try {
        await write();
      } catch (error) {
        if (!(error instanceof ApiError) || error.status !== STALE) throw error;
        await adopt(await puzzleToEdit(id));
        const typed = unsaved();
        keep(typed && { ...typed, version: current.version });
        show();
        outcome.tell(
          "caveat",
          `This record was changed in the meantime: see its history. ${refusal}`,
        );
      }
    });

  /** @param {Edits} edits */
  async function save(edits) {
    if (Object.keys(edits).length === 0) return setEditing(false);
    if (!(await confirmDate(edits.published))) return;
    await guarded(async () => {
      const saved = await editPuzzle(id, edits, unsaved()?.version);
      keep(null);
      await adopt(saved);
      show();
      outcome.tell("done", "Saved.");
    }, "Your edits are not saved yet. Press Save again if you still want them.");
  }

  async function remove() {
    const consequence = "Its history and the record of when it was received will be lost.";
    if (!(await confirmDeletion(`Delete record ${id}?`, consequence))) return;
    await guarded(async () => {
      await deletePuzzle(id, current.version);
      fill(body, outcome.element);
      outcome.tell("done", `Deleted record ${id}.`);
    }, "It was not deleted.");
  }

  await adopt(current);
  show();
  const own = stack(stillBoard(current.puzzle.grid), about, activity.element, outcome.element);
  fill(body, h("div", { class: "split" }, own, stack(past, matchesOf(current.puzzle))));
}

/** @param {URLSearchParams} params @returns {import("../router.js").View} */
export function recordView(params) {
  const id = countingNumber(params, "id");
  if (!id) return { title: "Record", content: [incompleteLink("It names no record.")] };
  const activity = new Activity();
  const body = h("div");
  activity.run(() => showRecord(id, body));
  return { title: `Record ${id}`, content: [activity.element, body] };
}
