import { onChange, stats } from "../api/client.js";
import { draft, saveDraft } from "../api/kept.js";
import { Activity } from "./activity.js";
import { button, fill, h, stack } from "./dom.js";
import { depthChoice } from "./fields.js";

/** @import { Watch } from "../api/transport.js" */
/** @import { Child } from "./dom.js" */

onChange(() => saveDraft("writes", (draft("writes") ?? 0) + 1));

/** It differs after any write from this tab, and after others have stored or deleted puzzles. */
export const storeState = async () => JSON.stringify([draft("writes"), await stats()]);

/** A result that is too costly to renew unasked, and so says when it is out of date. */
export class Result {
  #reason = h("span");
  #mark = h("div", { class: "panel caveat finding outdated", hidden: true });
  #body = stack();
  element = h("div", { class: "stack", hidden: true }, this.#mark, this.#body);
  /** That of the stored puzzles when the work began, if it searched them. @type {?string} */
  #state = null;
  #faults = { stored: false, edited: false };

  /** @param {() => unknown} renew */
  constructor(renew) {
    const words = h("p", { role: "status" }, h("strong", {}, "Out of date. "), this.#reason);
    fill(this.#mark, words, button("Check again", "primary", renew));
  }

  get isShown() {
    return !this.element.hidden;
  }

  /** @param {Child} [content] @param {?string} [state] */
  show(content, state = null) {
    this.#state = state;
    fill(this.#body, content);
    this.element.hidden = !content;
    this.mark({ stored: false, edited: false });
  }

  /** @param {{stored?: boolean, edited?: boolean}} changed */
  mark(changed) {
    const { stored, edited } = Object.assign(this.#faults, changed);
    const reason = `The ${edited ? "choices or corrections" : "stored puzzles"} have changed since this check.`;
    this.#mark.hidden = !this.isShown || !(stored || edited);
    if (this.#reason.textContent !== reason) fill(this.#reason, reason);
  }

  /** Asks the server whether it still holds. */
  async verify() {
    const state = this.#state;
    const now = state && (await storeState());
    if (state === this.#state) this.mark({ stored: now !== state });
  }
}

/**
 * Work on stored collections, at a depth that the user chooses.
 * @param {string} label
 * @param {(depth: string, watch: Watch) => Promise<Child>} work
 */
export function survey(label, work) {
  const activity = new Activity();
  const result = new Result(open);
  const depth = depthChoice();

  function open() {
    result.show();
    activity.watch(label, async (watch) => {
      const state = await storeState();
      result.show(await work(depth.value, watch), state);
      await result.verify();
    });
  }

  depth.addEventListener("change", () => (activity.busy || result.isShown) && open());
  const [changed, close] = [() => result.mark({ stored: true }), () => activity.reset()];
  return { depth, content: [activity.element, result.element], open, changed, close };
}
