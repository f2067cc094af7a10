// Vertex labels as a picture, joined by their edge labels, with the details of the chosen one beside it.
import { badge, count, fill, h, plural, problem, shorten, table } from "./dom.js";
import { colourOf, labelMark, Picture } from "./picture.js";
import { byKey } from "./values.js";

const RULES = [
  {
    selector: "node",
    style: {
      width: "data(size)",
      height: "data(size)",
      "text-wrap": "wrap",
      "font-size": 13,
      "line-height": 1.3,
      "text-margin-y": 8,
    },
  },
  {
    selector: "edge",
    style: { label: "data(caption)", width: 1.8, "arrow-scale": 1.1, "font-size": 11, "control-point-step-size": 50 },
  },
  {
    selector: "edge:loop",
    style: {
      "control-point-step-size": "data(reach)",
      "loop-direction": "0deg",
      "loop-sweep": "60deg",
      "text-rotation": "none",
    },
  },
];

export function schemaPage(space) {
  const element = h("div.page.schema-page");
  return {
    element,
    async open(signal) {
      fill(element);
      try {
        const schema = await space.loadSchema();
        if (signal.aborted) return;
        if (schema.length === 0) fill(element, h("p.empty", {}, "This space is empty."));
        else draw(schema, element, signal);
      } catch (error) {
        fill(element, problem(error));
      }
    },
  };
}

function draw(schema, place, signal) {
  const picture = new Picture({ rules: RULES, layout: { idealEdgeLength: 170, nodeRepulsion: 40_000 } });
  const inspector = h("aside.inspector");
  const show = (label) => {
    menu.value = schema.indexOf(label);
    fill(inspector, menu, describe(label));
  };
  // An edge label that joins nothing yet has no shape to click.
  const menu = h(
    "select",
    { ariaLabel: "Label", onchange: () => show(schema[menu.value]) },
    schema.map(({ on, label }, value) => h("option", { value }, `${label} (${on})`)),
  );
  fill(place, h("section.card.with-inspector", {}, picture.element, inspector));
  signal.addEventListener("abort", () => picture.close());

  const cy = picture.open();
  cy.add(shapesOf(schema));
  cy.on("tap", "node, edge", ({ target }) => show(schema[target.data("position")]));
  const first = schema.reduce((best, label) => (label.on === "vertex" && label.count > best.count ? label : best));
  show(first);
  cy.getElementById(`label ${first.label}`).select();
  picture.arrange();
}

function shapesOf(schema) {
  const sizes = new Map();
  const nodes = schema.flatMap(({ on, label, count: members }, position) => {
    if (on !== "vertex") return [];
    sizes.set(label, 34 + 9 * Math.log10(members + 1));
    return {
      data: {
        id: `label ${label}`,
        position,
        caption: `${shorten(label, 30)}\n${count(members)}`,
        colour: colourOf(label),
        size: sizes.get(label),
      },
    };
  });
  const edges = schema.flatMap(({ label, joins = [], ends = [] }, position) => {
    const unused = ends.filter((end) => !joins.some(({ from, to }) => from === end.from && to === end.to));
    return [...joins, ...unused]
      .filter(({ from, to }) => sizes.has(from) && sizes.has(to))
      .map(({ from, to, count: members = 0 }) => ({
        data: {
          source: `label ${from}`,
          target: `label ${to}`,
          position,
          caption: `${shorten(label, 30)} · ${count(members)}`,
          reach: sizes.get(from),
        },
      }));
  });
  return [...nodes, ...edges];
}

function describe(label) {
  const { on, count: members, declared, strict, multiplicity = "multi", ttl, properties, joins = [], indexes } = label;
  const section = (title, items, content) => items.length > 0 && [h("h2", {}, title), content];
  const typeOf = ({ type, types }) => Object.keys(types).join(", ") || type;
  const rulesOf = (property) => [
    property.required && "required",
    property.cardinality,
    "default" in property && `default ${JSON.stringify(property.default)}`,
  ];
  return [
    h(
      "div.title",
      {},
      labelMark(label),
      h(
        "h1",
        {},
        label.label,
        h("span.quiet", {}, on === "edge" ? plural(members, "edge") : plural(members, "vertex", "vertices")),
      ),
    ),
    h(
      "div.badges",
      {},
      [
        declared && "declared",
        strict && "strict",
        multiplicity !== "multi" && multiplicity,
        ttl && `expires ${count(ttl.seconds)} s after ${ttl.key ?? "its last write"}`,
      ]
        .filter(Boolean)
        .map((fact) => badge(fact, "plain")),
    ),
    section(
      "Properties",
      properties,
      table(
        [
          {
            name: "Key",
            cell: (property) => [
              property.key,
              rulesOf(property)
                .filter(Boolean)
                .map((rule) => badge(rule, "plain")),
            ],
          },
          { name: "Type", cell: typeOf },
          {
            name: "Values",
            numeric: true,
            cell: ({ types }) => count(Object.values(types).reduce((sum, each) => sum + each, 0)),
          },
        ],
        properties.toSorted(byKey),
      ),
    ),
    section(
      "Joins",
      joins,
      table(
        [
          { name: "From", cell: ({ from }) => from },
          { name: "To", cell: ({ to }) => to },
          { name: "Edges", numeric: true, cell: (join) => count(join.count) },
        ],
        joins,
      ),
    ),
    section(
      "Indexes",
      indexes,
      h(
        "div.badges",
        {},
        indexes.map((name) => h("code.badge.plain", {}, name)),
      ),
    ),
  ];
}
