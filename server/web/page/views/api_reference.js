// The server's own openapi.json, laid out for reading.
import { description } from "../api/client.js";
import { curlCommand, needsFillingIn } from "../model/curl.js";
import { fieldsOf, resolve, routesByTag } from "../model/openapi.js";
import { capitalized } from "../model/words.js";
import { Activity } from "../ui/activity.js";
import { anchor, button, card, fill, h, paragraph, small, stack } from "../ui/dom.js";
import { copyButton, dataTable } from "../ui/parts.js";

/** @import { Body, Description, Field, Route, Schema } from "../model/openapi.js" */
/** @import { Leaf } from "../ui/dom.js" */

/** Of Markdown, descriptions use only `code`. @param {string} [text] */
const inline = (text = "") =>
  text.split("`").map((part, i) => (i % 2 ? h("code", {}, part) : part));

/** @param {string} [text] */
const paragraphs = (text) => text?.split(/\n{2,}/).map((part) => paragraph(inline(part)));

/** @param {Leaf[][]} parts @param {string} word */
const joined = (parts, word) => parts.flatMap((part, i) => [i > 0 && word, ...part]);

/** A plain anchor would change the fragment, and so the view. @param {string} name */
function schemaLink(name) {
  return button(name, "link", () => {
    const entry = document.getElementById(`schema-${name}`);
    entry?.setAttribute("open", "");
    entry?.querySelector("summary")?.focus();
  });
}

/** @param {Schema} schema @returns {Leaf[]} */
function typeOf(schema) {
  if (schema.$ref) return [schemaLink(schema.$ref.slice(schema.$ref.lastIndexOf("/") + 1))];
  if (schema.enum)
    return joined(
      schema.enum.map((value) => [h("code", {}, String(value))]),
      ", ",
    );
  const choices = schema.oneOf ?? schema.anyOf;
  if (choices) return joined(choices.map(typeOf), " or ");
  if (schema.allOf) return joined(schema.allOf.map(typeOf), " and ");
  if (schema.items) return ["list of ", ...typeOf(schema.items)];
  return [[schema.type ?? (schema.properties ? "object" : "any")].flat().join(" or ")];
}

/** @param {Description} api @param {string} heading @param {Field[]} fields */
function fieldTable(api, heading, fields) {
  const rows = fields.map(({ name, schema, required, description: words }) => [
    [h("code", {}, name), required && small("required")],
    [typeOf(schema), "default" in schema && small(`default ${schema.default}`)],
    inline(words ?? resolve(api, schema).description),
  ]);
  return rows.length > 0 && dataTable(`${heading}s`, [heading, "Type", "Meaning"], rows);
}

/** @param {Body} body */
const contentOf = ({ content = {} }) =>
  Object.entries(content).map(([media, { schema }]) =>
    h("div", {}, schema && [...typeOf(schema), " as "], h("code", {}, media)),
  );

/** @param {Description} api @param {Body} body */
function requestBody(api, body) {
  const schema = body.content?.["application/json"]?.schema;
  return [
    h("h3", {}, "Body"),
    paragraphs(body.description),
    contentOf(body),
    schema && fieldTable(api, "Field", fieldsOf(api, schema)),
  ];
}

/** @param {Description} api @param {Route} route */
function tryIt(api, route) {
  const text = curlCommand(api, route, location.href);
  const command = h("code", {}, text);
  function selectIt() {
    getSelection()?.selectAllChildren(command);
    return "It is selected, for you to copy.";
  }
  return [
    h("pre", { class: "command" }, command),
    needsFillingIn(route) && small("Put your own values in place of the words in capitals."),
    copyButton("Copy the command", () => text, "Copied.", selectIt),
  ];
}

/** @param {Description} api @param {Route} route */
function routeEntry(api, route) {
  const { method, path, summary, parameters, responses = {} } = route;
  const answers = Object.entries(responses).map(([status, response]) => {
    const body = resolve(api, response);
    return [h("code", {}, status), inline(body.description), contentOf(body)];
  });
  const verb = h("span", { class: `method ${method}` }, method.toUpperCase());
  return h(
    "details",
    { class: "entry" },
    h("summary", {}, verb, h("code", {}, path), h("span", { class: "muted" }, inline(summary))),
    stack(
      paragraphs(route.description),
      tryIt(api, route),
      fieldTable(
        api,
        "Parameter",
        parameters.map((each) => ({ ...each, schema: each.schema ?? {} })),
      ),
      route.requestBody && requestBody(api, resolve(api, route.requestBody)),
      h("h3", {}, "Answers"),
      dataTable("Answers", ["Status", "Meaning", "Content"], answers),
    ),
  );
}

/** @param {Description} api @param {string} name @param {Schema} schema */
function schemaEntry(api, name, schema) {
  const shape = fieldTable(api, "Field", fieldsOf(api, schema)) || paragraph(typeOf(schema));
  const body = stack(paragraphs(schema.description), shape);
  return h(
    "details",
    { class: "entry", id: `schema-${name}` },
    h("summary", {}, h("code", {}, name)),
    body,
  );
}

/** @param {string} title @param {HTMLElement[]} entries */
const section = (title, entries) => card(capitalized(title), h("div", {}, entries));

/** @returns {import("../router.js").View} */
export function apiReferenceView() {
  const activity = new Activity();
  const body = stack();
  activity.run(async () => {
    const api = await description();
    const schemas = Object.entries(api.components?.schemas ?? {});
    fill(
      body,
      paragraphs(api.info.description),
      paragraph(
        `Version ${api.info.version}. For tools, the same is in `,
        anchor("openapi.json", "openapi.json"),
        ". The commands take the token from the shell’s variable ",
        h("code", {}, "KOPI_TOKEN"),
        ", and a server that needs none ignores it.",
      ),
      [...routesByTag(api)].map(([tag, routes]) =>
        section(
          tag,
          routes.map((route) => routeEntry(api, route)),
        ),
      ),
      section(
        "Types",
        schemas.map(([name, schema]) => schemaEntry(api, name, schema)),
      ),
    );
  });
  return {
    title: "API reference",
    lead: "The routes for your own programs. This web page uses no others.",
    content: [activity.element, body],
    resume() {},
  };
}
