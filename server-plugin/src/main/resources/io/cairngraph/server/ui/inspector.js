// Beside the picture: one element's properties, and a vertex's edges, which are drawn a page at a time.
import { attempt, button, count, fill, h, problem, shorten } from "./dom.js";
import { Edge, integer } from "./graphson.js";
import { captionOf, labelMark } from "./picture.js";
import { byKey, textOf } from "./values.js";

const PAGE = 25;
const MOST_VALUES = 500;
const LONGEST_VALUE = 2000;
const DEGREES = "g.V(vertex).project('out', 'in').by(outE().groupCount().by(label)).by(inE().groupCount().by(label))";

/** @param expand whether to draw the next page of a vertex's edges at once */
export function inspect(element, view, expand) {
  const isEdge = element instanceof Edge;
  const properties = h("div");
  const neighbours = h("div.neighbours");
  const orProblem = (place, content) =>
    content.then(
      (made) => fill(place, made),
      (error) => fill(place, problem(error)),
    );
  orProblem(properties, propertyTable(element, view.space));
  if (!isEdge) orProblem(neighbours, edgeGroups(element, view, expand));
  return [
    h(
      "div.title",
      {},
      labelMark({ on: isEdge ? "edge" : "vertex", label: element.label }),
      h("h1", {}, captionOf(element), h("span.quiet", {}, isEdge ? "edge" : element.label)),
      button("Hide", () => view.hide(element)),
    ),
    !isEdge && [h("h2", {}, "Edges"), neighbours],
    h("h2", {}, "Properties"),
    properties,
  ];
}

async function propertyTable(element, space) {
  const isEdge = element instanceof Edge;
  const found =
    element.properties ??
    (await space.query(`g.${isEdge ? "E" : "V"}(element).properties().limit(${MOST_VALUES + 1})`, {
      element: element.id,
    }));
  const row = (key, value) =>
    h("tr", {}, h("th", { scope: "row" }, key), h("td", {}, shorten(textOf(value), LONGEST_VALUE)));
  const sorted = found.slice(0, MOST_VALUES).sort(byKey);
  return [
    h(
      "table.properties",
      {},
      h(
        "tbody",
        {},
        row("~id", element.id),
        isEdge && [row("~from", element.from.id), row("~to", element.to.id)],
        sorted.map((property) => row(property.key, property)),
      ),
    ),
    found.length > MOST_VALUES && h("p.quiet", {}, `These are the first ${MOST_VALUES} values.`),
  ];
}

async function edgeGroups(vertex, view, expand) {
  const [degrees] = await view.space.query(DEGREES, { vertex: vertex.id });
  if (!degrees) return h("p.quiet", {}, "This vertex is not in the graph now.");
  const failure = h("div");
  const groups = [...degrees].flatMap(([direction, byLabel]) =>
    [...byLabel].map(([label, total]) =>
      edgeGroup(vertex, view, failure, { direction, label, total: Number(total.text) }),
    ),
  );
  if (expand)
    groups
      .map((group) => group.querySelector("button"))
      .find((next) => !next.hidden)
      ?.click();
  return groups.length ? [groups, failure] : h("p.quiet", {}, "None");
}

function edgeGroup(vertex, view, failure, { direction, label, total }) {
  if (!view.expansions.has(vertex.key)) view.expansions.set(vertex.key, new Map());
  const expansions = view.expansions.get(vertex.key);
  const name = `${direction} ${label}`;
  const progress = h("span.quiet");
  const next = button("", () => attempt(next, failure, drawPage));

  async function drawPage() {
    const shown = expansions.get(name) ?? 0;
    const edges = await view.space.query(`g.V(vertex).${direction}E(kind).range(low, high)`, {
      vertex: vertex.id,
      kind: label,
      low: integer(shown),
      high: integer(shown + PAGE),
    });
    await view.add(edges, vertex);
    expansions.set(name, shown + PAGE);
    update();
  }

  function update() {
    const shown = expansions.get(name) ?? 0;
    next.hidden = shown >= total;
    fill(next, `${shown ? "Next" : "Show"} ${Math.min(PAGE, total - shown)}`);
    fill(progress, next.hidden ? "All shown" : shown ? `${count(shown)} of ${count(total)}` : count(total));
  }

  update();
  return h(
    "div",
    { role: "group", ariaLabel: name },
    h("span.direction", {}, direction),
    h("span.name", { title: label }, label),
    progress,
    next,
  );
}
