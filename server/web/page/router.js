// Shows the view that the address's fragment names. Browsers never send a fragment, so the grids
// in the page's links stay out of every server's and proxy's log.
import { h } from "./ui/dom.js";

/** @typedef {{title: string, lead?: string, content: import("./ui/dom.js").Child[]}} View */
/**
 * @typedef {object} Route
 * @property {(params: URLSearchParams) => View} view
 * @property {string} section The entry of the navigation that it belongs to.
 * @property {boolean} [keep] Whether it stays as it is while the user is elsewhere.
 */
/** @typedef {{title: string, element: HTMLElement, focus: HTMLElement}} Screen */

/** @type {Route} */
const NOT_FOUND = {
  view: () => ({ title: "No such page", lead: "The link may have been cut short.", content: [] }),
  section: "",
};

/** @param {View} view @returns {Screen} */
function screenOf({ title, lead, content }) {
  const heading = h("h1", { tabindex: -1 }, h("bdi", {}, title));
  const element = h("div", {}, heading, lead && h("p", { class: "lead" }, lead), content);
  return { title, element, focus: heading };
}

/** @param {string} section */
function markSection(section) {
  for (const link of document.querySelectorAll(".masthead nav a")) {
    if (link.getAttribute("href") === `#${section}`) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

/** @param {Record<string, Route>} routes */
export function startRouter(routes) {
  /** @type {Map<Route, Screen>} */
  const kept = new Map();

  function show() {
    const [path, ...query] = location.hash.slice(1).split("?");
    const route = new Map(Object.entries(routes)).get(path || "/") ?? NOT_FOUND;
    const screen = kept.get(route) ?? screenOf(route.view(new URLSearchParams(query.join("?"))));
    if (route.keep && !kept.has(route)) {
      kept.set(route, screen);
      screen.element.addEventListener("focusin", ({ target }) => {
        if (target instanceof HTMLElement) screen.focus = target;
      });
    }
    document.title = `${screen.title} · kopi`;
    document.querySelector("main")?.replaceChildren(screen.element);
    markSection(route.section);
    return screen;
  }

  window.addEventListener("hashchange", () => {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const screen = show();
    window.scrollTo(0, 0);
    screen.focus.focus();
  });
  show();
}
