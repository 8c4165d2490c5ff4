import assert from "node:assert/strict";
import { ANOTHER, PUZZLE, STORED, rowsOf } from "./support/puzzles.js";
import { suite } from "./support/suite.js";

suite("Checking a puzzle", ({ open, both }) => {
  both("an empty database offers an example that shows three kinds of match", async (user) => {
    await user.open("");
    await user.button("Try an example").click();
    await user.sees("3 matches");
    assert.deepEqual(await user.page.locator(".match .badge").allTextContents(), [
      "Equivalent",
      "Edited",
      "Same solution",
    ]);
    await user.sees("The rearrangement is a quarter turn clockwise.");
    await user.sees("Published 2021-03-14");
    await user.sees("Two unrelated puzzles on this solution would share");
    await user.link("See the evidence").click();
    await user.sees("From A to B");
    await user.page.goBack();
    await user.sees("3 matches");
  });

  both("a puzzle is typed, checked and stored by keyboard alone", async (user) => {
    const { keyboard } = user.page;
    await user.server.store("archive", STORED);
    await user.open("");
    await user.sees("What kopi looks for");
    await user.tabTo(user.field("row 1, column 1"));
    await keyboard.type("5x");
    for (const key of ["Backspace", "Backspace", "ArrowDown", "ArrowRight", "ArrowUp", "ArrowLeft"])
      await keyboard.press(key);
    await keyboard.type(ANOTHER);
    assert.equal(await user.gridShown("Puzzle"), ANOTHER);
    await keyboard.press("Enter");
    await user.sees("No match found");
    await user.sees("Searched 4 stored puzzles.");

    await user.tabTo(user.page.getByText("Store this puzzle"));
    await keyboard.press("Enter");
    for (const [label, text] of [
      ["Title", "Monday"],
      ["Author", "Puzzle desk"],
      ["Collection", "daily"],
    ]) {
      await user.tabTo(user.field(label));
      await keyboard.type(text);
    }
    await keyboard.press("Enter");
    await user.sees("Stored as record 5");
    const { grid, title, author, collection } = JSON.parse(await user.server.call("v1/puzzles/5"));
    assert.deepEqual(
      [grid, title, author, collection],
      [ANOTHER, "Monday", "Puzzle desk", "daily"],
    );
    await keyboard.press("Enter");
    await user.sees("Already stored as record 5");
  });

  open(
    "what is stored is what the form shows, and a correction edits that record",
    async (user) => {
      user.refusals.add("503");
      await user.open(`#/?grid=${PUZZLE}`);
      await user.sees("Nothing is stored yet");
      await user.page.getByText("Store this puzzle").click();
      await user.field("Title").fill("First thought");
      await user.field("Author").fill("Desk");
      await user.page.route("**/v1/puzzles", (route) => route.fulfill({ status: 503 }), {
        times: 1,
      });
      await user.button("Store").click();
      await user.button("Try again").waitFor();
      await user.field("Title").fill("Mondya");
      await user.button("Try again").click();
      await user.sees("Stored as record 1");
      await user.seesNo("Nothing is stored yet");

      await user.page.reload();
      await user.field("Title").fill("Monday");
      await user.field("Author").fill("");
      await user.button("Save the changes").click();
      await user.sees("Saved the changes to record 1");
      const { changes } = JSON.parse(await user.server.call("v1/puzzles/1/history"));
      assert.deepEqual(changes.map((/** @type {any} */ { from, to }) => `${from} > ${to}`).sort(), [
        "Desk > null",
        "Mondya > Monday",
      ]);
      assert.equal(await user.server.storedPuzzles(), 1);

      await user.button("Clear").click();
      await user.sees("It searches 1 stored puzzle.");
      await user.paste("row 1, column 1", ANOTHER);
      await user.sees("No match found");
      assert.equal(await user.field("Title").inputValue(), "", "it was another puzzle's");
    },
  );

  open("storing asks before a second record, and overwrites no colleague's edit", async (user) => {
    user.refusals.add("412");
    await user.open(`#/?grid=${PUZZLE}`);
    await user.page.getByText("Store this puzzle").click();
    await user.field("Title").fill("Monday");
    await user.button("Store").click();
    await user.sees("Stored as record 1");
    await fetch(`${user.server.url}v1/puzzles/1`, { method: "PATCH", body: '{"title": "Theirs"}' });
    await user.field("Title").fill("Mine");
    await user.button("Save the changes").click();
    await user.link("See the record as it is now").waitFor();
    assert.equal(JSON.parse(await user.server.call("v1/puzzles/1")).title, "Theirs");

    await user.field("Collection").fill("daily");
    await user.button("Store").click();
    await user.sees("already stored as record 1");
    assert.equal(await user.server.storedPuzzles(), 1);
    await user.button("Store another").click();
    await user.sees("Stored as record 2");

    await user.field("row 1, column 1").press("0");
    await user.button("Check").click();
    assert.equal(await user.field("Title").inputValue(), "Mine", "one cell was mended");
    await user.field("Author").fill("Never stored");
    await user.paste("row 1, column 1", ANOTHER);
    await user.sees("No match found");
    for (const label of ["Title", "Author"]) assert.equal(await user.field(label).inputValue(), "");
  });

  open("Check and the picture button are on a laptop's first screen", async (user) => {
    await user.page.setViewportSize({ width: 1280, height: 720 });
    await user.open("");
    for (const name of ["Check", "Read from a picture"]) await user.hasInSight(user.button(name));
  });

  open("an empty grid or a future date gets a question before it is stored", async (user) => {
    await user.open(`#/?grid=${"0".repeat(81)}`);
    await user.page.getByText("Store this puzzle").click();
    await user.button("Store").click();
    await user.sees("Store an empty grid?");
    await user.button("Cancel").click();
    await user.paste("row 1, column 1", PUZZLE);
    await user.field("Published").fill("2999-01-01");
    await user.button("Store").click();
    await user.sees("2999-01-01 is in the future");
    assert.equal(await user.server.storedPuzzles(), 0);
    await user.button("Store it").click();
    await user.sees("Stored as record 1");
  });

  open("what is typed stays through a new check, Back and a reload", async (user) => {
    await user.open(`#/?grid=${PUZZLE}`);
    await user.page.getByText("Store this puzzle").click();
    await user.field("Title").fill("Monday");
    await user.field("row 1, column 2").press("7");
    await user.link("Compare").click();
    await user.field("Puzzle B as text").fill("123 456");
    await user.page.reload();
    assert.equal(await user.field("Puzzle B as text").inputValue(), "123 456");
    await user.page.goBack();
    await user.sees("Nothing is stored yet");
    assert.equal(await user.gridShown("Puzzle"), PUZZLE.replace(".", "7"));
    await user.button("Check").click();
    await user.sees("No match found");
    assert.equal(await user.field("Title").inputValue(), "Monday");
  });

  open("on a phone the example, the result and the boards are in sight", async (user) => {
    await user.page.setViewportSize({ width: 360, height: 640 });
    await user.open("");
    await user.hasInSight(user.button("Try an example"));
    await user.button("Try an example").click();
    await user.hasInSight(user.page.getByRole("heading", { name: "3 matches" }));
    await user.page.getByRole("link", { name: "See the evidence" }).last().click();
    await user.page.locator(".step").last().click();
    await user.hasInSight(user.page.getByRole("grid", { name: "Puzzle A" }));
    await user.hasInSight(user.page.locator(".step").last());
  });

  both("a framed block that is pasted into the grid is read and checked", async (user) => {
    const lines = rowsOf(PUZZLE).map(
      (row) => `| ${row.replace(/.{3}/g, (three) => `${[...three].join(" ")} | `)}`,
    );
    await user.server.store("archive", STORED);
    await user.open("");
    await user.paste("row 5, column 5", lines.join("\n"));
    await user.sees("3 matches");
    assert.equal(await user.gridShown("Puzzle"), PUZZLE);

    await user.field("row 1, column 2").press("7");
    assert.equal(
      await user.page.locator(".match").count(),
      0,
      "results must go when the grid changes",
    );
  });

  open("a fault is shown with its line and cause", async (user) => {
    user.refusals.add("400");
    const rows = [...rowsOf(PUZZLE)];
    rows[3] = rows[3].slice(1);
    await user.open("");
    await user.field("Puzzle as text").fill(rows.join("\n"));
    await user.button("Check").click();
    assert.match(await user.page.getByRole("alert").innerText(), /Line 4[^]*\b8\b/);
  });

  open("a copy with several changed clues is found, and its evidence weighed", async (user) => {
    await user.server.store("archive", `${ANOTHER}\n`);
    const copy = [...ANOTHER.replace(/\d/, ".").replace(/\d/, ".")].reverse().join("");
    await user.open(`#/?grid=${copy}`);
    await user.sees("1 match");
    assert.deepEqual(await user.page.locator(".match .badge").allTextContents(), ["Similar"]);
    await user.link("See the evidence").click();
    await user.sees("far more than unrelated puzzles share");
    await user.button("End").click();
    assert.equal(await user.gridShown("Puzzle A"), ANOTHER);

    await user.open(`#/?grid=${PUZZLE}`);
    await user.sees("No match found");
    await user.sees("The search was thorough");
  });

  open("the limits of a search are stated, and long lists of matches go on", async (user) => {
    await user.server.store("bulk", `${PUZZLE}\n`.repeat(25), "?index=exact");
    await user.open(`#/?grid=${PUZZLE}`);
    await user.sees("25 matches");
    await user.sees("25 matches, but the search is incomplete");
    await user.sees("Incomplete: the collection “bulk” lacks an index");
    await user.button("Show more matches").click();
    await user.link("Puzzle 25").waitFor();
    assert.equal(await user.page.locator(".match").count(), 25);

    await user.field("Look for").selectOption("exact");
    await user.sees("for identical and equivalent puzzles only");
  });
});
