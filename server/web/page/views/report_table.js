// A report's rows, filtered. Only one page of them is ever in the document, so any number is quick.
import { clueCount } from "../model/grid.js";
import { checkLink, evidenceLink } from "../model/links.js";
import { placeHeading, placeWords } from "../model/places.js";
import { filterRows, rowsOf } from "../model/report_rows.js";
import { usualWords } from "../model/step_words.js";
import { KINDS, MATCH_KINDS, NOT_A_VERDICT, counted, number, puzzleName } from "../model/words.js";
import { fill, h, userText } from "../ui/dom.js";
import { field, form, input, select, valuesOf } from "../ui/fields.js";
import { badge, dataTable, doubtBadge, pager } from "../ui/parts.js";

/** @import { FilePuzzle, Puzzle, Report } from "../api/types.js" */
/** @import { Row } from "../model/report_rows.js" */

const ROWS_A_PAGE = 50;
const HEADINGS = ["In the file", "Match", "With", "First recorded", "Clues shared", "Evidence"];

/** @param {(string | null)[]} texts */
const smallList = (texts) =>
  h(
    "small",
    {},
    texts.filter(Boolean).map((text, i) => [i > 0 && " · ", userText(text)]),
  );

/** @param {FilePuzzle} puzzle @param {string} [where] */
const filePuzzleCell = (puzzle, where = "") => [
  `Puzzle ${number(puzzle.position)}${where} `,
  doubtBadge(puzzle),
  h(
    "small",
    {},
    placeHeading(puzzle),
    puzzle.title !== null && [placeWords(puzzle) && " · ", userText(puzzle.title)],
  ),
];

/** @param {Puzzle} puzzle */
const storedCell = (puzzle) => [
  userText(puzzleName(puzzle)),
  " ",
  doubtBadge(puzzle),
  smallList([puzzle.author, puzzle.collection, placeWords(puzzle)]),
];

/** @param {Row} row @param {Report["run"]["options"]} options */
function cellsOf({ puzzle, kind, shared, usual, unusual, total, matches, earlier }, options) {
  const other = options.against_files;
  const stored = earlier ? null : matches[0].puzzle;
  const clues = clueCount(puzzle.grid);
  const all = `${number(total)} matches`;
  const label = `Evidence for puzzle ${puzzle.position}`;
  return [
    filePuzzleCell(puzzle),
    badge(kind),
    stored ? storedCell(stored) : earlier && filePuzzleCell(earlier, " of this file"),
    stored &&
      (stored.published || !other) && [
        stored.published ?? stored.received_at.slice(0, 10),
        h("small", {}, stored.published ? "Published" : "Received"),
      ],
    [
      `${shared ?? clues} of ${clues}`,
      usual !== undefined && h("small", {}, usualWords({ kind, usual, unusual })),
    ],
    [
      h(
        "a",
        {
          href: evidenceLink(puzzle, earlier ?? { ...matches[0].puzzle, other }),
          "aria-label": label,
        },
        "Evidence",
      ),
      total > 1 &&
        h("small", {}, other ? all : h("a", { href: checkLink(puzzle.grid, options.near) }, all)),
    ],
  ];
}

function filterFields() {
  const kinds = MATCH_KINDS.map((kind) => [kind, KINDS[kind].label]);
  const places = [
    ["", "Anywhere"],
    ["stored", "Among stored puzzles"],
    ["file", "Within the file"],
  ];
  return [
    field("Filter", input("text", { type: "search", placeholder: "Title, author, page or line" })),
    field("Kind", select("kind", [["", "Any kind"], ...kinds])),
    field("Found", select("where", places)),
    field(
      "Order",
      select("order", [
        ["", "Strongest first"],
        ["file", "As in the file"],
      ]),
    ),
  ];
}

/** @param {Report} report */
export function reportTable(report) {
  const all = rowsOf(report);
  if (all.length === 0) return null;
  let rows = all;
  let first = 0;
  const table = h("div");
  const pages = pager((step) => show(first + step * ROWS_A_PAGE));

  /** @param {number} start */
  function show(start) {
    first = start;
    const end = Math.min(first + ROWS_A_PAGE, rows.length);
    const cells = rows.slice(first, end).map((row) => cellsOf(row, report.run.options));
    fill(table, rows.length > 0 && dataTable("Findings and repeats", HEADINGS, cells));
    const range = `${number(first + 1)}–${number(end)} of ${counted(rows.length, "row")}`;
    pages.show(rows.length > 0 ? range : "No row fits the filter.", first > 0, end < rows.length);
  }

  /** @param {Record<string, string>} values */
  function applyFilter({ text = "", kind, where, order }) {
    rows = filterRows(all, { text, kind, where });
    if (order) rows.sort((a, b) => a.puzzle.position - b.puzzle.position);
    show(0);
  }

  const filters = form("fields", applyFilter, filterFields());
  filters.addEventListener("input", () => applyFilter(valuesOf(filters)));
  show(0);
  const note = h("p", { class: "muted" }, NOT_A_VERDICT);
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, "Findings and repeats"),
    filters,
    pages.element,
    table,
    note,
  );
}
