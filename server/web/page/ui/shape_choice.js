import { CLASSIC_SIDE, SIDES, emptyGrid, sideOf } from "../model/grid.js";
import { RULES, capitalized, sizeName } from "../model/words.js";
import { h } from "./dom.js";
import { field, optionList } from "./fields.js";

/**
 * Controls for a grid's size, and for the rules that one word states. The others come by its text.
 * @param {(grid: string) => void} change
 */
export function shapeChoice(change) {
  let shown = "";
  const sizes = optionList(SIDES.map((side) => [`${side}`, sizeName(side)]));
  for (const option of sizes) option.disabled = !emptyGrid(Number(option.value));
  const size = h("select", {}, sizes);
  size.addEventListener("change", () => change(emptyGrid(Number(size.value))));
  const switches = RULES.filter(({ written }) => !written.endsWith("=")).map((rule) => {
    const box = h("input", { type: "checkbox" });
    box.addEventListener("change", () =>
      change(box.checked ? shown + rule.written : shown.replaceAll(rule.written, "")),
    );
    return {
      ...rule,
      box,
      element: h("label", { class: "checkbox" }, box, capitalized(rule.label)),
    };
  });
  return {
    element: h(
      "div",
      { class: "actions level shape" },
      field("Size", size),
      switches.map(({ element }) => element),
    ),
    /** @param {string} grid */
    show(grid) {
      shown = grid;
      const side = sideOf(grid);
      size.value = `${side}`;
      for (const { name, written, box, element } of switches) {
        box.checked = grid.includes(written);
        element.hidden = name === "windows" && side !== CLASSIC_SIDE;
      }
    },
  };
}
