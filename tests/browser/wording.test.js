// Holds the page to the wording that tests/server/render holds the report to.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import {
  chanceWords,
  editWords,
  plainMotion,
  stepWords,
  weightWords,
} from "../../server/web/page/model/step_words.js";
import { replay } from "../../server/web/page/model/replay.js";
import { searchCaveats } from "../../server/web/page/model/words.js";

const wording = JSON.parse(
  readFileSync(new URL("../server/render/wording.json", import.meta.url), "utf8"),
);

/** @param {number[]} clues */
function gridWith(clues) {
  const cells = Array(81).fill(".");
  for (const [row, column, digit] of clues.map((clue) => [...String(clue)].map(Number))) {
    cells[(row - 1) * 9 + column - 1] = digit;
  }
  return cells.join("");
}

describe("The page's wording", () => {
  it("names every operation and edit", () => {
    for (const [operation, words] of Object.entries(wording.steps))
      assert.equal(stepWords(operation), words);
    const { removed, added, words } = wording.edits;
    assert.deepEqual([editWords("Remove", removed), editWords("Add", added)], words);
  });

  it("names a changed clue in both grids", () => {
    const { grid, words, ...explanation } = wording.disguised;
    const frames = replay(gridWith(grid), explanation).slice(-words.length);
    assert.deepEqual(
      frames.map((frame) => frame.words),
      words,
    );
  });

  it("says whether an overlap is usual", () => {
    for (const entry of wording.weights) assert.equal(weightWords(entry), entry.words);
  });

  it("names only plain rotations, mirror images and relabellings", () => {
    for (const { from, to, words } of wording.motions)
      assert.equal(plainMotion(gridWith(from), gridWith(to)), words);
  });

  it("gives a chance with what it shows", () => {
    for (const { chance, words } of wording.chances)
      assert.ok(chanceWords(chance, "same_solution").includes(words), words);
  });

  it("states each limit of a search, and none where there is none", () => {
    assert.deepEqual(searchCaveats({ unsearched: [], ranking_cut_short: false }, 0), []);
    const caveats = searchCaveats({ unsearched: [""], ranking_cut_short: true }, 2).join("\n");
    assert.match(
      caveats,
      /the puzzles in no collection.*\n.*only some of them were ranked.*\n.*gave up on 2 puzzles/,
    );
  });
});
