// Lets a person see a file's text in each encoding, since no program can tell which is right.
import { convertFile } from "../api/client.js";
import { counted } from "../model/words.js";
import { Activity } from "./activity.js";
import { button, fill, h, inRow, stack, userText } from "./dom.js";
import { field, select } from "./fields.js";

const TEXTS_SHOWN = 5;

const ENCODINGS = Object.entries({
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1257": "Baltic",
  macintosh: "Western European, from a Mac",
  shift_jis: "Japanese",
  gb18030: "Simplified Chinese",
  big5: "Traditional Chinese",
  "euc-kr": "Korean",
  "utf-16le": "Unicode",
}).map(([name, script]) => [name, `${script} (${name})`]);

/**
 * @param {File[]} files
 * @param {import("../api/transport.js").Query} reading The other options for reading them.
 * @param {?string} likely
 * @param {(values: {encoding: string}) => unknown} accept
 */
export function encodingChoice(files, reading, likely, accept) {
  const activity = new Activity();
  const choice = select("", ENCODINGS);
  const preview = h("ul", { "aria-label": "Preview" });
  const show = () =>
    activity.run(async ({ signal }) => {
      fill(preview);
      const query = { ...reading, encoding: choice.value };
      const { puzzles } = await convertFile({ files }, query, { signal });
      const texts = puzzles.flatMap(({ title, author, source, details }) =>
        [title, author, source, ...Object.entries(details ?? {}).flat()].filter((text) =>
          /\P{ASCII}/u.test(text ?? ""),
        ),
      );
      const some = [...new Set(texts), counted(puzzles.length, "puzzle")].slice(0, TEXTS_SHOWN);
      preview.append(...some.map((text) => h("li", {}, userText(text))));
    });
  choice.value = likely ?? choice.value;
  choice.addEventListener("change", show);
  show();
  const use = button("Use this encoding", "", () => accept({ encoding: choice.value }));
  const hint = "Choose the one in which the text below looks right.";
  return stack(field("Read it as", choice, hint), activity.element, preview, inRow(use));
}
