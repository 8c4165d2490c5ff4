// Lists, exports and deletes collections.
import { collections, deleteCollection, exportCollection, stats } from "../api/client.js";
import { browseLink } from "../model/links.js";
import { counted, moment, number, quoted } from "../model/words.js";
import { Activity } from "../ui/activity.js";
import { confirmDeletion } from "../ui/dialogs.js";
import { button, fill, h, saveFile, userText } from "../ui/dom.js";
import { exampleOffer } from "../ui/example_offer.js";
import { field, select } from "../ui/fields.js";
import { dataTable } from "../ui/parts.js";
import { importCard } from "./import.js";

/** @import { Collection, Stats } from "../api/types.js" */
/** @typedef {Record<"Export" | "Delete", (collection: Collection) => unknown>} Actions */

const HEADINGS = ["Collection", "Puzzles", "Received", "Searched for", "Actions"];
const EXPORT_FORMATS = [
  ["jsonl", "JSON Lines"],
  ["csv", "CSV"],
  ["list", "Grids only, one a line"],
];

/** @param {Collection} collection */
function searchedFor({ puzzles, exact_only, not_deep }) {
  if (not_deep === 0) return "All kinds of match";
  if (exact_only === 0) return "All kinds but similar";
  return exact_only === puzzles
    ? "Exact matches only"
    : `Exact matches only in ${number(exact_only)} of them`;
}

/** @param {Collection} collection @param {Actions} actions */
function cellsOf(collection, actions) {
  const { name, puzzles, received_at } = collection;
  const buttons = Object.entries(actions).map(([verb, action]) => {
    const element = button(verb, "small", () => action(collection));
    element.setAttribute("aria-label", `${verb} ${name}`);
    return element;
  });
  const link = h("a", { href: browseLink(name) }, userText(name));
  return [
    link,
    number(puzzles),
    moment(received_at),
    searchedFor(collection),
    h("div", { class: "actions" }, buttons),
  ];
}

/** @param {Stats} stored */
const totals = ({ puzzles, classes }) =>
  h(
    "p",
    {},
    h("a", { href: browseLink(null) }, counted(puzzles, "puzzle")),
    `, ${number(classes)} of them distinct`,
  );

/** @returns {import("../router.js").View} */
export function collectionsView() {
  const loading = new Activity();
  const acting = new Activity();
  const listing = h("div");
  const outcome = h("div", { role: "status", tabindex: -1 });
  const format = select("format", EXPORT_FORMATS);

  /** @type {Actions} */
  const actions = {
    Export({ name }) {
      const extension = format.value === "list" ? "txt" : format.value;
      acting.watch("Exporting", async (watch) =>
        saveFile(await exportCollection(name, format.value, watch), `${name}.${extension}`),
      );
    },
    async Delete({ name, puzzles }) {
      const consequence = `Its ${counted(puzzles, "puzzle")} will be lost, with the record of when each was received.`;
      if (!(await confirmDeletion(`Delete ${quoted(name)}?`, consequence))) return;
      await acting.run(async () => {
        await deleteCollection(name);
        await refresh();
        fill(outcome, h("p", { class: "panel done" }, `Deleted ${quoted(name)}.`));
        outcome.focus();
      });
    },
  };

  /** @param {Collection[]} all @param {Stats} stored */
  function listCard(all, stored) {
    const heading = h("div", {}, h("h2", {}, "Stored"), totals(stored));
    return h(
      "section",
      { class: "card stack" },
      h("div", { class: "finding" }, heading, all.length > 0 && field("Export as", format)),
      all.length > 0 &&
        dataTable(
          "Collections",
          HEADINGS,
          all.map((each) => cellsOf(each, actions)),
        ),
    );
  }

  const refresh = () =>
    loading.run(async ({ signal }) => {
      const [all, stored] = await Promise.all([collections(), stats()]);
      signal.throwIfAborted();
      fill(outcome);
      fill(listing, stored.puzzles === 0 ? exampleOffer() : listCard(all, stored));
    });

  refresh();
  return {
    title: "Collections",
    lead: "The puzzles that every check is compared with.",
    content: [
      h(
        "div",
        { class: "stack" },
        loading.element,
        listing,
        acting.element,
        outcome,
        importCard(refresh),
      ),
    ],
  };
}
