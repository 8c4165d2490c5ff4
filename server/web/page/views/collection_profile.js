// The profile of a stored collection.
import { profileStored } from "../api/client.js";
import { DEPTHS, depthQuery } from "../model/archive_words.js";
import { Activity } from "../ui/activity.js";
import { h } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { profileParts } from "../ui/profile.js";
import { Result } from "../ui/result.js";

/** @param {string} name @returns {import("./collections.js").Detail} */
export function collectionProfile(name) {
  const activity = new Activity();
  const result = new Result(() => load());
  const depth = select("depth", Object.entries(DEPTHS));

  function load() {
    result.clear();
    activity.watch("Profiling", async (watch) =>
      result.show(profileParts(await profileStored(name, depthQuery(depth.value), watch))),
    );
  }

  depth.addEventListener("change", load);
  return {
    title: "Profile",
    content: [
      h("div", { class: "actions" }, field("Cluster by", depth)),
      activity.element,
      result.element,
    ],
    open: load,
    changed: () => result.outdate(),
    close: () => activity.reset(),
  };
}
