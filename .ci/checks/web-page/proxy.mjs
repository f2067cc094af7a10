// Stands between the browser and the server, on loopback, so that a test can lose, hold back or cut off what passes.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";

export class Proxy {
  #server = createServer((incoming, outgoing) => this.#pass(incoming, outgoing).catch(() => outgoing.destroy()));
  #target;
  #traps = [];
  /** "up"; "down", which closes each connection; or "hung", which never answers. */
  state = "up";

  static async start(target) {
    const proxy = new Proxy();
    proxy.#target = new URL(target);
    // A request could cross the closing of an idle connection, and count as lost.
    proxy.#server.keepAliveTimeout = 0;
    await once(proxy.#server.listen(0, "127.0.0.1"), "listening");
    return proxy;
  }

  get origin() {
    return `http://127.0.0.1:${this.#server.address().port}`;
  }

  /**
   * Holds the next request whose body has the text: at "request" before the server sees it, or at "answer" once the
   * server has answered. Resolves then to {release}, which lets it go on and gives the answer's {body}.
   */
  hold(text, at) {
    return new Promise((caught) => this.#traps.push({ text, at, caught }));
  }

  cut() {
    this.state = "down";
    this.#server.closeAllConnections();
  }

  reset() {
    this.state = "up";
    this.#traps = [];
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #pass(incoming, outgoing) {
    if (this.state === "down") throw new Error("Down");
    if (this.state === "hung") return;
    let body = await buffer(incoming);
    const trap = this.#traps.find(({ text }) => body.includes(text));
    this.#traps = this.#traps.filter((other) => other !== trap);
    const answered = {};
    answered.promise = new Promise((resolve) => (answered.resolve = resolve));
    const pause = (at) =>
      trap?.at === at && new Promise((resume) => trap.caught({ release: () => (resume(), answered.promise) }));
    // The page then draws the same pictures however slow the machine is.
    if (incoming.url === "/gremlin")
      body = Buffer.from(String(body).replace("'evaluationTimeout', 5000", "'evaluationTimeout', 0"));
    await pause("request");
    const headers = { ...incoming.headers, "content-length": body.length };
    const forwarded = request(new URL(incoming.url, this.#target), { method: incoming.method, headers, agent: false });
    forwarded.on("error", () => outgoing.destroy());
    if (!trap) outgoing.on("close", () => forwarded.destroy());
    const [answer] = await once(forwarded.end(body), "response");
    const content = await buffer(answer);
    answered.resolve({ body: String(content) });
    await pause("answer");
    outgoing.writeHead(answer.statusCode, answer.headers).end(content);
  }
}
