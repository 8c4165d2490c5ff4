import assert from "node:assert/strict";
import { readFile, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { OTHER, PUZZLE, STORED } from "./support/puzzles.js";
import { suite } from "./support/suite.js";

/**
 * Holds the next such request back, as a slow network would, until the function that this gives is called.
 * @param {import("./support/user.js").User} user
 * @param {string} address
 */
async function hold({ page }, address) {
  /** @type {(route: import("playwright-core").Route) => void} */
  let arrived = () => {};
  const held = new Promise((resolve) => (arrived = resolve));
  await page.route(address, (route) => arrived(route));
  return async () => {
    await (await held).continue();
    await page.unroute(address);
  };
}

suite("Collections", ({ open, both }) => {
  both("a file is imported, browsed, exported, and deleted after a confirmation", async (user) => {
    await user.open("#/collections");
    await user.chooseFile("archive.jsonl", STORED);
    await user.field("Author").fill("Puzzle desk");
    await user.button("Import").click();
    await user.sees(/Stored 4 puzzles in “.archive.”/);
    await user.chooseFile("archive.jsonl", STORED);
    await user.button("Import").click();
    await user.sees("This would change nothing");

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

  open("a bad file names its line and stores nothing, unless the line is skipped", async (user) => {
    user.refusals.add("400");
    await user.open("#/collections");
    await user.dropFile("list.txt", [PUZZLE, OTHER, `${PUZZLE}1`].join("\n"));
    await user.button("Import").click();
    assert.match(await user.page.getByRole("alert").innerText(), /Line 3[^]*82/);
    assert.equal(await user.server.storedPuzzles(), 0);
    await user.button("Skip it and import the rest").click();
    await user.sees("Stored 2 puzzles");
    await user.sees(/^Incomplete\. Line 3: .*82/);
  });

  open("a file that changed on disk asks to be chosen again", async (user) => {
    const path = join(user.server.directory, "list.txt");
    await writeFile(path, PUZZLE);
    await user.open("#/collections");
    await user.chooseWith(user.page.getByText("Drop a file here"), path);
    await writeFile(path, `${PUZZLE}\n${OTHER}`);
    await utimes(path, 1, 1);
    await user.button("Import").click();
    await user.chooseWith(user.button("Choose the file again"), path);
    await user.button("Import").click();
    await user.sees("Stored 2 puzzles");
  });

  open("no message outlives the state that it speaks of", async (user) => {
    await user.open("#/collections");
    for (let round = 0; round < 2; round++) {
      await user.sees("Nothing is stored yet");
      await user.chooseFile("archive.jsonl", STORED);
      await user.button("Import").click();
      await user.sees("Stored 4 puzzles");
      await user.seesNo(/Nothing is stored yet|Deleted/);
      await user.button("Delete archive").click();
      await user.button("Delete").click();
      await user.sees("Deleted");
      await user.seesNo("Stored 4 puzzles");
    }
    await user.link("API").click();
    await user.server.store("elsewhere", STORED);
    await user.link("Collections").click();
    await user.link("elsewhere").waitFor();
    await user.seesNo("Deleted");
  });

  open(
    "one file's values never pass to the next, but stay with it if it is mended",
    async (user) => {
      user.refusals.add("400");
      const values = () =>
        Promise.all(
          ["Collection", "Author", "Published"].map((name) => user.field(name).inputValue()),
        );
      /** @param {string} name @param {string} content */
      async function importAs(name, content) {
        await user.chooseFile(name, content);
        await user.field("Author").fill("Smith");
        await user.field("Published").fill("2020-01-02");
        await user.button("Import").click();
      }
      await user.open("#/collections");
      await importAs("one.txt", PUZZLE);
      await user.sees("Stored 1 puzzle");
      await user.chooseFile("two.txt", OTHER);
      assert.deepEqual(await values(), ["two", "", ""]);

      await importAs("two.txt", `${OTHER}\n${OTHER}1`);
      await user.page.getByRole("alert").waitFor();
      await user.chooseFile("two.txt", OTHER);
      assert.deepEqual(await values(), ["two", "Smith", "2020-01-02"]);
      await user.chooseFile("three.txt", OTHER);
      assert.deepEqual(await values(), ["three", "", ""]);
    },
  );

  open("another file keeps the collection that was typed, and nothing else", async (user) => {
    await user.server.store("ledger", STORED);
    await user.open("#/collections");
    await user.chooseFile("scan.txt", PUZZLE);
    await user.field("Collection").fill("ledger");
    await user.field("Author").fill("Smith");
    await user.button("Import").click();
    await user.button("Update the collection").waitFor();
    await user.chooseFile("scan.txt", `${OTHER}\n`);
    assert.equal(await user.field("Collection").inputValue(), "ledger");
    assert.equal(await user.field("Author").inputValue(), "");
  });

  open("an export is lost neither to another nor to a deletion", async (user) => {
    await user.server.store("archive", STORED);
    await user.server.store("second", PUZZLE);
    await user.open("#/collections");
    const release = await hold(user, "**/archive/export*");
    await user.button("Export archive").click();
    assert.equal((await user.download("Export second")).name, "second.jsonl");
    await user.button("Delete archive").click();
    await user.sees("its export was still running");

    const [download] = await Promise.all([user.page.waitForEvent("download"), release()]);
    const whole = await user.server.call("v1/collections/archive/export");
    assert.equal(await readFile(await download.path(), "utf8"), whole);
    await user.button("Delete archive").click();
    await user.sees("Its 4 puzzles will be lost");
  });

  open("an import goes on while its view is left, and its result waits", async (user) => {
    await user.open("#/collections");
    const release = await hold(user, "**/archive/puzzles*");
    await user.chooseFile("archive.jsonl", STORED);
    await user.button("Import").click();
    await user.link("API").click();
    await user.page.locator("nav .busy").waitFor();
    await user.page.goBack();
    await user.sees("Importing the file");
    await user.link("API").click();
    await release();
    await user.page.locator("nav .busy").waitFor({ state: "detached" });
    await user.page.goBack();
    await user.sees("Stored 4 puzzles");
    await user.link("archive").waitFor();
  });

  open("long work shows how many puzzles are done, and Cancel stops it", async (user) => {
    await user.open("#/collections");
    // Their deep index takes many seconds, of which the test waits for the first.
    const path = join(user.server.directory, "bulk.txt");
    await writeFile(path, `${PUZZLE}\n`.repeat(300_000));
    await user.chooseWith(user.page.getByText("Drop a file here"), path);
    await user.button("Import").click();
    await user.sees(/Importing: [\d,]+ puzzles, \d+%/);
    await user.button("Cancel").click();
    await user.sees("Cancelled.");
    while (!(await user.server.call("metrics")).includes("\nkopi_heavy_requests 0"))
      await user.page.waitForTimeout(100);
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
