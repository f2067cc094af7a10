// Vertices and edges as a picture that grows as the user expands it.
import { count, fill, h, plural } from "./dom.js";
import { Edge, list, Vertex } from "./graphson.js";
import { inspect } from "./inspector.js";
import { captionKeyOf, captionKeys, captionOf, colourOf, labelMark, Picture } from "./picture.js";

const FIRST_VERTICES = 200;
const FIRST_EDGES = 1000;
const MOST_SHAPES = 3000;
const MOST_NAMED_EDGES = 30;
const SPACING = 62;
const EDGES_AMONG = `g.with('evaluationTimeout', 3000).V(ids).outE().where(inV().hasId(within(ids))).limit(${FIRST_EDGES + 1})`;

export class GraphView {
  #picture = new Picture();
  #legend = h("div.legend");
  #summary = h("p.summary.quiet");
  #inspector = h("aside.inspector", { hidden: true });
  /** What is drawn, by key. */
  #elements = new Map();
  #notes = new Set();
  #closed = new AbortController();
  #results;
  #opened;
  #cy;

  constructor(space, results) {
    this.space = space;
    this.#results = results;
    /** How far each drawn vertex has been expanded, by key. The inspector keeps this. */
    this.expansions = new Map();
    this.#picture.element.append(this.#legend, this.#summary);
    this.element = h("div.with-inspector", {}, this.#picture.element, this.#inspector);
  }

  /** Draws the results, the first time that the view is in the document. */
  open() {
    return (this.#opened ??= this.#drawResults());
  }

  close() {
    this.#closed.abort();
    this.#picture.close();
  }

  /** Selects an element, which is drawn first if the picture had no room for it. */
  async focus(element) {
    if (!this.#elements.has(element.key)) {
      await this.add([element], null);
      this.#picture.fit();
    }
    this.#cy.$(":selected").unselect();
    this.#cy.getElementById(element.key).select();
    this.#inspect(this.#elements.get(element.key));
  }

  /** Draws elements around a vertex, leaving the rest where they are. */
  async add(elements, around) {
    if (this.#elements.size + elements.length > MOST_SHAPES) {
      throw new Error(
        `The picture holds at most ${count(MOST_SHAPES)} vertices and edges. Hide some, or run another query.`,
      );
    }
    const fresh = this.#take(elements, Infinity, Infinity);
    await this.#fetchProperties(fresh);
    if (this.#closed.signal.aborted) return;
    const centre = this.#cy.getElementById(around?.key).position() ?? { x: 0, y: 0 };
    const places = freePlaces(
      centre,
      this.#cy.nodes().map((node) => node.position()),
    );
    this.#draw(fresh, () => places.next().value);
    const [drawn, seen] = [this.#cy.elements().boundingBox(), this.#cy.extent()];
    if (drawn.x1 < seen.x1 || drawn.x2 > seen.x2 || drawn.y1 < seen.y1 || drawn.y2 > seen.y2) this.#picture.fit();
  }

  hide(element) {
    const removed = this.#cy.getElementById(element.key).remove();
    removed.forEach((shape) => void this.#elements.delete(shape.id()));
    // Expanding must be able to bring the hidden edges back.
    removed.edges().forEach((edge) => ["source", "target"].forEach((end) => this.expansions.delete(edge.data(end))));
    this.#inspect(null);
    this.#describe();
  }

  async #drawResults() {
    this.#cy = this.#picture.open();
    const elementAt = ({ target }) => (target === this.#cy ? null : this.#elements.get(target.id()));
    this.#cy.on("onetap", (event) => this.#inspect(elementAt(event)));
    this.#cy.on("dbltap", "node", (event) => {
      event.target.select();
      this.#inspect(elementAt(event), true);
    });
    this.#cy.on("select unselect", () => this.#highlight());

    const elements = this.#take(this.#results, FIRST_VERTICES, FIRST_EDGES);
    await this.#fetchProperties(elements);
    if (elements.length > 1 && elements.every((element) => element instanceof Vertex)) {
      const edges = await this.#ask(EDGES_AMONG, elements, "The edges between these vertices are not drawn");
      // With only some of the edges, the other vertices would seem to have none.
      if (edges.length > FIRST_EDGES) this.#notes.add("They have too many edges to draw at once.");
      else
        elements.push(
          ...this.#take(
            edges.filter(({ to }) => this.#elements.has(to.key)),
            FIRST_VERTICES,
            FIRST_EDGES,
          ),
        );
    }
    if (this.#closed.signal.aborted) return;
    this.#draw(elements, () => ({ x: 0, y: 0 }));
    this.#picture.arrange();
  }

  /** Notes the elements that are new and have room, and the ends of such edges. Returns them. */
  #take(elements, mostVertices, mostEdges) {
    const fresh = [];
    let [vertices, edges] = [this.#all(Vertex).length, this.#all(Edge).length];
    for (const element of elements) {
      const known = this.#elements.get(element.key);
      if (known) {
        known.properties ??= element.properties;
        continue;
      }
      const isEdge = element instanceof Edge;
      const ends = new Map(
        (isEdge ? [element.from, element.to] : [element])
          .filter(({ key }) => !this.#elements.has(key))
          .map((end) => [end.key, end]),
      );
      if (vertices + ends.size > mostVertices || (isEdge && edges === mostEdges)) {
        this.#notes.add(`A first picture has at most ${FIRST_VERTICES} vertices and ${count(FIRST_EDGES)} edges.`);
        continue;
      }
      vertices += ends.size;
      edges += isEdge ? 1 : 0;
      for (const taken of isEdge ? [...ends.values(), element] : [element]) {
        this.#elements.set(taken.key, taken);
        fresh.push(taken);
      }
    }
    return fresh;
  }

  /** The ends of an edge come without the properties that their captions need. */
  async #fetchProperties(elements) {
    const bare = elements.filter((element) => element instanceof Vertex && element.properties === null);
    if (bare.length === 0) return;
    for (const { key, properties } of await this.#ask("g.V(ids)", bare, "Some vertices are named by their ids")) {
      if (this.#elements.has(key)) this.#elements.get(key).properties = properties ?? [];
    }
  }

  /** A query that only improves the picture, so its failure is a note. */
  async #ask(script, vertices, consequence) {
    try {
      return await this.space.query(script, { ids: list(vertices.map(({ id }) => id)) }, this.#closed.signal);
    } catch (error) {
      this.#notes.add(`${consequence}: ${error.message}`);
      return [];
    }
  }

  #draw(elements, nextPosition) {
    const isDrawable = (element) =>
      !(element instanceof Edge) || [element.from, element.to].every(({ key }) => this.#elements.has(key));
    this.#cy.add(
      elements.filter(isDrawable).map((element) => {
        const data = { id: element.key, caption: captionOf(element) };
        return element instanceof Edge
          ? { group: "edges", data: { ...data, source: element.from.key, target: element.to.key } }
          : { group: "nodes", data: { ...data, colour: colourOf(element.label) }, position: nextPosition() };
      }),
    );
    this.#highlight();
    this.#describe();
  }

  #highlight() {
    this.#cy.batch(() => {
      this.#cy.edges(".near").removeClass("near");
      this.#cy.nodes(":selected").connectedEdges().addClass("near");
    });
  }

  #describe() {
    const [vertices, edges] = [this.#all(Vertex), this.#all(Edge)];
    this.#cy.edges().toggleClass("named", edges.length <= MOST_NAMED_EDGES);
    fill(
      this.#summary,
      [`${plural(vertices.length, "vertex", "vertices")}, ${plural(edges.length, "edge")}`, ...this.#notes].join(" · "),
    );
    fill(
      this.#legend,
      [...Map.groupBy(vertices, ({ label }) => label)].map(([label, members]) => this.#legendEntry(label, members)),
    );
  }

  #legendEntry(label, vertices) {
    const keys = new Set([
      "~id",
      ...vertices.flatMap(({ properties }) => (properties ?? []).map(({ key }) => key)).sort(),
    ]);
    const onchange = ({ target }) => {
      captionKeys.set(label, target.value);
      this.#cy.batch(() =>
        vertices.forEach((vertex) => this.#cy.getElementById(vertex.key).data("caption", captionOf(vertex))),
      );
    };
    const menu = h(
      "select",
      { onchange, title: "The property that names these vertices" },
      [...keys].map((key) => h("option", { value: key }, key)),
    );
    menu.value = captionKeyOf(vertices[0]);
    return h("label", {}, labelMark({ label }), h("span.name", {}, label), menu);
  }

  #inspect(element, expand = false) {
    const wasHidden = this.#inspector.hidden;
    this.#inspector.hidden = !element;
    fill(this.#inspector, element && inspect(element, this, expand));
    if (wasHidden && element) this.#keepInSight();
  }

  /** The inspector takes part of the canvas. */
  #keepInSight() {
    const before = this.#cy.extent();
    const drawn = this.#cy.elements().boundingBox();
    this.#cy.resize();
    if (drawn.x1 >= before.x1 && drawn.x2 <= before.x2 && drawn.y1 >= before.y1 && drawn.y2 <= before.y2)
      this.#picture.fit();
    else this.#cy.center(this.#cy.$(":selected"));
  }

  #all(kind) {
    return [...this.#elements.values()].filter((element) => element instanceof kind);
  }
}

/** Places on widening rings around a centre that are clear of the taken ones. */
function* freePlaces(centre, taken) {
  for (let radius = 2 * SPACING; ; radius += SPACING) {
    const places = Math.floor((2 * Math.PI * radius) / SPACING);
    for (let i = 0; i < places; i++) {
      const angle = (2 * Math.PI * i) / places + radius;
      const place = { x: centre.x + radius * Math.cos(angle), y: centre.y + radius * Math.sin(angle) };
      if (taken.every(({ x, y }) => Math.hypot(x - place.x, y - place.y) > SPACING * 0.9)) yield place;
    }
  }
}
