// How the page words decisions.
import { moment } from "./words.js";

/** In the order of their keys, from 1. @type {[import("../api/types.js").Verdict, string][]} */
export const VERDICTS = [
  ["copy", "A copy"],
  ["licensed", "Licensed"],
  ["own", "The setter’s own"],
  ["coincidence", "Coincidence"],
];

/** @param {string} verdict */
export const verdictLabel = (verdict) => Object.fromEntries(VERDICTS)[verdict];

/** As in "Ada, 2026-03-01 09:30 UTC". @param {{by?: ?string, at: string}} act */
export const whoAndWhen = ({ by, at }) => [by, moment(at)].filter(Boolean).join(", ");
