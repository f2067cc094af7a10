// Takes the user's queries from the editor to the results, one at a time, and says truly how each ended.
import { connection } from "../data/connection.js";
import { effectOf, profiled } from "../data/script.js";
import { duration, h, problem } from "../dom.js";
import { parseParameters } from "./parameters.js";
import { isUnanswered, Writes } from "./writes.js";

export class Runner {
  #space;
  #results;
  #editor;
  #writes;
  #onChange;
  #stop = null;
  #ended = Promise.resolve();

  /** @param onChange is called when a query starts or ends */
  constructor(space, { results, editor, onChange }) {
    this.#space = space;
    this.#results = results;
    this.#editor = editor;
    this.#onChange = onChange;
    this.#writes = new Writes(space);
  }

  get isRunning() {
    return this.#stop !== null;
  }

  /** Resolves when it is known how the query ended. */
  cancel() {
    this.#stop?.abort();
    return this.#ended;
  }

  /** @param request {query, parameters, before, isProfile}, where before is the editor's text ahead of the query */
  start(request) {
    this.#begin(request, (signal) => this.#run(request, signal));
  }

  /** Goes on with a write that was cut off by a reload or a login. */
  resume() {
    const write = this.#writes.unsettled;
    if (write) this.#begin(write, () => this.#settle(write, "The answer to this write was lost"));
  }

  #begin(request, work) {
    this.#stop = new AbortController();
    this.#editor.unmark();
    this.#results.begin(request);
    this.#onChange();
    this.#ended = work(this.#stop.signal).finally(() => {
      this.#stop = null;
      this.#onChange();
    });
  }

  async #run(request, signal) {
    const { query, parameters, isProfile } = request;
    const effect = effectOf(query);
    // A query's own key would take the place of the page's.
    const isCovered = effect === "data" && !isProfile && !/idempotencyKey/.test(query);
    try {
      const bindings = parseParameters(parameters);
      // The query must not run as someone who has logged in from another tab a moment ago.
      await connection.check();
      if (connection.isAway) throw new Error("The query was not sent, since the server does not answer.");
      const started = performance.now();
      const found = isCovered
        ? await this.#writes.send(request, signal)
        : await this.#space.query(isProfile ? profiled(query) : query, bindings, { signal });
      this.#results.show(found, { time: duration(Math.ceil(performance.now() - started)) });
    } catch (error) {
      if (this.#space.signal.aborted) return;
      const what = error.name === "AbortError" ? "The query was cancelled" : "The answer was lost";
      if (error.write) await this.#settle(error.write, what);
      else if (!isUnanswered(error)) this.#results.say(this.#explain(error, request));
      else if (effect === "more") this.#results.say(doubt(`${what}, but a service's work may go on. See Jobs.`));
      else if (effect === "data" && !isProfile) this.#results.say(doubt(`${what}. Its key makes a repeat safe.`));
      else this.#results.say(h("p.empty", {}, `${what}.`));
    }
    if (effect !== "nothing") this.#space.refresh();
  }

  async #settle(write, what) {
    this.#results.wait(`${what}. Finding out whether it was committed…`);
    try {
      const { isCommitted, results } = await this.#writes.settle(write);
      const note = `${what}, but it had been committed.`;
      if (!isCommitted) this.#results.say(h("p.empty", {}, `${what}. Nothing was written.`));
      else if (results) this.#results.show(results, { note });
      else this.#results.say(doubt(note));
      this.#space.refresh();
    } catch (error) {
      this.#results.say(doubt(`${what}, and it is not known whether it was committed. ${error.message}`));
    }
  }

  #explain(error, request) {
    const place = error.position && this.#editor.markError(request, error.position);
    if (!place) return problem(error);
    // The server counts lines in what it was sent, and goes on to draw the place, which the editor now shows.
    const sentence = error.message.replace(/ At line \d+, column \d+:\n.*\n *\^+/, "");
    return problem({ message: `Line ${place.line + 1}, column ${place.ch + 1}: ${sentence}` });
  }
}

const doubt = (text) => h("p.note", { role: "alert" }, text);
