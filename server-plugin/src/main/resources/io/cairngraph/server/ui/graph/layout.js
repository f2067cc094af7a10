// Where vertices go. fCoSE gives the shape; this fits it to the canvas and clears every overlap.
import { LINE_HEIGHT, VERTEX_FONT, widthOf } from "./style.js";

const GAP = 4;
const STEP = 9;
/** How much of an area the vertices and their captions can fill and still each find a place. */
const DENSEST = 0.6;
const GREATEST_STRETCH = 1.7;

/** Rectangles that are taken, filed by the squares of a grid so that a test looks at few. */
export class Occupancy {
  static #SQUARE = 64;
  #squares = new Map();

  add(box) {
    for (const key of Occupancy.#keysOf(box)) {
      if (!this.#squares.has(key)) this.#squares.set(key, []);
      this.#squares.get(key).push(box);
    }
  }

  isFree(box) {
    const overlaps = (other) => box.x1 < other.x2 && other.x1 < box.x2 && box.y1 < other.y2 && other.y1 < box.y2;
    return !Occupancy.#keysOf(box).some((key) => this.#squares.get(key)?.some(overlaps));
  }

  static #keysOf({ x1, y1, x2, y2 }) {
    const keys = [];
    const size = Occupancy.#SQUARE;
    for (let column = Math.floor(x1 / size); column * size <= x2; column++) {
      for (let row = Math.floor(y1 / size); row * size <= y2; row++) keys.push(column * 65536 + row);
    }
    return keys;
  }
}

/** A vertex with its caption. Cytoscape's own box lags a frame behind a new caption. */
export function boxOf(node) {
  const { size, caption } = node.data();
  const { x, y } = node.position();
  const lines = caption.split("\n");
  const w = 4 + Math.max(size, ...lines.map((line) => widthOf(line, VERTEX_FONT)));
  const h = 7 + size + lines.length * VERTEX_FONT.size * LINE_HEIGHT;
  return { x1: x - w / 2, x2: x + w / 2, y1: y - size / 2 - 2, y2: y - size / 2 - 2 + h, w, h };
}

/**
 * Lays all the vertices out.
 *
 * @param canvas {w, h}: the room there is at the default zoom; a picture that needs more grows past it
 * @param spacing {edgeLength, leastArea}: how long an edge is if there is room, and the least room for each vertex
 * @param seed a whole number from 1; the same shapes and seed give the same places
 */
export function layOut(cy, canvas, { edgeLength, leastArea }, seed) {
  const nodes = cy.nodes();
  const boxes = nodes.map(boxOf);
  const needed = boxes.reduce((sum, { w, h }) => sum + Math.max(leastArea, ((w + GAP) * (h + GAP)) / DENSEST), 0);
  const growth = Math.max(1, Math.sqrt(needed / (canvas.w * canvas.h)));
  const frame = { w: canvas.w * growth, h: canvas.h * growth };
  const largest = { w: Math.max(...boxes.map(({ w }) => w)), h: Math.max(...boxes.map(({ h }) => h)) };
  if (cy.edges().empty()) {
    layOutInRows(nodes, canvas, largest);
    return;
  }
  if (!layOutInLayers(cy, canvas, largest)) {
    withSeed(seed, () => layOutByForces(cy, edgeLength));
    lieAlong(nodes, frame);
    stretch(nodes, { w: frame.w - largest.w, h: frame.h - largest.h });
  }
  const bounds = { x1: -frame.w / 2, x2: frame.w / 2, y1: -frame.h / 2, y2: frame.h / 2 };
  settle(
    nodes.sort((a, b) => b.degree() - a.degree()),
    bounds,
  );
}

/** Vertices without edges stay in the result's order, in rows of about the canvas's shape. */
function layOutInRows(nodes, canvas, largest) {
  const spare = Math.sqrt((canvas.w * canvas.h) / (nodes.length * (largest.w + GAP) * largest.h));
  const widening = Math.max(1, Math.min(1.6, 0.9 * spare));
  const [w, h] = [(largest.w + GAP) * widening, largest.h * widening];
  const columns = Math.max(
    1,
    Math.min(Math.floor(canvas.w / w), Math.ceil(Math.sqrt((nodes.length * canvas.w * h) / (canvas.h * w)))),
  );
  nodes.positions((node, place) => ({ x: (place % columns) * w, y: Math.floor(place / columns) * h }));
}

/** Paths read best in columns, one for each step. That needs every link to join two neighbouring steps, and room. */
function layOutInLayers(cy, canvas, largest) {
  const stepOf = (node) => node.data("step");
  if (cy.nodes().some((node) => typeof stepOf(node) !== "number")) return false;
  if (cy.edges().some((edge) => Math.abs(stepOf(edge.source()) - stepOf(edge.target())) !== 1)) return false;
  const layers = [...Map.groupBy(cy.nodes().toArray(), stepOf)].sort(([a], [b]) => a - b).map(([, nodes]) => nodes);
  const [along, across, length, breadth] = canvas.w >= canvas.h ? ["x", "y", "w", "h"] : ["y", "x", "h", "w"];
  const widest = Math.max(...layers.map((layer) => layer.length));
  const stride = Math.min(225, (canvas[length] - largest[length]) / Math.max(1, layers.length - 1));
  const pitch = Math.min(largest[breadth] + 50, canvas[breadth] / widest);
  if (stride < largest[length] + 50 || pitch < largest[breadth]) return false;
  layers.forEach((layer, step) => {
    const pull = (node) => {
      const earlier = node.neighborhood("node").filter((other) => stepOf(other) < stepOf(node));
      return earlier.reduce((sum, other) => sum + other.position(across), 0) / (earlier.length || 1);
    };
    layer
      .sort((a, b) => pull(a) - pull(b))
      .forEach((node, place) =>
        node.position({
          [along]: (step - (layers.length - 1) / 2) * stride,
          [across]: (place - (layer.length - 1) / 2) * pitch,
        }),
      );
  });
  return true;
}

function layOutByForces(cy, edgeLength) {
  // The more edges pull on each vertex, the longer and weaker they must be.
  const density = Math.max(1, cy.edges().length / cy.nodes().length / 2);
  cy.layout({
    name: "fcose",
    quality: "proof",
    animate: false,
    fit: false,
    nodeDimensionsIncludeLabels: true,
    idealEdgeLength: edgeLength * Math.sqrt(density),
    edgeElasticity: 0.45 / density,
    nodeRepulsion: 2 * edgeLength ** 2 * density,
    tilingPaddingHorizontal: 30,
    tilingPaddingVertical: 24,
    numIter: cy.nodes().length > 300 ? 300 : 1500,
  }).run();
}

/** fCoSE takes no seed: it draws on Math.random. The work must not wait for anything. */
function withSeed(seed, work) {
  const { random } = Math;
  let state = seed;
  Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  try {
    work();
  } finally {
    Math.random = random;
  }
}

/** Makes every edge longer. */
export function spread(cy, factor) {
  cy.nodes().positions((node) => ({ x: node.position("x") * factor, y: node.position("y") * factor }));
}

/** Turns the drawing so that its long axis is the frame's. */
function lieAlong(nodes, frame) {
  // Vertices without edges are in rows, which should stay level.
  if (nodes.some((node) => node.degree() === 0)) return;
  const mean = (term) => nodes.reduce((sum, node) => sum + term(node.position()), 0) / nodes.length;
  const [x0, y0] = [mean(({ x }) => x), mean(({ y }) => y)];
  const covariance = mean(({ x, y }) => (x - x0) * (y - y0));
  const axis =
    Math.atan2(
      2 * covariance,
      mean(({ x, y }) => (x - x0) ** 2 - (y - y0) ** 2),
    ) / 2;
  const angle = (frame.w >= frame.h ? 0 : Math.PI / 2) - axis;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  nodes.positions((node) => {
    const { x, y } = node.position();
    return { x: x * cos - y * sin, y: x * sin + y * cos };
  });
}

/** Centres the drawing on the origin, and scales each axis towards the frame. */
function stretch(nodes, frame) {
  const scale = (axis, room) => {
    const values = nodes.map((node) => node.position(axis));
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const factor = Math.min(GREATEST_STRETCH, Math.max(room, 1) / (most - least || 1));
    return (value) => (value - (least + most) / 2) * factor;
  };
  const [x, y] = [scale("x", frame.w), scale("y", frame.h)];
  nodes.positions((node) => ({ x: x(node.position("x")), y: y(node.position("y")) }));
}

/**
 * Moves each of the vertices, in their order, to the nearest place where it and its caption touch no other. The rest of
 * the picture stays. Places inside the bounds, if there are any, come first.
 */
export function settle(nodes, bounds = null) {
  const taken = new Occupancy();
  nodes
    .cy()
    .nodes()
    .difference(nodes)
    .forEach((node) => taken.add(boxOf(node)));
  for (const node of nodes.toArray()) {
    const box = boxOf(node);
    const moved = ({ x, y }) => ({ x1: box.x1 + x - GAP, x2: box.x2 + x + GAP, y1: box.y1 + y, y2: box.y2 + y });
    const isInside = ({ x1, x2, y1, y2 }) => x1 >= bounds.x1 && x2 <= bounds.x2 && y1 >= bounds.y1 && y2 <= bounds.y2;
    const reach = bounds ? Math.hypot(bounds.x2 - bounds.x1, bounds.y2 - bounds.y1) / 2 : 0;
    const shift =
      (bounds && nearest(reach, (each) => isInside(moved(each)) && taken.isFree(moved(each)))) ||
      nearest(Infinity, (each) => taken.isFree(moved(each)));
    taken.add({ ...moved(shift), x1: box.x1 + shift.x, x2: box.x2 + shift.x });
    node.shift(shift);
  }
}

/** The shortest shift that passes the test, tried on widening rings. */
export function nearest(reach, test) {
  for (let radius = 0; radius <= reach; radius += STEP) {
    const places = Math.max(1, Math.floor((2 * Math.PI * radius) / STEP));
    for (let place = 0; place < places; place++) {
      const angle = (2 * Math.PI * place) / places + radius;
      const shift = { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
      if (test(shift)) return shift;
    }
  }
  return null;
}

/** Puts new vertices on a ring around a point, and then clear of the others. */
export function placeAround(nodes, centre) {
  const radius = nodes.length === nodes.cy().nodes().length ? 0 : Math.min(220, 110 + 4 * nodes.length);
  // Each ring starts at another angle, so that its edges do not lie on those of the last.
  const start = nodes.cy().nodes().length;
  nodes.positions((node, place) => {
    const angle = start + (2 * Math.PI * place) / nodes.length;
    return { x: centre.x + 1.3 * radius * Math.cos(angle), y: centre.y + radius * Math.sin(angle) };
  });
  settle(nodes);
}
