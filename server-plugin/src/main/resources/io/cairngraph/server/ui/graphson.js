// GraphSON 3 in and out. Values keep their types and digits, so an id that came from the server finds its element again.

/** A number, date, UUID, token or the like. */
export class Scalar {
  constructor(type, text, isNumber) {
    Object.assign(this, { type, text, isNumber });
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

class GraphElement {
  /** @param properties a list of Property, or null if the server did not send them */
  constructor(kind, id, label, properties) {
    Object.assign(this, { id, label, properties, key: kind + JSON.stringify(id) });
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

export const integer = (number) => new Scalar("g:Int64", String(number), true);

export const list = (items) => ({ "@type": "g:List", "@value": items });

export const map = (object) => ({ "@type": "g:Map", "@value": Object.entries(object).flat() });

/** The results in a response: strings, booleans, null, arrays, Maps, and this module's classes. */
export function parseResults(text) {
  const keepDigits = (key, value, context) =>
    typeof value === "number" ? new Scalar("g:Double", context.source, true) : value;
  return decode(JSON.parse(text, keepDigits).result.data) ?? [];
}

function decode(json) {
  if (json === null || typeof json !== "object" || json instanceof Scalar) return json;
  if (Array.isArray(json)) return json.map(decode);
  if (!("@type" in json)) return new Map(Object.entries(json).map(([key, value]) => [key, decode(value)]));
  const { "@type": type, "@value": value } = json;
  if (value instanceof Scalar) return new Scalar(type, value.text, true);
  if (typeof value === "string") return new Scalar(type, value, false);
  return (DECODERS.get(type) ?? decode)(value);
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
    "g:BulkSet": pairs,
    "g:Tree": (branches) => new Map(branches.map(({ key, value }) => [decode(key), decode(value)])),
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
