// GraphSON 3 in and out. Values keep their types and digits, so an id that came from the server finds its element again.

/** A number, date, UUID, token or the like. */
export class Scalar {
  constructor(type, text, isNumber) {
    this.type = type;
    this.text = text;
    this.isNumber = isNumber;
  }

  toJSON() {
    return { "@type": this.type, "@value": this.isNumber ? JSON.rawJSON(this.text) : this.text };
  }
}

export class Property {
  /** @param meta the properties of a vertex property */
  constructor(key, value, meta = new Map()) {
    Object.assign(this, { key, value, meta });
  }
}

/** Equal for equal ids. 7 and "7" are two. */
export const idKey = (id) => (id instanceof Scalar ? `${id.type} ${id.text}` : JSON.stringify(id));

class GraphElement {
  /** @param properties a list of Property, or null if the server did not send them */
  constructor(kind, id, label, properties) {
    this.id = id;
    this.label = label;
    this.properties = properties;
    this.key = kind + idKey(id);
  }
}

export class Vertex extends GraphElement {
  constructor(id, label, properties = null) {
    super("v", id, label, properties);
  }
}

export class Edge extends GraphElement {
  constructor(id, label, from, to, properties = null) {
    super("e", id, label, properties);
    Object.assign(this, { from, to });
  }
}

export class Path {
  constructor(objects, labels) {
    Object.assign(this, { objects, labels });
  }
}

export class Profile {
  constructor(facts) {
    this.facts = facts;
  }
}

export const isElement = (value) => value instanceof GraphElement;

/** What tree() gives: each object with the tree of those that came after it. */
export class Tree extends Map {}

const MOST_REPEATS = 10_000_000;

/** A number of the narrowest of Gremlin's usual types that keeps every digit of its text. */
export function number(text) {
  if (!/^-?\d+$/.test(text)) return new Scalar("g:Double", text, true);
  const fits = (bits) => BigInt.asIntN(bits, BigInt(text)) === BigInt(text);
  return new Scalar(fits(32) ? "g:Int32" : fits(64) ? "g:Int64" : "gx:BigInteger", text, true);
}

/** Ordinary values and Scalars, as JSON.stringify() needs them to write GraphSON. */
export function encode(value) {
  if (typeof value === "number") return number(String(value));
  if (value === null || typeof value !== "object" || value instanceof Scalar) return value;
  if (Array.isArray(value)) return { "@type": "g:List", "@value": value.map(encode) };
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return { "@type": "g:Map", "@value": entries.flatMap(([key, item]) => [key, encode(item)]) };
}

/** The results in a response: strings, booleans, null, arrays, Maps, and this module's classes. */
export function parseResults(text) {
  // Quoting keeps a number's digits several times faster than a reviver does. No string can hold this pattern, since
  // its quotes would be escaped.
  return decode(JSON.parse(text.replace(/"@value":(-?\d[\d.eE+-]*)/g, '"@number":"$1"')).result.data) ?? [];
}

function decode(json) {
  if (typeof json === "number") return number(String(json));
  if (json === null || typeof json !== "object") return json;
  if (Array.isArray(json)) return json.map(decode);
  if (typeof json["@type"] !== "string") {
    return new Map(Object.entries(json).map(([key, value]) => [key, decode(value)]));
  }
  const { "@type": type, "@value": value, "@number": digits } = json;
  if (digits !== undefined) return new Scalar(type, digits, true);
  if (typeof value === "string") return new Scalar(type, value, false);
  return (DECODERS.get(type) ?? decode)(value);
}

/** A bulk set is a list that is sent as each value and how often it occurs. */
function repeated(items) {
  const counts = [...pairs(items)].map(([value, times]) => [value, Number(times.text)]);
  if (counts.reduce((sum, [, times]) => sum + times, 0) > MOST_REPEATS) {
    throw new Error("The query ran, but a list in its results has over 10 million items. Use groupCount() on them.");
  }
  return counts.flatMap(([value, times]) => Array(times).fill(value));
}

function pairs(items) {
  const entries = new Map();
  for (let i = 0; i < items.length; i += 2) entries.set(decode(items[i]), decode(items[i + 1]));
  return entries;
}

const propertiesOf = ({ properties }) => (properties ? Object.values(properties).flat().map(decode) : null);

const DECODERS = new Map(
  Object.entries({
    "g:Map": pairs,
    "g:BulkSet": repeated,
    "g:Tree": (branches) => new Tree(branches.map(({ key, value }) => [decode(key), decode(value)])),
    "g:Vertex": (vertex) => new Vertex(decode(vertex.id), vertex.label, propertiesOf(vertex)),
    "g:Edge": (edge) =>
      new Edge(
        decode(edge.id),
        edge.label,
        new Vertex(decode(edge.outV), edge.outVLabel),
        new Vertex(decode(edge.inV), edge.inVLabel),
        propertiesOf(edge),
      ),
    "g:VertexProperty": ({ label, value, properties = {} }) =>
      new Property(label, decode(value), new Map(Object.entries(properties).map(([key, meta]) => [key, decode(meta)]))),
    "g:Property": ({ key, value }) => new Property(key, decode(value)),
    "g:Path": ({ objects, labels }) => new Path(decode(objects), decode(labels)),
    "g:TraversalMetrics": (facts) => new Profile(decode(facts)),
  }),
);
