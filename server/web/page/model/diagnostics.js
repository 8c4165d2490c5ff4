// Words the server's refusals and notices for the page, by their codes.
import { placeHeading } from "./places.js";
import { capitalized, number } from "./words.js";

/** @import { Diagnostic, Notice, Problem } from "../api/types.js" */

/** The labels of the controls that stand for parameters and modes. @type {Record<string, string>} */
export const LABELS = {
  append: "Add",
  author: "Author",
  collection: "Collection",
  column: "Column with the puzzles",
  date_order: "Order of dates",
  details: "Details",
  encoding: "Text encoding",
  first_received_at: "First received, as stated by the file",
  input_format: "Format",
  published: "Published",
  replace: "Replace",
  rules: "Rules that the file does not state",
  source: "Source",
  title: "Title",
  update: "Update",
};

/** @param {string} name */
export const labelOf = (name) => (Object.hasOwn(LABELS, name) ? LABELS[name] : name);

/** The refusals whose messages speak of headers. @type {Record<string, string | undefined>} */
const OWN_WORDS = {
  foreign_site: "This server does not answer at this address; whoever runs it can allow that.",
  precondition_failed: "Someone changed it in the meantime, so nothing was done.",
  unauthorized: "This server needs an access token that it accepts.",
};

/** The message, and the control that would help. @param {Diagnostic} diagnostic */
function causeWords({ code = "", message, advice }) {
  if (!advice) return OWN_WORDS[code] ?? message;
  const { option, value, effect } = advice;
  if (option === "mode") return `${message}; “${labelOf(value ?? option)}” ${effect}`;
  return `${message}; “${labelOf(option)}”${value ? ` set to ${value}` : ""} ${effect}`;
}

/** A heading, which is the place if there is one, and the cause. @param {Problem} problem @returns {[string, string]} */
export function problemWords(problem) {
  const { field, column } = problem;
  const place = [field && labelOf(field), placeHeading(problem), column && `column ${column}`];
  return [
    place.filter(Boolean).join(", ") || "That did not work",
    capitalized(causeWords(problem)),
  ];
}

/** @param {Notice} notice */
export function noticeWords(notice) {
  const [place, cause] = [placeHeading(notice), causeWords(notice)];
  const more = notice.count > 1 ? ` and ${number(notice.count - 1)} more` : "";
  return place ? `${place}${more}: ${cause}` : capitalized(cause);
}
