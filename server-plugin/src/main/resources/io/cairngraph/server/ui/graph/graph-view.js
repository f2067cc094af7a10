// A result as a picture, which grows as the user explores from it.
import { Edge, Vertex } from "../data/graphson.js";
import { inlined } from "../data/script.js";
import { checkbox, count, editButton, fill, h, plural, shorten } from "../dom.js";
import { parseParameters } from "../query/parameters.js";
import { EDGES_BETWEEN, MOST_ADDED_EDGES, pathsFromStart } from "./additions.js";
import { Drawing, RESULT } from "./drawing.js";
import { inspect } from "./inspector.js";
import { edgeLegendOf, legendOf, pathMenu } from "./legend.js";
import { Hop, identify, partsOf } from "./parts.js";
import { PathFinder } from "./path-finder.js";
import { Picture } from "./picture.js";

const FIRST = { vertices: 200, links: 1000 };
const MOST = { vertices: 1000, links: 3000 };
/** The start is drawn unasked if it adds no more vertices than this, or than the result has. */
const FEW_STARTS = 25;

export class GraphView {
  #summary = h("p.summary.quiet", { role: "status" });
  #picture = new Picture({ summary: this.#summary });
  #legend = h("div.legend");
  #paths = h("span");
  #choices = h("span.choices");
  #ran = h("div.source", { hidden: true });
  #inspector = h("aside.inspector", { hidden: true });
  /** By what they are about. */
  #notes = new Map();
  #signal;
  #drawing;
  #opened;
  /** Why what the user asks for is drawn. Where there is no result, nothing needs to stand apart from it. */
  #explored;
  #blank;

  /**
   * @param signal aborts when the view is no longer needed
   * @param source {results, request}, or nothing for a picture that starts empty
   */
  constructor(space, signal, source = null) {
    this.space = space;
    this.#signal = signal;
    this.#blank = source
      ? "There is nothing to draw."
      : "Find a vertex above. Then show its edges, or the shortest paths to another.";
    this.#explored = source ? "explored" : RESULT;
    /** How far each drawn vertex has been expanded, by key. The inspector keeps this. */
    this.expansions = new Map();
    this.pathFinder = new PathFinder(this);
    const onkeydown = ({ key, isComposing }) => key === "Escape" && !isComposing && this.closeInspector();
    this.element = h(
      "div.view",
      { onkeydown, "aria-busy": true },
      h("div.tools", {}, this.#legend, this.#paths, this.#choices),
      this.pathFinder.element,
      h("div.with-inspector", {}, this.#picture.element, this.#inspector),
      this.#ran,
    );
    this.#opened = this.#open(source).then(() => (this.element.ariaBusy = false));
    this.#unlessClosed(this.#opened);
  }

  /** Runs a query for something that the user did, and shows it. */
  query(script, bindings, signal = this.#signal) {
    const text = inlined(script, bindings);
    this.#ran.hidden = false;
    fill(
      this.#ran,
      h("span.quiet", {}, "Ran"),
      h("code.name", { title: shorten(text, 2000) }, text),
      editButton("Open in the editor", text),
    );
    return this.space.query(script, bindings, { signal });
  }

  /** Selects an element, which is drawn first if need be. */
  async focus(element) {
    await this.#opened;
    if (!this.#drawing.get(element.key)) await this.add([element], null, RESULT);
    this.#picture.cy.$(":selected").unselect();
    this.#picture.cy.getElementById(element.key).select();
    this.#inspect(element.key);
    this.#picture.focus();
  }

  /** Draws elements around a vertex, leaving the rest where they are. */
  async add(elements, around, reason = this.#explored) {
    await this.#opened;
    const isWhole = this.#drawing.take(partsOf(elements), reason, MOST);
    this.#drawing.lit = null;
    const fresh = await this.#draw();
    this.#picture.place(fresh, around && this.#picture.cy.getElementById(around.key));
    if (!isWhole) throw tooMany();
  }

  /** Draws paths in the place of those that were found before, and makes them stand out. */
  async showPaths(paths) {
    this.#drawing.withdraw("found");
    const earlier = this.#drawing.paths.length;
    const isWhole = this.#drawing.take(partsOf(paths), this.#explored === RESULT ? RESULT : "found", MOST);
    const found = this.#drawing.paths.slice(earlier);
    if (this.#explored === RESULT) this.#drawing.paths = found;
    this.#drawing.lit = found;
    this.closeInspector();
    await this.#draw();
    this.#picture.arrange();
    if (!isWhole) throw tooMany();
  }

  hide(element) {
    // Expanding must be able to bring the hidden edges back.
    for (const { from, to } of [element, ...this.#drawing.remove([element.key])]) {
      [from, to, element].forEach((vertex) => this.expansions.delete(vertex?.key));
    }
    this.closeInspector();
    this.#redraw();
  }

  clear() {
    this.#drawing.remove(this.#drawing.all(Vertex).map(({ key }) => key));
    this.expansions.clear();
    this.pathFinder.close();
    this.closeInspector();
    this.#redraw();
  }

  closeInspector() {
    if (this.#inspector.hidden) return;
    const hadFocus = this.#inspector.contains(document.activeElement);
    this.#picture.cy.$(":selected").unselect();
    this.#inspect(null);
    if (hadFocus) this.#picture.focus();
  }

  async #open(source) {
    const cy = await this.#picture.open(this.#signal);
    this.#drawing = new Drawing(cy);
    cy.on("choose", ({ target }) => this.#inspect(target === cy ? null : target.id()));
    cy.on("open", ({ target }) => this.#inspect(target.id(), true));
    if (!source) return this.#describe();

    const lookUp = (script, bindings) => this.#improve("maps", "Some maps' elements are not drawn", script, bindings);
    const identified = await identify(source.results, lookUp);
    if (!this.#drawing.take(partsOf(source.results, identified), RESULT, FIRST)) {
      this.#notes.set(
        "size",
        `The first ${FIRST.vertices} vertices and ${count(FIRST.links)} edges at most; the table has all`,
      );
    }
    const hasLinks = this.#drawing.all(Edge).length + this.#drawing.all(Hop).length > 0;
    const fromStart = !hasLinks && source.request.query && pathsFromStart(source.request.query);
    fill(
      this.#choices,
      fromStart && (await this.#startChoice(fromStart, parseParameters(source.request.parameters))),
      this.#choice("Other edges", "between", () => this.#addEdgesBetween(), false),
    );
    await this.#draw();
    this.#picture.arrange();
  }

  /** Work on a view that has been replaced fails, and nobody needs to hear of it. */
  #unlessClosed(work) {
    work.catch((error) => this.#signal.aborted || reportError(error));
  }

  /** A checkbox for something that the page can add. */
  #choice(name, reason, add, checked) {
    const change = async (target) => {
      this.element.ariaBusy = true;
      this.#drawing.lit = null;
      if (target.checked) await add();
      if (!target.checked) {
        this.#drawing.withdraw(reason);
        this.#notes.delete(reason);
      }
      await this.#draw();
      this.#picture.arrange();
      this.element.ariaBusy = false;
    };
    const onchange = ({ target }) => this.#unlessClosed(change(target));
    return checkbox([h("span.dashes"), name], { checked, onchange });
  }

  /** The checkbox for the ways by which the query reached its results, if there are any. */
  async #startChoice(script, parameters) {
    const paths = await this.#aboutDrawn("start", "The start is not drawn", script, parameters);
    const parts = [...partsOf(paths)].map(({ shapes }) => ({ shapes, isPath: false }));
    const vertices = parts.flatMap(({ shapes }) => shapes).filter((shape) => shape instanceof Vertex);
    const added = new Set(vertices.map(({ key }) => key).filter((key) => !this.#drawing.get(key))).size;
    const isWhole = paths.length <= MOST_ADDED_EDGES;
    const add = () => {
      this.#ran.hidden = false;
      // A vertex that the user has hidden since stays hidden.
      const wanted = parts.filter(({ shapes }) => this.#drawing.get(shapes.at(-1).key));
      if (!this.#drawing.take(wanted, "start", MOST) || !isWhole)
        this.#notes.set("start", "Only some of the ways from the start are drawn");
    };
    const isClear = isWhole && added <= Math.max(FEW_STARTS, this.#drawing.all(Vertex).length);
    this.#ran.hidden = true;
    if (parts.length === 0) return null;
    if (isClear) add();
    return this.#choice("Start", "start", add, isClear);
  }

  async #addEdgesBetween() {
    const edges = await this.#aboutDrawn("between", "The other edges are not drawn", EDGES_BETWEEN, {});
    // With only some of the edges, the other vertices would seem to have none.
    if (edges.length > MOST_ADDED_EDGES) this.#notes.set("between", "They have too many edges to draw at once");
    else this.#drawing.take(partsOf(edges.filter(({ to }) => this.#drawing.get(to.key))), "between", MOST);
  }

  #aboutDrawn(topic, consequence, script, parameters) {
    const drawn = this.#drawing.all(Vertex).map(({ id }) => id);
    return drawn.length ? this.#improve(topic, consequence, script, { ...parameters, drawn }, true) : [];
  }

  /** A query that only improves the picture, so its failure is a note. */
  async #improve(topic, consequence, script, bindings, isShown = false) {
    try {
      return await (isShown
        ? this.query(script, bindings)
        : this.space.query(script, bindings, { signal: this.#signal }));
    } catch (error) {
      this.#notes.set(topic, `${consequence}: ${error.message}`);
      return [];
    }
  }

  /** Draws what has been taken, once the vertices have the properties that name them. Returns the new vertices. */
  async #draw() {
    const ids = this.#drawing.all(Vertex).flatMap(({ id, properties }) => (properties ? [] : [id]));
    this.#notes.delete("names");
    const found = ids.length ? await this.#improve("names", "Some vertices go by their ids", "g.V(ids)", { ids }) : [];
    for (const { key, properties } of found) {
      if (this.#drawing.get(key)) this.#drawing.get(key).properties = properties ?? [];
    }
    await this.#picture.shown(this.#signal);
    const fresh = this.#drawing.draw();
    this.#describe();
    return fresh;
  }

  #redraw() {
    this.#drawing.draw();
    this.#describe();
    this.#picture.tidy();
  }

  #describe() {
    const drawing = this.#drawing;
    const [vertices, edges, hops] = [Vertex, Edge, Hop].map((kind) => drawing.all(kind));
    const counts = [
      plural(vertices.length, "vertex", "vertices"),
      (edges.length > 0 || hops.length === 0) && plural(edges.length, "edge"),
      hops.length > 0 && plural(hops.length, "hop"),
    ];
    const added = drawing.addedEdges > 0 && `${count(drawing.addedEdges)} dashed, not in the result`;
    fill(
      this.#summary,
      [counts.filter(Boolean).join(", "), added, ...this.#notes.values()].filter(Boolean).join(" · "),
    );
    const rename = () => {
      drawing.draw();
      this.#picture.separate();
    };
    const light = (paths) => {
      drawing.lit = paths;
      drawing.draw();
      this.#picture.tidy();
    };
    fill(
      this.#legend,
      vertices.length === 0 && h("span.quiet", {}, this.#blank),
      legendOf(vertices, rename),
      edgeLegendOf(edges),
    );
    fill(this.#paths, pathMenu(drawing, light));
  }

  #inspect(key, expand = false) {
    const shape = this.#drawing.get(key);
    this.#inspector.hidden = !shape;
    fill(this.#inspector, shape && inspect(shape, this, expand));
    // The inspector takes part of the canvas.
    this.#picture.reveal(shape ? this.#picture.cy.getElementById(key) : this.#picture.cy.elements());
  }
}

const tooMany = () =>
  new Error(
    `A picture holds ${count(MOST.vertices)} vertices and ${count(MOST.links)} edges. Hide some, or start anew.`,
  );
