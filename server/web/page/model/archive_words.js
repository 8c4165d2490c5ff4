// How the page words imports, a record's changes, and the depth of a search.
import { labelOf } from "./diagnostics.js";
import { counted, moment, number, quoted } from "./words.js";

/** @import { Depth, Imported, Value } from "../api/types.js" */

/** @type {Record<Depth, string>} */
export const DEPTHS = {
  exact: "Exact matches only",
  near: "All kinds but similar",
  deep: "All kinds of match",
  thorough: "All kinds, and more padded copies",
};

/** A write that is past its last step goes through all the same. */
export const WRITE_CANCELLED =
  "Cancelled. Nothing was changed, unless it was all but done: see the list above.";

/** @param {string} [depth] Without one, the server chooses. */
export const depthQuery = (depth) => (depth ? { [depth]: true } : {});

/** What an import has done. @param {Imported} imported */
export function importWords(imported) {
  const { collection, stored, classes, mode, updated, unchanged, removed } = imported;
  const name = quoted(collection);
  if (imported.repeat) return `${name} already holds this file, so nothing was stored.`;
  if (mode !== "append") {
    return `Updated ${name}: ${number(stored)} new, ${number(updated)} changed, ${number(unchanged)} unchanged, ${number(removed)} removed.`;
  }
  const words = `Stored ${counted(stored, "puzzle")} in ${name}, ${number(classes)} of them distinct.`;
  const twice = imported.already_present;
  return twice === 0
    ? words
    : `${words} ${counted(twice, "was", "were")} already there, and ${twice === 1 ? "is" : "are"} now stored again.`;
}

/**
 * One change as rows of a label, the old value and the new: one row for each detail that differs.
 * @param {Omit<import("../api/types.js").Change, "at">} change
 * @returns {[string, ?string, ?string][]}
 */
export function changeRows({ field, from, to }) {
  if (field !== "details") {
    const shown = (/** @type {Value} */ value) =>
      value && (field === "first_received_at" ? moment(String(value)) : String(value));
    return [[labelOf(field), shown(from), shown(to)]];
  }
  const [before, after] = [from, to].map((details) => new Map(Object.entries(details ?? {})));
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => before.get(name) !== after.get(name))
    .map((name) => [`Detail ${quoted(name)}`, before.get(name) ?? null, after.get(name) ?? null]);
}
