// The report of a stored collection, against all the others or one of them.
import { checkStored, onChange, packetOfStored } from "../api/client.js";
import { DEPTHS, depthQuery } from "../model/archive_words.js";
import { link } from "../model/links.js";
import { Activity, incompleteLink } from "../ui/activity.js";
import { h, inRow, stack } from "../ui/dom.js";
import { depthChoice, field, form, submit } from "../ui/fields.js";
import { Result, storeState } from "../ui/result.js";
import { ScopeField } from "../ui/scope_field.js";
import { reportParts } from "./report.js";

/** @param {URLSearchParams} first @returns {import("../router.js").View} */
export function storedReportView(first) {
  const activity = new Activity();
  const report = new Result(check);
  const scope = new ScopeField([[{}, "All other stored puzzles"]]);
  const depth = depthChoice();
  const entry = form(
    "card stack",
    check,
    h("div", { class: "columns" }, scope.element, field("Look for", depth)),
    inRow(submit("Check")),
  );
  entry.addEventListener("change", check);
  let stored = "";
  /** The address of what is on the screen or on its way. */
  let shown = "";

  const address = () => link("/report", { stored, ...scope.query, depth: depth.value });

  function check() {
    shown = address();
    const query = { ...scope.query, ...depthQuery(depth.value) };
    if (entry.isConnected) history.replaceState(null, "", shown);
    report.show();
    return activity.watch("Checking the collection", async (watch) => {
      const state = await storeState();
      const about = {
        name: stored,
        stem: stored,
        fetchPacket: packetOfStored.bind(null, stored, query),
      };
      const { content, reveal } = await reportParts(await checkStored(stored, query, watch), about);
      watch.signal.throwIfAborted();
      report.show(content, state);
      // Someone who is choosing by keyboard must keep the focus.
      if (!entry.querySelector("select:focus")) reveal();
      await report.verify();
    });
  }

  /** @param {URLSearchParams} params */
  function open(params) {
    stored = params.get("stored") ?? "";
    entry.hidden = !stored;
    if (!stored) {
      activity.reset();
      shown = "";
      return report.show(incompleteLink("It names no collection."));
    }
    scope.query = { collection: params.getAll("collection"), exclude: params.getAll("exclude") };
    scope.refresh(stored);
    depth.value = Object.keys(DEPTHS).find((name) => name === params.get("depth")) ?? "";
    if (address() !== shown || !(report.isShown || activity.busy)) return check();
    if (!activity.busy) activity.run(() => report.verify());
  }

  onChange(() => report.mark({ stored: shown !== "" }));
  open(first);
  return {
    title: "Check a collection",
    lead: "Find every puzzle of a stored collection that is also in another.",
    content: [stack(entry, activity.element, report.element)],
    resume: open,
  };
}
