// How the page words decisions.

/** In the order of their keys, from 1. @type {[import("../api/types.js").Verdict, string][]} */
export const VERDICTS = [
  ["copy", "A copy"],
  ["licensed", "Licensed"],
  ["own", "The setter’s own"],
  ["coincidence", "Coincidence"],
];

/** @param {string} verdict */
export const verdictLabel = (verdict) => Object.fromEntries(VERDICTS)[verdict];
