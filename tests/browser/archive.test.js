// Keeping an archive: finding, correcting, updating and restoring.
import assert from "node:assert/strict";
import { ANOTHER, EDITED, OTHER, PUZZLE, STORED, TURNED, jsonLines } from "./support/puzzles.js";
import { suite } from "./support/suite.js";

/** @import { User } from "./support/user.js" */

/** @param {string[][]} rows */
const ledger = (rows) => ["puzzle,title,author", ...rows.map((row) => row.join(","))].join("\n");
const LEDGER = ledger([
  [PUZZLE, "Monday", "A. Smiht"],
  [OTHER, "Tuesday", "B. Jones"],
  [EDITED, "Wednesday", "B. Jones"],
]);
const CORRECTED = ledger([
  [PUZZLE, "Monday", "A. Smith"],
  [OTHER, "Tuesday", "B. Jones"],
  [ANOTHER, "Thursday", "B. Jones"],
]);

/** @param {User} user @param {number} id */
const record = async ({ server }, id) => JSON.parse(await server.call(`v1/puzzles/${id}`));

/** As another keeper would. @param {User} user @param {string} path @param {object} [fields] Else it deletes. */
async function changeElsewhere({ server }, path, fields) {
  const request = { method: fields ? "PATCH" : "DELETE", body: JSON.stringify(fields) };
  assert.ok((await fetch(server.url + path, request)).ok);
}

/** New, changed, unchanged and removed, once the button that goes on is there. @param {User} user @param {string} label */
async function dryRun(user, label) {
  await user.button(label).waitFor();
  return (await user.page.locator(".figures b").allTextContents()).map(Number);
}

/** @param {User} user @param {string} name */
const chooseMode = (user, name) => user.page.getByRole("radio", { name }).check();

suite("Keeping an archive", ({ open }) => {
  open("a title is found among many, and its author corrected", async (user) => {
    const rows = Array.from({ length: 200 }, (_, i) => [OTHER, `Daily ${i}`, "Desk"]);
    rows[150] = [PUZZLE, "Crème de la crème", "A. Smiht"];
    await user.server.store("ledger", ledger(rows));
    await user.open("#/collections");
    await user.field("Find a puzzle").fill("CREM");
    await user.page.keyboard.press("Enter");
    await user.sees("Puzzles 1–1 of 1");
    await user.page.getByRole("link", { name: "Crème de la crème" }).click();

    await user.button("Edit").click();
    await user.field("Author").fill(" A. Smith ");
    await user.button("Add a detail").click();
    await user.page.keyboard.type("level");
    await user.field("Value of detail 1").fill("hard");
    await user.page.reload();
    await user.button("Save").click();
    await user.sees("Saved.");
    const history = await user.page.getByRole("table", { name: "History" }).innerText();
    assert.match(history, /Detail “.level.”\s+None\s+hard[^]*Author\s+A\. Smiht\s+A\. Smith/);
    await user.sees("Changed after receipt");
    const { author, title, details } = await record(user, 151);
    assert.deepEqual([author, title, details], ["A. Smith", rows[150][1], { level: "hard" }]);

    await user.page.goBack();
    await user.sees("A. Smith");
    assert.equal(await user.field("Find a puzzle").inputValue(), "CREM");
  });

  open("the address keeps the filters and the page", async (user) => {
    const rows = Array.from({ length: 120 }, (_, i) => [OTHER, `Daily ${i}`, `Desk ${i % 2}`]);
    await user.server.store("ledger", ledger(rows));
    await user.server.store("other", ledger(rows.slice(0, 10)));
    await user.open("#/puzzles");
    await user.sees("of 130");
    await user.field("Author").fill("Desk 1");
    await user.field("Collection").selectOption("ledger");
    for (const range of ["1–24", "25–48"]) {
      await user.sees(`Puzzles ${range} of 60`);
      await user.button("Next").click();
    }
    await user.sees("Puzzles 49–60 of 60");
    await user.page.reload();
    await user.sees("Daily 119");
    await user.button("Previous").click();
    await user.sees("Puzzles 25–48 of 60");
    await user.page.goBack();
    await user.sees("Puzzles 49–60 of 60");
    await user.field("Find a puzzle").fill('"daily" OR *');
    await user.button("Search").click();
    await user.sees("Nothing was found");
  });

  open("an edit or a deletion does not overwrite what someone else has changed", async (user) => {
    user.refusals.add("412");
    await user.server.store("ledger", LEDGER);
    await user.open("#/record?id=1");
    await user.button("Edit").click();
    await user.field("Author").fill("A. Smith");
    await changeElsewhere(user, "v1/puzzles/1", { title: "Sunday" });
    await user.button("Save").click();
    await user.sees("changed in the meantime");
    assert.equal((await record(user, 1)).author, "A. Smiht");
    await user.button("Save").click();
    await user.sees("Saved.");
    const { title, author } = await record(user, 1);
    assert.deepEqual([title, author], ["Sunday", "A. Smith"]);

    await changeElsewhere(user, "v1/puzzles/1", { title: "Saturday" });
    await user.button("Delete this record").click();
    await user.button("Delete").click();
    await user.sees("It was not deleted");
    assert.equal(await user.server.storedPuzzles(), 3);
  });

  open("a corrected ledger is tried in each mode before it changes anything", async (user) => {
    await user.server.store("ledger", LEDGER);
    await user.open("#/collections");
    await user.chooseFile("ledger.csv", CORRECTED);
    await user.button("Import").click();
    assert.deepEqual(await dryRun(user, "Update the collection"), [1, 1, 1, 0]);
    await chooseMode(user, "Add Every");
    assert.deepEqual(await dryRun(user, "Add to the collection"), [3, 0, 0, 0]);
    await user.sees("2 of these puzzles are already there");
    await chooseMode(user, "Replace");
    assert.deepEqual(await dryRun(user, "Replace the collection"), [1, 1, 1, 1]);
    assert.equal((await record(user, 1)).author, "A. Smiht");

    await user.server.store("ledger", TURNED);
    await user.button("Replace the collection").click();
    await user.sees("has changed in the meantime");
    assert.deepEqual(await dryRun(user, "Replace the collection"), [1, 1, 1, 2]);
    await user.button("Replace the collection").click();
    await user.sees("1 new, 1 changed, 1 unchanged, 2 removed");
    assert.equal(await user.server.storedPuzzles(), 3);
    assert.equal((await record(user, 1)).author, "A. Smith");
  });

  open("an import that doubled the ledger says so, and is taken back", async (user) => {
    await user.server.store("ledger", LEDGER);
    await user.open("#/collections");
    await user.chooseFile("ledger.csv", CORRECTED);
    await user.button("Import").click();
    await chooseMode(user, "Add Every");
    await user.button("Add to the collection").click();
    await user.page.locator(".caveat", { hasText: "2 were already there" }).waitFor();

    await user.button("Imports ledger").click();
    await user.button("Take back import 2").click();
    await user.sees("The 3 puzzles that it added");
    await user.button("Take back").click();
    await user.sees("Took back import 2");
    await user.button("Take back import 2").waitFor({ state: "detached" });
    assert.equal(await user.server.storedPuzzles(), 3);
    assert.equal((await record(user, 1)).author, "A. Smiht");
  });

  open("the same file again brings back a record, and leaves the others alone", async (user) => {
    const list = [PUZZLE, OTHER, ANOTHER].join("\n");
    await user.server.store("list", list, "?author=Smiht");
    await changeElsewhere(user, "v1/puzzles/2");
    await user.open("#/collections");
    await user.chooseFile("list.txt", list);
    await user.button("Import").click();
    await chooseMode(user, "Add Every");
    await user.sees("1 of its records has been deleted since; “Update” brings back");

    await user.field("Author").fill("Smith");
    await user.seesNo("brings back");
    await user.button("Import").click();
    assert.deepEqual(await dryRun(user, "Update the collection"), [1, 0, 2, 0]);
    await user.button("Update the collection").click();
    await user.sees("1 new, 0 changed");
    assert.equal(JSON.parse(await user.server.call("v1/puzzles?author=Smith")).total, 1);
  });

  open("a wrong file is previewed, listed by its name, and taken back whole", async (user) => {
    const rows = (/** @type {string} */ author, /** @type {string} */ published) =>
      jsonLines([{ grid: PUZZLE, author, published }]);
    await user.server.store("ledger", rows("Desk", "1999"));
    await user.open("#/collections");
    await user.chooseFile("Ledger.jsonl", rows("Rival", "2024"));
    await user.button("Import").click();
    await user.sees("differs from its name only in case");
    await user.page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
    assert.equal(await user.server.storedPuzzles(), 1);

    await user.field("Collection").fill("ledger");
    await user.button("Import").click();
    await user.sees("changes 1 stated date");
    await user.page.getByRole("row", { name: /1999 2024/ }).waitFor();
    await user.button("Update the collection").click();
    await user.sees("1 changed");
    await user.button("Imports ledger").click();
    await user.page.getByRole("cell", { name: /Ledger\.jsonl/ }).waitFor();
    await user.button("Take back import 2").click();
    await user.button("Take back").click();
    await user.sees("Took back import 2");
    const { author, published, changed_after_receipt } = await record(user, 1);
    assert.deepEqual([author, published, changed_after_receipt], ["Desk", "1999", []]);
  });

  open("an author is found in any case", async (user) => {
    await user.server.store(
      "a",
      jsonLines([
        { grid: PUZZLE, author: "Émile Setter" },
        { grid: OTHER, author: "Émile Setters" },
      ]),
    );
    await user.open("#/puzzles");
    await user.field("Author").fill("émile SETTER");
    await user.button("Search").click();
    await user.sees("1–1 of 1");
  });

  open("export, delete and import keep who was first, as stated by the file", async (user) => {
    await user.server.store("first", jsonLines([{ grid: PUZZLE, title: "The original" }]));
    await user.page.waitForTimeout(1100);
    await user.server.store("second", jsonLines([{ grid: PUZZLE, title: "The latecomer" }]));
    await user.open("#/collections");
    const { name, text } = await user.download("Export first");
    await user.button("Delete first").click();
    await user.button("Delete").click();
    await user.sees("Deleted");
    await user.chooseFile(name, text);
    await user.button("Import").click();
    await user.button("Make it").click();
    await user.sees("Stored 1 puzzle");

    await user.open(`#/?grid=${PUZZLE}`);
    await user.sees("2 matches");
    const [first, second] = await user.page.locator(".match").allInnerTexts();
    assert.match(first, /The original[^]*First received .* as stated by its file/);
    assert.match(second, /The latecomer/);
    assert.doesNotMatch(second, /stated/);
  });

  open("an import takes its index, encoding, order of dates, and a year alone", async (user) => {
    const rows = [`${PUZZLE},\xcf\xb8\xf2\xf0,01/03/2024`, `${OTHER},Desk,`];
    const buffer = Buffer.from(["puzzle,author,date", ...rows].join("\n"), "latin1");
    await user.open("#/collections");
    const file = { name: "old.csv", mimeType: "text/csv", buffer };
    await user.page.locator("input[type=file]").setInputFiles(file);
    await user.page.getByText("How to read the file").click();
    await user.field("Text encoding").fill("windows-1251");
    await user.field("Order of dates").selectOption("mdy");
    await user.field("To be searched for").selectOption("near");
    await user.field("Published").fill("2999");
    await user.button("Import").click();
    await user.sees("2999 is in the future");
    assert.equal(await user.server.storedPuzzles(), 0);
    await user.button("Store it").click();
    await user.page.getByRole("cell", { name: "All kinds but similar" }).waitFor();
    const { author, published } = await record(user, 1);
    assert.deepEqual([author, published], ["Пётр", "2024-01-03"]);
    assert.equal((await record(user, 2)).published, "2999");
  });

  open("text that is not Unicode is stored only in the encoding that was chosen", async (user) => {
    user.refusals.add("400");
    const buffer = Buffer.from(
      `puzzle,author\n${OTHER},Desk\n${PUZZLE},\xcf\xb8\xf2\xf0`,
      "latin1",
    );
    await user.open("#/collections");
    await user.chooseFile("old.csv", buffer);
    await user.button("Import").click();
    await user.sees("Ï¸òð");
    const refusal = await user.page.getByRole("alert").innerText();
    assert.match(refusal, /^Line 3[^]*“Text encoding” set to windows-1252/);
    assert.doesNotMatch(refusal, /Skip/);
    await user.field("Read it as").selectOption("windows-1251");
    await user.sees("Пётр");
    assert.equal(await user.server.storedPuzzles(), 0);
    for (const option of await user.field("Read it as").locator("option").all())
      await user.server.call(
        `v1/convert?encoding=${await option.getAttribute("value")}`,
        `\ufeff${PUZZLE}`,
      );
    await user.button("Use this encoding").click();
    await user.sees("Stored 2 puzzles");
    assert.equal((await record(user, 2)).author, "Пётр");
  });

  open("a record's date can be corrected to a month or a year", async (user) => {
    await user.server.store("ledger", LEDGER, "?published=2024-05-06");
    await user.open("#/record?id=1");
    for (const date of ["1999-03", "1998"]) {
      await user.button("Edit").click();
      await user.field("Published").fill(date);
      await user.button("Save").click();
      await user.sees(`Published ${date}`);
      assert.equal((await record(user, 1)).published, date);
    }
  });

  open("names are trimmed, and dots or a name that is taken are refused", async (user) => {
    user.refusals.add("409");
    const objection = (/** @type {string} */ label) =>
      user.field(label).evaluate((/** @type {HTMLInputElement} */ box) => box.validationMessage);
    await user.server.store("archive", STORED);
    await user.open("#/collections");
    await user.chooseFile("list.txt", ANOTHER);
    for (const name of [".", " .. "]) {
      await user.field("Collection").fill(name);
      await user.button("Import").click();
      assert.match(await objection("Collection"), /cannot be named “\.\.?”/);
    }
    await user.field("Collection").fill("  spring ");
    await user.button("Import").click();

    await user.button("Rename spring").click();
    await user.field("New name").fill("..");
    assert.match(await objection("New name"), /cannot be named/);
    await user.field("New name").fill("archive");
    await user.button("Rename").click();
    assert.match(await user.page.getByRole("alert").innerText(), /archive/);
    await user.button("Rename spring").click();
    await user.field("New name").fill(" summer ");
    await user.button("Rename").click();
    await user.link("summer").waitFor();
    assert.equal((await record(user, 5)).collection, "summer");
    assert.equal(await user.page.getByRole("alert").count(), 0);
  });
});
