// A Cytoscape canvas with its controls, for the mouse and the keyboard.
import { button, download, h, iconButton, whenShown } from "../dom.js";
import { fanOutLoops, needsLongerEdges, placeEdgeCaptions } from "./edge-captions.js";
import { layOut, placeAround, settle, spread } from "./layout.js";
import { colour, style } from "./style.js";

const MARGIN = 10;
/** At the least, captions have 11 pixels. */
const READABLE_ZOOM = { least: 0.96, most: 1.25 };
const SPREADING = { factor: 1.1, mostTimes: 16 };
const LARGEST_IMAGE = 8000;
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const darkness = matchMedia("(prefers-color-scheme: dark)");

/** Cytoscape's "choose" event tells of a shape that was picked by mouse or by key, and "open" of a double-click or Enter. */
export class Picture {
  #canvas = h("div.canvas", {
    tabIndex: 0,
    role: "application",
    ariaLabel: "Picture. Arrow keys choose a vertex, Enter expands it, and plus and minus zoom.",
    onkeydown: (event) => this.#onKey(event),
    onpointerdown: () => this.#canvas.focus({ preventScroll: true }),
  });
  #spacing;
  #namesEveryEdge;
  #seed = 1;

  /**
   * @param namesEveryEdge whether the picture grows to make room for an edge's caption, rather than leave it out
   * @param summary stands beside the controls
   */
  constructor({ spacing = { edgeLength: 80, leastArea: 0 }, namesEveryEdge = false, summary = null } = {}) {
    this.#spacing = spacing;
    this.#namesEveryEdge = namesEveryEdge;
    const controls = h(
      "div.controls",
      {},
      iconButton("Zoom out", "−", () => this.#zoom(1 / 1.3)),
      iconButton("Zoom in", "+", () => this.#zoom(1.3)),
      button("Fit", () => this.#fit(0)),
      button("Arrange", () => this.arrange(++this.#seed)),
      button("Save image", () => this.#save()),
    );
    this.element = h("div.picture", {}, h("div.stage", {}, this.#canvas), h("div.foot", {}, summary, controls));
  }

  /** Waits until the picture is on the screen. It is taken down when the signal aborts. */
  async open(signal) {
    await this.shown(signal);
    const cy = cytoscape({
      container: this.#canvas,
      minZoom: 0.05,
      maxZoom: 4,
      boxSelectionEnabled: false,
      style: style(),
    });
    darkness.addEventListener("change", () => cy.style(style()), { signal });
    signal.addEventListener("abort", () => cy.destroy());
    cy.on("onetap", ({ target }) => target.emit("choose"));
    cy.on("dbltap", "node", ({ target }) => target.select().emit("open"));
    cy.on("dragfree", () => this.tidy());
    cy.on("select unselect", () => {
      cy.edges(".near").removeClass("near");
      cy.nodes(":selected").connectedEdges().addClass("near");
    });
    return (this.cy = cy);
  }

  /** Laying out needs the canvas's size, which it has only on the screen. */
  async shown(signal) {
    await whenShown(this.#canvas);
    signal.throwIfAborted();
  }

  focus() {
    this.#canvas.focus();
  }

  /** The same shapes always get the same picture, until the user asks for another. */
  arrange(seed = this.#seed) {
    const { cy } = this;
    if (cy.nodes().empty()) return;
    cy.resize();
    fanOutLoops(cy);
    // Loops and their captions reach out past their vertex.
    const margin = MARGIN + (cy.edges(":loop").empty() ? 0 : 55);
    const room = (length) => Math.max(200, (length - 2 * margin) / READABLE_ZOOM.least);
    layOut(cy, { w: room(cy.width()), h: room(cy.height()) }, this.#spacing, seed);
    for (let times = 0; this.#namesEveryEdge && times < SPREADING.mostTimes && needsLongerEdges(cy); times++) {
      spread(cy, SPREADING.factor);
    }
    placeEdgeCaptions(cy, this.#namesEveryEdge);
    this.#fit(READABLE_ZOOM.least);
  }

  /** Finds places for new vertices near a vertex, or else near the middle, and leaves the others where they are. */
  place(nodes, around) {
    const { x1, y1, w, h } = this.cy.extent();
    if (nodes.nonempty()) placeAround(nodes, around?.position() ?? { x: x1 + w / 2, y: y1 + h / 2 });
    this.tidy();
    this.reveal(around ? nodes.union(around) : nodes);
  }

  /** For when captions have changed: moves only the vertices that now overlap. */
  separate() {
    settle(this.cy.nodes().sort((a, b) => b.degree() - a.degree()));
    this.tidy();
  }

  /** For when edges have come or gone. */
  tidy() {
    fanOutLoops(this.cy);
    placeEdgeCaptions(this.cy, this.#namesEveryEdge);
  }

  /** Brings shapes into sight, and the whole picture with them if it can be read that way. */
  reveal(shapes) {
    this.cy.resize();
    if (shapes.empty() || this.#isInSight(this.cy.elements())) return;
    const { w, h } = this.cy.elements().boundingBox();
    const fits = Math.min(this.cy.width() / w, this.cy.height() / h) >= READABLE_ZOOM.least;
    if (fits && this.cy.zoom() <= READABLE_ZOOM.most) this.#fit(READABLE_ZOOM.least);
    else if (!this.#isInSight(shapes)) this.#panTo(shapes);
  }

  /** Moves the view no further than it must. */
  #panTo(shapes) {
    const { x1, x2, y1, y2, w, h } = shapes.renderedBoundingBox();
    const [width, height] = [this.cy.width(), this.cy.height()];
    const shift = (start, end, length) => Math.max(0, MARGIN - start) + Math.min(0, length - MARGIN - end);
    if (w > width || h > height) this.cy.center(shapes);
    else this.cy.panBy({ x: shift(x1, x2, width), y: shift(y1, y2, height) });
  }

  #isInSight(shapes) {
    const [box, seen] = [shapes.boundingBox(), this.cy.extent()];
    return box.x1 >= seen.x1 && box.x2 <= seen.x2 && box.y1 >= seen.y1 && box.y2 <= seen.y2;
  }

  #fit(leastZoom) {
    const { cy } = this;
    cy.resize();
    cy.fit(undefined, MARGIN);
    cy.zoom(Math.max(leastZoom, Math.min(READABLE_ZOOM.most, cy.zoom()))).center();
  }

  #zoom(factor) {
    const middle = { x: this.cy.width() / 2, y: this.cy.height() / 2 };
    this.cy.zoom({ level: this.cy.zoom() * factor, renderedPosition: middle });
  }

  async #save() {
    const { w, h } = this.cy.elements().boundingBox();
    if (w === 0) return;
    const scale = Math.min(2, LARGEST_IMAGE / Math.max(w, h));
    download("graph.png", await this.cy.png({ output: "blob-promise", full: true, scale, bg: colour("canvas") }));
  }

  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const chosen = this.cy.nodes(":selected").first();
    if (event.key in DIRECTIONS) {
      const next = chosen.empty()
        ? this.cy.nodes().max((node) => node.degree()).ele
        : nextFrom(chosen, DIRECTIONS[event.key]);
      if (next) {
        this.cy.$(":selected").unselect();
        next.select().emit("choose");
        this.reveal(next);
      }
    } else if (event.key === "Enter") chosen.emit("open");
    else if (event.key === "+" || event.key === "=") this.#zoom(1.3);
    else if (event.key === "-") this.#zoom(1 / 1.3);
    else return;
    event.preventDefault();
  }
}

/** The vertex that lies nearest in a direction, where straying to the side counts double. */
function nextFrom(node, [right, down]) {
  const { x, y } = node.position();
  const ahead = (other) => (other.position("x") - x) * right + (other.position("y") - y) * down;
  const aside = (other) => Math.abs((other.position("x") - x) * down + (other.position("y") - y) * right);
  const candidates = node
    .cy()
    .nodes()
    .filter((other) => ahead(other) > 1);
  return candidates.min((other) => ahead(other) + 2 * aside(other)).ele;
}
