// The editor and its results, beside the labels and the history.
import { button, count, duration, fill, h, problem, shorten } from "./dom.js";
import { createEditor } from "./editor.js";
import { QueryHistory } from "./history.js";
import { labelMark } from "./picture.js";
import { createResults } from "./results.js";
import { literal } from "./values.js";

const MAY_CHANGE_SCHEMA = /\b(addV|addE|mergeV|mergeE|property|drop|call)\s*\(/;
const ENDING = /(;|\bg\.tx\(\)\.\w+\(\)|\.\s*(toList|toSet|next|tryNext|iterate|explain|profile)\(\s*\d*\s*\)|\s)+$/;

const sampleOf = ({ on, label }) => `g.${on === "edge" ? "E" : "V"}().hasLabel(${literal(label)}).limit(25)`;

/** Lets lines break between steps and between arguments. */
const breakable = (query) =>
  shorten(query, 200)
    .split(/(?<=[.,])/)
    .map((piece) => [piece, h("wbr")]);

export function queryPage(space) {
  const history = new QueryHistory(space);
  const editor = createEditor({ run, names, earlier: () => history.queries });
  const results = createResults(space);
  const labels = h("div.labels");
  const earlier = h("div.history");
  const cancel = button("Cancel", () => running.abort());
  let running = null;
  let hasRun = false;
  cancel.hidden = true;

  function names() {
    return [...new Set(space.schema.flatMap(({ label, properties }) => [label, ...properties.map(({ key }) => key)]))];
  }

  function run() {
    execute(editor.query());
  }

  function profile() {
    const query = editor.query();
    // A service such as cairn.index.create works outside the transaction, where no rollback reaches.
    if (/\bcall\s*\(/.test(query) && !confirm("Profiling runs the services that this query calls. Go on?")) return;
    execute(query, `${query.replace(ENDING, "")}\n.profile(); g.tx().rollback()`);
  }

  function showAndRun(query) {
    editor.show(query);
    execute(query);
  }

  async function execute(query, script = query) {
    if (!query || running) return;
    running = new AbortController();
    hasRun = true;
    cancel.hidden = false;
    history.add(query);
    showHistory();
    results.wait();
    const started = performance.now();
    try {
      const found = await space.query(script, {}, running.signal);
      await results.show(found, duration(Math.ceil(performance.now() - started)));
      if (MAY_CHANGE_SCHEMA.test(query)) showLabels();
    } catch (error) {
      results.say(error.name === "AbortError" ? h("p.empty", {}, "The query was cancelled.") : problem(error));
    } finally {
      running = null;
      cancel.hidden = true;
    }
  }

  async function showLabels() {
    try {
      await space.loadSchema();
    } catch (error) {
      fill(labels, problem(error));
      return;
    }
    const entry = (label) =>
      button(
        [labelMark(label), h("span.name", {}, label.label), h("span.quiet", {}, count(label.count))],
        () => showAndRun(sampleOf(label)),
        "row",
      );
    fill(
      labels,
      [
        ["vertex", "Vertices"],
        ["edge", "Edges"],
      ].map(([kind, title]) => {
        const found = space.schema.filter(({ on }) => on === kind);
        return [h("h2", {}, title), found.length ? found.map(entry) : h("p.quiet", {}, "None yet")];
      }),
    );
    if (!hasRun) results.say(welcome(space.schema, showAndRun));
  }

  function showHistory() {
    const { queries } = history;
    const clear = () => {
      history.clear();
      showHistory();
    };
    fill(
      earlier,
      h("h2", {}, "History", queries.length > 0 && button("Clear", clear, "link")),
      queries.length === 0 && h("p.quiet", {}, "Queries that you run appear here."),
      queries.map((query) => button(h("code", { title: query }, breakable(query)), () => editor.show(query), "row")),
    );
  }

  const keys = h(
    "span.keys.quiet",
    {},
    h("kbd", {}, "Ctrl+Enter"),
    " runs",
    h("kbd", {}, "Ctrl+Space"),
    " completes",
    h("kbd", {}, "Alt+↑"),
    " recalls",
  );
  return {
    element: h(
      "div.query-page",
      {},
      h("aside", {}, labels, earlier),
      h(
        "div.workspace",
        {},
        h(
          "section.card",
          {},
          editor.element,
          h("div.toolbar", {}, button("Run", run, "primary"), button("Profile", profile), cancel, keys),
        ),
        results.element,
      ),
    ),
    open() {
      editor.attached();
      showHistory();
      showLabels();
    },
  };
}

function welcome(schema, run) {
  const largest = (kind) =>
    schema.filter(({ on, count }) => on === kind && count > 0).sort((a, b) => b.count - a.count)[0];
  const [vertices, edges] = [largest("vertex"), largest("edge")];
  const ideas = vertices
    ? [
        ["See some vertices", sampleOf(vertices)],
        edges && ["See what joins them", sampleOf(edges)],
        ["Count by label", "g.V().groupCount().by(label)"],
        ["List the services", "g.call()"],
      ]
    : [
        [
          "Add two people who know each other",
          "g.addV('person').property('name','Ada').as('a').\n  addV('person').property('name','Charles').addE('knows').from('a')",
        ],
      ];
  return h(
    "div.welcome",
    {},
    h("h1", {}, vertices ? "Explore the graph" : "This space is empty"),
    h("p.quiet", {}, "Write Gremlin above, or start from here."),
    ideas
      .filter(Boolean)
      .map(([title, query]) => button([h("strong", {}, title), h("code", {}, query)], () => run(query), "idea")),
  );
}
