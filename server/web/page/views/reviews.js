// The editor's desk: the open reviews one at a time, or the decided ones in a table.
import { collections, decide, reopen, reviewNow, reviews } from "../api/client.js";
import { evidenceLink, reviewLink } from "../model/links.js";
import { verdictLabel } from "../model/verdicts.js";
import { counted } from "../model/words.js";
import { Activity } from "../ui/activity.js";
import { anchor, button, fill, h, muted, small, stack } from "../ui/dom.js";
import { decisionCell, recordCell } from "../ui/decision_cells.js";
import { filterForm } from "../ui/filter_form.js";
import { field, select } from "../ui/fields.js";
import { pager } from "../ui/paging.js";
import { badge, dataTable } from "../ui/parts.js";
import { reviewCard } from "./review_card.js";

/** @import { Review, Verdict } from "../api/types.js" */

const DECIDED_A_PAGE = 20;
const FILTERS = ["state", "collection", "import"];
const HEADINGS = ["Arrived", "Match", "Stored before", "Decision", "Actions"];

/** @param {Review} review @param {HTMLElement} control */
const decidedCells = ({ puzzle, match, decision }, control) => [
  recordCell(puzzle),
  [badge(match.kind), small(anchor(evidenceLink(puzzle, match.puzzle, match), "Evidence"))],
  recordCell(match.puzzle),
  decision && decisionCell(decision),
  control,
];

/** @param {URLSearchParams} opened @returns {import("../router.js").View} */
export function reviewsView(opened) {
  const activity = new Activity();
  const count = h("p", { class: "verdict", role: "status" });
  const last = h("div", { role: "status" });
  const body = h("div");
  const state = select("state", [
    ["", "Open"],
    ["decided", "Decided"],
  ]);
  const entry = filterForm(
    [field("Show", state)],
    [],
    (chosen) => (location.hash = reviewLink(chosen)),
  );
  /** @type {Record<string, string>} */
  let filters = {};
  /** Of the pages up to the one on the screen. @type {string[]} */
  let cursors = [];
  /** @type {?string} */
  let next = null;
  /** The same reviews again keep their note and focus. */
  let shown = "";
  const pages = pager((step) => {
    cursors = step > 0 && next ? [...cursors, next] : cursors.slice(0, -1);
    load();
  });

  /** Nothing else can be pressed meanwhile. @param {() => Promise<import("../ui/dom.js").Child>} change Gives what to say. */
  async function act(change) {
    if (body.ariaBusy === "true") return;
    body.ariaBusy = "true";
    await activity.run(async ({ signal }) => {
      fill(last, h("div", { class: "panel done" }, await change()));
      [shown, next] = ["", null];
      await fetchPage(signal).catch((error) => (fill(body), Promise.reject(error)));
    });
    body.ariaBusy = "false";
  }

  /** @param {Review} review @param {string} style */
  function reopener({ id }, style) {
    const control = button("Reopen", style, () =>
      act(async () => {
        await reopen(id);
        return `Review ${id} is open again.`;
      }),
    );
    control.setAttribute("aria-label", `Reopen review ${id}`);
    return control;
  }

  /** @param {Review} review @returns {(verdict: Verdict, note: string) => unknown} */
  const decider = (review) => (verdict, note) =>
    act(async () => {
      // Colleagues are all shown the oldest review first.
      const { decision } = await reviewNow(review.id);
      if (decision)
        return [
          `Review ${review.id} was decided in the meantime, and that stands. `,
          decisionCell(decision),
        ];
      await decide(review.id, { verdict, note: note || undefined });
      return [
        `Review ${review.id} is decided: ${verdictLabel(verdict).toLowerCase()}. `,
        reopener(review, "link"),
      ];
    });

  /** @param {Review[]} found */
  async function contentOf(found) {
    if (found.length === 0)
      return muted(filters.state ? "None is decided." : "Nothing waits for a decision.");
    if (!filters.state) return reviewCard(found[0], decider(found[0]));
    const rows = found.map((review) => decidedCells(review, reopener(review, "small writes")));
    return h("section", { class: "card" }, dataTable("Decided reviews", HEADINGS, rows));
  }

  /** @param {AbortSignal} signal @returns {Promise<void>} */
  async function fetchPage(signal) {
    const limit = filters.state ? DECIDED_A_PAGE : 1;
    const page = await reviews({ state: "open", ...filters, limit, cursor: cursors.at(-1) });
    signal.throwIfAborted();
    // After the last one come those that were passed over.
    if (page.reviews.length === 0 && cursors.length > 0) {
      cursors = [];
      return fetchPage(signal);
    }
    if (shown !== JSON.stringify(page.reviews)) {
      const content = await contentOf(page.reviews);
      signal.throwIfAborted();
      fill(body, content);
      shown = JSON.stringify(page.reviews);
    }
    next = page.next_cursor;
    fill(
      count,
      `${counted(page.open, "review is", "reviews are")} open`,
      (filters.collection || filters.import) && " in all",
      page.screening > 0 && small("More may come: an import is still being screened."),
    );
    const hint = "Keys 1 to 4 decide and go on, and N writes a note.";
    pages.show(
      !filters.state && page.reviews.length > 0 ? hint : "",
      cursors.length > 0,
      next !== null,
    );
    if (!entry.element.contains(document.activeElement))
      body.querySelector("section")?.focus({ preventScroll: true });
  }

  const load = () => activity.run(({ signal }) => fetchPage(signal));

  /** @param {URLSearchParams} params */
  function show(params) {
    const asked = Object.fromEntries([...params].filter(([name]) => FILTERS.includes(name)));
    if (asked.state !== "decided") delete asked.state;
    if (JSON.stringify(asked) !== JSON.stringify(filters)) {
      [cursors, shown] = [[], ""];
      fill(body);
    }
    entry.show((filters = asked));
    fill(last);
    return activity.run(async ({ signal }) => {
      entry.offer((await collections()).map(({ name }) => name));
      await fetchPage(signal);
    });
  }

  show(opened);
  return {
    title: "Review",
    content: [
      stack(
        h("div", { class: "finding level desk" }, count, entry.element),
        body,
        activity.element,
        last,
        pages.element,
      ),
    ],
    resume: show,
  };
}
