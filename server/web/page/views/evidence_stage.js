// The evidence view's boards: the earlier puzzle moves through the steps until it is the later.
import { setsOnlyIn } from "../model/replay.js";
import { cellName, counted } from "../model/words.js";
import { LiveBoard, markedBoard } from "../ui/board.js";
import { card, fill, h, muted, paragraph, stack } from "../ui/dom.js";
import { player } from "../ui/player.js";

/** @import { Frame, Token } from "../model/replay.js" */
/** @import { Child } from "../ui/dom.js" */
/** @typedef {{letter: string, name: Child, below: Child[], corrected: number[]}} StagedSide */

const HINT = "Point at a clue to light its counterpart.";

/** @param {LiveBoard[]} boards Those of A and B. @param {?Token} token */
function lightPair(boards, token) {
  const [a, b] = boards.map((board) => board.light(token?.id));
  const [inA, inB] = [a, b].map((place) => place && `${place.digit} in ${cellName(place)}`);
  if (!token) return HINT;
  if (!token.onlyIn) return `The ${inA} of A is the ${inB} of B.`;
  return token.onlyIn === "A"
    ? `The ${inA} of A has no counterpart in B.`
    : `The ${inB} of B has no counterpart in A.`;
}

/** Where the first grid's corrected cells are by now. @param {Frame} frame @param {StagedSide} from */
const movedCorrections = ({ from_cells }, { corrected }) =>
  corrected.map((cell) => from_cells.indexOf(cell + 1));

/** @param {StagedSide} side */
export const letterOf = (side) => h("span", { class: "letter" }, side.letter);

/** @param {string} style @param {number} count @param {string} words */
function legendEntry(style, count, words) {
  const sample = h("span", { class: "sample", "aria-hidden": "true" }, h("span", { class: style }));
  return count > 0 && h("p", { class: "actions" }, sample, words);
}

/**
 * The first grid as the swaps leave it and the second, and what the marks on them mean.
 * @param {Frame[]} frames
 * @param {StagedSide} from
 * @param {StagedSide} to
 */
export function linedUp(frames, from, to) {
  const moved = frames[frames.filter(({ operation }) => operation).length];
  const last = frames[frames.length - 1];
  const count = (/** @type {Frame} */ { tokens }, /** @type {Token["mark"]} */ mark) =>
    tokens.filter((token) => token && token.mark === mark).length;
  const [shared, removed, added] = [
    count(last, undefined),
    count(moved, "removed"),
    count(last, "added"),
  ];
  const [dropped, gained] = [
    setsOnlyIn(moved.grid, last.grid),
    setsOnlyIn(last.grid, moved.grid),
  ].map((sets) => sets.flatMap(({ cells }) => cells));
  const legend = [
    legendEntry("clue shared", shared, `${counted(shared, "clue")} shared`),
    legendEntry(
      "clue removed",
      removed,
      `${counted(removed, "clue")} only in ${from.letter} (removed)`,
    ),
    legendEntry("clue added", added, `${counted(added, "clue")} only in ${to.letter} (added)`),
    legendEntry(
      "clue regrouped",
      dropped.length + gained.length,
      "In a cage or set that the other lacks",
    ),
    legendEntry(
      "clue corrected",
      from.corrected.length + to.corrected.length,
      "Corrected by a person",
    ),
  ];
  const boards = [
    markedBoard(
      `${from.letter}, lined up with ${to.letter}`,
      moved,
      movedCorrections(moved, from),
      dropped,
    ),
    markedBoard(`${to.letter} as it stands`, last, to.corrected, gained),
  ];
  return { boards, legend };
}

/** @param {ReturnType<typeof linedUp>} lined @param {string} change */
function linedUpCard({ boards, legend }, change) {
  const words = h("div", { class: "stack tight" }, paragraph(change), legend);
  return card("Lined up", h("div", { class: "lined columns" }, boards, words));
}

/** @param {Frame[]} frames @param {StagedSide[]} sides A and B. @param {import("../api/types.js").Comparison} comparison */
export function stage(frames, sides, { start, change }) {
  const last = frames.length - 1;
  const pointed = h("p", { class: "pointed muted", "aria-live": "polite" }, HINT);
  pointed.hidden = !frames[0].tokens.some(Boolean);
  const point = (/** @type {?Token} */ token) => fill(pointed, lightPair(boards, token));
  /** @type {LiveBoard[]} */
  const boards = sides.map(
    ({ letter }) => new LiveBoard(`Puzzle ${letter}`, frames[0].grid, point),
  );
  const moving = start === "a" ? 0 : 1;
  const [from, to] = [sides[moving], sides[1 - moving]];
  const moved = h("span", { class: "muted" });

  boards[1 - moving].show(frames[last], to.corrected);
  const { controls, list } = player(frames, (index) => {
    const frame = frames[index];
    boards[moving].show(frame, movedCorrections(frame, from), frame.touched);
    fill(moved, index > 0 && `, after step ${index}`);
    point(null);
  });

  const headings = sides.map((side) =>
    h("h2", {}, letterOf(side), h("span", {}, side.name, side === from && moved)),
  );
  const about = sides.map((side) =>
    h("div", { class: "about" }, letterOf(side), stack(side.below)),
  );
  const pair = h(
    "div",
    { class: "card stack boards" },
    h("div", { class: "pair" }, headings, boards[0].element, boards[1].element),
    pointed,
    last > 0 && controls,
    h("div", { class: "pair-facts" }, about),
  );
  const checked =
    last > 0
      ? `Your browser has replayed these steps. They give ${to.letter}, cell for cell.`
      : "No steps are needed: your browser has compared the grids, cell for cell.";
  const steps = card(`From ${from.letter} to ${to.letter}`, last > 0 && list, muted(checked));
  return stack(
    h("div", { class: "stage" }, pair, steps),
    last > 0 ? linedUpCard(linedUp(frames, from, to), change) : paragraph(change),
  );
}
