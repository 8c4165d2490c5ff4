// Pages through the puzzles of one collection, or all of them.
import { puzzles } from "../api/client.js";
import { recordLink } from "../model/links.js";
import { counted, number, puzzleName } from "../model/words.js";
import { Activity } from "../ui/activity.js";
import { stillBoard } from "../ui/board.js";
import { fill, h, userText } from "../ui/dom.js";
import { doubtBadge, pager } from "../ui/parts.js";

const PUZZLES_A_PAGE = 24;

/** @param {import("../api/types.js").Puzzle} puzzle */
function puzzleCard(puzzle) {
  const { id, grid, author, clues, published } = puzzle;
  return h(
    "li",
    { class: "card" },
    h("a", { href: recordLink(id) }, stillBoard(grid), userText(puzzleName(puzzle))),
    doubtBadge(puzzle),
    author !== null && h("small", {}, userText(author)),
    h("small", {}, counted(clues, "clue"), published && ` · ${published}`),
  );
}

/** @param {URLSearchParams} params @returns {import("../router.js").View} */
export function browseView(params) {
  const collection = params.get("collection");
  const activity = new Activity();
  const gallery = h("ul", { class: "gallery plain" });
  /** The cursor of every page reached so far. @type {(string | null)[]} */
  const cursors = [null];
  let current = 0;
  const pages = pager((step) => show(current + step));

  /** @param {number} index */
  const show = (index) =>
    activity.run(async ({ signal }) => {
      const page = await puzzles({ collection, limit: PUZZLES_A_PAGE, cursor: cursors[index] });
      signal.throwIfAborted();
      current = index;
      cursors[index + 1] = page.next_cursor;
      fill(gallery, page.puzzles.map(puzzleCard));
      const before = index * PUZZLES_A_PAGE;
      const range = `Puzzles ${number(before + 1)}–${number(before + page.puzzles.length)}`;
      pages.show(
        page.puzzles.length > 0 ? range : "There are no puzzles here.",
        index > 0,
        page.next_cursor !== null,
      );
    });

  pages.show("", false, false);
  show(0);
  return {
    title: collection || "All stored puzzles",
    content: [h("div", { class: "stack" }, pages.element, gallery, activity.element)],
  };
}
