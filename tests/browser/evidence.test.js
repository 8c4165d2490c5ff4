import assert from "node:assert/strict";
import {
  ANOTHER,
  EDITED,
  PUZZLE,
  SAME_SOLUTION,
  STORED,
  TURNED,
  evidenceOf,
  rowsOf,
} from "./support/puzzles.js";
import { suite } from "./support/suite.js";

/** @import { User } from "./support/user.js" */

/** @param {User} user @param {string} letter */
const cellsOf = (user, letter) =>
  user.page.getByRole("grid", { name: `Puzzle ${letter}` }).locator("td");

/** @param {User} user @param {string} letter */
const litCell = (user, letter) =>
  cellsOf(user, letter).evaluateAll((cells) => cells.findIndex((td) => td.matches(".lit")));

suite("The evidence view", ({ open, both }) => {
  both("each step shows the grid that the API verifies, and the last is B", async (user) => {
    const { transform } = JSON.parse(
      await user.server.call("v1/compare", JSON.stringify({ a: PUZZLE, b: EDITED })),
    );
    const { steps } = JSON.parse(
      await user.server.call("v1/verify", JSON.stringify({ from: PUZZLE, transform, to: EDITED })),
    );
    await user.open(evidenceOf(PUZZLE, EDITED));
    await user.tabTo(user.button("Next"));
    assert.equal(await user.gridShown("Puzzle A"), PUZZLE);
    for (const grid of steps) {
      await user.page.keyboard.press("Enter");
      assert.equal(await user.gridShown("Puzzle A"), grid);
    }
    await user.page.keyboard.press("Enter");
    await user.sees(/Step \d+ of \d+: Remove the \d in row \d, column \d/);
    await user.button("End").click();
    assert.equal(await user.gridShown("Puzzle A"), EDITED);
    assert.equal(await user.gridShown("Puzzle B"), EDITED);
  });

  both("pointing at a clue lights its counterpart, by mouse and by keys", async (user) => {
    await user.server.store("archive", STORED);
    await user.open(evidenceOf(PUZZLE, TURNED, "&b_id=1"));
    await user.sees("a quarter turn clockwise");
    await user.sees("Published 2021-03-14");
    await cellsOf(user, "A").nth(4).hover();
    assert.equal(await litCell(user, "B"), 44);
    await user.sees("The 3 in row 1, column 5 of A is the 3 in row 5, column 9 of B.");

    await user.tabTo(cellsOf(user, "B").first());
    await user.page.keyboard.press("End");
    assert.deepEqual([await litCell(user, "A"), await litCell(user, "B")], [0, 8]);
  });

  open("it plays to the end, and pauses", async (user) => {
    await user.open(evidenceOf(PUZZLE, EDITED));
    await user.button("Play").press("Enter");
    await user.button("Pause").press("Enter");
    const paused = await user.gridShown("Puzzle A");
    assert.notEqual(paused, PUZZLE);
    await user.page.waitForTimeout(1500);
    assert.equal(await user.gridShown("Puzzle A"), paused);
    await user.page
      .getByRole("button", { name: /Swap the digits/ })
      .last()
      .click();
    await user.button("Play").click();
    await user.button("Play").waitFor();
    assert.equal(await user.gridShown("Puzzle A"), EDITED);
  });

  open(
    "unshared clues are marked by shape and words, and shares are given for each puzzle",
    async (user) => {
      await user.open(evidenceOf(PUZZLE, SAME_SOLUTION));
      await user.sees("88% shared: 23 of its 26 clues");
      await user.sees("85% shared: 23 of its 27 clues");
      await user.sees("not the probability that anyone copied");
      assert.equal(await cellsOf(user, "A").filter({ hasText: "only in A" }).count(), 3);
      assert.equal(await cellsOf(user, "B").filter({ hasText: "only in B" }).count(), 4);
      const lines = await user.page.evaluate(() =>
        [".removed", ".added"].flatMap((mark) =>
          [...document.querySelectorAll(`td ${mark}`)].map(
            (clue) => getComputedStyle(clue, "::before").borderTopStyle,
          ),
        ),
      );
      assert.deepEqual([...new Set(lines)], ["dashed", "solid"]);
    },
  );

  open("the change is told from the earlier puzzle, with what its file says", async (user) => {
    await user.open("#/compilation");
    const file = { title: "Monday", author: "A. Setter", published: "2021-05", grid: PUZZLE };
    await user.server.store("archive", PUZZLE.replace("1", "."), "?published=1999");
    await user.chooseFile("book.jsonl", JSON.stringify(file));
    await user.link("Evidence for puzzle 1").click();
    await user.page.reload();
    await user.sees(
      "B (1999) is earlier than A (2021-05). A keeps all of B’s 25 clues and adds 1.",
    );
    for (const words of ["A contains all the clues of B", "Monday", "A. Setter"])
      await user.sees(words);
    assert.doesNotMatch(user.page.url(), /Monday|Setter|2021-05/);
    assert.equal(await user.page.locator(".lined td.shared").count(), 50);
    await user.button("End").click();
    assert.equal(await user.gridShown("Puzzle B"), PUZZLE);
  });

  open("a corrected grid is not called the same without a word of that", async (user) => {
    await user.open(evidenceOf(PUZZLE, PUZZLE, "&a_corrected=1-40"));
    await user.sees("cell for cell. That is after a person corrected 2 cells of A.");
    await user.open(evidenceOf(PUZZLE, TURNED, "&a_corrected=4"));
    await user.sees("Corrected by a person");
    const marked = await user.page
      .locator("td.corrected")
      .evaluateAll((cells) =>
        cells.map((td) =>
          [...(td.closest("table")?.querySelectorAll("td") ?? [])].findIndex((each) => each === td),
        ),
      );
    assert.deepEqual(marked, [4, 44]);
  });

  both("its link opens it again, and no grid reaches an address or the log", async (user) => {
    /** @type {string[]} */
    const addresses = [];
    user.page.on("request", (request) => addresses.push(request.url().split("#")[0]));
    await user.open(evidenceOf(PUZZLE, EDITED));
    await user.button("Copy link").click();
    await user.sees("Copied.");
    const link = await user.page.evaluate(() => navigator.clipboard.readText());
    await user.page.goto("about:blank");
    await user.page.goto(link);
    await user.sees("From A to B");
    assert.equal(await user.gridShown("Puzzle B"), EDITED);
    assert.ok(![...addresses, user.server.log()].some((text) => text.includes(PUZZLE)));
  });

  open("a link ends in no dot, which a chat would drop", async (user) => {
    assert.match(EDITED, /\d\.\.$/);
    await user.open(`#/compare?a=${PUZZLE}&b=${EDITED}`);
    await user.button("Compare").click();
    await user.sees("From A to B");
    assert.match(user.page.url(), /\d$/);

    await user.open(evidenceOf(PUZZLE, EDITED));
    await user.button("Copy link").click();
    await user.sees("Copied.");
    assert.match(await user.page.evaluate(() => navigator.clipboard.readText()), /%2E$/);
  });

  open("a link cannot put a record's name on another grid", async (user) => {
    user.refusals.add("404");
    await user.server.store("archive", STORED);
    await user.open(evidenceOf(PUZZLE, EDITED, "&a_id=99&b_id=1"));
    await user.sees("no record 99 with this grid");
    await user.sees("no record 1 with this grid");
    assert.equal(await user.page.getByText("Example 1").count(), 0);
    await user.open(evidenceOf(ANOTHER, TURNED, "&a_id=99&b_id=1"));
    await user.sees("Show the closest alignment anyway");
    for (const words of ["no record 99 with this grid", "Example 1"]) await user.sees(words);
    await user.open(evidenceOf(PUZZLE, EDITED.slice(1)));
    await user.sees("This link is incomplete");
  });

  open("a very long title leaves a phone's screen to the steps", async (user) => {
    await user.server.store(
      "archive",
      JSON.stringify({ grid: EDITED, title: "Very long ".repeat(45) }),
    );
    await user.page.setViewportSize({ width: 360, height: 640 });
    await user.open(evidenceOf(PUZZLE, EDITED, "&b_id=1"));
    const pinned = await user.page.locator(".pair").boundingBox();
    assert.ok(pinned && pinned.height < 320, `${pinned?.height}`);
  });

  open("any two puzzles can be compared", async (user) => {
    await user.open("#/compare");
    await user.field("Puzzle A as text").fill(PUZZLE);
    await user.field("Puzzle B as text").fill(
      rowsOf(ANOTHER)
        .map((row) => [...row].join(" "))
        .join("\n"),
    );
    await user.button("Compare").click();
    await user.sees("even unrelated puzzles share some clues");
    await user.sees("about what unrelated puzzles share");
    assert.equal(await user.button("End").isVisible(), false);
    await user.page.getByText("Show the closest alignment anyway").click();
    await user.button("End").click();
    assert.equal(await user.gridShown("Puzzle A"), ANOTHER);
  });
});
