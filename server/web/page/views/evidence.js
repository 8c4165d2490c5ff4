// Two puzzles side by side, with what is known of each and the steps from one to the other.
import { compare, puzzle } from "../api/client.js";
import { draft } from "../api/kept.js";
import { LABELS } from "../model/diagnostics.js";
import { clueCount, plainGrid } from "../model/grid.js";
import { countingNumber, linkedMarks, mendedLink, recordLink } from "../model/links.js";
import { correctedCells } from "../model/places.js";
import { framesOf, leadsTo } from "../model/replay.js";
import {
  NOT_A_VERDICT,
  NO_EVIDENCE,
  counted,
  givensWords,
  number,
  percent,
  puzzleName,
  variantWords,
} from "../model/words.js";
import { Activity, incompleteLink } from "../ui/activity.js";
import { stillBoard } from "../ui/board.js";
import { anchor, card, fill, h, muted, paragraph, spread, stack, userText } from "../ui/dom.js";
import { badge, caveat, copyButton, factList, originFacts, readingCaveat } from "../ui/parts.js";
import { stage } from "./evidence_stage.js";

/** @import { Comparison } from "../api/types.js" */
/** @import { StagedSide } from "./evidence_stage.js" */
/** @import { Fact } from "../ui/parts.js" */
/** @import { Child } from "../ui/dom.js" */
/** @typedef {{name: Child, facts?: Child, published?: ?string, corrected: number[]}} Caption */

/**
 * Names and dates come from the server, and only if the record holds the link's grid.
 * @param {string} grid
 * @param {number} id
 * @returns {Promise<Caption>}
 */
export async function recordCaption(grid, id) {
  const record = await puzzle(id);
  if (record?.grid !== grid) {
    const facts = caveat(`This server has no record ${id} with this grid.`);
    return { name: "As in the link", facts, corrected: [] };
  }
  const name = anchor(recordLink(id), userText(puzzleName(record)));
  const facts = factList(originFacts(record));
  return { name, facts, published: record.published, corrected: correctedCells(record) };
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
  const marks = linkedMarks(params, side, grid);
  /** @type {Partial<import("../api/types.js").Description>} */
  const about = draft(location.hash)?.["ab".indexOf(side)] ?? {};
  const stated = Object.entries(about).map(
    ([name, text]) => /** @type {Fact} */ ([LABELS[name], userText(text)]),
  );
  return {
    name: places[0] ?? "As entered",
    facts: [readingCaveat(marks), factList(stated)],
    published: about.published,
    corrected: correctedCells(marks),
  };
}

/** @param {string} grid @param {number} shared */
function shareMeter(grid, shared) {
  const clues = clueCount(grid);
  if (clues === 0) return h("p", { class: "share" }, `It has ${givensWords(grid)}.`);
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

/** @param {Comparison} comparison @param {StagedSide[]} sides @param {boolean} weak */
function finding({ kind, summary, overlap, usual }, sides, weak) {
  const changed = sides.flatMap(({ letter, corrected: { length } }) =>
    length > 0 ? `${counted(length, "cell")} of ${letter}` : [],
  );
  const proviso =
    changed.length > 0 &&
    h("strong", {}, ` That is after a person corrected ${changed.join(" and ")}.`);
  return [
    spread(paragraph(badge(kind, weak), " ", summary, proviso), copyLinkButton()),
    (weak || usual !== undefined) && h("p", { class: "panel" }, weak ? NO_EVIDENCE : overlap),
  ];
}

/**
 * How two grids are related, by steps that have been replayed here.
 * @param {string} a
 * @param {string} b
 * @param {Caption[]} captions
 * @param {string[]} [preferred] Steps. Only classic grids can be given any.
 */
export async function relationOf(a, b, captions, preferred) {
  const transform = variantWords(a) || variantWords(b) ? undefined : preferred;
  const [a_published, b_published] = captions.map(({ published }) => published);
  const comparison = await compare({ a, b, transform, a_published, b_published });
  const [from, to] = comparison.start === "a" ? [a, b] : [b, a];
  // Only classic strangers have a closest alignment.
  const hasSteps = comparison.kind !== "different" || comparison.usual !== undefined;
  if (hasSteps && !leadsTo(from, to, comparison))
    throw new Error("The server’s steps do not lead from one grid to the other.");
  const sides = captions.map((caption, i) => ({
    ...caption,
    letter: "AB"[i],
    below: [shareMeter([a, b][i], comparison.shared ?? 0), caption.facts],
  }));
  return { comparison, sides, hasSteps, frames: framesOf(from, comparison) };
}

/** @param {string} a @param {string} b @param {URLSearchParams} params */
async function evidence(a, b, params) {
  const transform = params.get("steps")?.replaceAll("_", " ").split("-");
  const captions = await Promise.all([captionOf(a, params, "a"), captionOf(b, params, "b")]);
  const { comparison, sides, hasSteps, frames } = await relationOf(a, b, captions, transform);
  const staged = () => stage(frames, sides, comparison);
  const weak = params.has("weak");
  if (!weak && (comparison.kind !== "different" || comparison.unusual))
    return [finding(comparison, sides, weak), staged(), muted(NOT_A_VERDICT)];
  // Steps between strangers would only look like evidence. The stage gets the captions themselves.
  const boards = sides.map(({ letter, name, facts }, i) =>
    card(`Puzzle ${letter}`, stillBoard([a, b][i]), stack(paragraph(name), facts).cloneNode(true)),
  );
  const summary = h("summary", {}, "Show the closest alignment anyway");
  return [
    finding(comparison, sides, weak),
    h("div", { class: "two-editors columns" }, boards),
    hasSteps && h("details", { class: "stack" }, summary, staged()),
  ];
}

/** @param {URLSearchParams} params @returns {import("../router.js").View} */
export function evidenceView(params) {
  const [a, b] = [plainGrid(params.get("a")), plainGrid(params.get("b"))];
  const activity = new Activity();
  const body = stack();
  if (a && b) activity.run(async () => fill(body, await evidence(a, b, params)));
  else fill(body, incompleteLink("It should hold two whole grids."));
  return { title: "Evidence", content: [activity.element, body] };
}
