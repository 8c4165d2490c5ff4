// What the first page of the evidence report says. The verdict's sentences are the server's.
import {
  KINDS,
  MATCH_KINDS,
  NOT_A_VERDICT,
  SEARCHES,
  isExact,
  moment,
  number,
} from "../model/words.js";
import { button, h, muted, paragraph, small, userText } from "../ui/dom.js";
import { badge, caveat, factList, noticePanel, readNotes } from "../ui/parts.js";
import { positionPlot } from "../ui/position_plot.js";

/** @import { Kind, Report, Source, Statement } from "../api/types.js" */
/** @import { Row } from "../model/report_rows.js" */

/** Further sources are folded. */
const SOURCES_UNFOLDED = 3;

/** @param {Statement[]} statements */
const statementList = (statements) =>
  factList(statements.map(({ topic, text }) => [topic, userText(text)]));

/** @param {Source} source @param {number} rank */
const sourceBlock = (source, rank) =>
  h(
    "details",
    { class: "source", open: rank < SOURCES_UNFOLDED },
    h("summary", {}, userText(source.heading)),
    h("div", {}, statementList(source.statements), positionPlot(source)),
  );

/** @param {Report} report @param {Row[]} strong @param {(kind: Kind) => unknown} showKind */
function tiles({ run: { options } }, strong, showKind) {
  const items = MATCH_KINDS.map((kind) => {
    const searched = kind === "similar" ? options.deep : options.near || isExact(kind);
    const count = strong.filter((row) => row.how.kind === kind).length;
    const figure = searched ? h("b", {}, number(count)) : h("i", {}, "Not searched");
    const content = [figure, " ", badge(kind), small(KINDS[kind].meaning)];
    return h(
      "li",
      {},
      count > 0 ? button(content, "", () => showKind(kind)) : h("div", {}, content),
    );
  });
  return [
    h("ul", { class: "tiles plain columns narrow" }, items),
    paragraph("Each puzzle is counted once, under its strongest match."),
  ];
}

/** @param {Report["run"]} run */
function repetition({ inputs, against, command }) {
  const digests = [...inputs, ...against].map(({ name, sha256 }) =>
    h("div", {}, userText(name), " ", h("code", {}, sha256)),
  );
  const facts = factList([
    ["SHA-256", digests.length > 0 && digests],
    ["Command", h("code", {}, command)],
  ]);
  return h("details", {}, h("summary", {}, "How to get this report again"), facts);
}

/**
 * @param {Report} report
 * @param {Row[]} strong The findings that are not weak.
 * @param {(kind: Kind) => unknown} showKind Lists those that a tile counts.
 */
export function reportSummary(report, strong, showKind) {
  const { options, checked_at, scope } = report.run;
  const searched = muted(`Checked ${moment(checked_at)}. Looked in: `, userText(scope));
  return [
    h("div", {}, h("p", { class: "verdict" }, report.headline), searched),
    report.caveats.map(caveat),
    !options.stored &&
      h("div", { class: "file-facts" }, statementList(report.file.statements.slice(1))),
    report.sources.map(sourceBlock),
    report.strong > 0 && [muted(NOT_A_VERDICT), tiles(report, strong, showKind)],
    paragraph(report.within),
    muted(SEARCHES[options.depth]),
    readNotes({ ...report, caveats: [] }),
    report.against_notices?.map(noticePanel),
    repetition(report.run),
  ];
}
