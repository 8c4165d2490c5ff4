// The seals of a collection, and the button for a new one.
import { canSeal, seal, seals } from "../api/client.js";
import { moment, number } from "../model/words.js";
import { Activity } from "../ui/activity.js";
import { button, fill, h, inRow, paragraph, userText } from "../ui/dom.js";
import { pagedTable } from "../ui/paging.js";
import { caveat } from "../ui/parts.js";

const HEADINGS = ["Time", "Authority", "Records and versions", "Root"];

/** @param {import("../api/types.js").Seal} one */
const cellsOf = ({ time, authority, size, root }) => [
  moment(time),
  userText(authority),
  number(size),
  h("code", { title: root }, `${root.slice(0, 12)}…`),
];

/** @param {string} name @returns {import("./collections.js").Detail} */
export function collectionSeals(name) {
  const loading = new Activity();
  const sealing = new Activity();
  const listing = h("div", { class: "stack" });
  const warning = h("div");

  const sealNow = () =>
    sealing.watch("Sealing", async (watch) => {
      const { left_out } = await seal(name, watch);
      const cause = "Records that were changed outside kopi were left out";
      fill(warning, left_out > 0 && caveat(`${cause}: ${number(left_out)}.`));
    });

  const load = () =>
    loading.run(async ({ signal }) => {
      const [all, hasAuthority] = await Promise.all([seals(name), canSeal(name)]);
      signal.throwIfAborted();
      fill(
        listing,
        paragraph(
          all.length > 0
            ? "A seal proves that the records existed by its time. One that was added or edited later waits for the next."
            : "It has no seal, so none of its dates can be proved to a stranger.",
        ),
        all.length > 0 && pagedTable("Seals", HEADINGS, all.reverse(), cellsOf),
        hasAuthority
          ? inRow(button("Seal now", "writes", sealNow))
          : paragraph("This server has no time-stamping authority. Whoever runs it can name one."),
      );
    });

  return {
    title: "Seals",
    content: [loading.element, listing, sealing.element, warning],
    open: load,
    changed: load,
    close: () => [loading, sealing].forEach((activity) => activity.reset()),
  };
}
