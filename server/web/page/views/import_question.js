// Shows what a file would do to a collection that exists, and asks before it is done.
import { changeRows } from "../model/archive_words.js";
import { LABELS } from "../model/diagnostics.js";
import { counted, quoted } from "../model/words.js";
import { Activity } from "../ui/activity.js";
import { button, fill, h, inRow, small, stack, uniqueId, userText } from "../ui/dom.js";
import { figures } from "../ui/figures.js";
import { caveat, dataTable, readNotes, shortfalls } from "../ui/parts.js";

/** @import { Watch } from "../api/transport.js" */
/** @import { Collection, Imported } from "../api/types.js" */

/** Each its meaning, and the words of the button that does it. */
const MODES = {
  update: [
    "A puzzle that is already there is corrected from the file. New ones are added.",
    "Update the collection",
  ],
  replace: [
    "The same, and the stored puzzles that the file lacks are removed.",
    "Replace the collection",
  ],
  append: [
    "Every puzzle of the file becomes a new record, even if it is already there.",
    "Add to the collection",
  ],
};

/** @typedef {keyof MODES} Mode */

/** @param {Mode} first @param {(mode: Mode) => unknown} choose */
function modeChoice(first, choose) {
  const group = uniqueId();
  const choices = Object.entries(MODES).map(([mode, [meaning]]) => {
    const radio = h("input", { type: "radio", name: group, checked: mode === first });
    radio.addEventListener("change", () => choose(/** @type {Mode} */ (mode)));
    return h(
      "label",
      { class: "checkbox" },
      radio,
      h("span", {}, h("strong", {}, LABELS[mode]), small(meaning)),
    );
  });
  return h("div", { class: "columns", role: "radiogroup", "aria-label": "Mode" }, choices);
}

/** @param {Imported} trial */
function changeTable({ changes }) {
  const rows = changes.flatMap((change) =>
    changeRows(change).map(([label, ...values]) => [
      change.id,
      [
        h(change.field === "published" ? "strong" : "span", {}, label),
        change.undoes_correction && h("strong", {}, ", corrected by hand"),
      ],
      ...values.map((value) => (value === null ? small("None") : userText(value))),
    ]),
  );
  const label = changes.length < 100 ? "The changes" : "The first 100 changes";
  return [h("h4", {}, label), dataTable(label, ["Record", "Field", "Now", "From the file"], rows)];
}

/** @param {Imported} trial @param {Collection} collection */
function trialParts(trial, { puzzles }) {
  const { mode, stored, updated, unchanged, removed, already_present, repeat } = trial;
  const others = puzzles - updated - unchanged - removed;
  const twice = mode === "append" && !repeat && already_present > 0;
  return [
    figures([
      ["New", stored],
      ["Changed", updated],
      ["Unchanged", unchanged, others > 0 ? `And ${counted(others, "other")} left alone` : ""],
      ["Removed", removed],
    ]),
    twice &&
      caveat(
        `${counted(already_present, "of these puzzles is", "of these puzzles are")} already there, and would be stored again. To correct records, choose Update.`,
      ),
    removed > 0 &&
      caveat(
        `${counted(removed, "stored puzzle")} would be removed, until the import is taken back.`,
      ),
    shortfalls(trial.incomplete),
    readNotes(trial),
    trial.changes.length > 0 && changeTable(trial),
    removed > 0 &&
      dataTable(
        "To be removed",
        ["Record to be removed", "Title", "Author"],
        trial.removals.map(({ id, title, author }) => [
          id,
          userText(title ?? ""),
          userText(author ?? ""),
        ]),
      ),
  ];
}

/**
 * @param {Collection} collection
 * @param {Mode} first The one to try first.
 * @param {object} ways
 * @param {(mode: Mode, watch: Watch) => Promise<Imported>} ways.dryRun
 * @param {(mode: Mode) => unknown} ways.accept
 * @param {() => unknown} ways.decline
 * @param {import("../ui/activity.js").Ways["remedy"]} ways.remedy
 */
export function importQuestion(collection, first, { dryRun, accept, decline, remedy }) {
  const activity = new Activity({ remedy });
  const answer = stack();
  const goOn = h("div");
  const heading = h(
    "h3",
    { tabindex: -1 },
    `${quoted(collection.name)} already has ${counted(collection.puzzles, "puzzle")}`,
  );

  /** @param {Mode} mode */
  function tryOut(mode) {
    fill(answer);
    fill(goOn);
    return activity.watch("Working out what would change", async (watch) => {
      const trial = await dryRun(mode, watch);
      watch.signal.throwIfAborted();
      const changes = trial.stored + trial.updated + trial.removed > 0;
      const words = changes
        ? "Nothing has been changed yet. This is what would happen:"
        : "This would change nothing.";
      fill(answer, h("p", { role: "status" }, words), trialParts(trial, collection));
      const style = trial.removed > 0 ? "danger" : "primary";
      fill(goOn, changes && button(MODES[mode][1], style, () => accept(mode)));
      goOn.parentElement?.scrollIntoView({ block: "nearest" });
    });
  }

  return {
    element: h(
      "div",
      { class: "stack question" },
      heading,
      modeChoice(first, tryOut),
      activity.element,
      answer,
      inRow(goOn, button("Leave it as it is", "", decline)),
    ),
    open() {
      tryOut(first);
      heading.focus();
    },
    close: () => activity.reset(),
  };
}
