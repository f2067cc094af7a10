// What decoded results say: as text, as plain JSON, and as the vertices and edges in them.
import { Edge, isElement, Path, Profile, Property, Scalar, Vertex } from "./graphson.js";

export function textOf(value) {
  if (value instanceof Scalar) return value.text;
  if (value instanceof Vertex) return `v[${textOf(value.id)}]`;
  if (value instanceof Edge) return `e[${textOf(value.from.id)}-${value.label}->${textOf(value.to.id)}]`;
  if (value instanceof Property) return textOf(value.value) + (value.meta.size ? ` ${textOf(value.meta)}` : "");
  if (value instanceof Path) return value.objects.map(textOf).join(" → ");
  if (value instanceof Profile) return textOf(value.facts);
  if (Array.isArray(value)) return `[${value.map(textOf).join(", ")}]`;
  if (value instanceof Map) return `{${[...value].map((entry) => entry.map(textOf).join(": ")).join(", ")}}`;
  return String(value);
}

export const byKey = (a, b) => a.key.localeCompare(b.key);

/** An element's properties by key. A key with several values has a list. */
export function propertiesByKey(element) {
  const groups = Map.groupBy((element.properties ?? []).toSorted(byKey), (property) => property.key);
  return new Map([...groups].map(([key, all]) => [key, all.length === 1 ? all[0] : all]));
}

export const jsonOf = (value) => JSON.stringify(untyped(value), null, 2);

/** As ordinary objects and numbers, for results whose shape the page knows. */
export const plain = (value) => JSON.parse(JSON.stringify(untyped(value)));

function untyped(value) {
  if (value instanceof Scalar) return value.isNumber ? JSON.rawJSON(value.text) : value.text;
  if (isElement(value)) return untypedElement(value);
  if (value instanceof Property) return { key: value.key, value: untypedProperty(value) };
  if (value instanceof Path) return { labels: value.labels, objects: untyped(value.objects) };
  if (value instanceof Profile) return untyped(value.facts);
  if (Array.isArray(value)) return value.map(untyped);
  if (!(value instanceof Map)) return value;
  // 1 and "1" are two keys of a map, but would be one of an object.
  return new Set([...value.keys()].map(textOf)).size === value.size
    ? Object.fromEntries([...value].map(([key, item]) => [textOf(key), untyped(item)]))
    : [...value].map(([key, item]) => ({ key: untyped(key), value: untyped(item) }));
}

function untypedElement(element) {
  const ends = element instanceof Edge ? { from: untyped(element.from.id), to: untyped(element.to.id) } : {};
  const properties = [...propertiesByKey(element)].map(([key, found]) => [
    key,
    Array.isArray(found) ? found.map(untypedProperty) : untypedProperty(found),
  ]);
  return { id: untyped(element.id), label: element.label, ...ends, properties: Object.fromEntries(properties) };
}

const untypedProperty = ({ value, meta }) =>
  meta.size ? { value: untyped(value), properties: untyped(meta) } : untyped(value);

/** Every vertex and edge anywhere in a value, with repeats. */
export function* elementsIn(value) {
  if (isElement(value)) yield value;
  else if (value instanceof Path) yield* elementsIn(value.objects);
  else if (Array.isArray(value)) for (const item of value) yield* elementsIn(item);
  else if (value instanceof Map) {
    const described = describedBy(value);
    if (described) yield described;
    else yield* elementsIn([...value]);
  }
}

/** The element of which a map is the elementMap(), if it is one. The map may hold only some of its properties. */
function describedBy(map) {
  const tokens = new Map();
  for (const [key, value] of map) {
    if (key?.type === "g:T" || key?.type === "g:Direction") tokens.set(key.text, value);
  }
  if (!tokens.has("id") || typeof tokens.get("label") !== "string") return null;
  const [from, to] = ["OUT", "IN"].map((end) => tokens.get(end) instanceof Map && describedBy(tokens.get(end)));
  return from && to
    ? new Edge(tokens.get("id"), tokens.get("label"), from, to)
    : new Vertex(tokens.get("id"), tokens.get("label"));
}

/** Text as a Gremlin string. */
export const literal = (text) =>
  `'${JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\.|'/g, (found) => ({ '\\"': '"', "'": "\\'" })[found] ?? found)}'`;
