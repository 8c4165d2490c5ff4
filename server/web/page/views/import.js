// The form that stores a file in a collection.
import { collections, convertFile, importFile } from "../api/client.js";
import { DEPTHS, WRITE_CANCELLED, importWords } from "../model/archive_words.js";
import { reviewLink, searchLink } from "../model/links.js";
import { noticeWords } from "../model/diagnostics.js";
import { attemptWith, isSameAgain, mayHoldPictures, nameOf, stemOf } from "../model/uploads.js";
import { counted, quoted } from "../model/words.js";
import { Activity } from "../ui/activity.js";
import { confirm, confirmDate } from "../ui/dialogs.js";
import { anchor, fill, h, inRow, paragraph, small, stack, uniqueId, userText } from "../ui/dom.js";
import {
  collectionInput,
  field,
  form,
  optionList,
  originFields,
  select,
  submit,
} from "../ui/fields.js";
import { filePicker, fileRemedy, readingOptions, readingValues } from "../ui/file_picker.js";
import { caveat, readNotes, shortfalls } from "../ui/parts.js";
import { importQuestion } from "./import_question.js";
import { doubtfulGrids } from "./doubtful_grids.js";

/** @import { Watch } from "../api/transport.js" */
/** @import { Collection, Imported } from "../api/types.js" */
/** @import { Mode } from "./import_question.js" */
/** @typedef {Record<string, string>} Values */

/** @param {?number} reviews @param {string} link */
const screeningNote = (reviews, link) =>
  h(
    "p",
    { class: "panel caveat" },
    reviews === null
      ? "It is still being screened against what was stored before. "
      : `It matches what was stored before, and opened ${counted(reviews, "review")}. `,
    anchor(link, "See its reviews"),
  );

/** @param {Imported} imported @param {File[]} files */
function outcomeOf(imported, files) {
  const { collection, id, mode, already_present, incomplete } = imported;
  const doubled = mode === "append" && already_present > 0;
  return [
    h(
      "div",
      { class: doubled || incomplete.length > 0 ? "panel caveat" : "panel done" },
      h("strong", {}, userText(nameOf(files))),
      paragraph(
        importWords(imported),
        id !== null &&
          imported.stored > 0 && [
            " ",
            anchor(searchLink({ collection, import: id }), "See what it added"),
          ],
      ),
    ),
    id !== null &&
      imported.reviews !== 0 &&
      screeningNote(imported.reviews, reviewLink({ collection, import: id })),
    shortfalls(incomplete),
    readNotes(imported),
  ];
}

/** @param {HTMLElement} name */
function settings(name) {
  const index = select("index", [
    ["", DEPTHS.deep],
    ["near", DEPTHS.near],
    ["exact", DEPTHS.exact],
  ]);
  return stack(
    field("Collection", name, "If it exists, you are shown what would change, and asked first."),
    h("div", { class: "columns narrow" }, originFields()),
    small("Author, source and date apply to the new puzzles for which the file gives none."),
    field(
      "To be searched for",
      index,
      "Fewer kinds are faster to import, but leave later checks incomplete.",
    ),
    readingOptions(),
    inRow(submit("Import")),
  );
}

/** @param {string} name */
const findCollection = async (name) => (await collections()).find((each) => each.name === name);

export function importCard() {
  /** @type {import("../ui/activity.js").Ways["remedy"]} */
  const remedy = (error) => fileRemedy(error, picker, entry, "import");
  const activity = new Activity({ retry: () => entry.requestSubmit(), remedy });
  const outcome = h("div", { class: "stack", role: "status", tabindex: -1 });
  const doubts = stack();
  const asking = h("div");
  const names = h("datalist", { id: uniqueId() });
  const name = collectionInput({ required: true, list: names.id });
  /** @type {Map<number, string>} */
  const corrections = new Map();
  /** @type {?ReturnType<typeof importQuestion>} */
  let question = null;
  /** The collection that is being written to. @type {?string} */
  let target = null;
  /** The files that the form's values were sent with. @type {?import("../model/uploads.js").Attempt} */
  let tried = null;
  let suggested = "";
  /** The collection that the question or the outcome speaks of. */
  let subject = "";

  const picker = filePicker((files) => {
    // A file that was mended keeps its values. Another must not inherit them.
    const collection = name.value;
    if (tried && !isSameAgain(tried, files)) clearValues();
    name.value = collection;
    if (name.value === "" || name.value === suggested) {
      name.value = stemOf(files);
    }
    name.dispatchEvent(new Event("input"));
    suggested = stemOf(files);
    forget();
    fill(doubts);
    activity.reset();
  });

  function clearValues() {
    entry.reset();
    name.setCustomValidity("");
    tried = null;
  }

  /** @template Answer @param {Answer} answer Of the server, which has then read the files. */
  function noteRead(answer) {
    if (tried) tried.isRead = true;
    return answer;
  }

  /** Takes away what was said of a state that has passed. */
  function forget() {
    question?.close();
    question = null;
    fill(asking);
    fill(outcome);
  }

  /** The form stands still meanwhile, since a second start would cancel the first. @param {import("../ui/activity.js").Work} work */
  async function importing(work) {
    entry.inert = doubts.inert = true;
    const done = activity.watch("Importing the file", work, WRITE_CANCELLED);
    activity.element.scrollIntoView({ block: "nearest" });
    await done;
    entry.inert = doubts.inert = false;
  }

  /** @param {Values} values @param {import("../api/transport.js").Query} more @param {Watch} watch */
  const send = ({ collection, ...options }, more, watch) =>
    importFile(
      collection,
      { files: picker.files(), corrections },
      { ...options, name: nameOf(picker.files()), ...more },
      watch,
    );

  /** @param {Values} values */
  async function begin(values) {
    if (picker.files().length === 0) return picker.open();
    if (!(await confirmDate(values.published))) return;
    tried = attemptWith(picker.files());
    forget();
    await importing(async (watch) => {
      if (!doubts.hasChildNodes() && (await showDoubts(values, watch))) return;
      const all = await collections();
      watch.signal.throwIfAborted();
      const existing = all.find((each) => each.name === values.collection);
      if (existing) ask(existing, values, "update");
      else if (all.length === 0 || (await isMeantAsNew(values, watch)))
        await store(values, "append", watch);
    });
  }

  /** Asks if the collection may be one that exists. @param {Values} values @param {Watch} watch */
  async function isMeantAsNew(values, watch) {
    const { notices } = await send(values, { dry_run: true }, watch).then(noteRead);
    const reasons = notices.filter(
      ({ code }) => code === "similar_name" || code === "repeats_collection",
    );
    if (reasons.length === 0) return true;
    const words = `${reasons.map(noticeWords).join(" ")} To correct that one, give its name.`;
    return confirm(`Make the new collection ${quoted(values.collection)}?`, words, "Make it");
  }

  /** Doubtful grids are shown before anything is stored. @param {Values} values @param {Watch} watch */
  async function showDoubts(values, watch) {
    const files = picker.files();
    corrections.clear();
    // If they cannot be read, sending them says why.
    if (!(await mayHoldPictures(files).catch(() => false))) return false;
    const query = { ...readingValues(values), crops: true, doubtful_only: true };
    const { puzzles } = await convertFile({ files }, query, watch).then(noteRead);
    if (puzzles.length === 0) return false;
    fill(
      doubts,
      doubtfulGrids(puzzles, corrections, "Store the corrected grids", () => entry.requestSubmit()),
    );
    doubts.scrollIntoView({ block: "start" });
    return true;
  }

  /** @param {Collection} existing @param {Values} values @param {Mode} first @param {string} [note] */
  function ask(existing, values, first, note) {
    subject = existing.name;
    question = importQuestion(existing, first, {
      dryRun: (mode, watch) => send(values, { mode, dry_run: true }, watch).then(noteRead),
      accept: (mode) => accept(existing, values, mode),
      decline: forget,
      remedy,
    });
    fill(asking, note && caveat(note), question.element);
    question.open();
  }

  /** @param {Collection} asked As it was when the question was put. @param {Values} values @param {Mode} mode */
  function accept(asked, values, mode) {
    forget();
    return importing(async (watch) => {
      const now = await findCollection(asked.name);
      watch.signal.throwIfAborted();
      if (now && JSON.stringify(now) !== JSON.stringify(asked))
        return ask(
          now,
          values,
          mode,
          `${quoted(now.name)} has changed in the meantime. Please look again.`,
        );
      await store(values, mode, watch);
    });
  }

  /** @param {Values} values @param {string} mode @param {Watch} watch */
  async function store(values, mode, watch) {
    target = values.collection;
    const imported = await send(values, { mode }, watch).finally(() => (target = null));
    subject = imported.collection;
    fill(outcome, outcomeOf(imported, picker.files()));
    fill(doubts);
    picker.set([]);
    clearValues();
    outcome.focus();
  }

  const entry = form("columns wide", begin, picker.element, settings(name), names);
  // The question is about the values and grids as they were.
  for (const part of [entry, doubts]) part.addEventListener("input", () => question && forget());
  return {
    element: h(
      "section",
      { class: "card stack writes" },
      h("h2", {}, "Import a file"),
      entry,
      doubts,
      asking,
      activity.element,
      outcome,
    ),
    target: () => target,
    forget,
    /** @param {string[]} existing The collections that there are now. */
    know(existing) {
      fill(names, optionList(existing.map((value) => [value])));
      if (!existing.includes(subject)) forget();
    },
  };
}
