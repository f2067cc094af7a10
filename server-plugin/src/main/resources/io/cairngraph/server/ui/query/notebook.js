// What the browser keeps of one user's work in one space: the draft, the history and the saved queries.
import { Stored } from "../data/storage.js";

const MOST_QUERIES = 100;
const LONGEST_QUERY = 10_000;

export const isSecret = ({ query, parameters = "" }) => /password/i.test(query + parameters);

export class Notebook {
  #drafts;
  #history;
  #saved;

  constructor(space) {
    // A tab gets its own draft back, and a new tab the latest of any.
    this.#drafts = [sessionStorage, localStorage].map((storage) => new Stored(storage, "draft", space));
    this.#history = new Stored(localStorage, "history", space);
    this.#saved = new Stored(localStorage, "saved", space);
  }

  /** {query, parameters}, both as text. */
  get draft() {
    return this.#drafts.map((stored) => stored.get()).find(Boolean) ?? { query: "", parameters: "" };
  }

  set draft(draft) {
    for (const stored of this.#drafts) if (isSecret(draft) || !stored.set(draft)) stored.remove();
  }

  /** Texts, newest first. */
  get history() {
    return this.#history.get() ?? [];
  }

  remember(query) {
    if (!query || query.length > LONGEST_QUERY || isSecret({ query })) return;
    this.#history.set([query, ...this.history.filter((earlier) => earlier !== query)].slice(0, MOST_QUERIES));
  }

  clearHistory() {
    this.#history.remove();
  }

  /** Each is {name, query, parameters}, in the order of the names. */
  get saved() {
    return this.#saved.get() ?? [];
  }

  /** Replaces the one of the same name. */
  save(entry) {
    const all = [...this.#without(entry.name), entry].sort((a, b) => a.name.localeCompare(b.name));
    if (!this.#saved.set(all)) throw new Error("The browser's storage is full. Clear the history, or delete a query.");
  }

  delete(name) {
    this.#saved.set(this.#without(name));
  }

  #without(name) {
    return this.saved.filter((entry) => entry.name !== name);
  }
}
