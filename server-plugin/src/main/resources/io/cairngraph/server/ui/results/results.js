// One query's results, under a tab for each view that suits them.
import { Profile } from "../data/graphson.js";
import { jsonOf, plain } from "../data/values.js";
import { ask, button, count, download, editButton, fill, h, plural, problem, shorten } from "../dom.js";
import { GraphView } from "../graph/graph-view.js";
import { partsOf } from "../graph/parts.js";
import { profileView } from "./profile-view.js";
import { tableView } from "./table-view.js";

const MOST_JSON_CHARACTERS = 200_000;

export class Results {
  #source = h("div.source", { hidden: true });
  #body = h("div.view");
  element = h("section.card.output", { "aria-busy": false }, this.#source, this.#body);
  #space;
  #rerun;
  #request = null;
  #preferred = null;
  /** Aborts when what is shown is replaced. */
  #shown = new AbortController();

  /** @param rerun runs a request again */
  constructor(space, { rerun }) {
    this.#space = space;
    this.#rerun = rerun;
    space.signal.addEventListener("abort", () => this.#shown.abort());
  }

  get isBlank() {
    return this.#request === null;
  }

  /** From here on, all that is shown belongs to this request: {query, parameters}. */
  begin(request) {
    this.#request = request;
    const { query = "" } = request;
    fill(this.#source, h("span.quiet", {}, "From"), h("code.name", {}, shorten(query, 300)), editButton("Edit", query));
    this.#source.hidden = !query;
    this.wait("Running…");
  }

  /** Names the query above its results for as long as the editor holds something else. */
  compareWith(text) {
    this.#source.hidden = !this.#request?.query || text.trim() === this.#request.query;
  }

  wait(text) {
    this.#replace(true, h("p.empty", { role: "status" }, text));
  }

  say(message) {
    this.#replace(false, message);
  }

  show(results, { time, note }) {
    const remark = note && h("p.note", { role: "alert" }, note);
    if (results.length === 0) {
      this.say([remark, h("p.empty", {}, time ? `No results. The query took ${time}.` : "No results.")]);
      return;
    }
    const panels = new Map();
    const views = this.#viewsOf(results, (element) =>
      select("Graph")
        .focus(element)
        .catch((error) => error.name === "AbortError" || ask("It is not drawn", problem(error))),
    );
    const names = [...views.keys()];
    const tabs = names.map((name) =>
      h("button", { role: "tab", onclick: () => select((this.#preferred = name)) }, name),
    );
    const select = (name) => {
      for (const tab of tabs) {
        tab.ariaSelected = tab.textContent === name;
        tab.tabIndex = tab.textContent === name ? 0 : -1;
      }
      if (!panels.has(name)) {
        const view = views.get(name)(this.#shown.signal);
        panels.set(name, { view, element: h("div.view", { role: "tabpanel", ariaLabel: name }, view.element) });
        this.#body.append(panels.get(name).element);
      }
      panels.forEach(({ element }, each) => (element.hidden = each !== name));
      return panels.get(name).view;
    };
    const onkeydown = ({ key, target }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = step && tabs.at((tabs.indexOf(target) + step) % tabs.length);
      next?.focus();
      next?.click();
    };
    const save = () => download("results.json", new Blob([jsonOf(results)], { type: "application/json" }));
    this.#replace(
      false,
      remark,
      h(
        "div.tabs",
        {},
        h("div", { role: "tablist", onkeydown }, tabs),
        h("span.quiet", { role: "status" }, plural(results.length, "result"), time && ` in ${time}`),
        button("Download JSON", save, "link"),
      ),
    );
    select(views.has(this.#preferred) && !views.has("Profile") ? this.#preferred : names[0]);
  }

  /** Each view's name, with what makes its {element}. */
  #viewsOf(results, showInGraph) {
    const [space, request] = [this.#space, this.#request];
    const views = new Map();
    if (results[0] instanceof Profile) {
      views.set("Profile", () => profileView(space, plain(results[0]), () => this.#rerun(request)));
    } else {
      if (!partsOf(results).next().done)
        views.set("Graph", (signal) => new GraphView(space, signal, { results, request }));
      views.set("Table", (signal) => tableView(space, results, signal, showInGraph));
    }
    return views.set("JSON", () => jsonView(results));
  }

  #replace(isBusy, ...children) {
    this.#shown.abort();
    this.#shown = new AbortController();
    this.element.ariaBusy = isBusy;
    fill(this.#body, children);
  }
}

function jsonView(results) {
  let length = 0;
  const last = results.findIndex((result) => (length += jsonOf(result).length) > MOST_JSON_CHARACTERS);
  const json = jsonOf(last < 0 ? results : results.slice(0, last + 1));
  const element = h(
    "div.scrolls",
    { tabIndex: 0 },
    json.length > MOST_JSON_CHARACTERS &&
      h("p.note", {}, `These are the first ${count(MOST_JSON_CHARACTERS)} characters. The download has all.`),
    h("pre", {}, shorten(json, MOST_JSON_CHARACTERS)),
  );
  return { element };
}
