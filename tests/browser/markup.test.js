import assert from "node:assert/strict";
import { ANOTHER, EDITED, PUZZLE, TURNED, jsonLines } from "./support/puzzles.js";
import { suite } from "./support/suite.js";

/** @param {string} name */
const markup = (name) =>
  `<u>${name}</u><script>alert(1)</script><img src=x onerror=alert(1)>&amp;"'`;
const [TITLE, AUTHOR, SOURCE, NOTE, OWN_TITLE] = ["title", "author", "source", "note", "own"].map(
  markup,
);
const COLLECTION = "<u>a</u> &amp; <script>?#%";

/** @param {import("./support/user.js").User} user @param {string[]} texts */
async function seesAsText(user, texts) {
  for (const text of texts) await user.sees(text);
  assert.equal(await user.page.locator("body :is(u, script, img[src=x])").count(), 0);
}

suite("Text that holds markup", ({ open }) => {
  open("stays text in every view and in the report", async (user) => {
    const about = { title: TITLE, author: AUTHOR, source: SOURCE, [NOTE]: NOTE };
    await user.open("#/collections");
    await user.chooseFile(
      "<u>.jsonl",
      jsonLines([TURNED, EDITED].map((grid) => ({ grid, ...about }))),
    );
    await user.field("Collection").fill(COLLECTION);
    await user.button("Import").click();
    await user.button(`Delete ${COLLECTION}`).click();
    await seesAsText(user, [COLLECTION, "<u>.jsonl"]);
    await user.button("Cancel").click();

    await user.link(COLLECTION).click();
    await seesAsText(user, [TITLE, AUTHOR, COLLECTION]);
    await user.open("#/record?id=1");
    await seesAsText(user, [NOTE, TITLE, AUTHOR, SOURCE, COLLECTION]);
    await user.open(`#/?grid=${PUZZLE}`);
    await seesAsText(user, ["2 matches", TITLE, AUTHOR, SOURCE, COLLECTION]);
    await user.link("See the evidence").click();
    await seesAsText(user, ["From A to B", TITLE, AUTHOR, SOURCE, COLLECTION]);

    await user.link("Compilation").click();
    const grids = [PUZZLE, PUZZLE, PUZZLE, ANOTHER, ANOTHER.replace("7", ".")];
    await user.chooseFile(
      "<u>.jsonl",
      jsonLines(grids.map((grid) => ({ grid, title: OWN_TITLE }))),
    );
    await seesAsText(user, [OWN_TITLE, TITLE, AUTHOR]);
    await user.page.goto((await user.download("Evidence report (HTML)")).url);
    await seesAsText(user, [OWN_TITLE, TITLE, AUTHOR, SOURCE, COLLECTION]);
  });
});
