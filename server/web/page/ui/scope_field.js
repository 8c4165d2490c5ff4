import { collections } from "../api/client.js";
import { capitalized, scopeWords } from "../model/words.js";
import { Activity } from "./activity.js";
import { fill, h } from "./dom.js";
import { field, optionList } from "./fields.js";

/** As the API's parameters. @typedef {{collection?: string[], exclude?: string[], alone?: boolean}} Scope */

/** An option's value: the same for the same scope. @param {Scope} scope */
const valueOf = ({ collection = [], exclude = [], alone = false }) =>
  JSON.stringify({ collection, exclude, alone });

/** The choice of the collections to search. */
export class ScopeField {
  #choice = h("select");
  #activity = new Activity();
  element = h("div", {}, field("Compare with", this.#choice), this.#activity.element);
  /** @type {string[]} */
  #names = [];
  #fixed;

  /** @param {[Scope, string][]} fixed The options that come before those of the collections. */
  constructor(fixed) {
    this.#fixed = fixed;
    this.query = {};
  }

  /** @returns {Scope} */
  get query() {
    return JSON.parse(this.#choice.value);
  }

  /** It stays chosen even if its collection is gone: a check then says so, and searches no other. */
  set query(scope) {
    const options = new Map(this.#fixed.map(([fixed, label]) => [valueOf(fixed), label]));
    const scopes = ["collection", "exclude"].flatMap((way) =>
      this.#names.map((name) => ({ [way]: [name] })),
    );
    for (const other of [...scopes, scope]) {
      if (!options.has(valueOf(other)))
        options.set(valueOf(other), capitalized(scopeWords(other, "all")));
    }
    fill(this.#choice, optionList([...options]));
    this.#choice.value = valueOf(scope);
  }

  /** Collections come and go. @param {string} [own] One that is not offered. */
  refresh(own) {
    return this.#activity.run(async ({ signal }) => {
      const all = await collections();
      signal.throwIfAborted();
      this.#names = all.map(({ name }) => name).filter((name) => name !== own);
      this.query = { ...this.query };
    });
  }
}
