// Checks a whole file.
import { checkFile, collections } from "../api/client.js";
import { booksAndArchives, nameOf, stemOf } from "../model/uploads.js";
import { DEEP_LABEL, quoted } from "../model/words.js";
import { Activity } from "../ui/activity.js";
import { button, fill, h, saveFile, userText } from "../ui/dom.js";
import { checkbox, field, form, select, submit } from "../ui/fields.js";
import { archivePicker, filePicker, readingOptions } from "../ui/file_picker.js";
import { caveat } from "../ui/parts.js";
import { reportSummary } from "./report_summary.js";
import { reportTable } from "./report_table.js";
import { review } from "./review.js";

/** @typedef {Required<import("../model/uploads.js").Upload>} Upload */

/** Chromium's longest string is about 536 million characters. */
const LARGEST_SHOWN = 500e6;

/** @param {Upload} upload @param {Record<string, string>} options @param {Blob} json */
function downloads(upload, options, json) {
  const activity = new Activity();
  const name = `${stemOf(upload.files)}-report`;
  // The server keeps no report, so another format means another check.
  const fetchAs = (/** @type {string} */ format) => () =>
    activity.watch("Writing the report", async (watch) =>
      saveFile(await checkFile(upload, { ...options, format }, watch), `${name}.${format}`),
    );
  const buttons = [
    button("Evidence report (HTML)", "primary", fetchAs("html")),
    button("CSV", "", fetchAs("csv")),
    button("JSON", "", () => saveFile(json, `${name}.json`)),
  ];
  const group = { class: "actions", role: "group", "aria-label": "Download" };
  return {
    buttons: h("div", group, h("span", { class: "muted" }, "Download"), buttons),
    progress: activity.element,
  };
}

/**
 * @param {Upload} upload
 * @param {Record<string, string>} options
 * @param {Blob} json
 * @param {(corrections: Map<number, string>) => unknown} checkAgain
 */
async function reportCard(upload, options, json, checkAgain) {
  const { buttons, progress } = downloads(upload, options, json);
  const heading = h(
    "h2",
    { tabindex: -1 },
    userText(nameOf(upload.files)),
    upload.against.length > 0 && [" against ", userText(nameOf(upload.against))],
  );
  const card = h(
    "section",
    { class: "card stack" },
    h("div", { class: "finding" }, heading, buttons),
    progress,
  );
  if (json.size > LARGEST_SHOWN) {
    card.append(caveat("The report is too large to show here. Download it instead."));
    return { heading, content: [card] };
  }
  const report = JSON.parse(await json.text());
  card.append(reportSummary(report));
  // A copy, so that the downloads stay those of the report on the screen.
  const corrections = new Map(upload.corrections);
  const doubts =
    report.doubtful_puzzles.length > 0 &&
    h(
      "section",
      { class: "card stack" },
      review(report.doubtful_puzzles, corrections, "Check the corrected grids", () =>
        checkAgain(corrections),
      ),
    );
  return { heading, content: [card, doubts, reportTable(report)] };
}

/** Its choices are read again whenever it is shown, since collections come and go. */
function scopeField() {
  const everything = ["", "All stored puzzles"];
  const choice = select("scope", [everything]);
  const activity = new Activity();
  const refresh = () =>
    activity.run(async () => {
      const names = (await collections()).map(({ name }) => name);
      const options = [
        everything,
        ...names.map((name) => [`collection:${name}`, `Only ${quoted(name)}`]),
        ...names.map((name) => [`exclude:${name}`, `All but ${quoted(name)}`]),
      ];
      const chosen = options.findIndex(([value]) => value === choice.value);
      fill(choice, [...select("", options).options]);
      choice.selectedIndex = Math.max(chosen, 0);
    });
  window.addEventListener("hashchange", () => choice.isConnected && refresh());
  refresh();
  return h("div", {}, field("Compare with", choice), activity.element);
}

/** @returns {import("../router.js").View} */
export function compilationView() {
  const activity = new Activity();
  const results = h("div", { class: "stack" });
  /** @type {Map<number, string>} */
  let corrections = new Map();
  const scopeChoice = scopeField();
  const picker = filePicker("Drop a file here, or choose one", (files) => {
    const [books, archives] = booksAndArchives(files);
    picker.set(books);
    if (archives.length > 0) archive.set(archives);
    checkWith(new Map());
  });
  const archive = archivePicker(() => checkWith(corrections));

  /** @param {Map<number, string>} newCorrections */
  function checkWith(newCorrections) {
    corrections = newCorrections;
    scopeChoice.hidden = archive.files().length > 0;
    if (picker.files().length > 0) entry.requestSubmit();
  }

  /** @param {Record<string, string>} values */
  function check({ scope, ...options }) {
    const upload = { files: picker.files(), against: archive.files(), corrections };
    if (upload.files.length === 0) return picker.open();
    if (scope && !scopeChoice.hidden)
      options[scope.slice(0, scope.indexOf(":"))] = scope.slice(scope.indexOf(":") + 1);
    fill(results);
    return activity.watch("Checking the file", async (watch) => {
      const { heading, content } = await reportCard(
        upload,
        options,
        await checkFile(upload, { ...options, crops: true }, watch),
        checkWith,
      );
      watch.signal.throwIfAborted();
      fill(results, content);
      heading.focus({ preventScroll: true });
      results.scrollIntoView({ block: "start" });
    });
  }

  const settings = h(
    "div",
    { class: "stack" },
    scopeChoice,
    archive.element,
    checkbox("deep", DEEP_LABEL, true),
    readingOptions(),
    h("div", { class: "actions" }, submit("Check")),
  );
  const entry = form("card file-form", check, picker.element, settings);
  return {
    title: "Check a compilation",
    lead: "Find every puzzle of a book, photo or file that is already recorded, or that occurs in it twice. Nothing is stored.",
    content: [h("div", { class: "stack" }, entry, activity.element, results)],
    resume() {},
  };
}
