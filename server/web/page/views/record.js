// One stored puzzle, with its matches among the others.
import { deletePuzzle, duplicates, puzzle } from "../api/client.js";
import { countingNumber } from "../model/links.js";
import { SOLUTIONS, counted } from "../model/words.js";
import { Activity, errorPanel } from "../ui/activity.js";
import { stillBoard } from "../ui/board.js";
import { confirmDeletion } from "../ui/dialogs.js";
import { button, fill, h, userText } from "../ui/dom.js";
import { MATCHES_A_PAGE, matchList } from "../ui/match_list.js";
import { factList, originFacts } from "../ui/parts.js";

/** @import { Puzzle } from "../api/types.js" */
/** @import { Fact } from "../ui/parts.js" */

/** @param {Puzzle} record @returns {Fact[]} */
function allFacts(record) {
  const { title, clues, solutions, details, grid, hash } = record;
  /** @type {Fact[]} */
  const fromFile = Object.entries(details ?? {}).map(([name, value]) => [name, userText(value)]);
  return [
    ["Title", userText(title)],
    ...originFacts(record),
    ["Clues", `${clues}${solutions ? `, with ${SOLUTIONS[solutions]}` : ""}`],
    ...fromFile,
    ["Grid", h("code", {}, grid)],
    ["Hash", h("code", {}, hash)],
  ];
}

/** @param {number} id @param {HTMLElement} body */
function deleteButton(id, body) {
  const activity = new Activity();
  const remove = async () => {
    if (
      !(await confirmDeletion(
        `Delete record ${id}?`,
        "The record of when it was received will be lost.",
      ))
    )
      return;
    await activity.run(async () => {
      await deletePuzzle(id);
      const outcome = h("p", { class: "panel done", tabindex: -1 }, `Deleted record ${id}.`);
      fill(body, outcome);
      outcome.focus();
    });
  };
  return [
    h("div", { class: "actions" }, button("Delete this record", "", remove)),
    activity.element,
  ];
}

/** @param {number} id @param {HTMLElement} body */
async function showRecord(id, body) {
  const fetchPage = (/** @type {?string} */ cursor) =>
    duplicates(id, { deep: true, limit: MATCHES_A_PAGE, cursor });
  const record = await puzzle(id);
  const found = await fetchPage(null);
  const heading =
    found.total === 0 ? "No other record matches" : counted(found.total, "match", "matches");
  const own = h(
    "div",
    { class: "stack" },
    stillBoard(record.grid),
    factList(allFacts(record)),
    deleteButton(id, body),
  );
  const others = h(
    "div",
    { class: "stack" },
    h("h2", {}, heading),
    matchList(record, found, fetchPage),
  );
  fill(body, h("div", { class: "split" }, own, others));
}

/** @param {URLSearchParams} params @returns {import("../router.js").View} */
export function recordView(params) {
  const id = countingNumber(params, "id");
  if (!id)
    return {
      title: "Record",
      content: [errorPanel("This link is incomplete", "It names no record.")],
    };
  const activity = new Activity();
  const body = h("div");
  activity.run(() => showRecord(id, body));
  return { title: `Record ${id}`, content: [activity.element, body] };
}
