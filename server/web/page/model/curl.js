// A command that tries a route from a POSIX shell.
import { resolve } from "./openapi.js";

/** @import { Description, Route } from "./openapi.js" */

/** @type {Record<string, string>} */
const SAMPLES = { name: "example", id: "1", n: "4" };

/** @param {string} text */
const shellWord = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** A command that would store, alter or delete a real record gets no sample to work on. @param {Route} route */
export const needsFillingIn = ({ method, path }) =>
  ["delete", "patch", "put"].includes(method) ||
  (method === "post" && /\/v1\/puzzles$|\/tokens$|\/seals$/.test(path));

/** @param {Description} api @param {Route} route */
function bodyWords(api, route) {
  const { requestBody } = route;
  const content = requestBody && resolve(api, requestBody).content;
  if (!content) return null;
  const json = content["application/json"]?.example;
  const toFillIn = needsFillingIn(route) ? ["grid", "role"] : [];
  /** @param {string} name @param {unknown} value */
  const unfilled = (name, value) => (toFillIn.includes(name) ? name.toUpperCase() : value);
  if (json) return `-d ${shellWord(JSON.stringify(json, unfilled))}`;
  return `--data-binary ${shellWord(String(content["text/plain"]?.example ?? ""))}`;
}

/** @param {Description} api @param {Route} route @param {string} page The address of this page. */
export function curlCommand(api, route, page) {
  const path = route.path
    .replace("/assets/{name}", "/assets/icon.svg")
    .replace(/\{(\w+)\}/g, (_, name) =>
      needsFillingIn(route) ? name.toUpperCase() : SAMPLES[name],
    );
  const address = new URL(`.${path}`, page);
  if (route.parameters.some(({ name }) => name === "dry_run")) address.search = "dry_run=true";
  address.username = address.password = "";
  const method = ["get", "post"].includes(route.method) ? "" : `-X ${route.method.toUpperCase()} `;
  return [
    `curl ${method}${shellWord(address.href)}`,
    !route.security && '-H "Authorization: Bearer $KOPI_TOKEN"',
    bodyWords(api, route),
  ]
    .filter(Boolean)
    .join(" \\\n  ");
}
