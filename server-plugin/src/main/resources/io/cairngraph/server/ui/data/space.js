// One space, as one user with one role sees it. Values travel as parameters, never inside a script's text.
import { pause } from "../dom.js";
import { connection, NoAnswer, randomUuid } from "./connection.js";
import { encode, parseResults } from "./graphson.js";
import { plain } from "./values.js";

const GRAPHSON = "application/vnd.gremlin-v3.0+json";
const MOST_RESPONSE_BYTES = 200_000_000;
const RETRY_MILLISECONDS = 500;

/** Fires "schema" when its labels and indexes have been read and differ, or could not be read. */
export class Space extends EventTarget {
  /** What cairn.schema and cairn.index.list last gave. */
  labels = [];
  indexes = [];
  isKnown = false;
  /** Why they could not be read, unless it is that the server is away. */
  failure = null;
  #closed = new AbortController();
  #refreshes = 0;

  constructor({ name, role }, user) {
    super();
    Object.assign(this, { name, role, user });
    this.isAdmin = role === "admin";
    this.isOwner = this.isAdmin || role === "owner";
    connection.addEventListener("back", () => this.refresh(), { signal: this.signal });
  }

  /** Aborts when the user or the role has gone. No request is sent after that. */
  get signal() {
    return this.#closed.signal;
  }

  close() {
    this.#closed.abort();
  }

  /** Aborting closes the connection, at which the server stops the query. The key is an idempotency key. */
  async query(gremlin, bindings = {}, { signal, key } = {}) {
    const args = { gremlin, bindings: encode(bindings), aliases: { g: this.name } };
    const request = {
      method: "POST",
      headers: { "Content-Type": GRAPHSON, Accept: GRAPHSON, ...(key && { "Idempotency-Key": key }) },
      body: JSON.stringify({ requestId: randomUuid(), op: "eval", processor: "", args }),
      signal: signal ? AbortSignal.any([signal, this.signal]) : this.signal,
    };
    return parseResults(await connection.send("gremlin", request, boundedText));
  }

  async call(service, parameters = {}) {
    return plain(await this.query(`g.call('${service}', parameters)`, { parameters }));
  }

  /** Repeats a request that is safe to repeat, until the server answers it. */
  async persist(request) {
    for (;;) {
      try {
        return await request();
      } catch (error) {
        if (!(error instanceof NoAnswer || error.status === 503)) throw error;
      }
      do await pause(RETRY_MILLISECONDS, this.signal);
      while (connection.isAway);
    }
  }

  /** Follows a job to its end, and gives its result. */
  async outcomeOf(started, onProgress = () => {}) {
    let job = started;
    while (!job.ended) {
      onProgress(job);
      await pause(RETRY_MILLISECONDS, this.signal);
      [job] = await this.persist(() => this.call("cairn.job.status", { id: started.id }));
    }
    if (job.state !== "done") throw new Error(job.error ?? `It was ${job.state}.`);
    return job.result;
  }

  /** Reads the labels and indexes again. Never fails. */
  async refresh() {
    const turn = ++this.#refreshes;
    let found;
    try {
      const [labels, indexes] = await Promise.all([this.call("cairn.schema"), this.call("cairn.index.list")]);
      found = { labels, indexes, isKnown: true, failure: null };
    } catch (failure) {
      if (failure instanceof NoAnswer || this.signal.aborted) return;
      found = { failure };
    }
    if (turn !== this.#refreshes) return;
    if (Object.entries(found).every(([name, value]) => JSON.stringify(value) === JSON.stringify(this[name]))) return;
    Object.assign(this, found);
    this.dispatchEvent(new Event("schema"));
  }

  /** Calls the listener now if the schema is known, and whenever it changes. */
  onSchema(listener) {
    this.addEventListener("schema", listener);
    if (this.isKnown || this.failure) listener();
  }

  /** @param on "vertex" or "edge" */
  labelsOn(on) {
    return this.labels.filter((label) => label.on === on);
  }
}

async function boundedText(response) {
  if (response.headers.get("Content-Length") > MOST_RESPONSE_BYTES) {
    await response.body.cancel();
    throw new Error("The query ran, but its results take more than 200 MB. Add a limit(), or use a driver.");
  }
  return response.text();
}
