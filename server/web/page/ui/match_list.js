// The stored matches of one puzzle.
import { evidenceLink, recordLink } from "../model/links.js";
import { NOT_A_VERDICT, puzzleName } from "../model/words.js";
import { Activity } from "./activity.js";
import { stillBoard } from "./board.js";
import { anchor, button, h, muted, paragraph, userText } from "./dom.js";
import { badge, caveat, factList, originFacts } from "./parts.js";

/** @import { Matches } from "../api/types.js" */
/** @import { Side } from "../model/links.js" */

export const MATCHES_A_PAGE = 20;

/** @param {Side} asked @param {Matches["matches"][0]} match */
function matchCard(asked, { kind, weak, puzzle, summary, caveats }) {
  return h(
    "li",
    { class: "card match" },
    h(
      "h3",
      { class: "actions" },
      anchor(recordLink(puzzle.id), userText(puzzleName(puzzle))),
      badge(kind, weak),
    ),
    stillBoard(puzzle.grid),
    paragraph(summary),
    factList(originFacts({ ...puzzle, caveats })),
    h("a", { class: "button", href: evidenceLink(asked, puzzle, { weak }) }, "See the evidence"),
  );
}

/**
 * @param {Side} asked
 * @param {Matches} first
 * @param {(cursor: ?string) => Promise<Matches>} fetchPage
 */
export function matchList(asked, first, fetchPage) {
  const list = h("ol", { class: "stack plain" });
  const activity = new Activity();
  let cursor = first.next_cursor;
  const more = button("Show more matches", "", () =>
    activity.run(async ({ signal }) => {
      const page = await fetchPage(cursor);
      signal.throwIfAborted();
      append(page)[0]?.querySelector("a")?.focus();
    }),
  );

  /** @param {Matches} page */
  function append(page) {
    const cards = page.matches.map((match) => matchCard(asked, match));
    list.append(...cards);
    cursor = page.next_cursor;
    more.hidden = cursor === null;
    return cards;
  }

  append(first);
  return [
    first.caveats.map(caveat),
    first.total > 0 && [list, more, activity.element, muted(NOT_A_VERDICT)],
  ];
}
