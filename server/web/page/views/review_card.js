// One open review: the two grids lined up, what is known of each, and a key for each verdict.
import { evidenceLink } from "../model/links.js";
import { VERDICTS } from "../model/verdicts.js";
import { readOnlyNote } from "../ui/access.js";
import { anchor, button, h, inRow, paragraph, spread } from "../ui/dom.js";
import { field, input } from "../ui/fields.js";
import { badge } from "../ui/parts.js";
import { recordCaption, relationOf } from "./evidence.js";
import { letterOf, linedUp } from "./evidence_stage.js";

/** @import { Review, Verdict } from "../api/types.js" */

/** @param {Review} review @param {(verdict: Verdict, note: string) => unknown} decide */
export async function reviewCard({ id, sent_by: sender, puzzle, match }, decide) {
  const pair = [puzzle, match.puzzle];
  const captions = await Promise.all(pair.map((each) => recordCaption(each.grid, each.id)));
  const { comparison, sides, frames } = await relationOf(
    puzzle.grid,
    match.puzzle.grid,
    captions,
    match.transform,
  );
  const isFromA = comparison.start === "a";
  const { boards, legend } = linedUp(frames, sides[+!isFromA], sides[+isFromA]);
  if (!isFromA) boards.reverse();
  const halves = sides.map((side, i) =>
    h(
      "div",
      { class: "half" },
      h(
        "h3",
        {},
        letterOf(side),
        h(
          "span",
          {},
          i === 0 ? `Arrived${sender ? ` from ${sender}` : ""}: ` : "Stored before: ",
          side.name,
        ),
      ),
      boards[i],
      side.facts,
    ),
  );
  const note = input("note", { autocomplete: "off" });
  const choices = VERDICTS.map(([verdict, label], i) => {
    const key = h("kbd", { "aria-hidden": "true" }, i + 1);
    const choice = button([key, label], "", () => decide(verdict, note.value.trim()));
    choice.setAttribute("aria-keyshortcuts", `${i + 1}`);
    return choice;
  });
  const element = h(
    "section",
    { class: "card stack open-review", tabindex: -1, "aria-label": `Review ${id}` },
    spread(
      h("h2", {}, `Review ${id} `, badge(match.kind)),
      anchor(evidenceLink(puzzle, match.puzzle, match), "See the evidence"),
    ),
    h("div", { class: "columns wide lined" }, halves),
    h(
      "div",
      { class: "stack tight" },
      paragraph(`${comparison.summary} ${comparison.change}`),
      inRow(legend),
    ),
    h("div", { class: "actions level writes" }, field("Note", note), choices),
    readOnlyNote("Deciding"),
  );
  element.addEventListener("keydown", (event) => {
    // A key that is held down must not decide pairs that nobody has seen.
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target === note) {
      if (["Enter", "Escape"].includes(event.key)) element.focus();
    } else if (event.key === "n") {
      event.preventDefault();
      note.focus();
    } else if (choices[Number(event.key) - 1]?.checkVisibility()) {
      choices[Number(event.key) - 1].click();
    }
  });
  return element;
}
