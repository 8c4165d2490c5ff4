// Two puzzles side by side, with what is known of each and the steps from one to the other.
import { compare, puzzle } from "../api/client.js";
import { clueCount, plainGrid } from "../model/grid.js";
import { countingNumber, mendedLink, recordLink } from "../model/links.js";
import { doubtWords } from "../model/places.js";
import { framesOf, replay } from "../model/replay.js";
import { NOT_A_VERDICT, counted, number, percent, puzzleName } from "../model/words.js";
import { Activity, incompleteLink } from "../ui/activity.js";
import { stillBoard } from "../ui/board.js";
import { anchor, card, fill, h, muted, paragraph, spread, stack, userText } from "../ui/dom.js";
import { badge, caveat, copyButton, factList, originFacts } from "../ui/parts.js";
import { stage } from "./evidence_stage.js";

/** @import { Comparison } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @typedef {{name: Child, facts?: Child}} Caption */

/**
 * Names and dates come from the server, and only if the record holds the link's grid.
 * @param {string} grid
 * @param {number} id
 * @returns {Promise<Caption>}
 */
async function recordCaption(grid, id) {
  const record = await puzzle(id);
  if (record?.grid !== grid) {
    return {
      name: "As in the link",
      facts: caveat(`This server has no record ${id} with this grid.`),
    };
  }
  const name = anchor(recordLink(id), userText(puzzleName(record)));
  return { name, facts: factList(originFacts(record)) };
}

/**
 * @param {string} grid
 * @param {URLSearchParams} params
 * @param {string} side
 * @returns {Promise<Caption>}
 */
async function captionOf(grid, params, side) {
  const id = countingNumber(params, `${side}_id`);
  if (id) return recordCaption(grid, id);
  const file = params.has(`${side}_other`) ? "the other file" : "the file";
  const places = ["Page", "Row", "Line", "Puzzle"].flatMap((unit) => {
    const count = countingNumber(params, `${side}_${unit.toLowerCase()}`);
    return count ? `${unit} ${number(count)} of ${file}` : [];
  });
  const cells = (params.get(`${side}_doubtful`)?.match(/\d+/g) ?? []).map(Number);
  return { name: places[0] ?? "As entered", facts: cells.length > 0 && caveat(doubtWords(cells)) };
}

/** @param {string} grid @param {number} shared */
function shareMeter(grid, shared) {
  const clues = clueCount(grid);
  if (clues === 0) return h("p", { class: "share" }, "It has no clues.");
  const words = [
    h("strong", {}, `${percent(shared, clues)}%`),
    ` shared: ${shared} of its ${counted(clues, "clue")}`,
  ];
  return h(
    "p",
    { class: "share" },
    h("progress", { value: shared, max: clues, "aria-hidden": "true" }),
    words,
  );
}

const copyLinkButton = () =>
  copyButton(
    "Copy link",
    () => mendedLink(location.href),
    "Copied. The link holds both grids.",
    () => "Copy it from the address bar.",
  );

/** @param {Comparison} comparison */
const finding = ({ kind, summary, overlap, usual }) => [
  spread(paragraph(badge(kind), " ", summary), copyLinkButton()),
  usual !== undefined && h("p", { class: "panel" }, overlap),
];

/** @param {string} a @param {string} b @param {URLSearchParams} params */
async function evidence(a, b, params) {
  const transform = params.get("steps")?.replaceAll("_", " ").split("-");
  const [explanation, ...captions] = await Promise.all([
    compare({ a, b, transform }),
    captionOf(a, params, "a"),
    captionOf(b, params, "b"),
  ]);
  if (replay(a, explanation) !== b) throw new Error("The server’s steps do not lead from A to B.");
  const frames = framesOf(a, explanation);
  const sides = [a, b].map((grid, i) => ({
    name: captions[i].name,
    below: [shareMeter(grid, explanation.shared ?? 0), captions[i].facts],
  }));
  if (explanation.kind === "different" && !explanation.unusual) {
    // Steps between strangers would only look like evidence.
    // The stage below gets the captions themselves.
    const boards = captions.map(({ name, facts }, i) =>
      card(
        `Puzzle ${"AB"[i]}`,
        stillBoard([a, b][i]),
        stack(paragraph(name), facts).cloneNode(true),
      ),
    );
    const summary = h("summary", {}, "Show the closest alignment anyway");
    return [
      finding(explanation),
      h("div", { class: "two-editors columns" }, boards),
      h("details", { class: "stack" }, summary, stage(frames, sides)),
    ];
  }
  return [finding(explanation), stage(frames, sides), muted(NOT_A_VERDICT)];
}

/** @param {URLSearchParams} params @returns {import("../router.js").View} */
export function evidenceView(params) {
  const [a, b] = [plainGrid(params.get("a")), plainGrid(params.get("b"))];
  const activity = new Activity();
  const body = stack();
  if (a && b) activity.run(async () => fill(body, await evidence(a, b, params)));
  else fill(body, incompleteLink("It should hold two grids of 81 cells each."));
  return { title: "Evidence", content: [activity.element, body] };
}
