// What the first page of the evidence report says. The verdict's sentences are the server's.
import {
  KINDS,
  MATCH_KINDS,
  NOT_A_VERDICT,
  counted,
  isExact,
  moment,
  number,
  quoted,
  scopeWords,
  searchWords,
} from "../model/words.js";
import { button, h, muted, paragraph, small, userText } from "../ui/dom.js";
import { badge, factList, noticePanel, readNotes } from "../ui/parts.js";
import { positionPlot } from "../ui/position_plot.js";

/** @import { Kind, Report, Source, Statement } from "../api/types.js" */
/**
 * @typedef {object} Actions
 * @property {(kind: Kind) => unknown} showKind Lists the findings that a tile counts.
 * @property {(collection: string) => unknown} leaveOut Checks again without it.
 */

/** Further sources are folded. */
const SOURCES_UNFOLDED = 3;

/** @param {Statement[]} statements */
const statementList = (statements) =>
  factList(statements.map(({ topic, text }) => [topic, userText(text)]));

/** @param {Report} report */
function searchedWords({ run: { checked_at, collections, options }, file }) {
  const checked = `Checked ${moment(checked_at)}`;
  if (options.alone) return `${checked}, within the file alone.`;
  if (options.against_files)
    return `${checked} against ${quoted(collections[0].name)}, not the stored puzzles.`;
  const exclude = options.stored ? [file.name ?? "", ...options.exclude] : options.exclude;
  return `${checked} against ${scopeWords({ ...options, exclude: [...new Set(exclude)] })}.`;
}

/** @param {Source} source @param {number} rank */
const sourceBlock = (source, rank) =>
  h(
    "details",
    { class: "source", open: rank < SOURCES_UNFOLDED },
    h("summary", {}, userText(source.headline)),
    h("div", {}, statementList(source.statements), positionPlot(source)),
  );

/** @param {string} collection @param {Actions["leaveOut"]} leaveOut */
const storedFileOffer = (collection, leaveOut) =>
  h(
    "div",
    { class: "panel caveat finding" },
    paragraph(
      `These very puzzles are stored as ${quoted(collection)}. If that is their own record, its matches bury the others.`,
    ),
    button(`Leave out ${quoted(collection)}`, "", () => leaveOut(collection)),
  );

/** @param {Report} report */
function insideWords({ groups, related, run }) {
  const within = run.options.stored ? "the collection" : "the file";
  const repeats =
    groups.length === 0
      ? `No puzzle occurs twice within ${within}.`
      : `Within ${within}, ${counted(groups.length, "puzzle occurs", "puzzles occur")} more than once.`;
  if (related.length === 0) return repeats;
  return `${repeats} ${counted(related.length, "puzzle is", "puzzles are")} close to an earlier one in ${within}.`;
}

/** @param {Report} report @param {Kind} kind @param {Actions["showKind"]} showKind */
function tile({ summary, run }, kind, showKind) {
  const searched = kind === "similar" ? run.options.deep : run.options.near || isExact(kind);
  const count = searched ? h("b", {}, number(summary[kind])) : h("i", {}, "Not searched");
  const content = [count, " ", badge(kind), small(KINDS[kind].meaning)];
  const element = summary[kind] ? button(content, "", () => showKind(kind)) : h("div", {}, content);
  return h("li", {}, element);
}

/** @param {Report} report @param {Actions} actions */
export function reportSummary(report, { showKind, leaveOut }) {
  const { options, input_sha256 } = report.run;
  const own = options.against_files ? [] : report.sources.filter((source) => source.is_the_file);
  return [
    h("div", {}, h("p", { class: "verdict" }, report.headline), muted(searchedWords(report))),
    own.map(({ collection }) => collection !== null && storedFileOffer(collection, leaveOut)),
    !options.stored &&
      h("div", { class: "file-facts" }, statementList(report.file.statements.slice(1))),
    report.sources.map(sourceBlock),
    report.sources.length > 0 && muted(NOT_A_VERDICT),
    !options.alone &&
      h(
        "ul",
        { class: "tiles plain columns narrow" },
        MATCH_KINDS.map((kind) => tile(report, kind, showKind)),
      ),
    paragraph(
      !options.alone && "Each puzzle is counted once, under its strongest kind of match. ",
      insideWords(report),
    ),
    muted(searchWords(options)),
    readNotes(report),
    report.against_notices?.map(noticePanel),
    !options.stored && small("SHA-256 of the file: ", h("code", {}, input_sha256)),
  ];
}
