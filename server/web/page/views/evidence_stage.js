// The evidence view's two boards: A moves through the steps until it is B.
import { cellName, counted } from "../model/words.js";
import { LiveBoard } from "../ui/board.js";
import { card, fill, h, muted, stack } from "../ui/dom.js";
import { player } from "../ui/player.js";

/** @import { Frame, Token } from "../model/replay.js" */
/** @import { Child } from "../ui/dom.js" */

const HINT = "Point at a clue to light its counterpart.";

/** @param {LiveBoard[]} boards @param {?Token} token */
function lightPair(boards, token) {
  const [a, b] = boards.map((board) => board.light(token?.id));
  const [inA, inB] = [a, b].map((place) => place && `${place.digit} in ${cellName(place.cell)}`);
  if (token?.mark === "added") return `The ${inB} of B has no counterpart in A.`;
  if (inA && inB) return `The ${inA} of A is the ${inB} of B.`;
  if (inA) return `The ${inA} of A has no counterpart in B.`;
  return HINT;
}

/** @param {Frame} frame @param {"removed" | "added"} mark @param {string} letter */
function legendEntry({ tokens }, mark, letter) {
  const count = tokens.filter((token) => token?.mark === mark).length;
  const sample = h(
    "span",
    { class: "sample", "aria-hidden": "true" },
    h("span", { class: `clue ${mark}` }),
  );
  return (
    count > 0 &&
    h("p", { class: "actions" }, sample, `${counted(count, "clue")} only in ${letter} (${mark})`)
  );
}

/** @param {HTMLElement} list @param {number} steps */
function stepsCard(list, steps) {
  const words =
    steps > 0
      ? "Your browser has replayed these steps. They give B, cell for cell."
      : "No steps are needed: your browser has compared the grids, cell for cell.";
  return card("From A to B", steps > 0 && list, muted(words));
}

/** @param {Frame[]} frames @param {{name: Child, below: Child[]}[]} sides */
export function stage(frames, sides) {
  const last = frames.length - 1;
  const pointed = h("p", { class: "pointed muted", "aria-live": "polite" }, HINT);
  const point = (/** @type {?Token} */ token) => fill(pointed, lightPair(boards, token));
  /** @type {LiveBoard[]} */
  const boards = [new LiveBoard("Puzzle A", point), new LiveBoard("Puzzle B", point)];
  const moved = h("span", { class: "muted" });

  boards[1].show(frames[last].tokens);
  const { controls, list } = player(frames, (index) => {
    boards[0].show(frames[index].tokens, frames[index].touched);
    fill(moved, index > 0 && `, after step ${index}`);
    point(null);
  });

  const letter = (/** @type {number} */ i) => h("span", { class: "letter" }, "AB"[i]);
  const headings = sides.map(({ name }, i) =>
    h("h2", {}, letter(i), h("span", {}, name, i === 0 && moved)),
  );
  const legends = [legendEntry(frames[0], "removed", "A"), legendEntry(frames[last], "added", "B")];
  const about = sides.map(({ below }, i) =>
    h("div", { class: "about" }, letter(i), stack(legends[i], ...below)),
  );
  const pair = h(
    "div",
    { class: "card stack boards" },
    h(
      "div",
      { class: "pair" },
      headings,
      boards.map((board) => board.element),
    ),
    pointed,
    last > 0 && controls,
    h("div", { class: "pair-facts" }, about),
  );
  return h("div", { class: "stage" }, pair, stepsCard(list, last));
}
