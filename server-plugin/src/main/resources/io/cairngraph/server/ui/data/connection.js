// The one truth about the server: whether it answers, who is logged in, and their spaces. Every request goes through here.
const INTERVAL_MILLISECONDS = 2000;
const PATIENCE_MILLISECONDS = 8000;

/** The request may or may not have reached the server. */
export class NoAnswer extends Error {
  constructor(cause) {
    super("The server does not answer.", { cause });
  }
}

/** The server's own refusal. An error in a script may have a position: {offset, length}. */
export class Refusal extends Error {
  constructor(status, { message, position }) {
    super(message);
    Object.assign(this, { status, position });
  }
}

/** Fires "session" when the user, their spaces or their roles change, and "away" and "back". */
class Connection extends EventTarget {
  /** {loginRequired, user, spaces}, or null until the server has first answered. */
  session = null;
  isAway = false;
  #tabs = new BroadcastChannel("cairn.session");
  #asked = 0;
  #answered = 0;

  async watch() {
    this.#tabs.onmessage = () => this.check();
    document.addEventListener("visibilitychange", () => document.hidden || this.check());
    for (;;) {
      await this.check();
      await new Promise((resume) => setTimeout(resume, INTERVAL_MILLISECONDS));
    }
  }

  /** Brings the state up to date. Never fails. */
  async check() {
    const turn = ++this.#asked;
    const session = await exchange("session", { signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) }, json).catch(
      () => null,
    );
    // An answer from before a logout must not undo it.
    if (turn < this.#answered) return;
    this.#answered = turn;
    if (session && JSON.stringify(session) !== JSON.stringify(this.session)) {
      this.session = session;
      this.dispatchEvent(new Event("session"));
    }
    this.#setAway(!session);
  }

  /** @param read takes the response; a connection that breaks while it reads counts as no answer too */
  async send(path, options, read = json) {
    try {
      return await exchange(path, options, read);
    } catch (error) {
      if (error instanceof NoAnswer) this.#setAway(true);
      if (error.status === 401 || error.status === 403) await this.check();
      throw error;
    }
  }

  logIn(user, password) {
    return this.#changeUser("login", JSON.stringify({ user, password }));
  }

  logOut() {
    return this.#changeUser("logout");
  }

  async #changeUser(path, body) {
    await this.send(path, { method: "POST", body });
    this.#tabs.postMessage(path);
    await this.check();
  }

  #setAway(isAway) {
    if (isAway === this.isAway) return;
    this.isAway = isAway;
    this.dispatchEvent(new Event(isAway ? "away" : "back"));
  }
}

export const connection = new Connection();

const json = (response) => response.json();

async function exchange(path, options, read) {
  try {
    // Relative, so that the page also works behind a proxy that adds a prefix.
    const response = await fetch(`../${path}`, options);
    if (response.ok) return await read(response);
    const { status, headers } = response;
    if (headers.get("Content-Type") === "application/json") throw new Refusal(status, await response.json());
    // A proxy answers for a server that it cannot reach.
    if (status >= 502 && status <= 504) throw new NoAnswer();
    throw new Refusal(status, { message: `The server answered with status ${status}.` });
  } catch (error) {
    options.signal?.throwIfAborted();
    throw error instanceof TypeError || error instanceof DOMException ? new NoAnswer(error) : error;
  }
}

/** crypto.randomUUID() is missing on plain HTTP beyond localhost. */
export function randomUuid() {
  const digit = () => (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16);
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, digit);
}
