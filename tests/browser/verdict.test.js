// Holds the page's verdict against the server's, on weak matches and on random checks.
import assert from "node:assert/strict";
import { ANOTHER, OTHER, PUZZLE, jsonLines } from "./support/puzzles.js";
import { disguised, edited, seeded, shuffled } from "./support/random.js";
import { suite } from "./support/suite.js";

/** @import { Random } from "./support/random.js" */
/** @import { User } from "./support/user.js" */

const ROUNDS = 10;
const KINDS = ["identical", "equivalent", "edited", "same_solution", "similar"];

/** A puzzle of a generator that has only one solution. @param {Random} random */
function generated(random) {
  const solution = Array.from({ length: 81 }, (_, cell) => {
    const row = Math.floor(cell / 9);
    return String(((3 * row + Math.floor(row / 3) + cell) % 9) + 1);
  });
  for (const cell of shuffled(81, random).slice(0, 36)) solution[cell] = ".";
  return disguised(solution.join(""), random).join("");
}

/** The texts of each row's cells. @param {User} user @param {RegExp} name Of a table. */
const rowsShown = (user, name) =>
  user.page
    .getByRole("table", { name })
    .locator("tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) =>
        [...row.children].map((cell) => /** @type {HTMLElement} */ (cell).innerText),
      ),
    );

suite("The verdict", ({ open }) => {
  open("accuses no one of weak matches", async (user) => {
    const random = seeded(7);
    const [archive, book] = [20, 5].map((length) =>
      Array.from({ length }, () => generated(random)),
    );
    await user.server.store("archive", archive.join("\n"));
    await user.open("#/compilation");
    await user.chooseFile("book.txt", book.join("\n"));
    await user.sees("No strong match was found for the 5 puzzles");
    await user.sees("both seem to use one generator");
    assert.doesNotMatch(
      await user.page.locator("main").innerText(),
      /far more than|Who was first|Matches with/,
    );
    await user.page
      .getByRole("link", { name: /^Evidence for puzzle/ })
      .first()
      .click();
    await user.sees("Show the closest alignment anyway");
    await user.sees("It is no sign that anyone copied.");

    await user.open(`#/?grid=${book[0]}`);
    await user.sees(/^No strong match, only \d+ weak ones$/);
    const badges = await user.page.locator(".match .badge").allTextContents();
    assert.deepEqual([...new Set(badges)], ["Same solution, weak"]);

    await user.server.store("book", book.join("\n"));
    await user.open("#/collections");
    await user.button("Show the overlap").click();
    await user.sees(/^and \d+ weak$/);
    assert.equal(await user.page.locator(".shaded").count(), 0);
  });

  open("has the counts, dates and scope of the JSON, on random checks", async (user) => {
    const random = seeded(1999);
    /** @template Item @param {Item[]} items */
    const any = (items) => items[random(items.length)];
    const originals = [PUZZLE, OTHER, ANOTHER];
    const copy = () => disguised(any(originals), random);
    const makers = [
      () => any(originals),
      () => copy().join(""),
      () => edited(copy(), random(4), random),
      () => generated(random),
    ];
    const dates = ["1999", "2010-06", "2024-02-29", null];
    const puzzles = (/** @type {number} */ length) =>
      jsonLines(
        Array.from({ length }, () => ({
          grid: any([...makers, makers[3]])(),
          published: any(dates),
        })),
      );
    for (const [name, index] of [
      ["first", "deep"],
      ["second", "deep"],
      ["bare", "exact"],
    ])
      await user.server.store(name, puzzles(6), `?index=${index}`);
    await user.open("#/compilation");
    await user.page.getByText("How to read the file").click();

    const met = new Set();
    for (let round = 0; round < ROUNDS; round++) {
      const [name, isDamaged] = [`book${round}.jsonl`, random(3) === 0];
      const book = puzzles(2 + random(8)) + (isDamaged ? '{"grid": "123"}\n' : "");
      const [depth, way] = [
        any(["", "", "exact", "near", "deep", "thorough"]),
        any(["", "collection", "exclude"]),
      ];
      const collection = any(["first", "second", "bare"]);
      const scope = way
        ? `${way === "exclude" ? "All but" : "Only"} “\u2068${collection}\u2069”`
        : "All stored puzzles";
      await user.button("Clear").click();
      await user.field("Compare with").selectOption(scope);
      await user.field("Look for").selectOption(depth);
      await user.page.getByLabel("Skip entries").check();
      await user.chooseFile(name, book);
      const query = [
        `name=${name}`,
        "skip_invalid=true",
        depth && `${depth}=true`,
        way && `${way}=${collection}`,
      ];
      const report = JSON.parse(
        await user.server.call(`v1/check?${query.filter(Boolean).join("&")}`, book),
      );

      assert.equal(await user.page.locator(".verdict").textContent(), report.headline);
      assert.equal(await user.page.locator(".verdict + p bdi").textContent(), report.run.scope);
      for (const words of [`The search was ${report.depth}`, report.within, ...report.caveats])
        await user.sees(words);
      assert.equal(await user.page.getByText(/^Incomplete: /).count(), report.incomplete.length);
      assert.deepEqual(
        await user.page.locator(".source dd").allTextContents(),
        report.sources.flatMap((/** @type {any} */ { statements }) =>
          statements.map((/** @type {any} */ { text }) => text),
        ),
      );

      /** @type {any[]} */
      const strong = report.findings.filter((/** @type {any} */ { matches }) => !matches[0].weak);
      assert.equal(strong.length, report.strong);
      const tiles = await user.page.locator(".tiles :is(b, i)").allTextContents();
      assert.deepEqual(
        tiles.map((count) => Number(count) || 0),
        report.strong === 0
          ? []
          : KINDS.map((kind) => strong.filter(({ matches }) => matches[0].kind === kind).length),
      );
      const shown = (await rowsShown(user, /^Matches with/)).map(([own, , , recorded]) =>
        [
          own.match(/\d+/)?.[0],
          own.match(/\d{4}[-\d]*/)?.[0] ?? null,
          recorded.split("\n")[0],
        ].join(),
      );
      const found = strong.map(({ position, published, matches: [{ puzzle }] }) =>
        [position, published, puzzle.published ?? puzzle.received_at.slice(0, 10)].join(),
      );
      assert.deepEqual(shown.sort(), found.sort());
      const repeats = report.puzzles - report.classes + report.related.length;
      const others = await rowsShown(user, /^(Weak matches|Repeats within)/);
      assert.equal(others.length, report.findings.length - report.strong + repeats);

      if (report.strong > 0) met.add("strong");
      if (report.findings.length > report.strong) met.add("weak");
      met.add(report.complete ? "complete" : "incomplete");
      if (!depth) assert.equal(report.depth, "thorough");
    }
    assert.deepEqual([...met].sort(), ["complete", "incomplete", "strong", "weak"]);
  });
});
