import assert from "node:assert/strict";
import { mkdir, copyFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PUZZLE } from "./support/puzzles.js";
import { suite } from "./support/suite.js";
import { projectFile } from "./support/user.js";

/** @import { User } from "./support/user.js" */

const BOOK = "examples/rival-book.pdf";
const ARCHIVE = "examples/archive.xlsx";
const PHOTO = "tests/data/photos/glare.jpg";
/** The book's second puzzle, which the photo shows without the 1 in its middle. */
const PHOTOGRAPHED =
  ".5........24...6.....9....16.2.....83...1..4..8...65.....6.8..9....3..8419.......";

/** @param {User} user @param {string} name Of the grid. */
async function mendPhoto(user, name) {
  await user.page.waitForFunction(() => {
    const canvas = document.querySelector("canvas");
    return canvas?.getContext("2d")?.getImageData(9, 9, 1, 1).data[3] === 255;
  });
  const grid = user.page.getByRole("grid", { name });
  assert.ok((await grid.getByLabel("doubtful").count()) > 0);
  await grid.getByLabel("row 5, column 5").press("1");
  assert.equal(await user.gridShown(name), PHOTOGRAPHED);
  const tick = user.field(`${name} is now as in the picture`);
  assert.equal(await tick.isChecked(), false, "a keystroke settles nothing");
  await tick.check();
}

/** @param {User} user */
const storedPuzzles = async (user) => JSON.parse(await user.server.call("v1/puzzles")).puzzles;

suite("Books and photos", ({ open, both }) => {
  both("a PDF dropped with a workbook leads to the evidence, and stores nothing", async (user) => {
    await user.server.store("unrelated", PUZZLE);
    await user.open("#/compilation");
    await user.dropFiles("Drop a file here", [ARCHIVE, BOOK]);
    await user.sees(
      "4 of the 8 puzzles of “rival-book.pdf” have a strong match among the 5 of “archive.xlsx”.",
    );
    await user.sees("No grid was found on page 1.");
    await user.sees('sheet "archive", row 2');
    const report = await user.download("Evidence report (HTML)");

    await user.link("Evidence for puzzle 2").click();
    for (const words of ["Page 2 of the file", "Row 2 of the other file", "They give B"])
      await user.sees(words);
    assert.equal(await user.gridShown("Puzzle A"), PHOTOGRAPHED);
    assert.equal(await user.server.storedPuzzles(), 1);

    await user.page.goto(report.url);
    assert.match((await user.page.locator("#puzzle-2").textContent()) ?? "", /page 2/);
    const widths = await user.page
      .locator("article img")
      .evaluateAll((all) =>
        all.map((image) => /** @type {HTMLImageElement} */ (image).naturalWidth > 0),
      );
    assert.deepEqual(widths, [true, true, true, true]);
  });

  open(
    "a photo taken on a phone is marked doubtful in the evidence until it is corrected",
    async (user) => {
      const devTools = await user.page.context().newCDPSession(user.page);
      await devTools.send("Emulation.setTouchEmulationEnabled", { enabled: true });
      await user.page.setViewportSize({ width: 360, height: 740 });
      await user.open("#/compilation");
      await user.dropFiles("Or compare with a file", [ARCHIVE]);
      const camera = await user.chooseWith(user.button("Take a photo"), PHOTO);
      assert.equal(await camera.getAttribute("capture"), "environment");
      await devTools.detach();
      await user.sees("1 grid was doubtful");
      assert.deepEqual(await user.page.locator("section .data .badge").allTextContents(), [
        "Doubtful",
        "Edited",
      ]);
      await user.link("Evidence for puzzle 1").click();
      await user.sees("Doubtful: this grid was read from a picture");
      await user.page.goBack();

      await mendPhoto(user, "Puzzle 1");
      await user.button("Check the corrected grids").click();
      await user.sees("corrected by the user in r5c5");
      await user.sees("A person changed 1 cell in 1 grid after the reading.");
      assert.deepEqual(await user.page.locator("section .data .badge").allTextContents(), [
        "Corrected",
        "Equivalent",
      ]);
      assert.match(
        (await user.download("Evidence report (HTML)")).text,
        /corrected by the user[^]*<img/,
      );
      await user.link("Evidence for puzzle 1").click();
      await user.sees("They give B");
      await user.sees("That is after a person corrected 1 cell of A.");
      assert.equal(await user.gridShown("Puzzle A"), PHOTOGRAPHED);
      assert.equal(await user.page.getByText("Doubtful").count(), 0);
    },
  );

  open("one click turns a cell from a clue into an entry, and back", async (user) => {
    await user.open("");
    await user.chooseWith(user.button("Read from a picture"), PHOTO);
    await user.sees("Doubtful:");
    const [read, cell] = [await user.gridShown("Puzzle"), user.page.getByLabel("row 1, column 2")];
    await cell.click();
    assert.equal(await user.gridShown("Puzzle"), read);
    await user.page.getByLabel("A click turns a clue").check();
    await cell.click();
    assert.equal(await user.gridShown("Puzzle"), read.replace("5", "."));
    assert.equal(await cell.getAttribute("placeholder"), "5");
    await cell.click();
    assert.equal(await user.gridShown("Puzzle"), read);
  });

  open("a scan on the archive's side can be corrected too", async (user) => {
    await user.open("#/compilation");
    await user.dropFiles("Or compare with a file", [PHOTO]);
    await user.chooseFile("mine.txt", PHOTOGRAPHED);
    await user.sees("1 grid of the other file needs a look");
    await mendPhoto(user, "Puzzle 1 of the other file");
    await user.button("Check the corrected grids").click();
    await user.sees("corrected by the user in r5c5");
    const badges = await user.page.locator("section .data .badge").allTextContents();
    assert.deepEqual(badges, ["Identical", "Corrected"]);
    assert.match((await user.download("JSON")).text, RegExp(`--correct-against 1:${PHOTOGRAPHED}`));
  });

  open("a dropped folder is stored only after its doubtful grid has been shown", async (user) => {
    const folder = join(user.server.directory, "spring");
    await mkdir(join(folder, "photos"), { recursive: true });
    await copyFile(projectFile(BOOK), join(folder, "book.pdf"));
    await copyFile(projectFile(PHOTO), join(folder, "photos/1.jpg"));
    await writeFile(join(folder, "README.txt"), "Our spring issues.");
    await user.open("#/collections");
    // Only the browser itself can make a drop that holds a folder.
    await user.sees("Nothing is stored yet");
    const target = user.page.getByText("Drop a file here");
    await target.scrollIntoViewIfNeeded();
    const { x = 0, y = 0 } = (await target.boundingBox()) ?? {};
    const devTools = await user.page.context().newCDPSession(user.page);
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await devTools.send("Input.dispatchDragEvent", {
        type,
        x,
        y,
        data: { items: [], files: [folder], dragOperationsMask: 1 },
      });
    }
    await user.sees("3 files");
    await user.button("Import").click();
    await user.sees("1 grid needs a look");
    assert.equal(await user.server.storedPuzzles(), 0);
    await mendPhoto(user, "Puzzle 9");
    await user.button("Store the corrected grids").click();
    await user.sees(/Stored 9 puzzles in .*spring/);
    await user.sees("spring/README.txt: passed over");
    const stored = await storedPuzzles(user);
    assert.deepEqual(
      [stored[7].file, stored[7].page, stored[7].title],
      ["spring/book.pdf", 3, "Puzzle 8"],
    );
    assert.deepEqual(
      [stored[8].file, stored[8].grid, stored[8].doubtful],
      ["spring/photos/1.jpg", PHOTOGRAPHED, []],
    );
    assert.deepEqual(stored[8].corrected, [{ row: 5, column: 5, from: 0, to: 1 }]);
  });

  open("a grid that is stored uncorrected stays doubtful", async (user) => {
    await user.open("#/collections");
    await user.dropFiles("Drop a file here", [PHOTO]);
    await user.button("Import").click();
    await user.button("Store the corrected grids").click();
    await user.sees("1 grid was doubtful");
    await user.open(`#/?grid=${PHOTOGRAPHED}`);
    await user.sees("Doubtful: this grid was read from a picture");
  });

  open("one puzzle can be read from a picture, but not from a book of several", async (user) => {
    await user.open("");
    await user.chooseWith(user.button("Read from a picture"), BOOK);
    await user.sees("It has 8 puzzles");
    await user.chooseWith(user.button("Read from a picture"), PHOTO);
    await user.sees("Doubtful: this grid was read from a picture");
    await mendPhoto(user, "Puzzle");
    await user.button("Check").click();
    await user.page.getByText("Store this puzzle").click();
    await user.button("Store").click();
    await user.link("record 1").click();
    await user.sees("Record 1");
    await user.sees("Corrected: a person changed row 5, column 5 after the reading.");
    const [{ doubtful, corrected }] = await storedPuzzles(user);
    assert.deepEqual([doubtful, corrected], [[], [{ row: 5, column: 5, from: 0, to: 1 }]]);
  });

  open("a photo's doubts stay with its grid, and with no other", async (user) => {
    const doubts = () => user.page.locator("input.doubtful").count();
    const crop = user.page.locator(".crop");
    await user.server.store("archive", PHOTOGRAPHED);
    await user.open("");
    await user.chooseWith(user.button("Read from a picture"), PHOTO);
    const picture = await crop.boundingBox();
    const grid = await user.page.getByRole("grid", { name: "Puzzle" }).boundingBox();
    assert.equal(picture?.y, grid?.y);
    const count = await doubts();
    assert.ok(count > 0);

    await user.button("Check").click();
    await user.link("See the evidence").click();
    await user.sees("From A to B");
    await user.sees("Doubtful: this grid was read from a picture");
    await user.page.goBack();
    await user.page.reload();
    await user.sees("1 match");
    assert.deepEqual([await doubts(), await crop.count()], [count, 1]);

    await user.page.getByText("Store this puzzle").click();
    await user.button("Store").click();
    await user.sees("Stored as record 2");
    assert.equal((await storedPuzzles(user))[1].doubtful.length, count);

    await user.paste("row 1, column 1", PUZZLE);
    await user.sees("No match found");
    assert.deepEqual([await doubts(), await crop.count()], [0, 0]);
    await user.button("Undo").click();
    assert.deepEqual([await doubts(), await crop.count()], [count, 1]);
  });

  open(
    "a reviewed grid is settled only by a person's word, and can be opened again",
    async (user) => {
      await user.open("#/compilation");
      await user.dropFiles("Drop a file here", [PHOTO, ARCHIVE]);
      await user.page
        .getByRole("grid", { name: "Puzzle 1" })
        .getByLabel("row 5, column 5")
        .press("1");
      await user.button("Check the corrected grids").click();
      await user.sees("Changed but not ticked: Puzzle 1.");
      await user.button("Yes, go on").click();
      await user.sees("Grids that you have looked at");
      await user.page.reload();
      await user.field("Puzzle 1 is now as in the picture").uncheck();
      assert.equal(await user.gridShown("Puzzle 1"), PHOTOGRAPHED);
      await user.page
        .getByRole("grid", { name: "Puzzle 1" })
        .getByLabel("row 5, column 5")
        .press("0");
      await user.button("Check the corrected grids").click();
      await user.sees("1 grid needs a look");
    },
  );

  open(
    "each of several files shows its side and can be moved, and a page can be asked for",
    async (user) => {
      const row = (/** @type {string} */ name) =>
        user.page.getByRole("table", { name: "Files" }).getByRole("row", { name });
      await user.open("#/compilation");
      await user.dropFiles("Drop a file here", [ARCHIVE, BOOK, "examples/archive.csv"]);
      await user.sees(/^4 of .*8 puzzles/);
      assert.match(await row("rival-book.pdf").innerText(), /Checked/);
      assert.match(await row("archive.csv").innerText(), /Compared with/);

      const matches = user.page.getByRole("region", { name: /^Matches with/ });
      const places = () => matches.locator("td:first-child small:first-of-type").allTextContents();
      const onPage2 = (await places()).filter((place) => place.startsWith("Page 2"));
      await matches.getByLabel("Filter").fill("page 2");
      assert.deepEqual(await places(), onPage2);
      assert.ok(onPage2.length > 0 && onPage2.length < 4);

      await row("archive.csv").getByRole("button").click();
      await user.sees(/^\d+ of .*13 puzzles/);
    },
  );
});
