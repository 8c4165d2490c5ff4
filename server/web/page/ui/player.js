import { button, fill, h, inRow, setEnabled } from "./dom.js";

/** @import { Frame } from "../model/replay.js" */

const STEP_MS = 1200;

/**
 * Buttons and a list that walk through the frames of a replay.
 * @param {Frame[]} frames
 * @param {(index: number) => void} onStep Called at once for the first frame.
 */
export function player(frames, onStep) {
  const last = frames.length - 1;
  let current = 0;
  let timer = 0;

  const status = h("p", { class: "now", role: "status" });
  const play = button("Play", "primary", () => (timer ? pause() : start()));
  const backward = [
    button("Start", "", () => jump(0)),
    button("Back", "", () => jump(current - 1)),
  ];
  const forward = [
    button("Next", "", () => jump(current + 1)),
    button("End", "", () => jump(last)),
  ];
  const items = frames
    .slice(1)
    .map(({ text, operation }, index) =>
      button([h("span", {}, text), operation && h("code", {}, operation)], "step", () =>
        jump(index + 1),
      ),
    );
  const controls = h("div", { class: "player" }, status, inRow(backward, play, forward));

  /** @param {number} index */
  function show(index) {
    current = index;
    fill(
      status,
      index > 0 && h("span", { class: "muted" }, `Step ${index} of ${last}: `),
      frames[index].text,
    );
    for (const control of backward) setEnabled(control, index > 0);
    for (const control of forward) setEnabled(control, index < last);
    items.forEach((item, i) =>
      item.setAttribute("aria-current", i + 1 === index ? "step" : "false"),
    );
    onStep(index);
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    fill(play, "Play");
  }

  function advance() {
    show(current + 1);
    if (current === last || !controls.isConnected) pause();
  }

  function start() {
    fill(play, "Pause");
    timer = window.setInterval(advance, STEP_MS);
    if (current === last) show(0);
    else advance();
  }

  /** @param {number} index */
  function jump(index) {
    pause();
    show(index);
  }

  show(0);
  return {
    controls,
    list: h(
      "ol",
      { class: "steps plain" },
      items.map((item) => h("li", {}, item)),
    ),
  };
}
