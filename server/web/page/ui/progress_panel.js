// How far long work has come, with a button to cancel it.
import { capitalized, counted, size } from "../model/words.js";
import { button, fill, h } from "./dom.js";

/** @import { Progress } from "../api/transport.js" */

/** @param {Progress} progress @returns {[string, ?number]} Words, and the share done if known. */
function stateOf(progress) {
  if (progress.phase === "working") {
    const { phase, puzzles, share } = progress.step;
    const done = [
      puzzles > 0 && counted(puzzles, "puzzle"),
      share !== null && `${Math.floor(100 * share)}%`,
    ].filter(Boolean);
    const doing = capitalized(phase);
    return [done.length > 0 ? `${doing}: ${done.join(", ")}` : doing, share];
  }
  const { phase, bytes, total } = progress;
  if (phase === "sending") return [`Sent ${size(bytes)} of ${size(total)}`, bytes / total];
  return [phase === "waiting" ? "Sent; the server is working" : `Received ${size(bytes)}`, null];
}

/** @param {string} label @param {() => void} cancel */
export function progressPanel(label, cancel) {
  const bar = h("progress", { "aria-label": label });
  const words = h("span", { class: "muted" });
  const clock = h("span", { class: "muted" });
  const started = Date.now();
  const timer = setInterval(
    () => fill(clock, `${Math.round((Date.now() - started) / 1000)} s`),
    1000,
  );
  // Closing or reloading the tab would cancel the work, so the browser asks first.
  const warn = (/** @type {Event} */ event) => event.preventDefault();
  window.addEventListener("beforeunload", warn);
  const heading = h("strong", { role: "status" }, label);
  return {
    element: h(
      "div",
      { class: "panel working actions" },
      heading,
      words,
      clock,
      bar,
      button("Cancel", "", cancel),
    ),
    stop() {
      clearInterval(timer);
      window.removeEventListener("beforeunload", warn);
    },
    /** @param {Progress} progress */
    update(progress) {
      const [text, share] = stateOf(progress);
      fill(words, text);
      if (share === null) bar.removeAttribute("value");
      else bar.value = share;
    },
  };
}
