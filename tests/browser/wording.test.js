// Holds what the page says of a pair against the evidence report, and both against the grids.
import assert from "node:assert/strict";
import { ANOTHER, OTHER, PUZZLE, jsonLines } from "./support/puzzles.js";
import { disguised, edited, seeded } from "./support/random.js";
import { suite } from "./support/suite.js";

const COPIES = 40;

/** The cells that a drawing marks. It runs in the report. @param {Element[]} exhibits */
function exhibitsShown(exhibits) {
  /** @param {Element} drawing @param {string} shape @param {string} x @param {string} y */
  const marked = (drawing, shape, x, y) =>
    [...drawing.querySelectorAll(shape)].map((mark) => {
      const [column, row] = [x, y].map((name) => Math.floor(Number(mark.getAttribute(name)) / 10));
      return row * 9 + column;
    });
  return exhibits.map((exhibit) => {
    const drawings = [...exhibit.querySelectorAll("svg[role=img]")];
    return {
      marks: drawings.map((one) => [
        marked(one, "circle", "cx", "cy"),
        marked(one, "rect", "x", "y"),
      ]),
      steps: [...exhibit.querySelectorAll(".steps li")].map((li) =>
        li.firstChild?.textContent?.trim(),
      ),
    };
  });
}

suite("The page and the evidence report", ({ open }) => {
  open("name the same cells and steps for disguised copies with an edit", async (user) => {
    const random = seeded(2024);
    const originals = [PUZZLE, OTHER, ANOTHER];
    const copies = Array.from({ length: COPIES }, (_, i) =>
      edited(disguised(originals[i % 3], random), i % 4, random),
    );
    const dates = ["2000", "2020", null];
    await user.server.store(
      "archive",
      jsonLines(originals.map((grid, i) => ({ grid, published: dates[i] }))),
    );
    await user.open("#/compilation");
    await user.field("Published").fill("2010");
    await user.chooseFile("copies.txt", copies.join("\n"));
    const report = await user.download("Evidence report (HTML)");

    const shown = [];
    for (const [i, copy] of copies.entries()) {
      await user.link(`Evidence for puzzle ${i + 1}`).click();
      await user.sees(`Line ${i + 1} of the file`);
      const fromB = i % 3 === 0;
      await user.sees(fromB ? "From B to A" : "From A to B");
      const marks = await user.page
        .locator(".board table")
        .evaluateAll((grids) =>
          grids.map((grid) =>
            [".removed", ".added"].map((mark) =>
              [...grid.querySelectorAll("td")].flatMap((td, cell) =>
                td.querySelector(mark) ? cell : [],
              ),
            ),
          ),
        );
      const steps = await user.page.locator(".step span").allTextContents();
      shown.push({ marks, steps });
      assert.equal(marks.slice(0, 2).flat(2).length, i % 4 < 2 ? 1 : 2);
      for (const cell of marks[fromB ? 1 : 0][0]) {
        const digit = (fromB ? originals[0] : copy)[cell];
        const clue = `the ${digit} in row ${Math.floor(cell / 9) + 1}, column ${(cell % 9) + 1}`;
        assert.ok(steps.join().includes(clue), `${steps} should name ${clue}`);
      }
      await user.page.goBack();
    }
    await user.page.goto(report.url);
    assert.deepEqual(
      shown,
      await user.page.locator("#findings .exhibit").evaluateAll(exhibitsShown),
    );
  });
});
