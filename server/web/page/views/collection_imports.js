// The imports that made a collection.
import { imports } from "../api/client.js";
import { labelOf } from "../model/diagnostics.js";
import { reviewLink, searchLink } from "../model/links.js";
import { counted, moment, number } from "../model/words.js";
import { Activity } from "../ui/activity.js";
import { anchor, button, fill, h, inRow, paragraph, small, userText } from "../ui/dom.js";
import { pagedTable } from "../ui/paging.js";

/** @import { Import } from "../api/types.js" */

const HEADINGS = ["Import", "Received", "Added", "Settings", "File"];

/** @param {Import} batch */
function settings({ options }) {
  const { mode, ...others } = options ?? {};
  return [
    mode && h("div", {}, labelOf(mode)),
    Object.entries(others).map(([name, value]) => small(`${labelOf(name)}: `, userText(value))),
  ];
}

/**
 * @param {string} name
 * @param {(batch: Import) => unknown} takeBack
 * @returns {import("./collections.js").Detail}
 */
export function collectionImports(name, takeBack) {
  const activity = new Activity();
  const listing = h("div");

  /** @param {Import} batch */
  function cellsOf(batch) {
    const { id, received_at, stored, puzzles, updated, removed, file, file_sha256 } = batch;
    const undo = button("Take back", "small writes", () => takeBack(batch));
    undo.setAttribute("aria-label", `Take back import ${id}`);
    return [
      inRow(id, undo),
      moment(received_at),
      [
        anchor(searchLink({ collection: name, import: id }), counted(puzzles, "puzzle")),
        puzzles < stored && ` left of ${number(stored)}`,
        updated + removed > 0 && small(`${number(updated)} changed, ${number(removed)} removed`),
        small(anchor(reviewLink({ collection: name, import: id }), "Its reviews")),
      ],
      settings(batch),
      [
        file && h("div", {}, userText(file)),
        h("code", { title: `SHA-256 ${file_sha256}` }, `${file_sha256.slice(0, 12)}…`),
      ],
    ];
  }

  const load = () =>
    activity.run(async ({ signal }) => {
      const newestFirst = (await imports(name)).reverse();
      signal.throwIfAborted();
      fill(
        listing,
        newestFirst.length > 0
          ? pagedTable("Imports", HEADINGS, newestFirst, cellsOf)
          : paragraph("Its puzzles were stored one by one, not imported."),
      );
    });

  return {
    title: "Imports",
    content: [activity.element, listing],
    open: load,
    changed: load,
    close: () => activity.reset(),
  };
}
