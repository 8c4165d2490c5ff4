// The files of one check or import, and how they are sent.

/**
 * @typedef {object} Upload
 * @property {File[]} files
 * @property {File[]} [against] To compare with, in place of the stored puzzles.
 * @property {Map<number, string>} [corrections] The right grids, by position.
 * @property {Map<number, string>} [againstCorrections] Likewise.
 */

/** @param {Upload} upload @returns {File | FormData} */
export function bodyOf({
  files,
  against = [],
  corrections = new Map(),
  againstCorrections = new Map(),
}) {
  if (files.length === 1 && against.length + corrections.size === 0) return files[0];
  const form = new FormData();
  for (const [position, grid] of corrections) form.append("correct", `${position}:${grid}`);
  for (const [position, grid] of againstCorrections)
    form.append("correct_against", `${position}:${grid}`);
  for (const file of files) form.append("file", file);
  for (const file of against) form.append("against", file);
  return form;
}

/** @param {File[]} files */
export const nameOf = (files) => (files.length === 1 ? files[0].name : `${files.length} files`);

/** A name for what is made from them: their folder's, or the first one's. @param {File[]} files */
export const stemOf = ([{ name }]) => name.replace(/\/.*|(\.\w+)?(\.gz)?$/, "");

/** @param {File} file @param {string} name */
export const renamed = (file, name) => new File([file], name, { lastModified: file.lastModified });

/** Files that were sent, and whether the server took them. @typedef {{name: string, stamp: string, isRead: boolean}} Attempt */

/** @param {File[]} files @returns {Attempt} */
export const attemptWith = (files) => ({
  name: files.map(({ name }) => name).join("\n"),
  stamp: String(files.map(({ size, lastModified }) => [size, lastModified])),
  isRead: false,
});

/**
 * Whether what was said of the last files holds for these: they are the same, or those were refused
 * and these may be their mended versions.
 * @param {Attempt} last
 * @param {File[]} files
 */
export function isSameAgain(last, files) {
  const { name, stamp } = attemptWith(files);
  return name === last.name && (stamp === last.stamp || !last.isRead);
}

/** The server tells files apart by name, and a phone gives every photo the same. @param {File[]} files */
export function withDistinctNames(files) {
  const taken = new Set();
  return files.map((file) => {
    let name = file.name;
    for (let n = 2; taken.has(name); n++) name = `${file.name} (${n})`;
    taken.add(name);
    return renamed(file, name);
  });
}

/**
 * A book dropped together with spreadsheets is meant to be checked against them, and all else that came.
 * @param {File[]} files
 * @returns {[File[], File[]]} Those to check, and those to compare with.
 */
export function booksAndArchives(files) {
  const isBook = /^[^/]*\.(pdf|png|jpe?g|tiff?|webp|hei[cf]|avif|gif|bmp)$/i;
  const books = files.filter(({ name }) => isBook.test(name));
  const others = files.filter((file) => !books.includes(file));
  const fits =
    books.length > 0 && others.some(({ name }) => /^[^/]*\.(xlsx|ods|csv|tsv)$/i.test(name));
  return fits ? [books, others] : [files, []];
}

/** By their first bytes: a PDF, a picture, or a zip that is no workbook. @param {File[]} files */
export async function mayHoldPictures(files) {
  for (const file of files.filter(({ name }) => !/\.(xlsx|ods)$/i.test(name))) {
    const head = String.fromCharCode(...new Uint8Array(await file.slice(0, 8).arrayBuffer()));
    if (/^(%PDF|\x89PNG|\xff\xd8|II[*+]|MM.[*+]|RIFF|GIF8|BM|.{4}ftyp|PK)/s.test(head)) return true;
  }
  return false;
}
