// Cytoscape in the page's colours. Shapes have a caption, and vertices a colour and a size too.
export const VERTEX_FONT = { size: 12, weight: 500 };
export const EDGE_FONT = { size: 11.5, weight: 400 };
export const LINE_HEIGHT = 1.2;

const ruler = document.createElement("canvas").getContext("2d");

export function widthOf(text, { size, weight }) {
  ruler.font = `${weight} ${size}px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

export const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);

export function style() {
  const [text, quiet, line, paper, accent, added] = ["text", "quiet", "edge", "canvas", "accent", "added"].map(colour);
  const caption = {
    "font-family": getComputedStyle(document.body).fontFamily,
    "text-background-color": paper,
    "text-background-padding": 1,
    "text-background-shape": "roundrectangle",
    "min-zoomed-font-size": 6,
  };
  const stroke = (shade) => ({ "line-color": shade, "target-arrow-color": shade });
  const rules = {
    node: {
      ...caption,
      label: "data(caption)",
      width: "data(size)",
      height: "data(size)",
      "background-color": "data(colour)",
      "border-width": 2,
      "border-color": paper,
      color: text,
      "font-size": VERTEX_FONT.size,
      "font-weight": VERTEX_FONT.weight,
      "text-wrap": "wrap",
      "line-height": LINE_HEIGHT,
      "text-valign": "bottom",
      "text-margin-y": 2,
      "text-outline-color": paper,
      "text-outline-width": 2,
    },
    edge: {
      ...caption,
      ...stroke(line),
      width: 1.3,
      "target-arrow-shape": "triangle",
      "arrow-scale": 0.9,
      "curve-style": "bezier",
      "control-point-step-size": "data(bend)",
      color: quiet,
      "font-size": EDGE_FONT.size,
      "text-background-opacity": 1,
    },
    "edge.captioned": { label: "data(caption)", "text-margin-x": "data(dx)", "text-margin-y": "data(dy)" },
    "edge.on-path": { ...stroke(quiet), color: text },
    "edge.hop": { "target-arrow-shape": "vee", "arrow-scale": 1.1 },
    "edge.added": { ...stroke(added), "line-style": "dashed", "line-dash-pattern": [5, 3] },
    "node.added": { "background-color": paper, "border-color": "data(colour)", "border-width": 4 },
    "edge.near, edge.lit, edge:selected": { ...stroke(accent), width: 2, "z-index": 1 },
    ".faded": { opacity: 0.22 },
    "node:selected": {
      "underlay-color": "data(colour)",
      "underlay-opacity": 0.3,
      "underlay-padding": 7,
      "underlay-shape": "ellipse",
    },
    ":active": { "overlay-opacity": 0 },
  };
  return Object.entries(rules).map(([selector, properties]) => ({ selector, style: properties }));
}
