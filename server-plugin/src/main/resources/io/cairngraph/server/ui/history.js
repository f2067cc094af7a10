const MOST_QUERIES = 100;
const LONGEST_QUERY = 10_000;

/** One user's queries in one space, newest first, in the browser's storage. Read afresh, since tabs share it. */
export class QueryHistory {
  #key;

  constructor(space) {
    this.#key = JSON.stringify(["cairn.history", space.user, space.name]);
  }

  get queries() {
    return JSON.parse(localStorage.getItem(this.#key) ?? "[]");
  }

  add(query) {
    if (query.length > LONGEST_QUERY || /password/i.test(query)) return;
    const queries = [query, ...this.queries.filter((earlier) => earlier !== query)].slice(0, MOST_QUERIES);
    try {
      localStorage.setItem(this.#key, JSON.stringify(queries));
    } catch (error) {
      // A full storage must not keep the query from running.
      if (error.name !== "QuotaExceededError") throw error;
    }
  }

  clear() {
    localStorage.removeItem(this.#key);
  }
}
