// Writes whose answer may be lost. Each carries an idempotency key, which the server stores in the write's own commit.
import { NoAnswer, randomUuid } from "../data/connection.js";
import { Stored } from "../data/storage.js";
import { isSecret } from "./notebook.js";
import { parseParameters } from "./parameters.js";

const EMPTY_WRITE = "g.inject(0).limit(0).drop()";
const KEY_IS_TAKEN = /used for a different request/;
/** The server keeps a key for 24 hours unless it is told otherwise. */
const LONGEST_DOUBT_MILLISECONDS = 23 * 3600_000;

export const isUnanswered = (error) => error instanceof NoAnswer || error.name === "AbortError";

export class Writes {
  #space;
  #pending;

  constructor(space) {
    this.#space = space;
    this.#pending = new Stored(sessionStorage, "write", space);
  }

  /** The write that this tab had sent when it was reloaded or its login ended, if any. */
  get unsettled() {
    return this.#pending.get();
  }

  /**
   * Gives the results. If there is no answer, it throws an error whose `write` is for settle().
   *
   * @param request {query, parameters}, both as text
   */
  async send({ query, parameters }, signal) {
    const write = { key: randomUuid(), sent: Date.now(), query, parameters };
    if (isSecret(write) || !this.#pending.set(write)) this.#pending.set({ key: write.key, sent: write.sent });
    try {
      const results = await this.#run(write, signal);
      this.#pending.remove();
      return results;
    } catch (error) {
      if (isUnanswered(error)) throw Object.assign(new Error(error.message), { name: error.name, write });
      this.#pending.remove();
      throw error;
    }
  }

  /**
   * Finds out what became of a write, waiting for the server if it is away. Gives {isCommitted, results}; the results
   * are null if they cannot be had.
   *
   * It sends another write under the same key. Only one of the two can commit, so if this one does, the first has not
   * and never will.
   */
  async settle(write) {
    const space = this.#space;
    try {
      if (Date.now() - write.sent > LONGEST_DOUBT_MILLISECONDS) throw new Error("It was sent too long ago.");
      await space.persist(() => space.query(EMPTY_WRITE, {}, { key: write.key }));
      return { isCommitted: false };
    } catch (error) {
      if (!KEY_IS_TAKEN.test(error.message)) throw error;
      // A repeat writes nothing, and gets the first results.
      return { isCommitted: true, results: write.query ? await this.#run(write).catch(() => null) : null };
    } finally {
      if (!space.signal.aborted) this.#pending.remove();
    }
  }

  #run({ key, query, parameters }, signal) {
    return this.#space.query(query, parseParameters(parameters), { key, signal });
  }
}
