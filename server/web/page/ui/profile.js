// What a file or a collection is made of.
import { checkLink } from "../model/links.js";
import { placeHeading } from "../model/places.js";
import { counted, number } from "../model/words.js";
import { anchor, h, paragraph, stack, userText } from "./dom.js";
import { figures, withShare } from "./figures.js";
import { pagedTable } from "./paging.js";
import { readNotes, tableOf } from "./parts.js";

/** @import { Fault, Profile } from "../api/types.js" */

const POSITIONS_NAMED = 12;

/** @type {Record<Fault, string>} */
const FAULTS = {
  breaks_rules: "Its clues clash",
  no_solution: "No solution",
  many_solutions: "Several solutions",
  wrong_solution: "The file’s solution does not solve it",
};

/** @param {Profile} profile */
function counts(profile) {
  const { puzzles, classes, solution_classes, clusters, largest_cluster, near, deep } = profile;
  const kinds = deep ? "any match" : near ? "any match but a similar one" : "exact matches";
  return figures([
    ["Puzzles", puzzles],
    ["Classes", classes, "All disguises count as one"],
    ["Solution classes", solution_classes, "Among puzzles with one solution"],
    ["Clusters", clusters, `Joined by ${kinds}; the largest has ${number(largest_cluster)}`],
    ["Faults", profile.faults.length],
  ]);
}

/** @param {Record<string, number>} clues */
function clueChart(clues) {
  const most = Math.max(...Object.values(clues));
  const rows = Object.entries(clues).map(([count, puzzles]) => [
    h("th", { scope: "row" }, count),
    h("td", {}, withShare(h("span", { class: "bar" }), puzzles / most), number(puzzles)),
  ]);
  return tableOf({ class: "chart", "aria-label": "Clue counts" }, ["Clues", "Puzzles"], rows);
}

/** @param {Profile["families"]} families */
function familyList(families) {
  if (families.length === 0) return paragraph("No two classes share a solution.");
  const words =
    `${counted(families.length, "family", "families")} of different puzzles on one solution. ` +
    "A large one usually comes from a generator that reuses its solution.";
  return [
    paragraph(words),
    pagedTable("Families", ["Classes", "Puzzles", "Positions"], families, (family) => {
      const unnamed = family.positions.length - POSITIONS_NAMED;
      const named = family.positions.slice(0, POSITIONS_NAMED).join(", ");
      return [
        number(family.classes),
        number(family.puzzles),
        unnamed > 0 ? `${named} and ${number(unnamed)} more` : named,
      ];
    }),
  ];
}

/** Each faulty puzzle, by its place. @param {Profile["faults"]} faults */
export const faultList = (faults) =>
  pagedTable("Faults", ["Puzzle", "Place", "Title", "Fault"], faults, (faulty) => [
    anchor(checkLink(faulty.grid, {}), `Puzzle ${number(faulty.position)}`),
    placeHeading(faulty) !== "" && userText(placeHeading(faulty)),
    userText(faulty.title),
    FAULTS[faulty.fault],
  ]);

/** For a place under a heading of the second level. @param {Profile} profile */
export function profileParts(profile) {
  const { clues, families, faults } = profile;
  /** @param {string} title @param {import("./dom.js").Child} content */
  const part = (title, content) => stack(h("h3", {}, title), content);
  return [
    counts(profile),
    readNotes(profile),
    h(
      "div",
      { class: "columns wide" },
      part("Clue counts", clueChart(clues)),
      part("Families", familyList(families)),
    ),
    part("Faults", faults.length > 0 ? faultList(faults) : paragraph("None was found.")),
  ];
}
