// Whole collections: their overlap, their check and their profile.
import assert from "node:assert/strict";
import { ANOTHER, COMPILATION, OTHER, PUZZLE, SAME_SOLUTION, STORED } from "./support/puzzles.js";
import { suite } from "./support/suite.js";

suite("Whole collections", ({ open }) => {
  open("the overlap is shaded by share, and a cell opens its pairs", async (user) => {
    await user.server.store("archive", STORED);
    await user.server.store("week", COMPILATION);
    await user.server.store("third", ANOTHER);
    await user.server.store("apart", "1".padEnd(81, "."), "?index=exact");
    const cell = (/** @type {string} */ from, /** @type {string} */ to) =>
      user.page.getByRole("link", { name: new RegExp(`in “${from}” .* in “${to}”`) });
    /** @param {string} from @param {string} to */
    const shade = (from, to) =>
      cell(from, to)
        .locator("..")
        .evaluate((td) => getComputedStyle(td).backgroundColor);

    await user.open("#/collections");
    await user.button("Show the overlap").click();
    await user.sees("The search was deep");
    await user.field("Count").selectOption("exact");
    await user.sees("The search was exact");
    assert.match(await cell("archive", "week").innerText(), /^50%\s+2\s+2 of the/);
    assert.match(await cell("week", "archive").innerText(), /^40%\s+2\s+2 of the/);
    assert.equal(await cell("archive", "third").count(), 0);
    await user.sees("1 other collection has no match");
    assert.notEqual(await shade("third", "week"), await shade("week", "third"));
    assert.equal(await shade("week", "archive"), await shade("week", "third"));

    await user.field("Count").selectOption("near");
    await user.sees("“apart” lacks the near index");
    await cell("archive", "week").getByText("100%", { exact: true }).click();
    await user.sees(/^4 of .*4 puzzles/);
    await user.page.goBack();
    await user.link("Check week").click();
    await user.sees(/^5 of .*5 puzzles/);

    await user.page.goBack();
    await user.button("Delete third").click();
    await user.button("Delete").click();
    await user.button("Check again").click();
    await cell("archive", "week").waitFor();
    assert.equal(await cell("week", "third").count(), 0);
  });

  open("a profile gives classes, families, clue counts and each fault by line", async (user) => {
    const loose = "1".padEnd(81, ".");
    const grids = [
      PUZZLE,
      PUZZLE,
      SAME_SOLUTION,
      OTHER,
      "# A comment",
      loose,
      "11".padEnd(81, "."),
    ];
    await user.server.store("bank", grids.join("\n"));
    await user.open("#/collections");
    await user.button("Profile bank").click();
    const rows = async (/** @type {string} */ name) => {
      const table = user.page.getByRole("table", { name });
      await table.waitFor();
      const texts = await table.locator("tbody tr").allInnerTexts();
      return texts.map((text) => text.trim().replace(/\s+/g, " "));
    };
    assert.deepEqual(await rows("Faults"), [
      "Puzzle 5 Line 6 Several solutions",
      "Puzzle 6 Line 7 Its clues clash",
    ]);
    assert.deepEqual(await rows("Families"), ["2 3 1, 2, 3"]);
    assert.deepEqual((await rows("Clue counts")).slice(0, 2), ["1 1", "2 1"]);
    const figures = user.page.locator(".figures b");
    await user.field("Cluster by").selectOption("exact");
    await user.sees("Joined by exact matches");
    assert.deepEqual(await figures.allTextContents(), ["6", "5", "2", "5", "2"]);
    await user.field("Cluster by").selectOption("near");
    await user.sees("the largest has 3");
  });
});
