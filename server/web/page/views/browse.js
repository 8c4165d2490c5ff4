// Finds stored puzzles, and pages through them. The address holds the filters and the page.
import { collections, puzzles } from "../api/client.js";
import { SIDES } from "../model/grid.js";
import { countingNumber, recordLink, searchLink } from "../model/links.js";
import {
  RULES,
  capitalized,
  givensWords,
  number,
  puzzleName,
  quoted,
  sizeName,
  variantWords,
} from "../model/words.js";
import { Activity } from "../ui/activity.js";
import { stillBoard } from "../ui/board.js";
import { anchor, fill, h, small, stack, userText } from "../ui/dom.js";
import { field, input, select, submit } from "../ui/fields.js";
import { filterForm } from "../ui/filter_form.js";
import { pager } from "../ui/paging.js";
import { readingBadges } from "../ui/parts.js";

/** @typedef {Record<string, string>} Filters */

const PUZZLES_A_PAGE = 24;
const FILTERS = ["collection", "q", "author", "import", "size", "rules"];

export const searchField = () =>
  field("Find a puzzle", input("q", { type: "search", placeholder: "Title, author or source" }));

/** @param {import("../api/types.js").Puzzle} puzzle @param {Filters} filters */
function puzzleCard(puzzle, filters) {
  const { id, grid, author, source, collection, published } = puzzle;
  return h(
    "li",
    { class: "card" },
    anchor(recordLink(id), stillBoard(grid), userText(puzzleName(puzzle))),
    readingBadges(puzzle),
    [author, source].map((text) => text !== null && small(userText(text))),
    published && small(published),
    [variantWords(grid), givensWords(grid)].map((text) => text !== "" && small(text)),
    collection !== null && !filters.collection && small("In ", userText(collection)),
  );
}

/** @param {(filters: Filters) => unknown} search */
function searchForm(search) {
  const sizes = SIDES.map((side) => [`${side}`, sizeName(side)]);
  const rules = RULES.map(({ name, label }) => [name, capitalized(label)]);
  const after = [
    field("Author", input("author", { placeholder: "Whole name" })),
    field("Size", select("size", [["", "Any"], ...sizes])),
    field("Rules", select("rules", [["", "Any"], ...rules])),
    submit("Search"),
  ];
  const entry = filterForm([searchField()], after, search);
  entry.element.classList.add("card");
  return entry;
}

/**
 * Cursors lead only forward. Those of the earlier pages are kept in the browser's history, so a
 * page that was reached by someone's link has none.
 * @returns {string[]}
 */
const earlierCursors = () => history.state?.cursors ?? [];

/** @param {URLSearchParams} opened @returns {import("../router.js").View} */
export function browseView(opened) {
  const activity = new Activity();
  const gallery = h("ul", { class: "gallery plain" });
  const entry = searchForm((filters) => go(filters, []));
  /** @type {(step: number) => void} */
  let turn = () => {};
  const pages = pager((step) => turn(step));
  /** The address and the puzzles on the screen. The same again keep their place and focus. */
  const shown = { address: "", puzzles: "" };

  /** @param {import("../api/transport.js").Query} place @param {string[]} cursors */
  function go(place, cursors) {
    const link = searchLink(place);
    history[link === location.hash ? "replaceState" : "pushState"]({ cursors }, "", link);
    show(new URLSearchParams(link.split("?")[1]));
  }

  /** @param {boolean} loading Then the pager's buttons stay, as one may have the focus. */
  function empty(loading) {
    shown.puzzles = "";
    fill(gallery);
    pages.show("", loading, loading);
    turn = () => {};
  }

  /** @param {URLSearchParams} params */
  function show(params) {
    const filters = Object.fromEntries([...params].filter(([name]) => FILTERS.includes(name)));
    const cursor = params.get("cursor") ?? "";
    const page = (cursor && countingNumber(params, "page")) || 1;
    if (shown.address !== `?${params}`) {
      shown.address = `?${params}`;
      entry.show(filters);
      empty(true);
      window.scrollTo(0, 0);
    }
    return activity.run(async ({ signal }) => {
      const counting = { ...filters, count: true, limit: cursor ? 1 : PUZZLES_A_PAGE };
      const [first, later] = await Promise.all([
        puzzles(counting),
        cursor ? puzzles({ ...filters, limit: PUZZLES_A_PAGE, cursor }) : null,
        collections().then((list) => entry.offer(list.map(({ name }) => name))),
      ]).catch((error) => {
        if (!signal.aborted) empty(false);
        throw error;
      });
      signal.throwIfAborted();
      const { puzzles: found, next_cursor } = later ?? first;
      if (shown.puzzles !== JSON.stringify(found))
        fill(
          gallery,
          found.map((each) => puzzleCard(each, filters)),
        );
      shown.puzzles = JSON.stringify(found);
      const before = (page - 1) * PUZZLES_A_PAGE;
      const range = `Puzzles ${number(before + 1)}–${number(before + found.length)} of ${number(first.total ?? 0)}`;
      const none = ["q", "author", "size", "rules"].some((name) => filters[name])
        ? "Nothing was found"
        : "There are no puzzles";
      const where = filters.collection ? ` in ${quoted(filters.collection)}` : "";
      pages.show((found.length > 0 ? range : none) + where, cursor !== "", next_cursor !== null);
      turn = (step) => {
        const earlier = earlierCursors();
        if (step > 0)
          return go({ ...filters, page: page + 1, cursor: next_cursor }, [...earlier, cursor]);
        const back = earlier.at(-1);
        go({ ...filters, page: back && page - 1, cursor: back }, earlier.slice(0, -1));
      };
    });
  }

  show(opened);
  return {
    title: "Stored puzzles",
    content: [stack(entry.element, pages.element, activity.element, gallery)],
    resume: show,
  };
}
