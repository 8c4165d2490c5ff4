import { isExact, number } from "../model/words.js";
import { h, small, svg } from "./dom.js";

/**
 * An axis spans the positions that are plotted, so that a run in a large source still slopes.
 * @param {number[]} positions
 * @param {string} label
 * @param {string} transform
 */
function axis(positions, label, transform) {
  const [least, most] = [Math.min(...positions), Math.max(...positions)];
  return {
    offsets: positions.map((at) => 92 * (most === least ? 0.5 : (at - least) / (most - least))),
    element: svg(
      "g",
      { transform },
      svg("text", {}, number(least)),
      svg("text", { x: 50, "text-anchor": "middle" }, label),
      svg("text", { x: 100, "text-anchor": "end" }, number(most)),
    ),
  };
}

/** Each puzzle's position against that of its match. @param {import("../api/types.js").Source} source */
export function positionPlot({ strong, points }) {
  if (strong < 3) return null;
  const own = points.map((point) => point.position);
  const theirs = points.map((point) => point.source_position);
  const x = axis(own, "position of the puzzle", "translate(10 107)");
  const y = axis(theirs, "position of its match", "translate(7 100) rotate(-90)");
  const dots = (/** @type {boolean} */ exact) =>
    points
      .map(({ kind }, i) =>
        isExact(kind) === exact ? `M${14 + x.offsets[i]} ${96 - y.offsets[i]}h0` : "",
      )
      .join("");
  const width = points.length > 100 ? 1.8 : 3.5;
  return h(
    "figure",
    { class: "plot" },
    svg(
      "svg",
      {
        viewBox: "0 0 111 110",
        role: "img",
        "aria-label": "Each puzzle’s position against that of its match",
      },
      svg("path", { class: "frame", d: "M10 .5h100v99.5h-100z" }),
      svg("path", { class: "exact", d: dots(true), "stroke-width": width }),
      svg("path", { class: "near", d: dots(false), "stroke-width": width }),
      x.element,
      y.element,
    ),
    small(
      "A run in the same order shows as a line.",
      points.length < strong && " This is a sample.",
      dots(false) !== "" && " Near matches are violet.",
    ),
  );
}
