// Shows the view that the address's fragment names. Browsers never send a fragment, so the grids
// in the page's links stay out of every server's and proxy's log.
import { WORK_EVENT } from "./ui/activity.js";
import { h } from "./ui/dom.js";

/**
 * @typedef {object} View
 * @property {string} title
 * @property {string} [lead]
 * @property {import("./ui/dom.js").Child[]} content
 * @property {(params: URLSearchParams) => unknown} [resume] A view that has this stays as it is,
 *   work and all, while the user is elsewhere. It is called whenever an address leads here again.
 */
/**
 * @typedef {object} Route
 * @property {(params: URLSearchParams) => View} view
 * @property {string} section The entry of the navigation that it belongs to.
 */
/**
 * @typedef {object} Screen
 * @property {View} view
 * @property {HTMLElement} element
 * @property {HTMLElement} heading
 * @property {HTMLElement} focus Where the user left it, as is `scroll`.
 * @property {number} scroll
 */

/** @type {Route} */
const NOT_FOUND = {
  view: () => ({ title: "No such page", lead: "The link may have been cut short.", content: [] }),
  section: "",
};

/** @param {View} view @returns {Screen} */
function screenOf(view) {
  const { title, lead, content } = view;
  const heading = h("h1", { tabindex: -1 }, h("bdi", {}, title));
  const element = h("div", {}, heading, lead && h("p", { class: "lead" }, lead), content);
  const screen = { view, element, heading, focus: /** @type {HTMLElement} */ (heading), scroll: 0 };
  element.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLElement) screen.focus = target;
  });
  return screen;
}

/** @param {string} section */
const linkTo = (section) => document.querySelector(`.masthead nav a[href="#${section}"]`);

/** @param {Record<string, Route>} routes @param {Route} [otherwise] */
export function startRouter(routes, otherwise = NOT_FOUND) {
  /** @type {Map<Route, Screen>} */
  const kept = new Map();

  /** @param {Route} route @param {URLSearchParams} params */
  function build(route, params) {
    const screen = screenOf(route.view(params));
    if (!screen.view.resume) return screen;
    kept.set(route, screen);
    screen.element.addEventListener(WORK_EVENT, () => {
      const busy = screen.element.querySelector(".working") !== null;
      linkTo(route.section)?.classList.toggle("busy", busy);
    });
    return screen;
  }

  function show() {
    const [path, ...query] = location.hash.slice(1).split("?");
    const params = new URLSearchParams(query.join("?"));
    const route = new Map(Object.entries(routes)).get(path || "/") ?? otherwise;
    const earlier = kept.get(route);
    const screen = earlier ?? build(route, params);
    document.title = `${screen.view.title} · kopi`;
    if (!screen.element.isConnected)
      document.querySelector("main")?.replaceChildren(screen.element);
    document.querySelector(".masthead [aria-current]")?.removeAttribute("aria-current");
    linkTo(route.section)?.setAttribute("aria-current", "page");
    return { screen, resume: () => earlier?.view.resume?.(params) };
  }

  history.scrollRestoration = "manual";
  let current = show().screen;
  window.addEventListener("hashchange", () => {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    current.scroll = window.scrollY;
    const { screen, resume } = show();
    current = screen;
    (screen.focus.isConnected ? screen.focus : screen.heading).focus({ preventScroll: true });
    window.scrollTo(0, screen.scroll);
    resume();
  });
}
