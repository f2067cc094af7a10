// What the pictures share: Cytoscape in the page's colours, and each label's colour and caption.
import { button, h, shorten } from "./dom.js";
import { Edge } from "./graphson.js";
import { textOf } from "./values.js";

const PALETTE = [
  "#14a396",
  "#f0a13a",
  "#6384f0",
  "#e5648b",
  "#9a6ee0",
  "#7cb342",
  "#32aee0",
  "#e5734a",
  "#b99a6b",
  "#8494a7",
];
const LIKELY_CAPTIONS = ["name", "title", "code", "username", "firstName", "email"];
const LONGEST_CAPTION = 24;
const GREATEST_FITTED_ZOOM = 1.3;

const colours = new Map();
const darkness = matchMedia("(prefers-color-scheme: dark)");

/** The property that names each label's vertices, where the user has chosen one. "~id" is their id. */
export const captionKeys = new Map();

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

export function captionKeyOf({ label, properties }) {
  const texts = (properties ?? []).filter(({ value }) => typeof value === "string").map(({ key }) => key);
  return captionKeys.get(label) ?? LIKELY_CAPTIONS.find((key) => texts.includes(key)) ?? texts[0] ?? "~id";
}

export function captionOf(element) {
  if (element instanceof Edge) return shorten(element.label, LONGEST_CAPTION);
  const key = captionKeyOf(element);
  const property = element.properties?.find((each) => each.key === key);
  return shorten(textOf(property ? property.value : element.id), LONGEST_CAPTION);
}

/** A canvas with its controls. Shapes have a caption, and nodes a colour too. Call open() once it is in the document. */
export class Picture {
  #canvas = h("div.canvas");
  #rules;
  #layout;
  #restyle = () => this.cy.style([...style(), ...this.#rules]);

  constructor({ rules = [], layout = {} } = {}) {
    this.#rules = rules;
    this.#layout = layout;
    const zoom = (name, sign, factor) =>
      Object.assign(
        button(sign, () => this.#zoom(factor)),
        { ariaLabel: name, title: name },
      );
    this.element = h(
      "div.picture",
      {},
      this.#canvas,
      h(
        "div.controls",
        {},
        zoom("Zoom out", "−", 1 / 1.3),
        zoom("Zoom in", "+", 1.3),
        button("Fit", () => this.fit()),
        button("Arrange", () => this.arrange()),
      ),
    );
  }

  open() {
    this.cy = cytoscape({ container: this.#canvas, minZoom: 0.05, maxZoom: 4, boxSelectionEnabled: false });
    this.#restyle();
    darkness.addEventListener("change", this.#restyle);
    return this.cy;
  }

  close() {
    darkness.removeEventListener("change", this.#restyle);
    this.cy?.destroy();
  }

  arrange() {
    const nodes = this.cy.nodes();
    const edges = this.cy.edges();
    // The more edges pull on each vertex, the longer and weaker they must be for captions to stay apart.
    const density = Math.max(1, edges.length / Math.max(1, nodes.length) / 2);
    const rows = {
      name: "grid",
      fit: false,
      condense: true,
      nodeDimensionsIncludeLabels: true,
      avoidOverlapPadding: 22,
    };
    this.cy
      .layout(
        edges.empty()
          ? rows
          : {
              name: "fcose",
              quality: "proof",
              animate: false,
              fit: false,
              nodeDimensionsIncludeLabels: true,
              idealEdgeLength: 70 * Math.sqrt(density),
              edgeElasticity: 0.45 / density,
              nodeRepulsion: 9000 * density,
              tilingPaddingHorizontal: 30,
              tilingPaddingVertical: 24,
              numIter: nodes.length > 300 ? 300 : 1500,
              ...this.#layout,
            },
      )
      .run();
    this.#lieAlongCanvas();
    this.fit();
  }

  fit() {
    this.cy.resize();
    this.cy.fit(undefined, 44);
    if (this.cy.zoom() > GREATEST_FITTED_ZOOM) this.cy.zoom(GREATEST_FITTED_ZOOM).center();
  }

  /** Turns the drawing so that its long axis is the canvas's, which lets it be drawn larger. */
  #lieAlongCanvas() {
    const nodes = this.cy.nodes();
    // Vertices without edges are in rows, which should stay level.
    if (nodes.some((node) => node.degree() === 0)) return;
    const mean = (term) => nodes.reduce((sum, node) => sum + term(node.position()), 0) / nodes.length;
    const [x0, y0] = [mean(({ x }) => x), mean(({ y }) => y)];
    const axis =
      Math.atan2(
        2 * mean(({ x, y }) => (x - x0) * (y - y0)),
        mean(({ x, y }) => (x - x0) ** 2 - (y - y0) ** 2),
      ) / 2;
    const angle = (this.cy.width() >= this.cy.height() ? 0 : Math.PI / 2) - axis;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    nodes.positions((node) => {
      const { x, y } = node.position();
      return { x: x * cos - y * sin, y: x * sin + y * cos };
    });
  }

  #zoom(factor) {
    this.cy.zoom({
      level: this.cy.zoom() * factor,
      renderedPosition: { x: this.cy.width() / 2, y: this.cy.height() / 2 },
    });
  }
}

function style() {
  const page = getComputedStyle(document.body);
  const [text, quiet, line, paper, accent] = ["text", "quiet", "edge", "canvas", "accent"].map((name) =>
    page.getPropertyValue(`--${name}`),
  );
  const caption = {
    "font-family": page.fontFamily,
    "text-background-color": paper,
    "text-background-padding": 1.5,
    "text-background-shape": "roundrectangle",
  };
  return [
    {
      selector: "node",
      style: {
        ...caption,
        label: "data(caption)",
        width: 26,
        height: 26,
        "background-color": "data(colour)",
        "border-width": 2,
        "border-color": paper,
        color: text,
        "font-size": 12,
        "font-weight": 500,
        "text-valign": "bottom",
        "text-margin-y": 4,
        "text-background-opacity": 0.8,
        "min-zoomed-font-size": 5,
      },
    },
    {
      selector: "edge",
      style: {
        ...caption,
        width: 1.2,
        "line-color": line,
        "target-arrow-color": line,
        "target-arrow-shape": "triangle",
        "arrow-scale": 0.8,
        "curve-style": "bezier",
        "control-point-step-size": 18,
        color: quiet,
        "font-size": 10,
        "text-background-opacity": 1,
        "text-rotation": "autorotate",
      },
    },
    { selector: "edge.named, edge:selected", style: { label: "data(caption)" } },
    {
      selector: "edge.near, edge:selected",
      style: { width: 1.7, "line-color": accent, "target-arrow-color": accent, "z-index": 1 },
    },
    {
      selector: "node:selected",
      style: {
        "underlay-color": "data(colour)",
        "underlay-opacity": 0.3,
        "underlay-padding": 7,
        "underlay-shape": "ellipse",
        "font-weight": 700,
      },
    },
    { selector: ":active", style: { "overlay-opacity": 0 } },
  ];
}
