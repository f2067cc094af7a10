// Beside the picture: one element's properties, and a vertex's edges, which are drawn a page at a time.
import { Edge } from "../data/graphson.js";
import { byKey, textOf } from "../data/values.js";
import { ask, attempt, button, count, fill, h, iconButton, problem, shorten } from "../dom.js";
import { labelMark, nameOf } from "./names.js";
import { Hop } from "./parts.js";

const PAGE = 25;
const MOST_VALUES = 500;
const LONGEST_VALUE = 500;
const DEGREES = "g.V(vertex).project('out', 'in').by(outE().groupCount().by(label)).by(inE().groupCount().by(label))";

/** @param expand whether to draw the next page of a vertex's edges at once */
export function inspect(shape, view, expand) {
  const title = (mark, name, kind) =>
    h(
      "div.title",
      {},
      labelMark(mark),
      h("h1", { "aria-live": "polite" }, shorten(name, 60), h("span.quiet", {}, kind)),
      iconButton("Close", "×", () => view.closeInspector()),
    );
  if (shape instanceof Hop) {
    return [
      title({ on: "edge" }, `${nameOf(shape.from)} → ${nameOf(shape.to)}`, "hop"),
      h("p.quiet", {}, "A path goes this way. It holds no edge here: outE().inV() in place of out() would give one."),
    ];
  }
  const isEdge = shape instanceof Edge;
  /** A place that is filled when the server answers, also if it is away at first. */
  const awaiting = (tag, load) => {
    const place = h(tag);
    view.space.persist(load).then(
      (made) => fill(place, made),
      (error) => fill(place, problem(error)),
    );
    return place;
  };
  const { pathFinder } = view;
  return [
    title({ on: isEdge ? "edge" : "vertex", label: shape.label }, nameOf(shape), isEdge ? "edge" : shape.label),
    h(
      "div.actions",
      {},
      !isEdge &&
        pathFinder.from &&
        pathFinder.from.key !== shape.key &&
        button("Paths to here", () => pathFinder.endAt(shape), "primary"),
      !isEdge && button("Paths from here", () => pathFinder.startAt(shape)),
      button("Hide", () => view.hide(shape)),
    ),
    !isEdge && [h("h2", {}, "Edges"), awaiting("div.neighbours", () => edgeGroups(shape, view, expand))],
    h("h2", {}, "Properties"),
    awaiting("div", () => propertyTable(shape, view.space)),
  ];
}

async function propertyTable(element, space) {
  const isEdge = element instanceof Edge;
  const found =
    element.properties ??
    (await space.query(`g.${isEdge ? "E" : "V"}(element).properties().limit(${MOST_VALUES + 1})`, {
      element: element.id,
    }));
  const row = (key, value) => {
    const text = textOf(value);
    const more =
      text.length > LONGEST_VALUE && button("Show all", () => ask(key, h("div.whole-cell", {}, text)), "link");
    return h("tr", {}, h("th", { scope: "row" }, key), h("td", {}, shorten(text, LONGEST_VALUE), more));
  };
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
    const edges = await view.query(`g.V(vertex).${direction}E(kind).range(low, high)`, {
      vertex: vertex.id,
      kind: label,
      low: shown,
      high: shown + PAGE,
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
