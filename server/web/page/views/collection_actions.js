// Exports, renames and deletes collections, and takes imports back.
import * as client from "../api/client.js";
import { WRITE_CANCELLED } from "../model/archive_words.js";
import { counted, quoted } from "../model/words.js";
import { Activities, Activity } from "../ui/activity.js";
import { askForName, confirmDeletion } from "../ui/dialogs.js";
import { saveFile } from "../ui/dom.js";
import { outcomeLine } from "../ui/parts.js";

/** @import { Watch } from "../api/transport.js" */

export const EXPORT_FORMATS = { jsonl: "JSON Lines", csv: "CSV", list: "Grids only, one a line" };

/** @param {{target: () => ?string, forget: () => void}} importer The form beside these. */
export function collectionActions(importer) {
  const jobs = new Activities();
  const asking = new Activity();
  const outcome = outcomeLine();
  /** @type {Set<{name: string}>} */
  const exports = new Set();

  /** Whether a change now could spoil work in hand, which it then says. @param {string} name */
  function isInUse(name) {
    const exporting = [...exports].some((each) => each.name === name);
    if (!exporting && importer.target() !== name) return false;
    const work = exporting ? "export" : "import";
    outcome.tell(
      "caveat",
      `${quoted(name)} was left as it is, because its ${work} was still running. Let that finish, or cancel it, and then ask again.`,
    );
    return true;
  }

  /** @param {string} label @param {(watch: Watch) => Promise<unknown>} work @param {string} done */
  function change(label, work, done) {
    outcome.clear();
    asking.reset();
    return jobs.watch(
      label,
      async (watch) => {
        await work(watch);
        importer.forget();
        outcome.tell("done", done);
      },
      WRITE_CANCELLED,
    );
  }

  return {
    element: [asking.element, jobs.element, outcome.element],

    /** Takes away what was said of a state that has passed. A failure stays until it is seen to. */
    forget: outcome.clear,

    /** @param {string} name @param {string} format */
    export(name, format) {
      const file = `${name}.${format === "list" ? "txt" : format}`;
      return jobs.watch(`Exporting ${quoted(file)}`, async (watch) => {
        const running = { name };
        exports.add(running);
        try {
          saveFile(await client.exportCollection(name, format, watch), file);
        } finally {
          exports.delete(running);
        }
      });
    },

    /** @param {string} name */
    async rename(name) {
      if (isInUse(name)) return;
      const to = await askForName(`Rename ${quoted(name)}`, name);
      if (to === undefined || to === name) return;
      await change(
        `Renaming ${quoted(name)}`,
        (watch) => client.renameCollection(name, to, watch),
        `Renamed ${quoted(name)} to ${quoted(to)}.`,
      );
    },

    /** The question gives the count as it is now, and no more than that is deleted. @param {string} name */
    delete: (name) =>
      asking.run(async () => {
        if (isInUse(name)) return;
        const { collection, version } = await client.collectionToChange(name);
        const consequence = `Its ${counted(collection.puzzles, "puzzle")} will be lost, with the record of when each was received.`;
        confirmDeletion(`Delete ${quoted(name)}?`, consequence).then(async (sure) => {
          if (!sure) return;
          const work = (/** @type {Watch} */ watch) =>
            client.deleteCollection(name, version, watch);
          await change(`Deleting ${quoted(name)}`, work, `Deleted ${quoted(name)}.`);
        });
      }),

    /** @param {string} name @param {import("../api/types.js").Import} batch */
    async takeBack(name, { id, puzzles, updated, removed }) {
      if (isInUse(name)) return;
      const consequence = [
        `The ${counted(puzzles, "puzzle")} that it added to ${quoted(name)} will be deleted.`,
        updated > 0 && `The ${counted(updated, "record")} that it changed will be set back.`,
        removed > 0 && `The ${counted(removed, "record")} that it removed will be restored.`,
      ]
        .filter(Boolean)
        .join(" ");
      if (!(await confirmDeletion(`Take back import ${id}?`, consequence, "Take back"))) return;
      await change(
        `Taking back import ${id}`,
        (watch) => client.takeBack(name, id, watch),
        `Took back import ${id} from ${quoted(name)}.`,
      );
    },
  };
}
