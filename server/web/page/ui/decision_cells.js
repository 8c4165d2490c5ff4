// The cells of a table of decided pairs.
import { recordLink } from "../model/links.js";
import { verdictLabel } from "../model/verdicts.js";
import { moment, puzzleName } from "../model/words.js";
import { anchor, h, small, userText } from "./dom.js";

/** @param {import("../api/types.js").Puzzle} puzzle */
export const recordCell = (puzzle) => [
  anchor(recordLink(puzzle.id), userText(puzzleName(puzzle))),
  [puzzle.author, puzzle.collection].map((text) => text && small(userText(text))),
];

/** @param {import("../api/types.js").Decision} decision */
export const decisionCell = ({ verdict, note, by, at }) => [
  h("strong", {}, verdictLabel(verdict)),
  h("div", {}, userText(note)),
  small(by && [userText(by), ", "], moment(at)),
];
