import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { COMPILATION, OTHER, PUZZLE, STORED, TURNED, jsonLines } from "./support/puzzles.js";
import { suite } from "./support/suite.js";

/** @import { User } from "./support/user.js" */

/** The titles of the rows shown. @param {User} user */
const rowTitles = (user) => user.page.locator(".data td:first-child bdi").allTextContents();

suite("Checking a compilation", ({ open, both }) => {
  both(
    "a dropped file gives a summary and a table to filter, which is still there after the evidence",
    async (user) => {
      await user.server.store("archive", STORED);
      await user.open("#/compilation");
      await user.dropFile("week.jsonl", COMPILATION);
      await user.sees(
        "2 of the 5 puzzles of “week.jsonl” have a strong match among 4 stored puzzles.",
      );
      assert.deepEqual(await user.page.locator(".tiles b").allTextContents(), [
        "1",
        "1",
        "0",
        "0",
        "0",
      ]);
      assert.deepEqual(await rowTitles(user), ["Tuesday", "Monday", "Thursday", "Friday"]);

      const repeats = user.page.getByRole("region", { name: "Repeats within the file" });
      await user.field("Order").first().selectOption("By position");
      assert.deepEqual(await rowTitles(user), ["Monday", "Tuesday", "Thursday", "Friday"]);
      await user.field("Filter").first().fill("example 3");
      await repeats.getByLabel("Kind").selectOption("Equivalent (1)");
      await user.link("Evidence for the repeat in puzzle 4").click();
      await user.sees("a half turn");
      await user.page.goBack();
      await user.sees("Repeats within the file");
      assert.deepEqual(await rowTitles(user), ["Monday", "Thursday"]);
      assert.equal(await user.server.storedPuzzles(), 4);
    },
  );

  both("the report downloads as JSON, CSV and HTML", async (user) => {
    await user.server.store("archive", STORED);
    await user.open("#/compilation");
    await user.chooseFile("week.jsonl", COMPILATION);
    assert.equal(JSON.parse((await user.download("JSON")).text).summary.equivalent, 1);
    assert.match((await user.download("CSV")).text, /Monday.*equivalent/);
    const report = await user.download("Evidence report (HTML)");
    assert.equal(report.name, "week-report.html");
    assert.doesNotMatch(report.text, /<script|\bsrc=|href="(?!#)|url\(/);

    await user.page.goto(report.url);
    await user.sees(createHash("sha256").update(COMPILATION).digest("hex"));
    const finding = await user.page.locator("#puzzle-1").textContent();
    for (const words of [
      PUZZLE,
      TURNED,
      "Published 2021-03-14",
      "a quarter turn clockwise",
      "Turn the rows into columns",
    ]) {
      assert.ok(finding?.includes(words), words);
    }
    for (const words of ["Puzzle 3 occurs twice", "Puzzles 5 and 3", "without trusting kopi"])
      await user.sees(words);
    assert.equal(await user.page.locator("svg[role=img]").count(), 14);
    assert.doesNotMatch(report.text, /original|stolen/i);
  });

  both("a bad line is named, and can be skipped", async (user) => {
    user.refusals.add("400");
    await user.open("#/compilation");
    await user.chooseFile("list.txt", [PUZZLE, OTHER, PUZZLE.slice(1), TURNED].join("\n"));
    assert.match(await user.page.getByRole("alert").innerText(), /Line 3[^]*80/);
    await user.button("Skip it and check the rest").click();
    await user.sees("1 entry was skipped");
    await user.sees(
      "There were no stored puzzles to compare with the 3 puzzles of “list.txt” that were read. The check is incomplete",
    );
  });

  open(
    "it can leave a collection out, and the server knows every format that it offers",
    async (user) => {
      await user.server.store("archive", STORED);
      await user.server.store("this: week", COMPILATION);
      await user.open("#/compilation");
      await user.field("Compare with").selectOption("All but “\u2068this: week\u2069”");
      await user.chooseFile("week.jsonl", COMPILATION);
      await user.sees("among 4 stored puzzles");

      for (const option of (await user.field("Format").locator("option").all()).slice(1)) {
        const answer = await fetch(
          `${user.server.url}v1/check?input_format=${await option.getAttribute("value")}`,
          { method: "POST", body: PUZZLE },
        );
        assert.doesNotMatch(await answer.text(), /unknown input format/);
      }
    },
  );

  open("a check shows progress, and can be cancelled", async (user) => {
    await user.open("#/compilation");
    await user.page.route("**/v1/check*", () => {});
    await user.chooseFile("week.jsonl", COMPILATION);
    await user.page.getByRole("progressbar", { name: "Checking the file" }).waitFor();
    await user.button("Cancel").click();
    await user.sees("Cancelled.");
    await user.page.unroute("**/v1/check*");
    await user.button("Check").click();
    await user.sees("Repeats within the file");
  });

  open(
    "50,000 rows can be paged and filtered, with only one page of them in the document",
    async (user) => {
      await user.server.store("archive", STORED);
      await user.open("#/compilation");
      await user.field("Look for").selectOption("exact");
      // Every puzzle is a finding, and all but the first a repeat as well.
      const puzzles = Array.from({ length: 25_001 }, (_, i) => ({
        title: `No. ${i + 1}.`,
        grid: PUZZLE,
      }));
      // An unoptimised server on a busy machine needs a while for so many.
      user.page.setDefaultTimeout(120_000);
      await user.chooseFile("big.jsonl", jsonLines(puzzles));
      await user.sees("1–50 of 25,001 rows");
      await user.button("Next").first().click();
      await user.sees("51–100 of 25,001 rows");
      assert.ok((await user.page.locator("main *").count()) < 4000);
      for (const filter of await user.field("Filter").all()) await filter.fill("no. 24999.");
      assert.deepEqual(await rowTitles(user), ["No. 24999.", "No. 24999."]);
    },
  );
});
