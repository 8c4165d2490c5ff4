import { placeWords } from "../model/places.js";
import { searchWords } from "../model/step_words.js";
import { KINDS, MATCH_KINDS, counted, isExact, number, searchCaveats } from "../model/words.js";
import { h, userText } from "../ui/dom.js";
import { badge, caveat, readNotes } from "../ui/parts.js";

/** @import { Kind, Report } from "../api/types.js" */

/** @param {Report} report */
function verdictWords({ puzzles, findings, run }) {
  const file = `the file’s ${counted(puzzles, "puzzle")}`;
  const stored = run.options.against_files
    ? `the other file’s ${number(run.searched_puzzles)}`
    : counted(run.searched_puzzles, "stored puzzle");
  if (run.searched_puzzles === 0) return `There were no stored puzzles to compare with ${file}.`;
  if (findings.length === 0) return `No match was found for ${file} among ${stored}.`;
  return `${number(findings.length)} of ${file} ${findings.length === 1 ? "has" : "have"} a match among ${stored}.`;
}

/** @param {Report} report */
function insideWords({ groups, related }) {
  const repeats =
    groups.length === 0
      ? "No puzzle occurs twice within the file."
      : `Within the file, ${counted(groups.length, "puzzle occurs", "puzzles occur")} more than once.`;
  if (related.length === 0) return repeats;
  return `${repeats} ${counted(related.length, "puzzle is", "puzzles are")} close to an earlier one in the file.`;
}

/** @param {Report} report @param {Kind} kind */
function tile({ summary, run }, kind) {
  const searched = kind === "similar" ? run.options.deep : run.options.near || isExact(kind);
  const count = searched ? h("b", {}, number(summary[kind])) : h("i", {}, "Not searched");
  return h("li", {}, count, badge(kind), h("small", {}, KINDS[kind].meaning));
}

/** The counts, and everything that limits what they show. @param {Report} report */
export function reportSummary(report) {
  return h(
    "div",
    { class: "stack" },
    h("p", { class: "verdict" }, verdictWords(report)),
    h(
      "ul",
      { class: "tiles plain" },
      MATCH_KINDS.map((kind) => tile(report, kind)),
    ),
    h(
      "p",
      {},
      `Each puzzle is counted once, under its strongest kind of match. ${insideWords(report)}`,
    ),
    h("p", { class: "muted" }, searchWords(report.run.options.near, report.run.options.deep)),
    searchCaveats(report, report.solutions?.unknown ?? 0).map(caveat),
    readNotes(report),
    report.against_notices?.map((notice) =>
      h("p", { class: "panel" }, userText(`In ${placeWords(notice)}: ${notice.message}`)),
    ),
    h("small", {}, "SHA-256 of the file: ", h("code", {}, report.run.input_sha256)),
  );
}
