// What a picture holds, and why: each vertex, edge and hop, and the paths through them. It keeps Cytoscape's shapes in step.
import { Edge, Vertex } from "../data/graphson.js";
import { shorten } from "../dom.js";
import { colourOf, nameOf } from "./names.js";
import { Hop, isLink } from "./parts.js";

/** Past these numbers the picture draws smaller vertices with shorter captions, and names no edges. */
const FEW_VERTICES = 60;
const FEW_EDGES = 30;

/** The reason of what the query gave. Any other reason makes a shape an addition, which is drawn differently. */
export const RESULT = "result";

export class Drawing {
  #cy;
  /** By key: {shape, reasons}. A shape goes when its last reason does. */
  #held = new Map();
  /** Each is a path's shapes, in order. */
  paths = [];
  /** The paths that stand out while the rest is faded, or null. */
  lit = null;

  constructor(cy) {
    this.#cy = cy;
  }

  get(key) {
    return this.#held.get(key)?.shape;
  }

  all(kind) {
    return [...this.#held.values()].map(({ shape }) => shape).filter((shape) => shape instanceof kind);
  }

  /** How many links are drawn only as additions. */
  get addedEdges() {
    return [...this.#held.values()].filter(({ shape, reasons }) => isLink(shape) && !reasons.has(RESULT)).length;
  }

  /**
   * Takes the parts that keep the picture within {vertices, links}, with the ends of their links. Returns whether all had
   * room. They are drawn by the next draw().
   */
  take(parts, reason, most) {
    let vertices = this.all(Vertex).length;
    let links = this.#held.size - vertices;
    let isWhole = true;
    for (const { shapes, isPath } of parts) {
      const all = [...shapes, ...shapes.filter(isLink).flatMap(({ from, to }) => [from, to])];
      const fresh = [
        ...new Map(all.filter(({ key }) => !this.#held.has(key)).map((shape) => [shape.key, shape])).values(),
      ];
      const freshLinks = fresh.filter(isLink).length;
      if (vertices + fresh.length - freshLinks > most.vertices || links + freshLinks > most.links) {
        isWhole = false;
        if (links >= most.links) break;
        continue;
      }
      vertices += fresh.length - freshLinks;
      links += freshLinks;
      for (const shape of all) {
        if (!this.#held.has(shape.key)) this.#held.set(shape.key, { shape, reasons: new Set() });
        const held = this.#held.get(shape.key);
        held.shape.properties ??= shape.properties;
        held.reasons.add(reason);
      }
      if (isPath) this.paths.push(shapes);
    }
    return isWhole;
  }

  /** Takes back what was added for a reason. */
  withdraw(reason) {
    this.remove(
      [...this.#held].filter(([, { reasons }]) => reasons.delete(reason) && reasons.size === 0).map(([key]) => key),
    );
  }

  /** A vertex takes its links with it, and any shape the paths through it. Returns the links that went. */
  remove(keys) {
    keys.forEach((key) => this.#held.delete(key));
    const links = [...this.all(Edge), ...this.all(Hop)].filter(
      ({ from, to }) => !this.get(from.key) || !this.get(to.key),
    );
    links.forEach(({ key }) => this.#held.delete(key));
    this.paths = this.paths.filter((path) => path.every(({ key }) => this.#held.has(key)));
    this.lit = null;
    return links;
  }

  /** Brings the shapes up to date. Returns the new vertices, which have no place yet. */
  draw() {
    const cy = this.#cy;
    cy.elements()
      .filter((drawn) => !this.#held.has(drawn.id()))
      .remove();
    const fresh = [...this.#held.values()].filter(({ shape }) => !cy.hasElementWithId(shape.key));
    const added = cy.add(
      fresh.map(({ shape }) =>
        isLink(shape)
          ? { group: "edges", data: { id: shape.key, source: shape.from.key, target: shape.to.key, bend: 22 } }
          : { group: "nodes", data: { id: shape.key, colour: colourOf(shape.label), caption: "", size: 1 } },
      ),
    );
    cy.batch(() => this.#describeShapes());
    return added.nodes();
  }

  #describeShapes() {
    const isCrowded = this.#cy.nodes().length > FEW_VERTICES;
    const namesEdges = this.#cy.edges().length <= FEW_EDGES;
    const places = placesOn(this.lit ?? this.paths);
    for (const [key, { shape, reasons }] of this.#held) {
      const drawn = this.#cy.getElementById(key);
      const numbers = [...(places.get(key) ?? [])].sort((a, b) => a - b);
      drawn.toggleClass("added", !reasons.has(RESULT));
      drawn.toggleClass("faded", this.lit !== null && !places.has(key));
      if (isLink(shape)) {
        const label = namesEdges && shape instanceof Edge ? shorten(shape.label, 24) : "";
        drawn.data("caption", [shorten(numbers.join(", "), 12), label].filter(Boolean).join(" · "));
        drawn.toggleClass("hop", shape instanceof Hop);
        drawn.toggleClass("on-path", places.has(key));
        drawn.toggleClass("lit", this.lit?.length === 1 && places.has(key));
      } else {
        const caption = shorten(nameOf(shape).replace(/\s+/g, " "), isCrowded ? 14 : 24);
        drawn.data({ caption, size: isCrowded ? 16 : 26, step: numbers[0] ?? null });
      }
    }
  }
}

/** By key, the numbers that a link has as a hop of the paths, and the numbers of hops after which they reach a vertex. */
function placesOn(paths) {
  const places = new Map();
  const note = ({ key }, number) => places.set(key, (places.get(key) ?? new Set()).add(number));
  for (const path of paths) {
    let hops = 0;
    const own = new Set(path.map(({ key }) => key));
    for (const shape of path) {
      note(shape, isLink(shape) ? ++hops : hops);
      if (!isLink(shape)) continue;
      if (!own.has(shape.from.key)) note(shape.from, hops - 1);
      if (!own.has(shape.to.key)) note(shape.to, hops);
    }
  }
  return places;
}
