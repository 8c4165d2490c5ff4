// Checks one puzzle, and offers to store it.
import { onChange, search, stats } from "../api/client.js";
import { draft, saveDraft } from "../api/kept.js";
import { DEPTHS, depthQuery } from "../model/archive_words.js";
import { checkLink } from "../model/links.js";
import {
  KINDS,
  MATCH_KINDS,
  SEARCHES,
  SOLUTIONS,
  counted,
  givensWords,
  scopeWords,
  variantWords,
} from "../model/words.js";
import { Activity } from "../ui/activity.js";
import { anchor, button, card, fill, h, inRow, muted, stack } from "../ui/dom.js";
import { exampleOffer } from "../ui/example_offer.js";
import { field, form, select, submit } from "../ui/fields.js";
import { GridEditor, startOf } from "../ui/grid_editor.js";
import { MATCHES_A_PAGE, matchList } from "../ui/match_list.js";
import { badge, readingCaveat } from "../ui/parts.js";
import { pictureReader } from "../ui/picture_reader.js";
import { storeForm } from "./store_form.js";

/** @import { Search } from "../model/links.js" */
/** @import { Matches, Stats } from "../api/types.js" */

/** That of the latest view, which alone can be on the screen. */
let noteChange = () => {};
onChange(() => noteChange());

/** @param {Stats} stored */
function introduction(stored) {
  if (stored.puzzles === 0) return exampleOffer();
  const kinds = MATCH_KINDS.map((kind) => [
    h("dt", {}, badge(kind)),
    h("dd", {}, KINDS[kind].meaning),
  ]);
  return card(
    "What kopi looks for",
    h("dl", { class: "facts roomy" }, kinds),
    muted(`It searches ${counted(stored.puzzles, "stored puzzle")}. Checking stores nothing.`),
  );
}

/** @param {Matches} found @param {Stats} stored @param {Search} asked */
function verdict({ grid, headline, depth, solutions }, stored, asked) {
  const { collection = [], exclude = [] } = asked;
  const isNarrowed = collection.length + exclude.length > 0;
  const sentences = [
    `Searched ${isNarrowed ? scopeWords(asked) : counted(stored.puzzles, "stored puzzle")}.`,
    SEARCHES[depth],
    `This ${variantWords(grid) || "puzzle"} has ${givensWords(grid)}${solutions ? ` and ${SOLUTIONS[solutions]}` : ""}.`,
  ];
  return h(
    "div",
    { tabindex: -1 },
    h("h2", {}, headline),
    muted(sentences.join(" ")),
    isNarrowed && anchor(checkLink(grid, { depth }), "Search all stored puzzles"),
  );
}

/** @param {URLSearchParams} params @returns {import("../router.js").View} */
export function checkView(params) {
  const activity = new Activity({ retry: () => entry.requestSubmit() });
  const opening = new Activity();
  const results = stack();
  /** What shows while there are no results. */
  const idle = h("div", { class: "introduction" });
  const formFor = storeForm();
  noteChange = () => {
    if (!results.isConnected) return;
    results.querySelector(":scope > .offer")?.remove();
    introduce();
  };
  /** What a report's link asks for. It holds until the grid is changed. @type {Search} */
  let narrowing = { collection: params.getAll("collection"), exclude: params.getAll("exclude") };

  const introduce = () => opening.run(async () => fill(idle, introduction(await stats())));

  // Results must never stand beside another grid than their own.
  function dropResults() {
    activity.reset();
    narrowing = {};
    saveDraft("editor", editor.state);
    if (!results.contains(idle)) fill(results, idle);
    if (results.isConnected && location.hash.includes("?")) history.replaceState(null, "", "#/");
  }

  /** @param {boolean} pasted */
  function onEdit(pasted) {
    dropResults();
    if (pasted) entry.requestSubmit();
  }

  /** @param {boolean} [reveals] Whether the result takes the focus. */
  function check(reveals = true) {
    const asked = { ...narrowing, depth: depth.value };
    opening.reset();
    fill(results);
    return activity.run(async ({ signal }) => {
      const query = { ...narrowing, ...depthQuery(depth.value), limit: MATCHES_A_PAGE };
      const [found, stored] = await Promise.all([search(editor.text, query), stats()]);
      if (signal.aborted || !results.isConnected) return;
      const { grid } = found;
      editor.showGrid(grid);
      history.replaceState(null, "", checkLink(grid, asked));
      fill(idle, introduction(stored));
      const heading = verdict(found, stored, asked);
      fill(
        results,
        heading,
        readingCaveat(editor.origin),
        matchList({ grid, ...editor.origin }, found, (cursor) =>
          search(grid, { ...query, cursor }),
        ),
        formFor(grid, editor.origin),
        stored.puzzles === 0 && exampleOffer(),
      );
      if (!reveals) return;
      heading.focus({ preventScroll: true });
      const { top } = heading.getBoundingClientRect();
      if (top < 0 || top > innerHeight / 2) requestAnimationFrame(() => heading.scrollIntoView());
    });
  }

  const picture = pictureReader((reading) => editor.enter(reading.grid, reading));
  const clear = button("Clear", "", () => editor.enter(""));
  const controls = [inRow(submit("Check"), clear, picture.button), picture.activity.element];
  /** @type {GridEditor} */
  const editor = new GridEditor(
    "Puzzle",
    onEdit,
    startOf(params.get("grid"), draft("editor")),
    controls,
  );
  const depth = select("depth", Object.entries(DEPTHS));
  depth.value = Object.keys(DEPTHS).find((name) => params.has(name)) ?? "thorough";
  depth.addEventListener("change", () => {
    if (editor.text && !results.contains(idle)) check(false);
  });
  const entry = form("stack", () => check(), editor.element, field("Look for", depth));

  if (params.get("grid")) {
    check();
  } else {
    fill(results, idle);
    introduce();
  }
  return {
    title: "Check a puzzle",
    lead: "Type or paste a Sudoku to see whether it has been recorded before, in any disguise.",
    content: [
      h("div", { class: "split" }, entry, h("div", {}, opening.element, activity.element, results)),
    ],
  };
}
