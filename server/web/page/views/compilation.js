// Checks a whole file.
import { checkFile, convertFile, onChange, packetOfFile } from "../api/client.js";
import { keepReport, keptReport } from "../api/kept.js";
import { mayHoldPictures, nameOf, stemOf } from "../model/uploads.js";
import { Activity } from "../ui/activity.js";
import { h, stack } from "../ui/dom.js";
import { fileRemedy, readingValues } from "../ui/file_picker.js";
import { Result, storeState } from "../ui/result.js";
import { CompilationForm, signatureOf } from "./compilation_form.js";
import { fileProfile } from "./file_profile.js";
import { reportParts } from "./report.js";
import { doubtfulGrids } from "./doubtful_grids.js";

/**
 * @typedef {object} Checked
 * @property {import("./compilation_form.js").Request} request
 * @property {string} name
 * @property {string} stem
 * @property {import("../api/types.js").ReportFiles} files
 * @property {import("../api/types.js").ReadPuzzle[]} settled The doubtful grids of earlier checks that are now corrected.
 * @property {import("../api/types.js").ReadPuzzle[]} otherDoubts Those of the file that it was compared with.
 * @property {?string} state Of the stored puzzles, if they were searched.
 */

/** Of larger files only the report is kept for a reload. */
const MOST_BYTES_KEPT = 100e6;

/** @param {Checked} result */
function keep(result) {
  const { upload, query } = result.request;
  const bytes = [...upload.files, ...upload.against].reduce((sum, file) => sum + file.size, 0);
  const request = { upload: { ...upload, files: [], against: [] }, query };
  return keepReport(bytes > MOST_BYTES_KEPT ? { ...result, request } : result);
}

/** @param {Checked["request"]} request @param {import("../api/transport.js").Watch} watch */
async function doubtsOfOther({ upload: { against }, query }, watch) {
  if (!(await mayHoldPictures(against))) return [];
  const options = { ...readingValues(query), crops: true, doubtful_only: true };
  return (await convertFile({ files: against }, options, watch)).puzzles;
}

/** @returns {import("../router.js").View} */
export function compilationView() {
  const entry = new CompilationForm({ check, onEdit: markIfOutdated, clear });
  const checkAgain = () => entry.element.requestSubmit();
  const activity = new Activity({
    retry: checkAgain,
    remedy: (error) => fileRemedy(error, entry.picker, entry.element, "check"),
  });
  const background = new Activity();
  const report = new Result(checkAgain);
  /** @type {?Checked} */
  let shown = null;
  /** The grids on review, as they were read. @type {Checked["settled"]} */
  let reviewed = [];

  function markIfOutdated() {
    const { request } = entry;
    const isSame = !shown || signatureOf(request) === signatureOf(shown.request);
    report.mark({ edited: request.upload.files.length > 0 && !isSame });
  }

  /** @param {?Checked} result @param {import("../ui/dom.js").Child} [content] */
  function show(result, content) {
    shown = result;
    report.show(content, result?.state);
    markIfOutdated();
  }

  /** @param {Checked["settled"]} doubtful @param {Map<number, string>} corrections @param {string} [where] */
  const reviewCard = (doubtful, corrections, where) =>
    doubtful.length > 0 &&
    h(
      "section",
      { class: "card stack" },
      doubtfulGrids(doubtful, corrections, "Check the corrected grids", checkAgain, {
        onEdit: () => entry.noteEdit(),
        where,
      }),
    );

  /** @param {Checked} result */
  const partsOf = ({ request, name, stem, files, settled, otherDoubts }) =>
    reportParts(files, {
      name,
      stem,
      fetchPacket:
        request.upload.files.length > 0
          ? (watch) => packetOfFile(request.upload, { ...request.query, name }, watch)
          : undefined,
      more({ doubtful_puzzles }) {
        reviewed = [...settled, ...doubtful_puzzles].sort((a, b) => a.position - b.position);
        return [
          reviewCard(reviewed, entry.corrections),
          reviewCard(otherDoubts, entry.againstCorrections, " of the other file"),
          request.upload.files.length > 0 && fileProfile(request, stem, entry.picker),
        ];
      },
    });

  function check() {
    const { request } = entry;
    const { upload, query } = request;
    const [name, stem] = [nameOf(upload.files), stemOf(upload.files)];
    background.reset();
    // A result of the same file stays until there is a better one.
    if (shown?.request.upload.files !== upload.files) show(null);
    activity.watch("Checking the file", async (watch) => {
      const state = query.alone || upload.against.length > 0 ? null : await storeState();
      const files = await checkFile(upload, { ...query, name }, watch);
      const settled = reviewed.filter(({ position }) => upload.corrections.has(position));
      const otherDoubts = await doubtsOfOther(request, watch);
      const result = { request, name, stem, state, files, settled, otherDoubts };
      const { content, reveal } = await partsOf(result);
      watch.signal.throwIfAborted();
      await keep(result);
      watch.signal.throwIfAborted();
      show(result, content);
      entry.noteAnswer();
      // Someone who has gone on typing must keep the focus.
      if (signatureOf(entry.request) === signatureOf(request)) reveal();
      background.run(() => report.verify());
    });
    activity.element.scrollIntoView({ block: "nearest" });
  }

  function clear() {
    activity.reset();
    background.reset();
    entry.clear();
    show(null);
    keepReport(null);
  }

  function resume() {
    entry.scope.refresh();
    if (shown) background.run(() => report.verify());
  }

  // An import may end while this view is open.
  onChange(() => report.element.isConnected && resume());
  entry.scope.refresh();
  background.run(async ({ signal }) => {
    /** @type {?Checked} */
    const result = await keptReport();
    if (!result) return;
    const { content, reveal } = await partsOf(result);
    signal.throwIfAborted();
    entry.restore(result.request.upload);
    result.request.upload.files = entry.picker.files();
    show(result, content);
    reveal();
    await report.verify();
  });

  return {
    title: "Check a compilation",
    lead: "Find every puzzle of a book, photo or file that is already recorded, or that occurs in it twice. The server stores nothing.",
    content: [stack(entry.element, activity.element, background.element, report.element)],
    resume,
  };
}
