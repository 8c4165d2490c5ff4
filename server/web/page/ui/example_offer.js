import { importFile } from "../api/client.js";
import { EXAMPLE_COLLECTION, EXAMPLE_PUZZLE, EXAMPLE_STORED } from "../model/example.js";
import { checkLink } from "../model/links.js";
import { readOnlyNote } from "./access.js";
import { Activity } from "./activity.js";
import { button, h, paragraph } from "./dom.js";

/** What an empty database shows. */
export function exampleOffer() {
  const activity = new Activity();
  const start = () =>
    activity.run(async (watch) => {
      const lines = EXAMPLE_STORED.map((puzzle) => `${JSON.stringify(puzzle)}\n`);
      await importFile(
        EXAMPLE_COLLECTION,
        { files: [new File(lines, "example.jsonl")] },
        {},
        watch,
      );
      const link = checkLink(EXAMPLE_PUZZLE, {});
      if (location.hash === link) location.reload();
      else location.hash = link;
    });
  const words =
    `The example stores ${EXAMPLE_STORED.length} generated puzzles in a collection named “${EXAMPLE_COLLECTION}”, ` +
    "then checks a disguised copy against them. You can delete the collection afterwards.";
  return h(
    "div",
    { class: "card stack offer" },
    h("h2", {}, "Nothing is stored yet"),
    paragraph(words),
    h("div", { class: "actions writes" }, button("Try an example", "primary", start)),
    readOnlyNote("Storing the example"),
    activity.element,
  );
}
