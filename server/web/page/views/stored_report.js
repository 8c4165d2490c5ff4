// The report of a stored collection, against all the others or one of them.
import { onChange } from "../api/changes.js";
import { checkStored } from "../api/client.js";
import { reportFiles } from "../api/reports.js";
import { link } from "../model/links.js";
import { Activity, errorPanel } from "../ui/activity.js";
import { fill, h } from "../ui/dom.js";
import { field, form, select, submit } from "../ui/fields.js";
import { ScopeField } from "../ui/scope_field.js";
import { STORE_CHANGED, outdatedMark, reportParts, storeState } from "./report.js";

const DEPTHS = [
  ["deep", "Copies, edits, shared solutions and similar puzzles"],
  ["near", "Copies, edits and shared solutions"],
  ["exact", "Identical and equivalent copies only"],
];

/** @param {URLSearchParams} first @returns {import("../router.js").View} */
export function storedReportView(first) {
  const activity = new Activity();
  const results = h("div", { class: "stack" });
  const outdated = outdatedMark(check);
  const scope = new ScopeField([[{}, "All other stored puzzles"]]);
  const depth = select("depth", DEPTHS);
  const entry = form(
    "card stack",
    check,
    h("div", { class: "fields" }, scope.element, field("Look for", depth)),
    h("div", { class: "actions" }, submit("Check")),
  );
  entry.addEventListener("change", check);
  let stored = "";
  /** What is on the screen or on its way. */
  let shown = { address: "", state: "" };

  const address = () => link("/report", { stored, ...scope.query, depth: depth.value });

  function check() {
    const asked = (shown = { address: address(), state: "" });
    const query = { ...scope.query, near: depth.value === "near", deep: depth.value === "deep" };
    if (entry.isConnected) history.replaceState(null, "", asked.address);
    outdated.show(false);
    fill(results);
    return activity.watch("Checking the collection", async (watch) => {
      const state = await storeState();
      const answer = await checkStored(stored, { ...query, all_formats: true }, watch);
      const about = { name: stored, stem: stored, leaveOut };
      const { content, reveal } = await reportParts(await reportFiles(answer), about);
      watch.signal.throwIfAborted();
      asked.state = state;
      fill(results, content);
      // Someone who is choosing by keyboard must keep the focus.
      if (!entry.querySelector("select:focus")) reveal();
    });
  }

  /** @param {string} collection */
  function leaveOut(collection) {
    scope.leaveOut(collection);
    check();
  }

  /** @param {URLSearchParams} params */
  function open(params) {
    stored = params.get("stored") ?? "";
    entry.hidden = !stored;
    if (!stored) {
      activity.reset();
      shown = { address: "", state: "" };
      return fill(results, errorPanel("This link is incomplete", "It names no collection."));
    }
    scope.query = { collection: params.getAll("collection"), exclude: params.getAll("exclude") };
    scope.refresh(stored);
    depth.value = DEPTHS.find(([value]) => value === params.get("depth"))?.[0] ?? "deep";
    if (address() !== shown.address || !(shown.state || activity.busy)) return check();
    if (activity.busy) return;
    activity.run(async ({ signal }) => {
      const changed = (await storeState()) !== shown.state;
      if (!signal.aborted) outdated.show(changed && STORE_CHANGED);
    });
  }

  onChange(() => outdated.show(shown.address !== "" && STORE_CHANGED));
  open(first);
  return {
    title: "Check a collection",
    lead: "Find every puzzle of a stored collection that is also in another.",
    content: [h("div", { class: "stack" }, entry, activity.element, outdated.element, results)],
    resume: open,
  };
}
