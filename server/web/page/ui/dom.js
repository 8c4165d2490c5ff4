// Builds elements. Strings always become text nodes, so users' text can never become markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/** @param {Child[]} children @returns {(Node | string)[]} */
function nodesOf(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodesOf(child);
    if (child === false || child === null || child === undefined) return [];
    return typeof child === "number" ? String(child) : child;
  });
}

/**
 * Attributes and children that are false, null or undefined are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
}

/** @param {keyof HTMLElementTagNameMap} tag @param {string} [style] @returns {(...children: Child[]) => HTMLElement} */
const styled =
  (tag, style) =>
  (...children) =>
    h(tag, { class: style }, children);

/** One above the other. */
export const stack = styled("div", "stack");
/** Side by side, as far as they fit. */
export const inRow = styled("div", "actions");
/** At the two ends of a row. */
export const spread = styled("div", "finding");
export const paragraph = styled("p");
export const muted = styled("p", "muted");
export const small = styled("small");

/** @param {Child} title @param {...Child} content */
export const card = (title, ...content) =>
  h("section", { class: "card stack" }, h("h2", {}, title), content);

/** @param {string} href @param {...Child} content */
export const anchor = (href, ...content) => h("a", { href }, content);

/** Text from a user, whose writing direction must not spill out. @param {?string} text */
export const userText = (text) => (text === null ? null : h("bdi", {}, text));

/** @param {Child} label @param {string} style A class. @param {() => unknown} action */
export function button(label, style, action) {
  const element = h("button", { type: "button", class: style }, label);
  element.addEventListener("click", () => {
    if (element.ariaDisabled !== "true") action();
  });
  return element;
}

/**
 * Unlike `disabled`, this leaves a button the keyboard's focus.
 * @param {Element} element
 * @param {boolean} enabled
 */
export function setEnabled(element, enabled) {
  element.setAttribute("aria-disabled", String(!enabled));
}

let lastId = 0;
export const uniqueId = () => `id-${++lastId}`;

/** @param {Blob} content @param {string} name */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
