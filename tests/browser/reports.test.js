import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ANOTHER, COMPILATION, OTHER, PUZZLE, STORED, jsonLines } from "./support/puzzles.js";
import { suite } from "./support/suite.js";

/** @import { User } from "./support/user.js" */

const TWO_OF_FIVE =
  "2 of the 5 puzzles of “week.jsonl” have a strong match among 4 stored puzzles.";

/** @param {User} user */
async function checkWeek(user) {
  await user.server.store("archive", STORED);
  await user.open("#/compilation");
  await user.chooseFile("week.jsonl", COMPILATION);
  await user.sees(TWO_OF_FIVE);
}

suite("A report", ({ open, guarded }) => {
  open("opens with the verdict of the evidence report, and its plot", async (user) => {
    await user.server.store("archive", STORED);
    await user.open("#/compilation");
    await user.field("Title").fill("Teasers");
    await user.field("Author").fill("A. Setter");
    await user.field("Published").fill("2015");
    const copies = STORED.trim()
      .split("\n")
      .map((line) => JSON.parse(line).grid);
    await user.chooseFile("book.txt", copies.join("\n"));
    await user.sees("“book.txt” came first for all 4");
    await user.hasInSight(user.page.locator(".verdict"));
    const dots = (await user.page.locator(".plot .exact").getAttribute("d")) ?? "";
    assert.match(dots, /^M14 96h0(M[^M]+){2}M106 4h0$/);

    const sentences = await user.page
      .locator(".verdict, .file-facts dd, .source :is(summary, dd)")
      .allTextContents();
    assert.deepEqual(sentences.slice(1, 4), ["Teasers", "A. Setter", "2015 (stated)"]);
    const { text } = await user.download("Evidence report (HTML)");
    for (const sentence of [...sentences, "book.txt"]) assert.ok(text.includes(sentence), sentence);

    await user.field("Author").fill("B. Setter");
    await user.chooseFile("next.txt", PUZZLE);
    await user.sees("1 of the 1 puzzle of “next.txt”");
    assert.deepEqual(await user.page.locator(".file-facts dd").allTextContents(), [
      "Not given",
      "B. Setter",
      "Not given for the whole",
    ]);
  });

  open("takes nothing over from another file of the same name", async (user) => {
    await user.open("#/compilation");
    await user.field("Published").fill("2015");
    await user.chooseFile("scan.txt", PUZZLE);
    await user.sees("2015 (stated)");
    await user.chooseFile("scan.txt", `${OTHER}\n${ANOTHER}`);
    await user.sees(/2 puzzles/);
    assert.equal(await user.field("Published").inputValue(), "");
    assert.equal(JSON.parse((await user.download("JSON")).text).file.published, null);
  });

  open("downloads as it is on the screen, whatever has been stored since", async (user) => {
    await checkWeek(user);
    await user.server.store("week", COMPILATION);
    await user.link("Puzzle").click();
    await user.page.goBack();
    await user.sees("The stored puzzles have changed since this check.");
    assert.ok((await user.download("Evidence report (HTML)")).text.includes(TWO_OF_FIVE));
    assert.doesNotMatch((await user.download("CSV")).text, /,week,/);
    assert.equal(JSON.parse((await user.download("JSON")).text).findings.length, 2);

    await user.button("Check again").click();
    await user.sees("Its own import into “week” was left out.");
    await user.seesNo("Out of date");
  });

  open(
    "leaves out a stored file's own import, and not the rest of its collection",
    async (user) => {
      await user.server.store("archive", STORED);
      await user.server.store("archive", COMPILATION, "?mode=append");
      await user.open("#/compilation");
      await user.chooseFile("week.jsonl", COMPILATION);
      await user.sees(TWO_OF_FIVE);
      await user.sees("less import 2 of “archive”");
      await user.page.getByLabel("compare with that import too").check();
      await user.button("Check again").click();
      await user.sees("5 of the 5 puzzles of “week.jsonl” have a strong match among 9");
      assert.equal(await user.page.getByRole("button", { name: "Leave out" }).count(), 0);
    },
  );

  open("is out of date once this tab has changed what is stored", async (user) => {
    await checkWeek(user);
    await user.open(`#/?grid=${ANOTHER}`);
    await user.page.getByText("Store this puzzle").click();
    /** @type {Promise<import("playwright-core").Route>} */
    const held = new Promise((hold) => user.page.route("**/v1/puzzles", hold, { times: 1 }));
    await user.button("Store").click();
    await user.link("Compilation").click();
    await user.sees(TWO_OF_FIVE);
    await user.seesNo("Out of date");
    await (await held).continue();
    await user.sees("The stored puzzles have changed since this check.");
  });

  open("is out of date while any choice differs from its own", async (user) => {
    await checkWeek(user);
    const [scope, depth] = [user.field("Compare with"), user.field("Look for")];
    for (const [change, undo] of [
      [() => scope.selectOption({ index: 2 }), () => scope.selectOption({ index: 0 })],
      [() => depth.selectOption("thorough"), () => depth.selectOption("")],
      [() => user.field("Title").fill("Week"), () => user.field("Title").fill("")],
    ]) {
      await change();
      await user.sees("Out of date");
      await undo();
      await user.seesNo("Out of date");
    }
    await scope.selectOption("Nothing: only find repeats within the file");
    await user.button("Check again").click();
    await user.sees("Nothing was searched but the 5 puzzles");
    await user.sees("Repeats within the file");
    await user.seesNo("Matches with stored puzzles");
  });

  open("lists as many as its tiles and links say", async (user) => {
    await user.server.store("archive", STORED + jsonLines(Array(11).fill({ grid: OTHER })));
    await user.server.store("other", STORED);
    await user.open("#/compilation");
    await user.field("Compare with").selectOption("Only “\u2068archive\u2069”");
    await user.chooseFile("week.jsonl", COMPILATION);
    const matches = user.page.getByRole("region", { name: "Matches with stored puzzles" });
    await user.page.getByRole("button", { name: /^1 Equivalent/ }).click();
    await user.hasInSight(matches.getByText("1–1 of 1 row"));
    await matches.getByText("3 matches").click();
    assert.equal(await matches.locator(".all-matches li").count(), 3);

    await user.page.getByRole("button", { name: /^1 Identical/ }).click();
    await matches.getByText("12 matches").click();
    await user.link("See all 12").click();
    await user.page.getByRole("heading", { name: "12 matches" }).waitFor();
    await user.sees(/Searched only “.archive.”/);
    await user.link("Search all stored puzzles").click();
    await user.sees("13 matches");
  });

  guarded("outlasts a reload, with its file, but not its token", async (user) => {
    await checkWeek(user);
    await user.page.reload();
    await user.sees(TWO_OF_FIVE);
    await user.seesNo("Out of date");
    assert.match((await user.download("CSV")).text, /Monday/);
    await user.field("Look for").selectOption("exact");
    await user.button("Check again").click();
    await user.sees("for identical and equivalent puzzles only");

    await user.button("Forget token").click();
    await user.field("Token").waitFor();
    const kept = await user.page.evaluate(async () => {
      const done = (/** @type {IDBRequest} */ request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open("kopi"));
      return done(database.transaction("reports").objectStore("reports").count());
    });
    assert.equal(kept, 0);
  });

  open("asks for a file again once it has changed on disk", async (user) => {
    user.refusals.add("400").add("net::");
    const path = join(user.server.directory, "list.txt");
    await writeFile(path, `${PUZZLE}\n${OTHER.slice(1)}\n`);
    await user.open("#/compilation");
    await user.page.locator("input[type=file]").first().setInputFiles(path);
    await user.sees("Line 2");
    await writeFile(path, `${PUZZLE}\n${OTHER}\n`);
    await user.button("Check").click();
    await user.chooseWith(user.button("Choose the file again"), path);
    await user.sees("the 2 puzzles of “list.txt”");
  });

  open("names faulty puzzles, and gives the file's profile and clusters", async (user) => {
    await user.open("#/compilation");
    await user.chooseFile("week.jsonl", COMPILATION + jsonLines([{ grid: "1".repeat(81) }]));
    await user.sees("Its clues clash");
    await user.button("Show its profile").click();
    await user.sees("Puzzle 3 and 2 others");
    const { text } = await user.download("Download each puzzle’s cluster");
    assert.equal(text, "1\n2\n3\n3\n3\n6\n");
  });

  open("can be of a stored collection, against one other or all", async (user) => {
    await user.server.store("archive", STORED);
    await user.server.store("week", COMPILATION);
    await user.server.store("third", ANOTHER);
    await user.open("#/report?stored=week&collection=archive&depth=near");
    await user.sees("2 of the 5 puzzles of “week” have a strong match among 4 stored puzzles.");
    await user.sees("Not searched");
    await user.field("Filter").first().fill("monday");
    await user.link("Evidence for puzzle 1").click();
    await user.link("Monday").waitFor();
    await user.page.goBack();
    await user.sees("1–1 of 1 row");

    await user.field("Compare with").selectOption("All other stored puzzles");
    await user.sees("5 of the 5 puzzles of “week” have a strong match among 5 stored puzzles.");
    assert.match(user.page.url(), /#\/report\?stored=week&depth=near$/);
    assert.match((await user.download("CSV")).text, /,third,/);
    await user.open("#/report?stored=third");
    await user.sees("1 of the 1 puzzle of “third”");
  });
});
