// How an element is known wherever it is shown: by its label's colour, and by the property that names it.
import { Edge, isElement } from "../data/graphson.js";
import { piecesOf, textOf } from "../data/values.js";
import { h } from "../dom.js";

const PALETTE = "#14a396 #f0a13a #6384f0 #e5648b #9a6ee0 #7cb342 #32aee0 #e5734a #b99a6b #8494a7 #c9b61e #c45fc9".split(
  " ",
);
const LIKELY_NAMES = ["name", "title", "code", "username", "firstName", "email"];
const VERTICES_A_REQUEST = 5000;

const colours = new Map();
/** Properties that were fetched only to name a vertex that came without any. */
const namingProperties = new WeakMap();

/** The property that names each label's vertices, where the user has chosen one. "~id" is their id. */
export const namingKeys = new Map();

export function colourOf(label) {
  if (!colours.has(label)) colours.set(label, PALETTE[colours.size % PALETTE.length]);
  return colours.get(label);
}

export function labelMark({ on, label }) {
  if (on === "edge") return h("span.mark.edge");
  const mark = h("span.mark");
  mark.style.background = colourOf(label);
  return mark;
}

const bestKey = (label, textKeys) =>
  namingKeys.get(label) ??
  LIKELY_NAMES.find((key) => textKeys.includes(key)) ??
  textKeys.toSorted().find((key) => /name$/i.test(key)) ??
  textKeys.toSorted()[0] ??
  "~id";

const propertiesOf = (vertex) => vertex.properties ?? namingProperties.get(vertex) ?? [];

export function namingKeyOf(vertex) {
  const texts = propertiesOf(vertex).filter(({ value }) => typeof value === "string");
  return bestKey(
    vertex.label,
    texts.map(({ key }) => key),
  );
}

export function nameOf(element) {
  if (element instanceof Edge) return element.label;
  const key = namingKeyOf(element);
  return textOf(propertiesOf(element).find((each) => each.key === key)?.value ?? element.id);
}

/** Lets nameOf() name the vertices in a value that came without properties, as the ends of edges do. Never fails. */
export async function fetchNames(space, value, signal) {
  const bare = [];
  for (const piece of piecesOf(value)) {
    if (!isElement(piece)) continue;
    for (const vertex of piece instanceof Edge ? [piece.from, piece.to] : [piece]) {
      if (vertex.properties === null) bare.push(vertex);
    }
  }
  const copies = Map.groupBy(bare, ({ key }) => key);
  if (copies.size > 0 && !space.isKnown) await space.refresh();
  const keys = space.labelsOn("vertex").map(({ label, properties }) => {
    const texts = properties.filter(({ types }) => "string" in types);
    return bestKey(
      label,
      texts.map(({ key }) => key),
    );
  });
  const all = [...copies.values()];
  for (let first = 0; first < all.length; first += VERTICES_A_REQUEST) {
    const batch = all.slice(first, first + VERTICES_A_REQUEST);
    const bindings = { ids: batch.map(([{ id }]) => id), wanted: [...new Set(keys)] };
    const script =
      "g.with('materializeProperties', 'tokens').V(ids).project('vertex', 'names').by()" +
      ".by(properties().hasKey(within(wanted)).limit(20).fold())";
    // Without their names the vertices are shown by their ids.
    for (const found of await space.query(script, bindings, { signal }).catch(() => [])) {
      copies.get(found.get("vertex").key)?.forEach((copy) => namingProperties.set(copy, found.get("names")));
    }
  }
}
