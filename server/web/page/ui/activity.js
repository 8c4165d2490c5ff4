// Runs a view's requests, and shows their progress or what went wrong.
import { ApiError, NO_ANSWER } from "../api/transport.js";
import { number, size } from "../model/words.js";
import { button, fill, h, userText } from "./dom.js";

/** @import { Progress, Watch } from "../api/transport.js" */
/** @typedef {(watch: Watch & {signal: AbortSignal}) => Promise<unknown>} Work */

/** The refusals after which the same request may succeed. */
const PASSING = [NO_ANSWER, 401, 403, 502, 503, 504, 507];

/**
 * A heading and a cause. The place that a `detail` begins with makes the heading.
 * @param {ApiError} error
 * @returns {[string, string]}
 */
function wordsOf({ message, problem: { file, sheet, line, column } }) {
  const sentence = (/** @type {string} */ text) =>
    text.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1));
  if (file || sheet) return ["That did not work", message];
  if (!line) return ["That did not work", sentence(message)];
  const place = `Line ${number(line)}${column ? `, column ${column}` : ""}`;
  return [place, sentence(message.replace(/\bline \d+(, column \d+)?: /, ""))];
}

/** @param {string} heading @param {string} cause @param {import("./dom.js").Child} [action] */
export const errorPanel = (heading, cause, action) =>
  h(
    "div",
    { class: "panel error", role: "alert" },
    h("strong", {}, heading),
    h("p", {}, userText(cause)),
    action,
  );

/** @param {string} label @param {() => void} cancel */
function progressPanel(label, cancel) {
  const bar = h("progress", { "aria-label": label });
  const words = h("span", { class: "muted" });
  const clock = h("span", { class: "muted" });
  const started = Date.now();
  const timer = setInterval(
    () => fill(clock, `${Math.round((Date.now() - started) / 1000)} s`),
    1000,
  );
  const heading = h("strong", { role: "status" }, label);
  return {
    element: h(
      "div",
      { class: "panel working" },
      heading,
      words,
      clock,
      bar,
      button("Cancel", "", cancel),
    ),
    stop: () => clearInterval(timer),
    /** @param {Progress} progress */
    update({ phase, bytes, total }) {
      if (phase === "sending") bar.value = bytes / total;
      else bar.removeAttribute("value");
      const phases = {
        sending: `Sent ${size(bytes)} of ${size(total)}`,
        waiting: "Sent; the server is working",
        receiving: `Received ${size(bytes)}`,
      };
      fill(words, phases[phase]);
    },
  };
}

/** One piece of work at a time: starting another abandons the last. */
export class Activity {
  element = h("div", { class: "activity" });
  #running = new AbortController();

  /** Abandons the work in hand, and clears any message. */
  reset() {
    this.#running.abort();
    fill(this.element);
  }

  /** For work that is over in a moment. @param {Work} work */
  run(work) {
    return this.#run(work, () => ({
      element: h("p", { class: "pending muted" }, "Working…"),
      stop() {},
      update() {},
    }));
  }

  /**
   * For work with a file, which can be watched and cancelled.
   * @param {string} label
   * @param {Work} work
   */
  watch(label, work) {
    return this.#run(work, () =>
      progressPanel(label, () => {
        this.reset();
        fill(this.element, h("p", { class: "panel", role: "status" }, "Cancelled."));
      }),
    );
  }

  /** @param {Work} work @param {() => ReturnType<typeof progressPanel>} newPanel */
  async #run(work, newPanel) {
    this.reset();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const panel = newPanel();
    fill(this.element, panel.element);
    try {
      await work({ signal, onProgress: panel.update });
    } catch (error) {
      if (!signal.aborted) this.#fail(error, () => this.#run(work, newPanel));
    } finally {
      panel.stop();
      panel.element.remove();
    }
  }

  /** @param {unknown} error @param {() => unknown} retry */
  #fail(error, retry) {
    if (error instanceof ApiError) {
      const again = PASSING.includes(error.status) && button("Try again", "", retry);
      fill(this.element, errorPanel(...wordsOf(error), again));
    } else {
      fill(this.element, errorPanel("That did not work", String(error)));
      reportError(error);
    }
    this.element.scrollIntoView({ block: "nearest" });
  }
}
