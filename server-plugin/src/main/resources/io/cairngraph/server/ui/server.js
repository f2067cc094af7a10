// The server's HTTP side. Values travel as parameters, never inside a script's text.
import { map, parseResults } from "./graphson.js";
import { plain } from "./values.js";

const GRAPHSON = "application/vnd.gremlin-v3.0+json";
const MOST_RESPONSE_BYTES = 20_000_000;

/** Fires "loggedout" when the server no longer knows the user. */
export const events = new EventTarget();

async function send(path, options) {
  let response;
  try {
    // Relative, so that the page also works behind a proxy that adds a prefix.
    response = await fetch(`../${path}`, options);
  } catch (error) {
    throw error.name === "AbortError" ? error : new Error("The server does not answer.", { cause: error });
  }
  if (response.ok) return response;
  if (response.status === 401 && path === "gremlin") events.dispatchEvent(new Event("loggedout"));
  const explained = response.headers.get("Content-Type") === "application/json";
  throw new Error(explained ? (await response.json()).message : `The server answered with status ${response.status}.`);
}

export const session = async () => (await send("session")).json();

export const logIn = (user, password) => send("login", { method: "POST", body: JSON.stringify({ user, password }) });

export const logOut = () => send("logout", { method: "POST" });

/** One space, as the user may see it. */
export class Space {
  #schema = null;

  constructor({ name, role }, user) {
    Object.assign(this, { name, user, isOwner: role === "owner" || role === "admin" });
  }

  /** Aborting closes the connection, at which the server stops the query. */
  async query(gremlin, bindings = {}, signal = null) {
    const args = { gremlin, bindings: map(bindings), aliases: { g: this.name } };
    const response = await send("gremlin", {
      method: "POST",
      headers: { "Content-Type": GRAPHSON, Accept: GRAPHSON },
      body: JSON.stringify({ requestId: randomUuid(), op: "eval", processor: "", args }),
      signal,
    });
    if (response.headers.get("Content-Length") > MOST_RESPONSE_BYTES) {
      await response.body.cancel();
      throw new Error("The query ran, but its results take more than 20 MB. Add a limit(), or use a driver.");
    }
    return parseResults(await response.text());
  }

  async call(service, parameters = {}) {
    return plain(await this.query(`g.call('${service}', parameters)`, { parameters: map(parameters) }));
  }

  async loadSchema() {
    return (this.#schema = await this.call("cairn.schema"));
  }

  /** The labels, as last loaded. */
  get schema() {
    return this.#schema ?? [];
  }
}

/** crypto.randomUUID() is missing on plain HTTP beyond localhost. */
function randomUuid() {
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => Math.floor(Math.random() * 16).toString(16));
}
