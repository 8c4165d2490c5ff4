import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { BOARDS, KILLER, SIX, transformed } from "./support/boards.js";
import { PUZZLE, evidenceOf, jsonLines } from "./support/puzzles.js";
import { suite } from "./support/suite.js";
import { projectFile } from "./support/user.js";

/** @import { User } from "./support/user.js" */

const BOOK = "tests/data/books/mixed-book.pdf";

const cellsOf = (/** @type {string} */ grid) => grid.split("/")[0];

/** The sums as a drawing shows them, in reading order. @param {import("playwright-core").Locator} drawing */
const sumsShown = (drawing) =>
  drawing.locator(".sum").evaluateAll((all) =>
    all
      .map((text) => [
        Number(text.getAttribute("y")),
        Number(text.getAttribute("x")),
        parseInt(text.textContent ?? ""),
      ])
      .sort((a, b) => a[0] - b[0] || a[1] - b[1])
      .map(([, , sum]) => sum),
  );

/** @param {string} grid */
const sumsOf = (grid) => [...grid.matchAll(/cage=(\d+)/g)].map(([, sum]) => Number(sum));

/** @param {User} user @param {number} index */
const staged = (user, index) => user.page.locator(".pair .board").nth(index);

suite("Other sizes and rules", ({ open }) => {
  open("a mixed book leads to the evidence for a killer and a 6x6", async (user) => {
    const printed = readFileSync(projectFile(`${BOOK}.expected`), "utf8").split("\n");
    const [six, killer] = [printed[2], printed[10]];
    const earlier = [
      await transformed(user, six, ["F", "D 1 5", "c 1 2"]),
      await transformed(user, killer, ["I", "F"]),
    ];
    await user.server.store(
      "archive",
      jsonLines(earlier.map((grid) => ({ grid, published: "2019" }))),
    );
    await user.open("#/compilation");
    await user.field("Published").fill("2026");
    await user.dropFiles("Drop a file here", [BOOK]);
    await user.sees("9×9 with cages");
    const report = await user.download("Evidence report (HTML)");

    await user.link("Evidence for puzzle 11").click();
    await user.sees("They give A");
    assert.deepEqual(await sumsShown(staged(user, 1)), sumsOf(earlier[1]));
    await user.page.getByRole("button", { name: /Reverse the order of the digits/ }).waitFor();
    await user.button("End").click();
    assert.deepEqual(await sumsShown(staged(user, 1)), sumsOf(killer));

    await user.page.goBack();
    await user.link("Evidence for puzzle 3").click();
    await user.button("End").waitFor();
    assert.equal(await user.gridShown("Puzzle B"), cellsOf(earlier[0]));
    await user.button("End").click();
    assert.equal(await user.gridShown("Puzzle B"), six);

    await user.page.goto(report.url);
    const drawings = await user.page.locator("#puzzle-11 svg[role=img]").all();
    assert.deepEqual(
      await Promise.all(drawings.map(sumsShown)),
      [killer, earlier[1], killer, killer].map(sumsOf),
    );
  });

  open("each step of every kind shows the grid that the API verifies", async (user) => {
    for (const grid of BOARDS) {
      const relabel = grid.includes("cage") ? "I" : "D 1 4";
      const to = await transformed(user, grid, [
        "r 1 2",
        "F",
        relabel,
        ...(grid.includes("regions") ? ["c 1 5"] : ["R 1 2"]),
      ]);
      const { transform } = JSON.parse(
        await user.server.call("v1/compare", JSON.stringify({ a: grid, b: to })),
      );
      const { steps } = JSON.parse(
        await user.server.call("v1/verify", JSON.stringify({ from: grid, transform, to })),
      );
      await user.open(evidenceOf(grid, to));
      await user.sees("They give B");
      for (const step of steps) {
        await user.button("Next").dispatchEvent("click");
        assert.equal(await user.gridShown("Puzzle A"), cellsOf(step));
      }
      const [a, b] = await Promise.all(
        [0, 1].map((i) =>
          staged(user, i)
            .locator("svg")
            .evaluate((svg) => new XMLSerializer().serializeToString(svg)),
        ),
      );
      assert.equal(a, b, grid);
    }
  });

  open("joined cages and other rules are marked, and strangers get no steps", async (user) => {
    const hatched = () => user.page.locator("td.regrouped").count();
    await user.open(evidenceOf(KILLER, KILLER.replace("cage=8:1.7/cage=6:2.3", "cage=14:1.2.3.7")));
    await user.sees("They give B");
    assert.equal(await hatched(), 8);
    await user.open(evidenceOf(PUZZLE, `${PUZZLE}/diagonal`));
    await user.sees("the rules differ");
    assert.equal(await hatched(), 17);
    await user.open(evidenceOf(SIX, PUZZLE));
    await user.page.getByRole("img", { name: "A 6×6: 12 clues" }).waitFor();
    assert.equal(await user.page.getByText("alignment").count(), 0);
  });

  open("the editor takes any size, typed or pasted", async (user) => {
    const text = () => user.field("Puzzle as text").inputValue();
    await user.open("");
    await user.field("Size").selectOption("12×12");
    await user.field("Diagonals").check();
    await user.field("row 1, column 1").click();
    await user.page.keyboard.type("c0dA");
    assert.equal(await text(), `${"C.A".padEnd(144, ".")}/diagonal`);
    await user.field("row 12, column 12").press("c");
    assert.equal(await user.page.locator("[aria-invalid=true]").count(), 2);

    for (const grid of BOARDS) {
      await user.paste("row 1, column 1", grid);
      await user.sees("No match found");
      assert.equal(await user.gridShown("Puzzle"), cellsOf(grid));
      assert.deepEqual(await sumsShown(user.page.locator("form .board")), sumsOf(grid));
    }
    await user.page.reload();
    await user.sees("No match found");
    assert.equal(await text(), BOARDS.at(-1));

    await user.field("Size").selectOption("9×9");
    await user.field("Puzzle as text").fill("");
    await user.page.keyboard.type(`${SIX}9`);
    assert.equal(
      await user.gridShown("Puzzle"),
      `${SIX}9`.padEnd(81, "."),
      "a 9x9 that is half typed is no 6x6",
    );
  });

  open("a list can be given the rules that it does not state", async (user) => {
    await user.open("#/collections");
    await user.chooseFile("list.txt", SIX);
    await user.page.getByText("How to read the file").click();
    await user.field("Rules that the file does not state").fill("diagonal");
    await user.button("Import").click();
    await user.link("See what it added").click();
    await user.sees("6×6 with diagonals");
  });

  open("the archive is narrowed by size and rules", async (user) => {
    await user.server.store(
      "archive",
      jsonLines([PUZZLE, `${PUZZLE}/diagonal`, SIX, KILLER].map((grid) => ({ grid }))),
    );
    await user.open("#/puzzles");
    await user.sees("1–4 of 4");
    await user.field("Size").selectOption("6×6");
    await user.sees("1–2 of 2");
    await user.field("Rules").selectOption("Cages");
    await user.sees("1–1 of 1");
    await user.page.reload();
    await user.sees("6×6 with cages");
    assert.equal(await user.field("Size").inputValue(), "6");
  });
});
