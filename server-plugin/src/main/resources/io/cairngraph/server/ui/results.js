// One query's results, under a tab for each view that suits them.
import { button, count, fill, h, plural } from "./dom.js";
import { GraphView } from "./graph-view.js";
import { Profile } from "./graphson.js";
import { profileView } from "./profile-view.js";
import { tableView } from "./table-view.js";
import { elementsIn, jsonOf, plain } from "./values.js";

const MOST_JSON_CHARACTERS = 200_000;

export function createResults(space) {
  const element = h("section.card.output", { "aria-busy": false });
  let preferred = null;
  let graph = null;

  function replace(isBusy, ...children) {
    graph?.close();
    graph = null;
    element.ariaBusy = isBusy;
    fill(element, children);
  }

  async function show(results, time) {
    if (results.length === 0) {
      replace(false, h("p.empty", {}, `No results. The query took ${time}.`));
      return;
    }
    const place = h("div.view", { role: "tabpanel" });
    const makers = new Map();
    if (results[0] instanceof Profile) {
      makers.set("Profile", () => profileView(plain(results[0])));
    } else {
      if (!elementsIn(results).next().done)
        makers.set("Graph", () => (graph = new GraphView(space, elementsIn(results))).element);
      makers.set("Table", () => tableView(results, (found) => select("Graph").then(() => graph?.focus(found))));
    }
    makers.set("JSON", () => jsonView(results));

    const made = new Map();
    const tabs = [...makers.keys()].map((name) =>
      h("button", { role: "tab", onclick: () => select((preferred = name)) }, name),
    );
    async function select(name) {
      tabs.forEach((tab) => (tab.ariaSelected = tab.textContent === name));
      if (!made.has(name)) made.set(name, makers.get(name)());
      fill(place, made.get(name));
      if (name === "Graph") await graph.open();
    }

    replace(
      true,
      h(
        "div.tabs",
        {},
        h("div", { role: "tablist" }, tabs),
        h("span.quiet", { role: "status" }, `${plural(results.length, "result")} in ${time}`),
        button("Download JSON", () => download(results), "link"),
      ),
      place,
    );
    await select(makers.has(preferred) && !makers.has("Profile") ? preferred : tabs[0].textContent);
    element.ariaBusy = false;
  }

  return {
    element,
    show,
    wait: () => replace(true, h("p.empty", {}, "Running…")),
    say: (message) => replace(false, message),
  };
}

function jsonView(results) {
  const json = jsonOf(results);
  return h(
    "div.scrolls",
    {},
    json.length > MOST_JSON_CHARACTERS &&
      h("p.note", {}, `These are the first ${count(MOST_JSON_CHARACTERS)} characters. The download has all.`),
    h("pre", {}, json.slice(0, MOST_JSON_CHARACTERS)),
  );
}

function download(results) {
  const href = URL.createObjectURL(new Blob([jsonOf(results)], { type: "application/json" }));
  h("a", { href, download: "results.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
