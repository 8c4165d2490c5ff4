// The stored matches of one puzzle.
import { evidenceLink, recordLink } from "../model/links.js";
import { weightWords } from "../model/step_words.js";
import {
  KINDS,
  NOT_A_VERDICT,
  motionWords,
  overlapWords,
  puzzleName,
  searchCaveats,
} from "../model/words.js";
import { Activity } from "./activity.js";
import { stillBoard } from "./board.js";
import { button, h, userText } from "./dom.js";
import { badge, caveat, factList, originFacts } from "./parts.js";

/** @import { Match, Matches } from "../api/types.js" */
/** @import { Side } from "../model/links.js" */

export const MATCHES_A_PAGE = 20;

/** @param {Side} asked @param {Match} match */
function matchCard(asked, match) {
  const { kind, puzzle } = match;
  const sentences = [
    KINDS[kind].meaning,
    motionWords(asked.grid, match),
    overlapWords(asked.grid, puzzle.grid, match),
    weightWords(match),
  ];
  return h(
    "li",
    { class: "card match" },
    h("h3", {}, h("a", { href: recordLink(puzzle.id) }, userText(puzzleName(puzzle))), badge(kind)),
    stillBoard(puzzle.grid),
    h("p", {}, sentences.filter(Boolean).join(" ")),
    factList(originFacts(puzzle)),
    h("a", { class: "button", href: evidenceLink(asked, puzzle) }, "See the evidence"),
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
    searchCaveats(first, first.solutions === "unknown" ? 1 : 0).map(caveat),
    first.total > 0 && [list, more, activity.element, h("p", { class: "muted" }, NOT_A_VERDICT)],
  ];
}
