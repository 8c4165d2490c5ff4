// What a checked file is made of, on request: it takes another reading of the file.
import { clustersOf, profileFile } from "../api/client.js";
import { counted, number } from "../model/words.js";
import { Activity } from "../ui/activity.js";
import { button, fill, h, inRow, paragraph, saveFile, small, spread, stack } from "../ui/dom.js";
import { chooseAgain, readingValues } from "../ui/file_picker.js";
import { profileParts } from "../ui/profile.js";

const CLUSTERS_NAMED = 10;

/** @param {number[]} firsts For each puzzle. @param {string} stem */
function clusterParts(firsts, stem) {
  /** @type {Map<number, number>} */
  const sizes = new Map();
  for (const first of firsts) sizes.set(first, (sizes.get(first) ?? 0) + 1);
  const shared = [...sizes].filter(([, size]) => size > 1).sort((a, b) => b[1] - a[1]);
  const save = () => saveFile(new Blob([firsts.join("\n"), "\n"]), `${stem}-clusters.txt`);
  const items = shared
    .slice(0, CLUSTERS_NAMED)
    .map(([first, size]) =>
      h("li", {}, `Puzzle ${number(first)} and ${counted(size - 1, "other")}`),
    );
  return [
    h("h3", {}, "Clusters"),
    paragraph(
      `${counted(shared.length, "cluster has", "clusters have")} more than one puzzle.`,
      shared.length > CLUSTERS_NAMED && " The largest are:",
    ),
    items.length > 0 && h("ul", { class: "clusters" }, items),
    inRow(
      button("Download each puzzle’s cluster", "small", save),
      small("One line for each puzzle: the number of the first puzzle in its cluster."),
    ),
  ];
}

/**
 * @param {import("./compilation_form.js").Request} request
 * @param {string} stem
 * @param {{open: () => void}} picker
 */
export function fileProfile({ upload: { files, corrections }, query }, stem, picker) {
  const activity = new Activity({ remedy: (error) => chooseAgain(error, picker) });
  const upload = { files, corrections };
  const { exact, near, deep, thorough } = query;
  const options = { ...readingValues(query), exact, near, deep, thorough };
  const start = () =>
    activity.watch("Profiling the file", async (watch) => {
      const profile = await profileFile(upload, options, watch);
      const hasClusters = profile.clusters < profile.puzzles;
      const firsts = hasClusters && (await clustersOf(upload, options, watch)).clusters;
      fill(body, profileParts(profile), firsts && clusterParts(firsts, stem));
      heading.focus({ preventScroll: true });
      heading.scrollIntoView({ block: "start" });
    });
  const heading = h("h2", { tabindex: -1 }, "What the file is made of");
  const body = stack(
    spread(
      paragraph("Its classes, clusters, families on one solution, numbers of clues and faults."),
      button("Show its profile", "", start),
    ),
  );
  return h("section", { class: "card stack" }, heading, body, activity.element);
}
