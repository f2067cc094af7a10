// What there is to draw in results: vertices, edges, and paths with their hops.
import { Edge, idKey, isElement, Path, Tree, Vertex } from "../data/graphson.js";
import { textOf } from "../data/values.js";

const MOST_MENTIONS = 2000;

/** A path's step from one vertex to the next, where the path does not say along which edge. It points the path's way. */
export class Hop {
  constructor(from, to) {
    Object.assign(this, { from, to, key: `h${JSON.stringify([from.key, to.key])}` });
  }
}

/** A map with an id and a label, as from valueMap(true). It does not tell whether it is of a vertex or of an edge. */
class Mention {
  constructor(id, label, map) {
    Object.assign(this, { id, label, map, key: JSON.stringify([idKey(id), label]) });
  }
}

export const isLink = (shape) => shape instanceof Edge || shape instanceof Hop;

/**
 * The parts of a value, each to be drawn whole or not at all: {shapes, isPath}. A path's shapes are in its order.
 *
 * @param identified the element of each mention, from identify(); without it mentions are given as they are
 */
export function* partsOf(value, identified = null) {
  const shape = shapeOf(value, identified);
  if (shape) yield { shapes: [shape], isPath: false };
  else if (value instanceof Path) yield* pathParts(value.objects, identified);
  else if (isFoundPath(value)) yield* pathParts(interleaved(value), identified);
  else if (value instanceof Tree) for (const objects of branchesOf(value)) yield* pathParts(objects, identified);
  else if (Array.isArray(value) || value instanceof Map) for (const item of value) yield* partsOf(item, identified);
}

/** The path services give a path of vertices, and its edges beside it. */
const isFoundPath = (value) =>
  value instanceof Map &&
  value.get("path") instanceof Path &&
  Array.isArray(value.get("edges")) &&
  value.get("edges").length === value.get("path").objects.length - 1;

const interleaved = (found) =>
  found.get("path").objects.flatMap((vertex, place) => [vertex, found.get("edges")[place]]);

function shapeOf(value, identified) {
  if (isElement(value)) return value;
  const described = value instanceof Map ? describedBy(value) : null;
  return described instanceof Mention && identified ? identified.get(described.key) : described;
}

function* pathParts(objects, identified) {
  const shapes = [];
  let previous = null;
  for (const object of objects) {
    const shape = shapeOf(object, identified);
    if (shape instanceof Vertex && previous instanceof Vertex) shapes.push(new Hop(previous, shape));
    if (shape) shapes.push(shape);
    else yield* partsOf(object, identified);
    previous = shape;
  }
  if (shapes.length > 0) yield { shapes, isPath: shapes.some(isLink) };
}

function* branchesOf(tree, above = []) {
  if (tree.size === 0) yield above;
  for (const [object, below] of tree) yield* branchesOf(below, [...above, object]);
}

/** The Edge or the Mention of which a map is the elementMap() or valueMap(true), if it is one. */
export function describedBy(map) {
  const tokens = new Map();
  for (const [key, value] of map) {
    if (key?.type === "g:T" || key?.type === "g:Direction") tokens.set(key.text, value);
  }
  const [id, label] = [tokens.get("id"), tokens.get("label")];
  if (id === undefined || typeof label !== "string") return null;
  const [from, to] = ["OUT", "IN"].map((end) => tokens.get(end) instanceof Map && describedBy(tokens.get(end)));
  return from && to
    ? new Edge(id, label, new Vertex(from.id, from.label), new Vertex(to.id, to.label))
    : new Mention(id, label, map);
}

/** Looks up the elements that the results only mention. @param query takes a script and its parameters */
export async function identify(results, query) {
  const mentions = new Map();
  for (const { shapes } of partsOf(results)) {
    for (const shape of shapes) if (shape instanceof Mention) mentions.set(shape.key, shape);
    if (mentions.size >= MOST_MENTIONS) break;
  }
  const identified = new Map();
  if (mentions.size === 0) return identified;
  const ids = [...mentions.values()].map(({ id }) => id);
  const found = await Promise.all(["g.V(ids)", "g.E(ids)"].map((script) => query(script, { ids })));
  for (const element of found.flat()) {
    const mention = mentions.get(new Mention(element.id, element.label).key);
    // A vertex and an edge may share both id and label.
    if (mention && (!identified.has(mention.key) || !agrees(identified.get(mention.key), mention.map))) {
      identified.set(mention.key, element);
    }
  }
  return identified;
}

const agrees = ({ properties }, map) =>
  [...map].every(
    ([key, value]) =>
      typeof key !== "string" ||
      properties?.some((each) => each.key === key && textOf(each.value) === textOf([value].flat()[0])),
  );
