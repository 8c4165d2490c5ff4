// All that a submitter is shown: check my file, and submit it.
import { sendOwn } from "../api/client.js";
import { placeHeading } from "../model/places.js";
import { nameOf } from "../model/uploads.js";
import { KINDS, counted, number } from "../model/words.js";
import { Activity } from "../ui/activity.js";
import { stillBoard } from "../ui/board.js";
import { button, card, fill, h, inRow, muted, small, stack, userText } from "../ui/dom.js";
import { form, originFields, submit, valuesOf } from "../ui/fields.js";
import { filePicker, fileRemedy, readingOptions } from "../ui/file_picker.js";
import { paged } from "../ui/paging.js";
import { badge, caveat, outcomeLine, readNotes, readingBadges } from "../ui/parts.js";

/** @import { Submission } from "../api/types.js" */

const FINDINGS_A_PAGE = 12;

/** @param {Submission["findings"][0]} finding */
const findingCard = (finding) =>
  h(
    "li",
    { class: "card stack tight" },
    stillBoard(finding.grid),
    h("strong", {}, `Puzzle ${number(finding.position)}`),
    small(userText([placeHeading(finding), finding.title].filter(Boolean).join(" · "))),
    inRow(badge(finding.kind), readingBadges(finding)),
    small(KINDS[finding.kind].meaning),
  );

/** @param {Submission} answer */
function answerParts(answer) {
  const { puzzles, strong, complete, findings } = answer;
  const list = h("ul", { class: "gallery plain" });
  const pages = paged(findings, FINDINGS_A_PAGE, (page) => fill(list, page.map(findingCard)));
  const headline =
    strong > 0
      ? `A match was found for ${number(strong)} of ${counted(puzzles, "puzzle")}.`
      : `No match was found for ${counted(puzzles, "puzzle")}.`;
  return [
    h("p", { class: "verdict" }, headline),
    !complete && caveat("Incomplete. Not all of the file was read and searched."),
    readNotes({ ...answer, caveats: [] }),
    strong > 0 && [list, pages],
  ];
}

/** @returns {import("../router.js").View} */
export function submissionView() {
  const activity = new Activity({ remedy: (error) => fileRemedy(error, picker, entry, "check") });
  const outcome = outcomeLine();
  const result = h("div");

  function forget() {
    activity.reset();
    outcome.clear();
    fill(result);
  }

  /** @param {boolean} stores */
  function send(stores) {
    const files = picker.files();
    if (files.length === 0) return picker.open();
    forget();
    const query = { ...valuesOf(entry), name: nameOf(files) };
    const cancelled = stores
      ? "Cancelled. It was not submitted, unless it was all but done."
      : undefined;
    activity.watch(
      stores ? "Submitting the file" : "Checking the file",
      async ({ signal }) => {
        const answer = await sendOwn(stores, { files }, query, signal);
        const offer = [
          muted("The editor sees the file only once you submit it."),
          inRow(button("Submit the file", "primary", () => send(true))),
        ];
        fill(result, card(userText(query.name), answerParts(answer), !stores && offer));
        if (!stores) return result.scrollIntoView({ block: "nearest" });
        picker.set([]);
        entry.reset();
        outcome.tell("done", `Submitted ${counted(answer.stored, "puzzle")}.`);
      },
      cancelled,
    );
  }

  const picker = filePicker(() => send(false));
  const settings = stack(
    h("div", { class: "columns narrow" }, originFields()),
    small("These apply where the file gives none. The author is otherwise your token’s name."),
    readingOptions(),
    inRow(submit("Check my file")),
  );
  const entry = form("card columns wide", () => send(false), picker.element, settings);
  return {
    title: "Submit puzzles",
    lead: "Check your file against the archive, and then hand it to the editor.",
    content: [stack(entry, activity.element, outcome.element, result)],
    resume() {},
  };
}
