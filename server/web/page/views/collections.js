// Lists the collections, with all that can be done to one.
import { collections, onChange, profileStored, stats } from "../api/client.js";
import { DEPTHS, depthQuery } from "../model/archive_words.js";
import { searchLink, storedCheckLink } from "../model/links.js";
import { counted, moment, number, quoted } from "../model/words.js";
import { readOnlyNote } from "../ui/access.js";
import { Activity } from "../ui/activity.js";
import { anchor, button, fill, h, inRow, paragraph, small, stack, userText } from "../ui/dom.js";
import { exampleOffer } from "../ui/example_offer.js";
import { field, form, select } from "../ui/fields.js";
import { dataTable } from "../ui/parts.js";
import { profileParts } from "../ui/profile.js";
import { survey } from "../ui/result.js";
import { searchField } from "./browse.js";
import { EXPORT_FORMATS, collectionActions } from "./collection_actions.js";
import { collectionImports } from "./collection_imports.js";
import { collectionSeals } from "./collection_seals.js";
import { importCard } from "./import.js";
import { overlapCard } from "./overlap.js";

/** @import { Collection, Stats } from "../api/types.js" */
/**
 * What is shown of one collection, below the list.
 * @typedef {object} Detail
 * @property {string} title
 * @property {import("../ui/dom.js").Child} content
 * @property {() => unknown} open
 * @property {() => unknown} changed Told when what is stored has changed.
 * @property {() => void} close
 */

const HEADINGS = ["Collection", "Puzzles", "Received", "Actions"];

/** @param {Stats} stored */
const totals = ({ puzzles, classes }) =>
  paragraph(
    anchor(searchLink({}), counted(puzzles, "puzzle")),
    `, ${number(classes)} of them distinct`,
  );

/** @param {string} name @returns {Detail} */
function collectionProfile(name) {
  const work = survey("Profiling", async (depth, watch) =>
    profileParts(await profileStored(name, depthQuery(depth), watch)),
  );
  const content = [inRow(field("Cluster by", work.depth)), work.content];
  return { ...work, title: "Profile", content };
}

/** The place for one detail at a time. */
function detailCard() {
  const element = h("div");
  /** @type {?{name: string, detail: Detail}} */
  let shown = null;

  function close() {
    shown?.detail.close();
    shown = null;
    fill(element);
  }

  return {
    element,
    /** @param {string} name @param {Detail} detail */
    open(name, detail) {
      close();
      shown = { name, detail };
      const heading = h("h2", { tabindex: -1 }, `${detail.title} of ${quoted(name)}`);
      const top = h("div", { class: "finding closable" }, heading, button("Close", "quiet", close));
      fill(element, h("section", { class: "card stack" }, top, detail.content));
      detail.open();
      heading.focus({ preventScroll: true });
      element.scrollIntoView({ block: "start" });
    },
    /** @param {Collection[]} all */
    changed(all) {
      if (all.some(({ name }) => name === shown?.name)) shown?.detail.changed();
      else close();
    },
  };
}

/** @returns {import("../router.js").View} */
export function collectionsView() {
  const loading = new Activity();
  const listing = h("div");
  const format = select("format", Object.entries(EXPORT_FORMATS));
  const importer = importCard();
  const actions = collectionActions(importer);
  const details = detailCard();
  const overlap = overlapCard();
  const search = form(
    "actions level search",
    (values) => (location.hash = searchLink(values)),
    searchField(),
    h("button", {}, "Search"),
  );

  /** @param {Collection} collection */
  function cellsOf({ name, puzzles, index, received_at }) {
    const controls = [
      h("a", { class: "button small", href: storedCheckLink(name) }, "Check"),
      button("Profile", "small", () => details.open(name, collectionProfile(name))),
      button("Imports", "small", () =>
        details.open(
          name,
          collectionImports(name, (batch) => actions.takeBack(name, batch)),
        ),
      ),
      button("Seals", "small", () => details.open(name, collectionSeals(name))),
      button("Export", "small", () => actions.export(name, format.value)),
      button("Rename", "small writes", () => actions.rename(name)),
      button("Delete", "small for-admins", () => actions.delete(name)),
    ];
    for (const control of controls)
      control.setAttribute("aria-label", `${control.textContent} ${name}`);
    return [
      [
        anchor(searchLink({ collection: name }), userText(name)),
        small(`Searched for ${DEPTHS[index].toLowerCase()}`),
      ],
      number(puzzles),
      moment(received_at),
      h("div", { class: "actions tight" }, controls),
    ];
  }

  /** @param {Collection[]} all @param {Stats} stored */
  function listCard(all, stored) {
    const heading = h("div", {}, h("h2", {}, "Stored"), totals(stored));
    return h(
      "section",
      { class: "card stack collections" },
      h(
        "div",
        { class: "finding level" },
        heading,
        search,
        all.length > 0 && field("Export as", format),
      ),
      all.length > 0 && dataTable("Collections", HEADINGS, all.map(cellsOf)),
    );
  }

  /** What is on the screen, to tell whether anyone has changed it. Empty after a change from here. */
  let shown = "";
  const refresh = () =>
    loading.run(async ({ signal }) => {
      const [all, stored] = await Promise.all([collections(), stats()]);
      signal.throwIfAborted();
      const state = JSON.stringify([all, stored]);
      if (state === shown) return;
      if (shown !== "") actions.forget();
      shown = state;
      fill(listing, stored.puzzles === 0 ? exampleOffer() : listCard(all, stored));
      importer.know(all.map(({ name }) => name));
      details.changed(all);
      overlap.changed();
      overlap.element.hidden = all.length < 2;
    });

  onChange(() => {
    shown = "";
    actions.forget();
    refresh();
  });
  refresh();
  return {
    title: "Collections",
    lead: "The puzzles that every check is compared with.",
    content: [
      stack(
        readOnlyNote("Importing, renaming or deleting"),
        listing,
        loading.element,
        actions.element,
        details.element,
        overlap.element,
        importer.element,
      ),
    ],
    resume: refresh,
  };
}
