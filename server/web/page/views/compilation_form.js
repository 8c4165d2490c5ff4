// What to check, against what, and what is known of it.
import { draft, saveDraft } from "../api/kept.js";
import { depthQuery } from "../model/archive_words.js";
import { attemptWith, booksAndArchives, isSameAgain } from "../model/uploads.js";
import { button, fill, h, inRow, small, stack, userText } from "../ui/dom.js";
import {
  checkbox,
  depthChoice,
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
import { pagedTable } from "../ui/paging.js";
import { ScopeField } from "../ui/scope_field.js";

/** @typedef {Required<import("../model/uploads.js").Upload>} Upload */
/** @typedef {{upload: Upload, query: import("../api/transport.js").Query}} Request */

/** Equal for requests that ask the same. @param {Request} request */
export const signatureOf = ({ upload, query }) =>
  JSON.stringify([
    query,
    [...upload.corrections],
    [...upload.againstCorrections],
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
  /** Those of the file that it is compared with. @type {Map<number, string>} */
  againstCorrections = new Map(draft("againstCorrections"));
  scope = new ScopeField([
    [{}, "All stored puzzles"],
    [{ alone: true }, "Nothing: only find repeats within the file"],
  ]);
  picker = filePicker((files) => this.#take(files));
  #sides = h("div", { class: "sides", hidden: true });
  #archive = archivePicker(() => {
    this.againstCorrections.clear();
    this.noteEdit();
    if (this.picker.files().length > 0) this.element.requestSubmit();
  });

  /** @param {{check: () => unknown, onEdit: () => unknown, clear: () => unknown}} actions */
  constructor({ check, onEdit, clear }) {
    const settings = stack(
      this.scope.element,
      this.#archive.element,
      field("Look for", depthChoice()),
      checkbox("include_own", "If this very file was imported, compare with that import too"),
      readingOptions(),
      inRow(submit("Check"), button("Clear", "", clear)),
    );
    const file = h("div", { class: "stack file-side" }, this.picker.element, aboutFields());
    this.element = form(
      "card columns wide",
      () => this.#submit(check),
      file,
      settings,
      this.#sides,
    );
    this.scope.query = draft("scope") ?? {};
    keepDraft(this.element, "compilation");
    this.element.addEventListener("input", () => {
      this.scope.element.hidden = this.#archive.files().length > 0;
      saveDraft("scope", this.scope.query);
      saveDraft("corrections", [...this.corrections]);
      saveDraft("againstCorrections", [...this.againstCorrections]);
      onEdit();
    });
  }

  /** @returns {Request} */
  get request() {
    const [files, against] = [this.picker.files(), this.#archive.files()];
    const { depth, ...values } = valuesOf(this.element);
    return {
      upload: {
        files,
        against,
        corrections: new Map(this.corrections),
        againstCorrections: new Map(against.length > 0 ? this.againstCorrections : []),
      },
      query: { ...values, ...depthQuery(depth), ...(against.length === 0 && this.scope.query) },
    };
  }

  /** For a change that is not typed into the form. */
  noteEdit() {
    this.#listSides();
    this.element.dispatchEvent(new Event("input"));
  }

  /** Says of each of several files on which side it stands, and offers the other. */
  #listSides() {
    const sides = [this.picker, this.#archive];
    const all = sides.flatMap((from, i) =>
      from.files().map((file) => ({ file, from, to: sides[1 - i] })),
    );
    /** @param {(typeof all)[0]} placed */
    const cellsOf = ({ file, from, to }) => {
      const move = button(
        to === this.picker ? "Check it instead" : "Compare with it instead",
        "small",
        () => {
          from.set(from.files().filter((other) => other !== file));
          to.set([...to.files(), file]);
          this.corrections.clear();
          this.againstCorrections.clear();
          this.noteEdit();
          if (this.picker.files().length > 0) this.element.requestSubmit();
        },
      );
      return [userText(file.name), from === this.picker ? "Checked" : "Compared with", move];
    };
    this.#sides.hidden = all.length < 2;
    fill(
      this.#sides,
      all.length > 1 && pagedTable("Files", ["File", "Side", "Move"], all, cellsOf),
    );
  }

  /** The server has read the files in hand. */
  noteAnswer() {
    saveDraft("checked", { ...draft("checked"), isRead: true });
  }

  /** Takes the copies that were kept across a reload. @param {Pick<Upload, "files" | "against">} upload */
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
    this.restore({ files: [], against: [] });
  }

  /** @param {() => unknown} check */
  #submit(check) {
    const files = this.picker.files();
    if (files.length === 0) return this.picker.open();
    saveDraft("checked", { ...attemptWith(files), values: valuesOf(this.element) });
    check();
  }

  /** What was said of one file must not pass for the next. What was typed since is meant for it. */
  #forgetLastFile() {
    const [now, then] = [valuesOf(this.element), draft("checked").values];
    const old = Object.keys(now).filter((name) => name !== "depth" && now[name] === then[name]);
    setValues(this.element, Object.fromEntries(old.map((name) => [name, ""])));
  }

  /** @param {File[]} files */
  #take(files) {
    const [books, archives] = booksAndArchives(files);
    this.picker.set(books);
    if (archives.length > 0) {
      this.#archive.set(archives);
      this.againstCorrections.clear();
    }
    const last = draft("checked");
    if (last && !isSameAgain(last, this.picker.files())) this.#forgetLastFile();
    this.corrections.clear();
    this.noteEdit();
    this.element.requestSubmit();
  }
}
