// Reads the parts of an OpenAPI description that the reference shows.

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string | string[]} [type]
 * @property {string} [description]
 * @property {unknown[]} [enum]
 * @property {unknown} [default]
 * @property {Schema} [items]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 * @property {Schema[]} [oneOf]
 * @property {Schema[]} [anyOf]
 * @property {Schema[]} [allOf]
 */
/**
 * @typedef {{$ref?: string, description?: string,
 *   content?: Record<string, {schema?: Schema, example?: unknown}>}} Body
 */
/**
 * @typedef {{$ref?: string, name: string, in: string, required?: boolean, description?: string,
 *   schema?: Schema}} Parameter
 */
/**
 * @typedef {{summary?: string, description?: string, tags?: string[], parameters?: Parameter[],
 *   requestBody?: Body, responses?: Record<string, Body>, security?: unknown[]}} Operation
 */
/**
 * @typedef {object} Description
 * @property {{version: string, description?: string}} info
 * @property {Record<string, Record<string, Operation> & {parameters?: Parameter[]}>} paths
 * @property {{schemas?: Record<string, Schema>}} [components]
 */
/** @typedef {Operation & {method: string, path: string, parameters: Parameter[]}} Route */
/** @typedef {{name: string, schema: Schema, required?: boolean, description?: string}} Field */

const METHODS = ["get", "post", "put", "patch", "delete"];

/**
 * Follows a reference within the description.
 * @template {{$ref?: string}} T
 * @param {Description} api
 * @param {T} item
 * @returns {T}
 */
export function resolve(api, item) {
  if (!item.$ref) return item;
  const { $ref, ...own } = item;
  const target = $ref
    .split("/")
    .slice(1)
    .reduce((node, key) => node[key], Object(api));
  return { ...resolve(api, target), ...own };
}

/** The routes under the first tag of each. @param {Description} api */
export function routesByTag(api) {
  /** @type {Map<string, Route[]>} */
  const groups = new Map();
  for (const [path, item] of Object.entries(api.paths)) {
    for (const method of Object.keys(item).filter((key) => METHODS.includes(key))) {
      const operation = item[method];
      const parameters = [...(item.parameters ?? []), ...(operation.parameters ?? [])];
      const route = {
        ...operation,
        method,
        path,
        parameters: parameters.map((p) => resolve(api, p)),
      };
      const tag = operation.tags?.[0] ?? "Routes";
      groups.set(tag, [...(groups.get(tag) ?? []), route]);
    }
  }
  return groups;
}

/**
 * An object's fields, with those that it takes from others.
 * @param {Description} api
 * @param {Schema} object
 * @returns {Field[]}
 */
export function fieldsOf(api, object) {
  const { allOf = [], properties = {}, required = [] } = resolve(api, object);
  const own = Object.entries(properties).map(([name, schema]) => ({ name, schema }));
  /** @type {Field[]} */
  const fields = [...allOf.flatMap((part) => fieldsOf(api, part)), ...own];
  return fields.map((field) => ({
    ...field,
    required: field.required || required.includes(field.name),
  }));
}
