// Checks one puzzle, and offers to store it.
import { search, stats, storePuzzle } from "../api/client.js";
import { clueCount } from "../model/grid.js";
import { checkLink, recordLink } from "../model/links.js";
import { searchWords } from "../model/step_words.js";
import { DEEP_LABEL, KINDS, MATCH_KINDS, SOLUTIONS, counted } from "../model/words.js";
import { Activity } from "../ui/activity.js";
import { button, fill, h } from "../ui/dom.js";
import { exampleOffer } from "../ui/example_offer.js";
import { checkbox, field, form, input, originFields, submit } from "../ui/fields.js";
import { GridEditor } from "../ui/grid_editor.js";
import { MATCHES_A_PAGE, matchList } from "../ui/match_list.js";
import { pictureReader } from "../ui/picture_reader.js";
import { badge } from "../ui/parts.js";

/** @import { Matches, Stats } from "../api/types.js" */

/** @param {Stats} stored */
function introduction(stored) {
  if (stored.puzzles === 0) return exampleOffer();
  const kinds = MATCH_KINDS.map((kind) => [
    h("dt", {}, badge(kind)),
    h("dd", {}, KINDS[kind].meaning),
  ]);
  return h(
    "div",
    { class: "card stack" },
    h("h2", {}, "What kopi looks for"),
    h("dl", { class: "facts roomy" }, kinds),
    h(
      "p",
      { class: "muted" },
      `It searches ${counted(stored.puzzles, "stored puzzle")}. Checking stores nothing.`,
    ),
  );
}

/** @param {string} grid */
function storeForm(grid) {
  const activity = new Activity();
  const outcome = h("div", { role: "status" });
  const store = (/** @type {Record<string, string>} */ details) =>
    activity.run(async () => {
      fill(outcome);
      const { created, puzzle } = await storePuzzle({ grid, ...details });
      const link = h("a", { href: recordLink(puzzle.id) }, `record ${puzzle.id}`);
      fill(
        outcome,
        h("p", { class: "panel done" }, created ? "Stored as " : "Already stored as ", link, "."),
      );
    });
  const fields = [
    field("Title", input("title")),
    originFields(),
    field("Collection", input("collection")),
  ];
  return h(
    "details",
    { class: "card" },
    h("summary", {}, "Store this puzzle with its details"),
    form(
      "stack",
      store,
      h("div", { class: "fields" }, fields),
      h("div", { class: "actions" }, submit("Store")),
      activity.element,
      outcome,
    ),
  );
}

/** @param {Matches} found @param {Stats} stored @param {boolean} deep */
function verdict({ grid, total, solutions }, stored, deep) {
  const heading = total === 0 ? "No match found" : counted(total, "match", "matches");
  const sentences = [
    `Searched ${counted(stored.puzzles, "stored puzzle")}.`,
    searchWords(deep, deep),
    `This puzzle has ${counted(clueCount(grid), "clue")}${solutions ? ` and ${SOLUTIONS[solutions]}` : ""}.`,
  ];
  return h(
    "div",
    { tabindex: -1 },
    h("h2", {}, heading),
    h("p", { class: "muted" }, sentences.join(" ")),
  );
}

/** @param {URLSearchParams} params @returns {import("../router.js").View} */
export function checkView(params) {
  const activity = new Activity();
  const opening = new Activity();
  const results = h("div", { class: "stack" });
  /** What to show while there are no results. @type {?Node} */
  let idle = null;

  // Results must never stand beside another grid than their own.
  function dropResults() {
    activity.reset();
    if (!results.contains(idle)) fill(results, idle);
    if (location.hash.includes("?")) history.replaceState(null, "", "#/");
  }

  const editor = new GridEditor("Puzzle", (pasted) =>
    pasted ? entry.requestSubmit() : dropResults(),
  );

  /** @param {boolean} deep */
  function check(deep) {
    opening.reset();
    fill(results);
    return activity.run(async ({ signal }) => {
      const query = { deep, limit: MATCHES_A_PAGE };
      const [found, stored] = await Promise.all([search(editor.text, query), stats()]);
      if (signal.aborted || !results.isConnected) return;
      const { grid } = found;
      editor.showGrid(grid);
      history.replaceState(null, "", checkLink(grid, deep));
      idle = introduction(stored);
      const heading = verdict(found, stored, deep);
      const matches = matchList({ grid }, found, (cursor) => search(grid, { ...query, cursor }));
      fill(results, heading, matches, storeForm(grid), stored.puzzles === 0 && exampleOffer());
      heading.focus();
    });
  }

  const picture = pictureReader(editor, dropResults);
  const clear = button("Clear", "", () => {
    picture.clear();
    editor.text = "";
    dropResults();
  });
  const deepWanted = !params.has("exact");
  const entry = form(
    "stack",
    (values) => check("deep" in values),
    editor.element,
    checkbox("deep", DEEP_LABEL, deepWanted),
    h("div", { class: "actions" }, submit("Check"), clear),
    picture.element,
  );

  editor.text = params.get("grid") ?? "";
  if (editor.text) {
    check(deepWanted);
  } else {
    opening.run(async ({ signal }) => {
      idle = introduction(await stats());
      if (!signal.aborted) fill(results, idle);
    });
  }
  return {
    title: "Check a puzzle",
    lead: "Type or paste a Sudoku to see whether it has been recorded before, in any disguise.",
    content: [
      h("div", { class: "split" }, entry, h("div", {}, opening.element, activity.element, results)),
    ],
  };
}
