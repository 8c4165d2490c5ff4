import { button, fill, h } from "./dom.js";

/** A result that is too costly to renew unasked, and so says when it may be out of date. */
export class Result {
  element = h("div", { class: "stack" });
  #outdated = false;
  #notice;

  /** @param {() => unknown} renew */
  constructor(renew) {
    this.#notice = h(
      "p",
      { class: "panel caveat" },
      "What is stored has changed, so this may be out of date. ",
      button("Work it out again", "link", renew),
    );
  }

  /** Call it as the work begins: a change from then on may be missing from the result. */
  clear() {
    this.#outdated = false;
    fill(this.element);
  }

  /** @param {import("./dom.js").Child} content */
  show(content) {
    fill(this.element, this.#outdated && this.#notice, content);
  }

  outdate() {
    this.#outdated = true;
    if (this.element.hasChildNodes()) this.element.prepend(this.#notice);
  }
}
