// Small pieces that several views show.
import { searchLink } from "../model/links.js";
import { doubtWords, doubtfulCells, placeHeading, placeWords } from "../model/places.js";
import { plainWords } from "../model/server_words.js";
import { KINDS, capitalized, counted, moment, number } from "../model/words.js";
import { h, userText } from "./dom.js";

/** @import { Kind, Origin, ReadNotes, StoredRecord } from "../api/types.js" */
/** @import { Child } from "./dom.js" */
/** @typedef {[string, Child]} Fact */

/** @param {Kind} kind */
export const badge = (kind) => h("span", { class: `badge ${kind}` }, KINDS[kind].label);

/** @param {string} words */
export const caveat = (words) => h("p", { class: "panel caveat" }, userText(words));

/** @param {number} lostDots */
export const lostDotsNote = (lostDots) =>
  lostDots > 0 &&
  caveat(
    `The link was cut short, as when a chat drops final dots. The last ${counted(lostDots, "cell is", "cells are")} taken to be blank.`,
  );

/** @param {Origin} origin */
export const doubtBadge = ({ doubtful }) =>
  Boolean(doubtful?.length) && h("span", { class: "badge doubtful" }, "Doubtful");

/** Leaves out those with no value. @param {Fact[]} facts */
export function factList(facts) {
  const known = facts.filter(([, value]) => value);
  return h(
    "dl",
    { class: "facts" },
    known.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
  );
}

/** Who recorded a puzzle, where and when. @param {StoredRecord} puzzle @returns {Fact[]} */
export function originFacts(puzzle) {
  const { author, source, collection, published, received_at, caveats } = puzzle;
  const dates = [
    published && h("div", {}, `Published ${published}`),
    `Received ${moment(received_at)}`,
    caveats.map((clause) => h("div", {}, h("strong", {}, userText(capitalized(clause))))),
  ];
  const place = collection !== null && [
    h("a", { href: searchLink({ collection }) }, userText(collection)),
    placeWords(puzzle) !== "" && [", ", userText(placeWords(puzzle))],
  ];
  const cells = doubtfulCells(puzzle);
  return [
    ["Reading", cells.length > 0 && caveat(doubtWords(cells))],
    ["Author", userText(author) ?? h("span", { class: "muted" }, "Not given")],
    ["Source", userText(source)],
    ["Collection", place],
    ["First recorded", dates],
  ];
}

/**
 * On a narrow screen each row becomes a card, with the headings beside its cells.
 * @param {string} label
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function dataTable(label, headings, rows) {
  const cell = (/** @type {Child} */ content, /** @type {number} */ column) =>
    h("td", { "data-heading": headings[column] }, h("div", {}, content));
  return h(
    "table",
    { class: "data", "aria-label": label },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h(
      "tbody",
      {},
      rows.map((row) => h("tr", {}, row.map(cell))),
    ),
  );
}

/** Notices about a file, and the entries that were skipped. @param {ReadNotes} notes */
export function readNotes(notes) {
  const { notices, skipped, skipped_total } = notes;
  const unlisted = skipped_total - skipped.length;
  return [
    notes.caveats.map(caveat),
    notices.map((notice) => h("p", { class: "panel" }, userText(plainWords(notice)))),
    skipped_total > 0 &&
      h(
        "details",
        { class: "panel caveat", open: skipped_total <= 5 },
        h("summary", {}, `${counted(skipped_total, "entry was", "entries were")} skipped`),
        h(
          "ul",
          {},
          skipped.map((entry) =>
            h("li", {}, userText(`${placeHeading(entry)}: ${plainWords(entry.cause)}`)),
          ),
        ),
        unlisted > 0 && h("p", {}, `And ${number(unlisted)} more.`),
      ),
  ];
}
