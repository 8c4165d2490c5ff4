// Small pieces that several views show.
import { saveDraft } from "../api/kept.js";
import { noticeWords } from "../model/diagnostics.js";
import { evidenceLink, searchLink } from "../model/links.js";
import { placeHeading, placeWords, readingWords } from "../model/places.js";
import { KINDS, capitalized, counted, moment, number } from "../model/words.js";
import { anchor, button, fill, h, inRow, paragraph, userText } from "./dom.js";

/** @import { Kind, Notice, Origin, ReadNotes, StoredRecord } from "../api/types.js" */
/** @import { Side } from "../model/links.js" */
/** @import { Child } from "./dom.js" */
/** @typedef {[string, Child]} Fact */

/** A weak match gets no colour of alarm. @param {Kind} kind @param {boolean} [weak] */
export const badge = (kind, weak) =>
  h("span", { class: weak ? "badge" : `badge ${kind}` }, KINDS[kind].label, weak && ", weak");

/** @param {string} words */
export const caveat = (words) => h("p", { class: "panel caveat" }, userText(words));

/** The place for what came of an action. It takes the focus when it is told. */
export function outcomeLine() {
  const element = h("div", { role: "status", tabindex: -1 });
  return {
    element,
    clear: () => fill(element),
    /** @param {"done" | "caveat"} style @param {Child} words */
    tell(style, words) {
      fill(element, h("div", { class: `panel ${style}` }, words));
      element.focus();
    },
  };
}

/** @param {string} label @param {() => string} text @param {string} copied What to say then. @param {() => string} instead */
export function copyButton(label, text, copied, instead) {
  const outcome = h("span", { class: "muted", role: "status" });
  async function copy() {
    try {
      await navigator.clipboard.writeText(text());
      fill(outcome, copied);
    } catch {
      // Browsers give the clipboard only to a page on HTTPS or on this machine.
      fill(outcome, instead());
    }
  }
  return inRow(button(label, "small", copy), outcome);
}

/** @param {Origin} origin */
export const readingBadges = ({ doubtful, corrected }) => [
  Boolean(doubtful?.length) && h("span", { class: "badge doubtful" }, "Doubtful"),
  Boolean(corrected?.length) && h("span", { class: "badge doubtful" }, "Corrected"),
];

/** @param {Partial<Origin>} origin */
export const readingCaveat = (origin) =>
  readingWords(origin) !== "" && caveat(readingWords(origin));

/**
 * A link to a pair's evidence. It holds no names or dates, so this tab keeps those of a file's puzzles.
 * @param {Side[]} sides
 * @param {import("../api/types.js").Explanation} how
 * @param {import("./dom.js").Attributes} attributes
 * @param {Child} content
 */
export function evidenceAnchor([a, b], how, attributes, content) {
  const element = h("a", { href: evidenceLink(a, b, how), ...attributes }, content);
  const about = [a, b].map(({ title, author, source, published }) => ({
    title,
    author,
    source,
    published,
  }));
  element.addEventListener("click", () => saveDraft(element.hash, about));
  return element;
}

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
    anchor(searchLink({ collection }), userText(collection)),
    placeWords(puzzle) !== "" && [", ", userText(placeWords(puzzle))],
  ];
  return [
    ["Reading", readingCaveat(puzzle)],
    ["Author", userText(author) ?? h("span", { class: "muted" }, "Not given")],
    ["Source", userText(source)],
    ["Collection", place],
    ["First recorded", dates],
  ];
}

/** @param {import("./dom.js").Attributes} attributes @param {Child[]} headings @param {Child[][]} rows Of cells. */
export function tableOf(attributes, headings, rows) {
  const heads = headings.map((name) => (name === null ? h("td") : h("th", { scope: "col" }, name)));
  const body = rows.map((cells) => h("tr", {}, cells));
  return h("table", attributes, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, body));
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
  const cells = rows.map((row) => row.map(cell));
  return tableOf({ class: "data", "aria-label": label }, headings, cells);
}

/** @param {Notice} notice */
export const noticePanel = (notice) => h("p", { class: "panel" }, userText(noticeWords(notice)));

/** Why an answer is incomplete. @param {Notice[]} causes */
export const shortfalls = (causes) =>
  causes.map((cause) => caveat(`Incomplete. ${noticeWords(cause)}`));

/** Notices about a file, and the entries that were skipped. @param {ReadNotes} notes */
export function readNotes({ caveats, notices, skipped, skipped_total }) {
  const unlisted = skipped_total - skipped.length;
  const causes = skipped.map((each) =>
    h("li", {}, userText(`${placeHeading(each)}: ${each.cause}`)),
  );
  return [
    caveats.map(caveat),
    notices.map(noticePanel),
    skipped_total > 0 &&
      h(
        "details",
        { class: "panel caveat", open: skipped_total <= 5 },
        h("summary", {}, `${counted(skipped_total, "entry was", "entries were")} skipped`),
        h("ul", {}, causes),
        unlisted > 0 && paragraph(`And ${number(unlisted)} more.`),
      ),
  ];
}
