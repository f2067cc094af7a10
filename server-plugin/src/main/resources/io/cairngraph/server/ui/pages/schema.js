// The labels as a picture, with the details of the chosen one beside it.
import { literal } from "../data/values.js";
import { attempt, badge, button, count, fill, h, menu, plural, problem, table } from "../dom.js";
import { labelMark } from "../graph/names.js";
import { waysToLoad } from "./empty-space.js";
import { LabelPicture } from "./label-picture.js";

/** Counting values reads every vertex of the label, so a larger one waits to be asked. */
const MOST_COUNTED_UNASKED = 20_000;

export function schemaPage(space) {
  const picture = new LabelPicture(space.signal, show);
  const choice = h("div");
  const details = h("div");
  const card = h(
    "section.card.with-inspector",
    { hidden: true },
    picture.element,
    h("aside.inspector", {}, choice, details),
  );
  const notice = h("div.view");
  let chosen = null;

  function show(wanted) {
    const { labels } = space;
    chosen =
      labels.find(({ on, label }) => on === wanted?.on && label === wanted.label) ??
      labels.reduce((best, label) => (label.on === "vertex" && label.count > best.count ? label : best));
    choice.firstChild.value = labels.indexOf(chosen);
    fill(details, describe(space, chosen));
    picture.select(chosen);
  }

  space.onSchema(() => {
    const { labels, failure } = space;
    card.hidden = labels.length === 0;
    fill(notice, failure ? problem(failure) : labels.length === 0 && waysToLoad(space));
    if (card.hidden) return;
    // An edge label that joins nothing yet has no shape to click.
    const choices = labels.map(({ on, label }, place) => [place, `${label} (${on})`]);
    fill(choice, menu(choices, null, { ariaLabel: "Label", onchange: ({ target }) => show(labels[target.value]) }));
    show(chosen);
    picture.draw(space.labelsOn("vertex"), space.labelsOn("edge").flatMap(joinsOf)).then(() => picture.select(chosen));
  });
  return { element: h("div.page.wide", {}, notice, card) };
}

/** The pairs of labels that an edge label joins, and those that it is declared to. */
function joinsOf({ label, joins = [], ends = [] }) {
  const isIn = (list, { from, to }) => list.some((other) => other.from === from && other.to === to);
  return [
    ...joins.map((join) => ({ ...join, label, isDeclared: isIn(ends, join) })),
    ...ends
      .filter((end) => !isIn(joins, end))
      .map((end) => ({ ...end, label, count: 0, isDeclared: true, isUnused: true })),
  ];
}

function describe(space, label) {
  const { on, count: members, declared, strict, multiplicity = "multi", ttl, properties, indexes } = label;
  const section = (title, items, content) => items.length > 0 && [h("h2", {}, title), content()];
  const joins = joinsOf(label);
  const size = on === "edge" ? plural(members, "edge") : plural(members, "vertex", "vertices");
  const facts = [
    declared && "declared",
    strict && "strict",
    multiplicity !== "multi" && multiplicity,
    ttl && `expires ${count(ttl.seconds)} s after ${ttl.key ?? "its last write"}`,
  ];
  return [
    h("div.title", {}, labelMark(label), h("h1", {}, label.label, h("span.quiet", {}, size))),
    h("div.badges", {}, badges(facts)),
    section("Properties", properties, () => propertyTable(space, label)),
    section("Ends", joins, () =>
      table(
        [
          { name: "From", cell: ({ from }) => from },
          { name: "To", cell: ({ to, isDeclared }) => [to, badges([isDeclared && "declared"])] },
          { name: "Edges", numeric: true, cell: (join) => count(join.count) },
        ],
        joins,
      ),
    ),
    section("Indexes", indexes, () =>
      h(
        "div.badges",
        {},
        indexes.map((name) => h("code.badge.plain", {}, name)),
      ),
    ),
  ];
}

const badges = (facts) => facts.filter(Boolean).map((fact) => badge(fact, "plain"));

/** The schema counts the elements that have a value of each type. Only a vertex can have several values of a key. */
function propertyTable(space, { on, label, count: members, properties }) {
  const rulesOf = (property) => [
    property.required && "required",
    property.cardinality,
    "default" in property && `default ${property.default?.text ?? literal(property.default)}`,
  ];
  const holdersOf = ({ types }) => Object.values(types).reduce((sum, each) => sum + each, 0);
  const place = h("div");
  const failure = h("div");
  const show = (valuesOf) =>
    fill(
      place,
      table(
        [
          { name: "Key", cell: (property) => [property.key, badges(rulesOf(property))] },
          { name: "Type", cell: ({ type, types }) => Object.keys(types).join(", ") || type },
          {
            name: valuesOf ? "Values" : "Vertices",
            numeric: true,
            cell: (each) => count((valuesOf ?? holdersOf)(each)),
          },
        ],
        properties.toSorted((a, b) => a.key.localeCompare(b.key)),
      ),
      !valuesOf && [counter, failure],
    );
  const counter = button(
    "Count the values",
    () =>
      attempt(counter, failure, async () => {
        const [counts] = await space.query("g.V().hasLabel(kind).properties().groupCount().by(key)", { kind: label });
        show(({ key }) => Number(counts.get(key)?.text ?? 0));
      }),
    "link",
  );
  show(on === "edge" ? holdersOf : null);
  if (on === "vertex" && members <= MOST_COUNTED_UNASKED) counter.click();
  return place;
}
