// Visits every view wide and narrow, light and dark. With KOPI_SCREENSHOTS=DIR it saves each.
import assert from "node:assert/strict";
import { join } from "node:path";
import axe from "axe-core";
import { KILLER, TWELVE, transformed } from "./support/boards.js";
import { COMPILATION, EDITED, PUZZLE, STORED, evidenceOf } from "./support/puzzles.js";
import { suite } from "./support/suite.js";

/** @import { User } from "./support/user.js" */

const SCREENSHOTS = process.env.KOPI_SCREENSHOTS;

/** @type {{width: number, colorScheme: "light" | "dark"}[]} */
const LOOKS = [
  { width: 1280, colorScheme: "light" },
  { width: 360, colorScheme: "dark" },
];
if (SCREENSHOTS)
  LOOKS.push({ width: 1280, colorScheme: "dark" }, { width: 360, colorScheme: "light" });

/**
 * Fails on any finding of axe-core, and on a page that scrolls sideways.
 * @param {User} user
 * @param {string} view
 */
async function inspect({ page }, view) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const { width, colorScheme } of LOOKS) {
    const name = `${view}-${width}-${colorScheme}`;
    await page.setViewportSize({ width, height: 900 });
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    if (SCREENSHOTS)
      await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), fullPage: true });
    /** @type {axe.AxeResults} */
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
    const found = violations.map(
      ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
    );
    assert.deepEqual(found, [], name);
    assert.ok(
      await page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth),
      `${name} is too wide`,
    );
  }
}

suite("Every view is accessible and fits a phone", ({ open, guarded }) => {
  open("one puzzle", async (user) => {
    await user.open("");
    await user.sees("Nothing is stored yet");
    await inspect(user, "empty");
    await user.button("Try an example").click();
    await user.page.getByText("Store this puzzle").click();
    await inspect(user, "check");
    await user.open(evidenceOf(PUZZLE, EDITED, "&b_id=2"));
    await user.page
      .getByRole("button", { name: /^\d* ?Swap/ })
      .first()
      .click();
    await user.page.mouse.move(0, 0);
    await user.page.locator("td:has(.clue)").nth(8).focus();
    await inspect(user, "evidence");
    await user.open(`#/compare?a=${PUZZLE}`);
    await user.button("Compare").waitFor();
    await inspect(user, "compare");
  });

  open("a compilation and its report", async (user) => {
    user.refusals.add("400");
    await user.server.store("archive", STORED, "?index=exact");
    await user.server.store("own", `${COMPILATION}\n`);
    await user.open("#/compilation");
    await user.page.getByText("How to read the file").click();
    await user.chooseFile("list.txt", `${PUZZLE}\n${PUZZLE.slice(1)}`);
    await user.page.getByRole("alert").waitFor();
    await inspect(user, "error");
    await user.chooseFile("week.jsonl", COMPILATION);
    await user.page
      .getByText(/\d matches/)
      .first()
      .click();
    await user.button("Show its profile").click();
    await user.sees("Clue counts");
    await user.field("Title").fill("Out of date");
    await inspect(user, "compilation");
    await user.page.goto((await user.download("Evidence report (HTML)")).url);
    await inspect(user, "report");
  });

  open("a book and a doubtful photo", async (user) => {
    await user.open("#/compilation");
    await user.dropFiles("Drop a file here", [
      "examples/rival-book.pdf",
      "tests/data/photos/glare.jpg",
      "examples/archive.xlsx",
    ]);
    await user.sees("1 grid needs a look");
    await inspect(user, "book");
    await user.page.goto((await user.download("Evidence report (HTML)")).url);
    await inspect(user, "book-report");
    await user.open("");
    await user.chooseWith(user.button("Read from a picture"), "tests/data/photos/glare.jpg");
    await user.sees("Doubtful:");
    await inspect(user, "photo");
  });

  open("collections", async (user) => {
    await user.server.store("archive", STORED);
    await user.server.store("W".repeat(60), COMPILATION, "?index=exact");
    await user.open("#/collections");
    await user.link("archive").waitFor();
    await user.button("Show the overlap").click();
    await user.button("Imports archive").click();
    await user.chooseFile("archive.jsonl", COMPILATION);
    await user.button("Import").click();
    await user.button("Update the collection").waitFor();
    await inspect(user, "collections");
    await user.button("Leave it as it is").click();
    await user.button("Profile archive").click();
    await user.sees("Clue counts");
    await inspect(user, "profile");
    await user.link("archive").click();
    await user.sees("Example 4");
    await inspect(user, "browse");
    await user.open("#/record?id=2");
    await user.button("Edit").click();
    await user.field("Author").fill("A. Smith");
    await user.button("Add a detail").click();
    await inspect(user, "edit");
    await user.button("Save").click();
    await user.sees("Saved.");
    await user.link("See the evidence").waitFor();
    await inspect(user, "record");
  });

  open("other sizes and rules", async (user) => {
    await user.open(`#/?grid=${TWELVE}`);
    await user.sees("No match found");
    await inspect(user, "twelve");
    const joined = KILLER.replace("cage=8:1.7/cage=6:2.3", "cage=14:1.2.3.7");
    await user.open(evidenceOf(KILLER, await transformed(user, joined, ["I", "F"])));
    await user.button("Next").click();
    await inspect(user, "killer");
  });

  guarded("the desk", async (user) => {
    await user.server.store("archive", STORED);
    await user.server.store("week", COMPILATION, "?author=North&published=2026-01-05");
    await user.open("#/review");
    await user.field("Note").fill("Contract 12");
    await user.button("Licensed").click();
    await user.sees("is decided");
    await user.sees("1 review is open");
    await inspect(user, "review");
    await user.field("Show").selectOption("Decided");
    await user.sees("Contract 12");
    await inspect(user, "decided");
    await user.link("Tokens").click();
    await user.field("Name").fill("north");
    await user.button("Make a token").click();
    await user.button("Revoke north").waitFor();
    await inspect(user, "tokens");
    const token = await user.page.locator(".secret").innerText();
    await user.button("Forget token").click();
    await user.enterToken(token);
    await user.sees("Submit puzzles");
    await user.chooseFile("week.jsonl", COMPILATION);
    await user.button("Submit the file").waitFor();
    await inspect(user, "submission");
  });

  guarded("the API reference and the token's dialog", async (user) => {
    user.refusals.add("401");
    await user.page.goto(`${user.server.url}#/api`);
    await user.page.locator("summary", { hasText: "/v1/search" }).click();
    await inspect(user, "api");
    await user.link("Compilation").click();
    await user.field("Token").waitFor();
    await inspect(user, "token");
  });
});
