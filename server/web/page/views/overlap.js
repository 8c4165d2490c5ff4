// What each collection has in common with each other.
import { overlap } from "../api/client.js";
import { depthQuery } from "../model/archive_words.js";
import { storedCheckLink } from "../model/links.js";
import { SEARCHES, counted, number, percent } from "../model/words.js";
import { button, h, muted, paragraph, small, spread, userText } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { withShare } from "../ui/figures.js";
import { noticePanel, shortfalls, tableOf } from "../ui/parts.js";
import { survey } from "../ui/result.js";

/** @import { Collection, Overlap, Pair } from "../api/types.js" */

/** Past so many, the columns' names stand on end. */
const MOST_LEVEL_HEADINGS = 7;

/** @param {Pair} pair @param {number} puzzles Of the row's collection. @param {string} depth */
function pairCell({ from, to, matched, strong, text }, puzzles, depth) {
  const share = strong > 0 && h("b", {}, `${percent(strong, puzzles) || "<1"}%`);
  const link = h(
    "a",
    { href: storedCheckLink(from, depth, to), title: text },
    share,
    small(number(strong)),
    matched > strong && small(`and ${number(matched - strong)} weak`),
    h("span", { class: "unseen" }, text),
  );
  return withShare(h("td", { class: strong > 0 && "shaded" }, link), strong / puzzles);
}

/** @param {Collection[]} shown @param {Pair[]} pairs @param {string} depth */
function overlapTable(shown, pairs, depth) {
  const key = (/** @type {string[]} */ ...names) => JSON.stringify(names);
  const byNames = new Map(pairs.map((pair) => [key(pair.from, pair.to), pair]));
  const rows = shown.map(({ name, puzzles }) => [
    h("th", { scope: "row" }, userText(name), small(counted(puzzles, "puzzle"))),
    shown.map((other) => {
      const pair = byNames.get(key(name, other.name));
      if (pair) return pairCell(pair, puzzles, depth);
      return other.name === name ? h("td", { class: "itself" }) : h("td", { class: "muted" }, 0);
    }),
  ]);
  const style = shown.length > MOST_LEVEL_HEADINGS ? "overlap many" : "overlap";
  const table = tableOf({ class: style }, [null, ...shown.map(({ name }) => userText(name))], rows);
  const region = { class: "sideways", role: "region", "aria-label": "Overlap table", tabindex: 0 };
  return h("div", region, table);
}

/** @param {Overlap} found */
function overlapParts({ collections, pairs, notices, incomplete, depth, text }) {
  const involved = new Set(pairs.flatMap(({ from, to }) => [from, to]));
  const shown = collections.filter(({ name }) => involved.has(name));
  const apart = collections.length - shown.length;
  const caveats = [shortfalls(incomplete), notices.map(noticePanel)];
  if (pairs.length === 0) return [caveats, paragraph(text), muted(SEARCHES[depth])];
  const key =
    "A cell counts the puzzles of its row that have a strong match in its column, and opens those pairs. " +
    (apart > 0
      ? `${counted(apart, "other collection has", "other collections have")} no match${incomplete.length > 0 ? " in what was searched" : ""}. `
      : "");
  return [caveats, overlapTable(shown, pairs, depth), muted(key, SEARCHES[depth])];
}

export function overlapCard() {
  const { depth, content, open, changed } = survey("Comparing the collections", async (at, watch) =>
    overlapParts(await overlap(depthQuery(at), watch)),
  );
  const about = [
    h("h2", {}, "Overlap"),
    paragraph("How much of each collection is also in each other."),
  ];
  const controls = [field("Count", depth), button("Show the overlap", "", open)];
  const top = spread(h("div", {}, about), h("div", { class: "actions level" }, controls));
  return { element: h("section", { class: "card stack", hidden: true }, top, content), changed };
}
