// A report on the screen, with its downloads, and the mark that it is out of date.
import { rowsOf } from "../model/report_rows.js";
import { NO_EVIDENCE } from "../model/words.js";
import { button, card, h, paragraph, saveFile, spread, userText } from "../ui/dom.js";
import { decisionCell, recordCell } from "../ui/decision_cells.js";
import { pagedTable } from "../ui/paging.js";
import { badge, caveat } from "../ui/parts.js";
import { faultList } from "../ui/profile.js";
import { packetDownload } from "./packet_download.js";
import { reportSummary } from "./report_summary.js";
import { filePuzzleCell, reportTable } from "./report_table.js";

/** @import { Report, ReportFiles } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */

/** Chromium's longest string is about 536 million characters. */
const LARGEST_SHOWN = 500e6;
/** A report lists no more. */
const MOST_FAULTS = 1000;

/** @param {ReportFiles} files @param {string} stem @param {Child} packet */
function downloads(files, stem, packet) {
  const save = (/** @type {keyof ReportFiles} */ format) => () =>
    saveFile(files[format], `${stem}-report.${format}`);
  return h(
    "div",
    { class: "actions", role: "group", "aria-label": "Download" },
    h("span", { class: "muted" }, "Download"),
    button("Evidence report (HTML)", "primary", save("html")),
    button("CSV", "", save("csv")),
    button("JSON", "", save("json")),
    packet,
  );
}

/** @param {Report} report */
const decidedCard = ({ decided }) =>
  decided.length > 0 &&
  card(
    "Decided pairs",
    paragraph("Only those decided as a copy count above."),
    pagedTable("Decided pairs", ["Puzzle", "Match", "With", "Decision"], decided, (pair) => [
      filePuzzleCell(pair),
      badge(pair.match.kind),
      recordCell(pair.match.puzzle),
      decisionCell(pair.decision),
    ]),
  );

/** @param {Report} report */
const faultsCard = ({ faults = [] }) =>
  faults.length > 0 &&
  card(
    "Faulty puzzles",
    faults.length >= MOST_FAULTS && paragraph("These are the first. The profile lists all."),
    faultList(faults),
  );

/**
 * @param {ReportFiles} files
 * @param {object} about
 * @param {string} about.name
 * @param {string} about.stem For the names of the downloads.
 * @param {import("./packet_download.js").FetchPacket} [about.fetchPacket]
 * @param {(report: Report) => Child} [about.more] What stands between the summary and the tables.
 */
export async function reportParts(files, { name, stem, fetchPacket, more }) {
  const packet = fetchPacket && packetDownload(fetchPacket, stem);
  const heading = h("h2", { tabindex: -1 }, userText(name));
  const summaryCard = (/** @type {Child} */ content) =>
    h(
      "section",
      { class: "card stack" },
      spread(heading, downloads(files, stem, packet?.button)),
      packet?.status,
      content,
    );
  function reveal() {
    heading.focus({ preventScroll: true });
    // The progress above it is about to go.
    requestAnimationFrame(() => heading.closest("section")?.scrollIntoView({ block: "start" }));
  }
  if (files.json.size > LARGEST_SHOWN) {
    const content = summaryCard(
      caveat("The report is too large to show here. Download it instead."),
    );
    return { content, reveal };
  }

  /** @type {Report} */
  const report = JSON.parse(await files.json.text());
  const { options } = report.run;
  const rows = rowsOf(report);
  const found = rows.filter((row) => !row.how.weak && !row.earlier);
  const inside = rows.filter((row) => !row.how.weak && row.earlier);
  const matches = reportTable(
    `Matches with ${options.against_files ? "the other file" : "stored puzzles"}`,
    found,
    report,
  );
  const repeats = reportTable(
    `Repeats within the ${options.stored ? "collection" : "file"}`,
    inside,
    report,
  );
  const weak = rows.filter((row) => row.how.weak);
  const content = [
    summaryCard(reportSummary(report, found, matches.showKind)),
    more?.(report),
    found.length > 0 && matches.element,
    inside.length > 0 && repeats.element,
    weak.length > 0 && reportTable("Weak matches", weak, report, paragraph(NO_EVIDENCE)).element,
    decidedCard(report),
    faultsCard(report),
  ];
  return { content, reveal };
}
