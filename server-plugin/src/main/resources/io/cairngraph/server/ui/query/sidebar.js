// Beside the editor: the labels, the saved queries and the history.
import { literal } from "../data/values.js";
import { ask, button, count, fill, h, iconButton, plural, problem, shorten } from "../dom.js";
import { labelMark } from "../graph/names.js";

export const sampleOf = ({ on, label }) => `g.${on === "edge" ? "E" : "V"}().hasLabel(${literal(label)}).limit(25)`;

/** Lets lines break between steps and between arguments. */
const breakable = (query) =>
  shorten(query, 200)
    .split(/(?<=[.,])/)
    .map((piece) => [piece, h("wbr")]);

/**
 * @param edit puts a query, and perhaps its parameters, into the editor
 * @param run does so and runs it
 */
export function createSidebar(space, notebook, { edit, run }) {
  const labels = h("div.labels");
  const saved = h("div.saved");
  const history = h("div.history");

  function showLabels() {
    const entry = (label) =>
      button(
        [labelMark(label), h("span.name", {}, label.label), h("span.quiet", {}, count(label.count))],
        () => run(sampleOf(label)),
        "row",
      );
    const section = (title, found) => [
      h("h2", {}, title),
      found.length ? found.map(entry) : h("p.quiet", {}, "None yet"),
    ];
    fill(
      labels,
      space.failure
        ? problem(space.failure)
        : [section("Vertices", space.labelsOn("vertex")), section("Edges", space.labelsOn("edge"))],
    );
  }

  async function remove(name) {
    if (await ask("Delete a saved query", `Delete “${name}”?`, "Delete")) notebook.delete(name);
    update();
  }

  async function clear() {
    const question = `Delete ${plural(notebook.history.length, "query", "queries")}? Saved queries stay.`;
    if (await ask("Clear the history", question, "Clear")) notebook.clearHistory();
    update();
  }

  function update() {
    const [entries, queries] = [notebook.saved, notebook.history];
    fill(
      saved,
      entries.length > 0 && h("h2", {}, "Saved"),
      entries.map(({ name, query, parameters }) =>
        h(
          "div",
          {},
          button(h("span.name", { title: query }, name), () => edit(query, parameters), "row"),
          iconButton(`Delete ${name}`, "×", () => remove(name)),
        ),
      ),
    );
    fill(
      history,
      h("h2", {}, "History", queries.length > 0 && button("Clear", clear, "link")),
      queries.length === 0 && h("p.quiet", {}, "Queries that you run appear here."),
      queries.map((query) => button(h("code", { title: query }, breakable(query)), () => edit(query), "row")),
    );
  }

  space.onSchema(showLabels);
  addEventListener("storage", ({ key }) => key?.includes("cairn.draft") || update(), { signal: space.signal });
  update();
  return { element: h("aside", {}, labels, saved, history), update };
}
