// Runs a view's requests, and shows their progress or what went wrong.
import { ApiError, NO_ANSWER } from "../api/transport.js";
import { problemWords } from "../model/diagnostics.js";
import { button, fill, h, paragraph, stack, userText } from "./dom.js";
import { progressPanel } from "./progress_panel.js";

/** @import { Watch } from "../api/transport.js" */
/** @import { Child } from "./dom.js" */
/** @typedef {(watch: Watch & {signal: AbortSignal}) => Promise<unknown>} Work */
/** @typedef {{element: HTMLElement, stop?: () => void, update?: Watch["onProgress"]}} Panel */
/**
 * @typedef {object} Ways What is offered after a failure.
 * @property {() => unknown} [retry] For "Try again", where a form may have changed since.
 * @property {(error: ApiError) => Child} [remedy] Any other way on.
 */

/** Bubbles from an activity whenever its work begins or ends. */
export const WORK_EVENT = "kopi-work";

/** The refusals after which the same request may succeed. */
const PASSING = [NO_ANSWER, 401, 403, 408, 502, 503, 504, 507];

/** @param {string} heading @param {string} cause @param {Child} [action] */
export const errorPanel = (heading, cause, action) =>
  h(
    "div",
    { class: "panel error", role: "alert" },
    h("strong", {}, heading),
    paragraph(userText(cause)),
    action,
  );

/** @param {string} lack */
export const incompleteLink = (lack) => errorPanel("This link is incomplete", lack);

/** One piece of work at a time: starting another abandons the last. */
export class Activity {
  element = h("div", { class: "activity" });
  #running = new AbortController();
  #ways;

  /** @param {Ways} [ways] */
  constructor(ways = {}) {
    this.#ways = ways;
  }

  /** Whether work is in hand that can be watched. */
  get busy() {
    return this.element.querySelector(".working") !== null;
  }

  /** Abandons the work in hand, and clears any message. */
  reset() {
    this.#running.abort();
    fill(this.element);
  }

  /** For work that is over in a moment. @param {Work} work */
  run(work) {
    return this.#run(work, () => ({ element: h("p", { class: "pending muted" }, "Working…") }));
  }

  /**
   * For work with a file or a whole collection, which can be watched and cancelled.
   * @param {string} label
   * @param {Work} work
   * @param {string} [cancelled] What to say then.
   */
  watch(label, work, cancelled = "Cancelled.") {
    return this.#run(work, () =>
      progressPanel(label, () => {
        this.reset();
        fill(this.element, h("p", { class: "panel", role: "status" }, cancelled));
      }),
    );
  }

  /** @param {Work} work @param {() => Panel} newPanel */
  async #run(work, newPanel) {
    this.reset();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const panel = newPanel();
    const announce = () => this.element.dispatchEvent(new Event(WORK_EVENT, { bubbles: true }));
    fill(this.element, panel.element);
    announce();
    try {
      await work({ signal, onProgress: panel.update });
    } catch (error) {
      if (!signal.aborted) this.#fail(error, this.#ways.retry ?? (() => this.#run(work, newPanel)));
    } finally {
      panel.stop?.();
      panel.element.remove();
      announce();
    }
  }

  /** @param {unknown} error @param {() => unknown} retry */
  #fail(error, retry) {
    if (error instanceof ApiError) {
      const again = PASSING.includes(error.status) && button("Try again", "", retry);
      fill(
        this.element,
        errorPanel(...problemWords(error.problem), [again, this.#ways.remedy?.(error)]),
      );
    } else {
      fill(this.element, errorPanel("That did not work", String(error)));
      reportError(error);
    }
    this.element.scrollIntoView({ block: "nearest" });
  }
}

/** Several pieces of work side by side, such as downloads, none of which stops another. */
export class Activities {
  element = stack();
  /** @type {Map<string, Activity>} */
  #byLabel = new Map();

  /** As an Activity's, but work that is running under the same label is left to finish. @type {Activity["watch"]} */
  async watch(label, work, cancelled) {
    if (this.#byLabel.get(label)?.busy) return;
    this.#clear();
    const activity = new Activity();
    this.#byLabel.set(label, activity);
    this.element.append(activity.element);
    activity.element.addEventListener(WORK_EVENT, () => {
      this.element.hidden = !this.element.textContent;
    });
    const done = activity.watch(label, work, cancelled);
    activity.element.scrollIntoView({ block: "nearest" });
    await done;
  }

  /** Clears the messages of the work that has ended. */
  #clear() {
    for (const [label, activity] of this.#byLabel) {
      if (activity.busy) continue;
      activity.element.remove();
      this.#byLabel.delete(label);
    }
  }
}
