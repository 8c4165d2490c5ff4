import { number } from "../model/words.js";
import { h, small } from "./dom.js";

/** A row of large counts. @param {[string, number, string?][]} counts Each a name, a count and a note. */
export const figures = (counts) =>
  h(
    "dl",
    { class: "figures columns narrow" },
    counts.map(([name, count, note]) =>
      h("div", {}, h("dt", {}, name), h("dd", {}, h("b", {}, number(count)), note && small(note))),
    ),
  );

/** Gives the style sheet a `--share` to draw. The page's policy allows no `style` attribute.
 * @param {HTMLElement} element
 * @param {number} share From 0 to 1.
 */
export function withShare(element, share) {
  element.style.setProperty("--share", String(share));
  return element;
}
