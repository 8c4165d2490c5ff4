import assert from "node:assert/strict";
import {
  ANOTHER,
  EDITED,
  OTHER,
  PUZZLE,
  STORED,
  TURNED,
  jsonLines,
  upsideDown,
} from "./support/puzzles.js";
import { TOKEN } from "./support/server.js";
import { suite } from "./support/suite.js";

/** @import { User } from "./support/user.js" */

/** @param {User} user @param {string} name @param {string} role */
async function makeToken(user, name, role) {
  await user.field("Name").fill(name);
  await user.field("Role").selectOption(role);
  await user.button("Make a token").click();
  await user.button(`Revoke ${name}`).waitFor();
  return user.page.locator(".secret").innerText();
}

/** @param {User} user @param {string} token */
async function become(user, token) {
  await user.page.goto(`${user.server.url}#/review`);
  await user.button("Forget token").click();
  await user.enterToken(token);
}

/** @param {User} user @param {string} token @param {object[]} puzzles @param {string} verdict */
async function hand(user, token, puzzles, verdict) {
  await become(user, token);
  await user.sees("Submit puzzles");
  await user.chooseFile("week.jsonl", jsonLines(puzzles));
  await user.sees(verdict);
  const before = await user.server.storedPuzzles();
  await user.button("Submit the file").click();
  await user.sees(`Submitted ${puzzles.length} puzzle`);
  assert.equal(await user.server.storedPuzzles(), before + puzzles.length);
  return user.page.locator("body").innerText();
}

suite("The editor's desk", ({ open, guarded }) => {
  guarded("three setters submit for three weeks, and an editor decides", async (user) => {
    const { keyboard } = user.page;
    const archive = [
      { grid: OTHER, title: "Old favourite", author: "House", published: "2019-03" },
    ];
    await user.server.store("archive", jsonLines(archive));
    await user.open("#/tokens");
    const [north, south, west] = [
      await makeToken(user, "north", "submitter"),
      await makeToken(user, "south", "submitter"),
      await makeToken(user, "west", "submitter"),
    ];
    const desk = await makeToken(user, "desk", "editor");

    await hand(
      user,
      north,
      [{ grid: PUZZLE, title: "First", published: "2026-01-05" }],
      "No match was found",
    );
    const week = [{ grid: ANOTHER }, { grid: upsideDown(OTHER), title: "Reprint" }];
    assert.doesNotMatch(
      await hand(user, south, week, "for 1 of 2 puzzles"),
      /archive\W*$|House|favourite|2019|Collections/m,
    );
    await become(user, desk);
    await user.sees("1 review is open");
    for (const fact of ["Reprint", "south", "Old favourite", "House", "Published 2019-03"])
      await user.sees(fact);
    const lined = await user.page.locator(".half .board table").allTextContents();
    assert.deepEqual(
      lined,
      [OTHER, OTHER].map((grid) => grid.replaceAll(".", "")),
    );
    await keyboard.type("nContract 12\n2");
    await user.sees("Nothing waits for a decision");

    await hand(user, west, [{ grid: EDITED, title: "Second week" }], "for 1 of 1 puzzle");
    await hand(
      user,
      south,
      [{ grid: upsideDown(ANOTHER), title: "Third week" }],
      "for 1 of 1 puzzle",
    );
    await become(user, desk);
    await user.sees("2 reviews are open");
    await user.sees("Second week");
    await keyboard.press("4");
    await user.sees("Third week");
    await user.button("Reopen review 2").click();
    await user.sees("Second week");
    await keyboard.down("1");
    await user.sees("Third week");
    await keyboard.down("1");
    await keyboard.up("1");
    await keyboard.press("3");
    await user.sees("0 reviews are open");

    const { reviews } = JSON.parse(await user.server.call("v1/reviews?state=decided"));
    assert.deepEqual(
      reviews
        .map((/** @type {any} */ { puzzle, decision: { verdict, note, by } }) => [
          puzzle.author,
          verdict,
          note,
          by,
        ])
        .sort(),
      [
        ["south", "licensed", "Contract 12", "desk"],
        ["south", "own", null, "desk"],
        ["west", "copy", null, "desk"],
      ],
    );
    await user.field("Show").selectOption("Decided");
    await user.sees("Contract 12");
    await user.button("Reopen review 3").click();
    await user.sees("1 review is open");
    await user.link("Reprint").click();
    await user.button("Edit").click();
    await user.field("Source").fill("Licensed");
    await user.button("Save").click();
    await user.sees("by desk");
    await user.link("Collections").click();
    await user.button("Rename archive").waitFor();
    assert.equal(await user.button("Delete archive").or(user.link("Tokens")).count(), 0);
    await user.link("Check submissions").click();
    await user.sees("Contract 12");

    await become(user, TOKEN);
    await user.link("Tokens").click();
    await user.button("Revoke west").click();
    await user.button("Revoke").click();
    await user.sees("Revoked");
    await become(user, west);
    await user.sees("did not accept that token");
  });

  open("an import says how many reviews it opened, and leads to just those", async (user) => {
    await user.server.store("archive", STORED);
    await user.server.store("earlier", upsideDown(OTHER));
    await user.open("#/collections");
    await user.chooseFile("week.jsonl", jsonLines([{ grid: upsideDown(TURNED), title: "Monday" }]));
    await user.button("Import").click();
    await user.sees("opened 1 review.");
    await user.link("See its reviews").click();
    await user.sees("Monday");
    await user.sees("2 reviews are open in all");
    assert.equal(await user.button("Next").count(), 0);
    await user.button("Show the others too").click();
    await user.field("Collection").selectOption("All");
    await user.sees("Review 1 Equivalent");
    await user.button("Next").click();
    await user.sees("Monday");
    await user.button("Coincidence").click();
    await user.sees("1 review is open");
    await user.sees("Review 1 Equivalent");
  });

  guarded("a list that could not be loaded has no pages to turn", async (user) => {
    user.refusals.add("401");
    await user.page.goto(`${user.server.url}#/review`);
    await user.field("Token").press("Escape");
    await user.button("Try again").waitFor();
    assert.equal(await user.button("Previous").or(user.button("Next")).count(), 0);
  });

  open("a colleague's decision is not overwritten", async (user) => {
    for (const name of ["archive", "week"]) await user.server.store(name, OTHER);
    await user.open("#/review");
    await user.sees("1 review is open");
    const decision = { method: "PUT", body: JSON.stringify({ verdict: "licensed" }) };
    assert.ok((await fetch(`${user.server.url}v1/reviews/1/decision`, decision)).ok);
    await user.page.keyboard.press("1");
    await user.sees("was decided in the meantime");
    assert.match(await user.server.call("v1/reviews/1"), /"verdict":"licensed"/);
  });

  open("the first token is an admin's, and the tab goes on with it", async (user) => {
    await user.open("#/tokens");
    await user.sees("asks for no token yet");
    assert.equal(await user.field("Role").locator("option:enabled").count(), 1);
    await makeToken(user, "owner", "admin");
    await makeToken(user, "guest", "reader");
    assert.equal((await fetch(`${user.server.url}v1/stats`)).status, 401);
  });
});
