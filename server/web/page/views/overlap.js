// What each collection has in common with each other.
import { overlap } from "../api/client.js";
import { storedCheckLink } from "../model/links.js";
import { DEPTHS, depthQuery } from "../model/archive_words.js";
import { plainWords } from "../model/server_words.js";
import { counted, number, percent } from "../model/words.js";
import { Activity } from "../ui/activity.js";
import { button, h, userText } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { withShare } from "../ui/figures.js";
import { caveat } from "../ui/parts.js";
import { Result } from "../ui/result.js";

/** @import { Collection, Overlap, Pair } from "../api/types.js" */
/** @import { Depth } from "../model/links.js" */

/** Past so many, the columns' names stand on end. */
const MOST_LEVEL_HEADINGS = 7;

/** @param {Pair} pair @param {number} puzzles Of the row's collection. @param {Depth} depth */
function pairCell({ from, to, matched, text }, puzzles, depth) {
  const share = `${percent(matched, puzzles) || "<1"}%`;
  const link = h(
    "a",
    { href: storedCheckLink(from, depth, to), title: text },
    h("b", {}, share),
    h("small", {}, number(matched)),
    h("span", { class: "unseen" }, text),
  );
  return withShare(h("td", { class: "shaded" }, link), matched / puzzles);
}

/** @param {Collection[]} shown @param {Pair[]} pairs @param {Depth} depth */
function overlapTable(shown, pairs, depth) {
  const key = (/** @type {string[]} */ ...names) => JSON.stringify(names);
  const byNames = new Map(pairs.map((pair) => [key(pair.from, pair.to), pair]));
  const rows = shown.map(({ name, puzzles }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, userText(name), h("small", {}, counted(puzzles, "puzzle"))),
      shown.map((other) => {
        const pair = byNames.get(key(name, other.name));
        if (pair) return pairCell(pair, puzzles, depth);
        return other.name === name ? h("td", { class: "itself" }) : h("td", { class: "muted" }, 0);
      }),
    ),
  );
  const headings = shown.map(({ name }) => h("th", { scope: "col" }, userText(name)));
  return h(
    "div",
    { class: "sideways", role: "region", "aria-label": "Overlap table", tabindex: 0 },
    h(
      "table",
      { class: shown.length > MOST_LEVEL_HEADINGS ? "overlap many" : "overlap" },
      h("thead", {}, h("tr", {}, h("td"), headings)),
      h("tbody", {}, rows),
    ),
  );
}

/** @param {Overlap} found @param {Depth} depth */
function overlapParts({ collections, pairs, notices }, depth) {
  const involved = new Set(pairs.flatMap(({ from, to }) => [from, to]));
  const shown = collections.filter(({ name }) => involved.has(name));
  const apart = collections.length - shown.length;
  const caveats = notices.map((notice) => caveat(plainWords(notice)));
  if (pairs.length === 0) return [caveats, h("p", {}, "No collection has a match in another.")];
  const key =
    "A cell counts the puzzles of its row that have a match in its column, and opens those pairs. " +
    (apart > 0
      ? `${counted(apart, "other collection has", "other collections have")} no match.`
      : "");
  return [caveats, overlapTable(shown, pairs, depth), h("p", { class: "muted" }, key)];
}

export function overlapCard() {
  const activity = new Activity();
  const result = new Result(() => load());
  const choice = select("depth", Object.entries(DEPTHS));

  function load() {
    const depth = /** @type {Depth} */ (choice.value);
    result.clear();
    activity.watch("Comparing the collections", async (watch) =>
      result.show(overlapParts(await overlap(depthQuery(depth), watch), depth)),
    );
  }

  choice.addEventListener(
    "change",
    () => (activity.busy || result.element.hasChildNodes()) && load(),
  );
  const element = h(
    "section",
    { class: "card stack", hidden: true },
    h(
      "div",
      { class: "finding" },
      h(
        "div",
        {},
        h("h2", {}, "Overlap"),
        h("p", {}, "How much of each collection is also in each other."),
      ),
      h(
        "div",
        { class: "actions level" },
        field("Count", choice),
        button("Show the overlap", "", load),
      ),
    ),
    activity.element,
    result.element,
  );
  return { element, changed: () => result.outdate() };
}
