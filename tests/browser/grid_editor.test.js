import assert from "node:assert/strict";
import { ANOTHER, EDITED, PUZZLE, evidenceOf, rowsOf } from "./support/puzzles.js";
import { suite } from "./support/suite.js";

suite("The grid editor", ({ open }) => {
  open("no keystroke or paste wipes the grid", async (user) => {
    user.refusals.add("400");
    const rows = rowsOf(PUZZLE);
    await user.open("");
    await user.field("row 1, column 1").click();
    await user.page.keyboard.type(rows.slice(0, 8).join(""));
    await user.paste("row 9, column 1", rows[8]);
    assert.equal(await user.gridShown("Puzzle"), PUZZLE);

    for (const refused of ["no puzzle at all", ANOTHER.slice(1)]) {
      await user.paste("row 1, column 1", refused);
      await user.page.getByRole("alert").waitFor();
      await user.field("row 1, column 1").press(PUZZLE[0]);
      assert.equal(await user.field("Puzzle as text").inputValue(), PUZZLE);
    }

    const spaced = rowsOf(ANOTHER).map((row) => [...row].join(" "));
    await user.field("Puzzle as text").fill(`${spaced.slice(0, 8).join("\n")}\n`);
    await user.sees("not yet read as a grid");
    await user.page.keyboard.insertText(spaced[8]);
    await user.field("row 1, column 1").press("3");
    assert.equal(await user.gridShown("Puzzle"), `3${ANOTHER.slice(1)}`);
  });

  open("cells from a spreadsheet keep their columns", async (user) => {
    const sheet = rowsOf(PUZZLE).map((row) => [...row].join("\t").replaceAll(".", ""));
    await user.open("");
    for (const place of ["row 5, column 5", "Puzzle as text"]) {
      await user.paste(place, `${sheet.join("\r\n")}\r\n`);
      assert.equal(await user.gridShown("Puzzle"), PUZZLE);
      await user.button("Clear").click();
    }
    await user.paste("row 2, column 4", "\t\t7\n5\t\t\n");
    assert.deepEqual(rowsOf(await user.gridShown("Puzzle")).slice(1, 3), [
      ".....7...",
      "...5.....",
    ]);
  });

  open("a keystroke, a paste and Clear can be undone and done again", async (user) => {
    await user.open(`#/?grid=${PUZZLE}`);
    await user.field("row 1, column 2").press("7");
    await user.paste("row 1, column 1", ANOTHER);
    await user.sees("No match found");
    await user.button("Clear").click();
    await user.button("Undo").click();
    assert.equal(await user.gridShown("Puzzle"), ANOTHER);
    for (const [keys, grid] of [
      ["ControlOrMeta+Z", PUZZLE.replace(".", "7")],
      ["ControlOrMeta+Z", PUZZLE],
      ["ControlOrMeta+Shift+Z", PUZZLE.replace(".", "7")],
    ]) {
      await user.field("row 5, column 5").press(keys);
      assert.equal(await user.gridShown("Puzzle"), grid);
    }
  });

  open("digits that clash in a row, column or box are marked as they are typed", async (user) => {
    const marked = () => user.page.locator("[aria-invalid=true]").count();
    await user.open("");
    await user.field("row 1, column 1").press("5");
    await user.field("row 4, column 4").press("5");
    assert.equal(await marked(), 0);
    for (const cell of ["row 1, column 9", "row 9, column 1", "row 2, column 2"]) {
      await user.field(cell).press("5");
      assert.equal(await marked(), 2, cell);
      await user.sees("The marked digits clash");
      await user.field(cell).press("0");
    }
    assert.equal(await marked(), 0);
  });

  open("the page's own links can be pasted", async (user) => {
    await user.open(`#/?grid=${ANOTHER}`);
    await user.sees("No match found");
    const link = user.page.url();
    for (const place of ["row 1, column 1", "Puzzle as text"]) {
      await user.button("Clear").click();
      await user.paste(place, link);
      await user.sees("No match found");
      assert.equal(await user.gridShown("Puzzle"), ANOTHER);
    }
    await user.paste("row 1, column 1", user.server.url + evidenceOf(PUZZLE, EDITED));
    await user.sees("From A to B");
  });
});
