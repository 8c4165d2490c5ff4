// The server words its messages for programs and terminals. This rewords them for the page.

/** The labels of the fields that stand for parameters. @type {Record<string, string>} */
export const LABELS = {
  append: "Add",
  author: "Author",
  collection: "Collection",
  column: "Column with the puzzles",
  date_order: "Order of dates",
  details: "Details",
  encoding: "Text encoding",
  input_format: "Format",
  published: "Published",
  replace: "Replace",
  source: "Source",
  title: "Title",
  update: "Update",
};

/** @type {[RegExp, string][]} */
const REWORDINGS = [
  [/ \(--[a-z-]+\)/g, ""],
  [/[;:] (if curl -d|with curl,) [^;]*?--data-binary/g, ""],
  [/`kopi reindex( --deep)?` adds/g, "whoever runs this server can add"],
  [/`kopi reindex( --deep)?` has run/g, "whoever runs this server has added the index"],
  [/, or use `kopi convert` first/g, ""],
  [/; `(psql|createdb)` [^;]*/g, ""],
  [
    /^it has changed since that version.*/,
    "someone changed it in the meantime, so nothing was done",
  ],
  [/\bmode=update\b/g, "`update`"],
  [
    /^the (Host|Origin) .* is foreign to this server.*/s,
    "this server does not answer at this address; whoever runs it can allow that",
  ],
];

/** @param {string} message An error's cause, or a notice. */
export const plainWords = (message) =>
  REWORDINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), message).replace(
    /`([a-z_]+)`/g,
    (whole, name) => (Object.hasOwn(LABELS, name) ? `“${LABELS[name]}”` : whole),
  );
