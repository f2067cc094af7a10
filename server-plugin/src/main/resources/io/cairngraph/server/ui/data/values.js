// What decoded results say: as text, as JSON, as ordinary objects and as Gremlin.
import { Edge, isElement, Path, Profile, Property, Scalar, Vertex } from "./graphson.js";

const idOf = (element) =>
  element instanceof Edge
    ? `e[${textOf(element.from.id)}-${element.label}->${textOf(element.to.id)}]`
    : `v[${textOf(element.id)}]`;

/** The strings and elements of which a value's text is made, in order. */
export function* piecesOf(value) {
  if (isElement(value)) yield value;
  else if (value instanceof Scalar) yield value.text;
  else if (value instanceof Property) {
    yield* piecesOf(value.value);
    if (value.meta.size) yield* joined(" ", [value.meta], "", "");
  } else if (value instanceof Path) yield* joined("", value.objects, " → ", "");
  else if (value instanceof Profile) yield* piecesOf(value.facts);
  else if (Array.isArray(value)) yield* joined("[", value, ", ", "]");
  else if (value instanceof Map) yield* joined("{", value, ", ", "}", (entry) => joined("", entry, ": ", ""));
  else yield String(value);
}

function* joined(opening, items, separator, closing, pieces = piecesOf) {
  yield opening;
  let isFirst = true;
  for (const item of items) {
    if (!isFirst) yield separator;
    isFirst = false;
    yield* pieces(item);
  }
  yield closing;
}

/** @param nameOf gives the text of a vertex or an edge */
export function textOf(value, nameOf = idOf) {
  if (typeof value === "string") return value;
  if (value instanceof Scalar) return value.text;
  let text = "";
  for (const piece of piecesOf(value)) text += isElement(piece) ? nameOf(piece) : piece;
  return text;
}

export const byKey = (a, b) => a.key.localeCompare(b.key);

/** An element's properties by key. A key with several values has a list. */
export function propertiesByKey(element) {
  const groups = Map.groupBy((element.properties ?? []).toSorted(byKey), (property) => property.key);
  return new Map([...groups].map(([key, all]) => [key, all.length === 1 ? all[0] : all]));
}

/** JSON without type tags. An object would put the keys that are numbers in an order of its own, so none is made. */
export function jsonOf(value, indent = "") {
  const shape = untyped(value);
  const inner = `${indent}  `;
  const block = (opening, lines, closing) =>
    lines.length ? `${opening}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${closing}` : opening + closing;
  if (shape instanceof Scalar) return shape.isNumber ? shape.text : JSON.stringify(shape.text);
  if (Array.isArray(shape))
    return block(
      "[",
      shape.map((item) => jsonOf(item, inner)),
      "]",
    );
  if (!(shape instanceof Map)) return JSON.stringify(shape);
  return block(
    "{",
    [...shape].map(([key, item]) => `${JSON.stringify(key)}: ${jsonOf(item, inner)}`),
    "}",
  );
}

/** As ordinary objects and numbers, for results whose shape the page knows. A number that would lose digits stays a Scalar. */
export function plain(value) {
  const shape = untyped(value);
  if (Array.isArray(shape)) return shape.map(plain);
  if (shape instanceof Map) return Object.fromEntries([...shape].map(([key, item]) => [key, plain(item)]));
  if (!(shape instanceof Scalar)) return shape;
  if (!shape.isNumber) return shape.text;
  const isExact = /Double|Float/.test(shape.type) || String(Number(shape.text)) === shape.text;
  return isExact ? Number(shape.text) : shape;
}

const record = (members) => new Map(Object.entries(members));

/** The outermost level of a value as JSON has it: a list, a Map whose keys are strings, or a single value. */
function untyped(value) {
  if (isElement(value)) return untypedElement(value);
  if (value instanceof Property) return record({ key: value.key, value: untypedProperty(value) });
  if (value instanceof Path) return record({ labels: value.labels, objects: value.objects });
  if (value instanceof Profile) return untyped(value.facts);
  if (!(value instanceof Map)) return value;
  const byText = new Map([...value].map(([key, item]) => [textOf(key), item]));
  // 1 and "1" are two keys of a map, but would be one of an object.
  return byText.size === value.size ? byText : [...value].map(([key, item]) => record({ key, value: item }));
}

function untypedElement(element) {
  const ends = element instanceof Vertex ? {} : { from: element.from.id, to: element.to.id };
  const properties = [...propertiesByKey(element)].map(([key, found]) => [
    key,
    Array.isArray(found) ? found.map(untypedProperty) : untypedProperty(found),
  ]);
  return record({ id: element.id, label: element.label, ...ends, properties: new Map(properties) });
}

const untypedProperty = ({ value, meta }) => (meta.size ? record({ value, properties: meta }) : value);

const SUFFIXES = { "g:Int64": "L", "g:Double": "d", "g:Float": "f", "gx:BigInteger": "n", "gx:BigDecimal": "m" };

/** An id or a parameter, as it is written in Gremlin. */
export function literal(value) {
  if (typeof value === "string") {
    const escaped = JSON.stringify(value).slice(1, -1);
    return `'${escaped.replace(/\\.|'/g, (found) => ({ '\\"': '"', "'": "\\'" })[found] ?? found)}'`;
  }
  if (value instanceof Scalar) {
    if (value.isNumber) return value.text + (SUFFIXES[value.type] ?? "");
    return value.type === "g:UUID" ? `UUID(${literal(value.text)})` : literal(value.text);
  }
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (value === null || typeof value !== "object") return String(value);
  const entries = Object.entries(value).map(([key, item]) => `${literal(key)}: ${literal(item)}`);
  return `[${entries.join(", ") || ":"}]`;
}
