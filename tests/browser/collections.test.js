import assert from "node:assert/strict";
import { OTHER, PUZZLE, STORED } from "./support/puzzles.js";
import { suite } from "./support/suite.js";

suite("Collections", ({ open, both }) => {
  both("a file is imported, browsed, exported, and deleted after a confirmation", async (user) => {
    await user.open("#/collections");
    await user.chooseFile("archive.jsonl", STORED);
    await user.field("Author").fill("Puzzle desk");
    await user.button("Import").click();
    await user.sees(/Stored 4 puzzles in “.archive.”/);
    await user.button("Import").click();
    await user.sees("already holds this file");

    await user.link("archive").click();
    await user.page.getByRole("link", { name: "Example 2" }).click();
    await user.sees("Record 2");
    await user.sees("Puzzle desk");
    await user.link("See the evidence").waitFor();

    await user.link("Collections").click();
    await user.field("Export as").selectOption("CSV");
    const exported = await user.download("Export archive");
    assert.equal(exported.name, "archive.csv");
    assert.equal(exported.text, await user.server.call("v1/collections/archive/export?format=csv"));

    await user.button("Delete archive").click();
    await user.sees("Its 4 puzzles will be lost");
    await user.page.keyboard.press("Enter");
    assert.equal(await user.server.storedPuzzles(), 4, "Enter alone must not delete");
    await user.button("Delete archive").click();
    await user.button("Delete").click();
    await user.sees("Nothing is stored yet");
    assert.equal(await user.server.storedPuzzles(), 0);
  });

  open("a bad file names its line and stores nothing", async (user) => {
    user.refusals.add("400");
    await user.open("#/collections");
    await user.dropFile("list.txt", [PUZZLE, OTHER, `${PUZZLE}1`].join("\n"));
    await user.button("Import").click();
    assert.match(await user.page.getByRole("alert").innerText(), /Line 3[^]*82/);
    assert.equal(await user.server.storedPuzzles(), 0);
  });

  open("browsing pages both ways, and one record can be deleted", async (user) => {
    await user.server.store("bulk", `${PUZZLE}\n`.repeat(30));
    await user.open("#/puzzles");
    await user.button("Next").click();
    await user.sees("Puzzles 25–30");
    await user.button("Previous").click();
    await user.sees("Puzzles 1–24");
    await user.page.getByRole("link", { name: /Puzzle 7$/ }).click();
    await user.sees("29 matches");
    await user.button("Delete this record").click();
    await user.button("Delete").click();
    await user.sees("Deleted record 7.");
    assert.equal(await user.server.storedPuzzles(), 29);
  });
});
