// What to check, against what, and what is known of it.
import { draft, saveDraft } from "../api/kept.js";
import { booksAndArchives, nameOf } from "../model/uploads.js";
import { DEEP_LABEL } from "../model/words.js";
import { button, h, inRow, small, stack } from "../ui/dom.js";
import {
  checkbox,
  field,
  form,
  input,
  keepDraft,
  originFields,
  setValues,
  submit,
  valuesOf,
} from "../ui/fields.js";
import { archivePicker, filePicker, readingOptions } from "../ui/file_picker.js";
import { ScopeField } from "../ui/scope_field.js";

/** @typedef {Required<import("../model/uploads.js").Upload>} Upload */
/** @typedef {{upload: Upload, query: import("../api/transport.js").Query}} Request */

/** Equal for requests that ask the same. @param {Request} request */
export const signatureOf = ({ upload, query }) =>
  JSON.stringify([
    query,
    [...upload.corrections],
    [upload.files, upload.against].map((files) => files.map(({ name, size }) => [name, size])),
  ]);

const aboutFields = () =>
  h(
    "div",
    { class: "stack tight" },
    h("div", { class: "columns narrow" }, field("Title", input("title")), originFields()),
    small("Of the file, if known; a year or a month will do. Dates show who was first."),
  );

export class CompilationForm {
  /** The right grids of the file in hand, by position. @type {Map<number, string>} */
  corrections = new Map(draft("corrections"));
  scope = new ScopeField([
    [{}, "All stored puzzles"],
    [{ alone: true }, "Nothing: only find repeats within the file"],
  ]);
  picker = filePicker((files) => this.#take(files));
  #archive = archivePicker(() => {
    this.noteEdit();
    if (this.picker.files().length > 0) this.element.requestSubmit();
  });

  /** @param {{check: () => unknown, onEdit: () => unknown, clear: () => unknown}} actions */
  constructor({ check, onEdit, clear }) {
    const settings = stack(
      this.scope.element,
      this.#archive.element,
      checkbox("deep", DEEP_LABEL, true),
      readingOptions(),
      inRow(submit("Check"), button("Clear", "", clear)),
    );
    const file = h("div", { class: "stack file-side" }, this.picker.element, aboutFields());
    this.element = form("card columns wide", () => this.#submit(check), file, settings);
    this.scope.query = draft("scope") ?? {};
    keepDraft(this.element, "compilation");
    this.element.addEventListener("input", () => {
      this.scope.element.hidden = this.#archive.files().length > 0;
      saveDraft("scope", this.scope.query);
      saveDraft("corrections", [...this.corrections]);
      onEdit();
    });
  }

  /** @returns {Request} */
  get request() {
    const [files, against] = [this.picker.files(), this.#archive.files()];
    return {
      upload: { files, against, corrections: new Map(this.corrections) },
      query: { ...valuesOf(this.element), ...(against.length === 0 && this.scope.query) },
    };
  }

  /** For a change that is not typed into the form. */
  noteEdit() {
    this.element.dispatchEvent(new Event("input"));
  }

  /** Takes the copies that were kept across a reload. @param {Upload} upload */
  restore({ files, against }) {
    this.picker.set(files, ", as it was when checked");
    this.#archive.set(against);
    this.noteEdit();
  }

  clear() {
    this.element.reset();
    this.scope.query = {};
    this.corrections.clear();
    saveDraft("checked", null);
    this.restore({ files: [], against: [], corrections: this.corrections });
  }

  /** @param {string} collection The file itself. */
  leaveOut(collection) {
    this.scope.leaveOut(collection);
    saveDraft("own_scope", this.scope.query);
    this.noteEdit();
    this.element.requestSubmit();
  }

  /** @param {() => unknown} check */
  #submit(check) {
    const files = this.picker.files();
    if (files.length === 0) return this.picker.open();
    saveDraft("checked", { name: nameOf(files), values: valuesOf(this.element) });
    check();
  }

  /** What was said of one file must not pass for the next. What was typed since is meant for it. */
  #forgetLastFile() {
    const [now, then] = [valuesOf(this.element), draft("checked").values];
    const old = Object.keys(now).filter((name) => name !== "deep" && now[name] === then[name]);
    if (JSON.stringify(this.scope.query) === JSON.stringify(draft("own_scope")))
      this.scope.query = {};
    saveDraft("own_scope", null);
    setValues(this.element, Object.fromEntries(old.map((name) => [name, ""])));
  }

  /** @param {File[]} files */
  #take(files) {
    const [books, archives] = booksAndArchives(files);
    this.picker.set(books);
    if (archives.length > 0) this.#archive.set(archives);
    const last = draft("checked");
    if (last && (last.name !== nameOf(books) || books.length > 1)) this.#forgetLastFile();
    this.corrections.clear();
    this.noteEdit();
    this.element.requestSubmit();
  }
}
