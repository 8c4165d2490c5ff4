// A report's rows, filtered. Only one page of them is ever in the document, so any number is quick.
import { clueCount } from "../model/grid.js";
import { checkLink } from "../model/links.js";
import { placeHeading, placeWords } from "../model/places.js";
import { filterRows } from "../model/report_rows.js";
import { KINDS, MATCH_KINDS, number, puzzleName, variantWords } from "../model/words.js";
import { anchor, fill, h, muted, small, uniqueId, userText } from "../ui/dom.js";
import { field, form, input, select, setValues, valuesOf } from "../ui/fields.js";
import { paged } from "../ui/paging.js";
import { badge, dataTable, evidenceAnchor, readingBadges } from "../ui/parts.js";

/** @import { FilePuzzle, Kind, Puzzle, Report, RunOptions } from "../api/types.js" */
/** @import { Row } from "../model/report_rows.js" */

const ROWS_A_PAGE = 50;

/** @param {(string | null)[]} texts */
const smallList = (texts) =>
  small(texts.filter(Boolean).map((text, i) => [i > 0 && " · ", userText(text)]));

/** @param {FilePuzzle} puzzle */
export const filePuzzleCell = (puzzle) => [
  `Puzzle ${number(puzzle.position)} `,
  readingBadges(puzzle),
  small(
    placeHeading(puzzle),
    puzzle.title !== null && [placeWords(puzzle) && " · ", userText(puzzle.title)],
  ),
  smallList([puzzle.author, puzzle.published]),
];

/** @param {Puzzle} puzzle */
const storedCell = (puzzle) => [
  userText(puzzleName(puzzle)),
  " ",
  readingBadges(puzzle),
  smallList([puzzle.author, puzzle.collection, placeWords(puzzle)]),
];

/** @param {Puzzle} puzzle @param {RunOptions} options */
const recordedCell = ({ published, received_at }, { against_files }) =>
  (published || !against_files) && [
    published ?? received_at.slice(0, 10),
    small(published ? "Published" : "Received"),
  ];

/** The matches that the report holds, and a search of the same scope for any more. @param {Row} row @param {Report} report */
function allMatches({ puzzle, total, matches }, { run: { options, left_out } }) {
  const other = options.against_files;
  const items = matches.map((how) =>
    h(
      "li",
      {},
      evidenceAnchor([puzzle, { ...how.puzzle, other }], how, {}, userText(puzzleName(how.puzzle))),
      smallList([KINDS[how.kind].label, how.weak ? "weak" : null, how.puzzle.collection]),
    ),
  );
  // A search cannot leave out one import.
  const more =
    left_out.length > 0 ? "See all, with this file’s own import" : `See all ${number(total)}`;
  return h(
    "details",
    { class: "all-matches" },
    h("summary", {}, `${number(total)} matches`),
    h("ol", { class: "plain" }, items),
    total > matches.length &&
      (other
        ? small(`And ${number(total - matches.length)} more.`)
        : anchor(checkLink(puzzle.grid, options), more)),
  );
}

/** @param {Row} row @param {Report} report */
function cellsOf(row, report) {
  const { puzzle, how, total, matches, earlier } = row;
  const { kind, weak, shared, usual, unusual } = how;
  const { options } = report.run;
  const clues = clueCount(puzzle.grid);
  const match = earlier ?? { ...matches[0].puzzle, other: options.against_files };
  const likeness = KINDS[kind][unusual ? "unusual" : "usual"];
  const label = `Evidence for ${earlier ? "the repeat in " : ""}puzzle ${puzzle.position}`;
  return [
    filePuzzleCell(puzzle),
    badge(kind, weak),
    earlier ? filePuzzleCell(earlier) : storedCell(matches[0].puzzle),
    ...(earlier || weak ? [] : [recordedCell(matches[0].puzzle, options)]),
    [
      clues > 0 && `${shared ?? clues} of ${clues}`,
      variantWords(puzzle.grid) !== "" && small(variantWords(puzzle.grid)),
      !weak && usual !== undefined && small(`${likeness} (usually ${usual})`),
    ],
    [
      evidenceAnchor([puzzle, match], how, { "aria-label": label }, "Evidence"),
      total > 1 && allMatches(row, report),
    ],
  ];
}

/** @param {Row[]} rows */
function filterFields(rows) {
  const kinds = MATCH_KINDS.flatMap((kind) => {
    const count = rows.filter((row) => row.how.kind === kind).length;
    return count > 0 ? [[kind, `${KINDS[kind].label} (${number(count)})`]] : [];
  });
  const orders = [
    ["", "Strongest first"],
    ["file", "By position"],
  ];
  return [
    field("Filter", input("text", { type: "search", placeholder: "Title, author, page or line" })),
    field("Kind", select("kind", [["", "Any kind"], ...kinds])),
    field("Order", select("order", orders)),
  ];
}

/**
 * @param {string} title
 * @param {Row[]} all Strong findings, strong repeats, or weak ones of both sorts.
 * @param {Report} report
 * @param {import("../ui/dom.js").Child} [note]
 */
export function reportTable(title, all, report, note) {
  const partner = all[0]?.how.weak
    ? ["With"]
    : all[0]?.earlier
      ? ["With the earlier"]
      : ["With", "First recorded"];
  const headings = ["Puzzle", "Match", ...partner, "Clues shared", "Evidence"];
  const [table, position] = [h("div"), h("div", { "aria-live": "polite" })];
  const cells = (/** @type {Row} */ row) => cellsOf(row, report);
  const draw = (/** @type {Row[]} */ page) =>
    fill(table, page.length > 0 && dataTable(title, headings, page.map(cells)));

  /** @param {Record<string, string>} values */
  function applyFilter({ text = "", kind, order }) {
    const rows = filterRows(all, { text, kind });
    if (order) rows.sort((a, b) => a.puzzle.position - b.puzzle.position);
    const pages = paged(rows, ROWS_A_PAGE, draw, "row");
    fill(position, rows.length > 0 ? pages : muted("No row fits the filter."));
  }

  const filters = form("columns", applyFilter, filterFields(all));
  filters.addEventListener("input", () => applyFilter(valuesOf(filters)));
  applyFilter({});
  const heading = h("h2", { id: uniqueId(), tabindex: -1 }, title);
  const attributes = { class: "card stack", "aria-labelledby": heading.id };
  const element = h("section", attributes, heading, note, filters, position, table);
  return {
    element,
    /** @param {Kind} kind */
    showKind(kind) {
      setValues(filters, { text: "", kind });
      heading.focus({ preventScroll: true });
      element.scrollIntoView({ block: "start" });
    },
  };
}
