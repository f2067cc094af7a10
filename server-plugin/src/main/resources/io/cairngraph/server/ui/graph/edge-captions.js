// Keeps edges readable: loops fan out, and each caption slides along its edge to a free place.
import { boxOf, nearest, Occupancy } from "./layout.js";
import { EDGE_FONT, widthOf } from "./style.js";

const MOST_CAPTIONS = 300;
/** Where a caption is tried, as a share of the edge's length from its middle. */
const SLIDES = [0, 0.1, -0.1, 0.2, -0.2, 0.28, -0.28, 0.35, -0.35];
const HEIGHT = EDGE_FONT.size + 5;

/** Gives each of a vertex's loops its own direction, away from the vertex's caption below. */
export function fanOutLoops(cy) {
  for (const loops of Map.groupBy(cy.edges(":loop").toArray(), (loop) => loop.data("source")).values()) {
    const sector = Math.min(70, 240 / loops.length);
    loops.forEach((loop, place) =>
      loop.style({
        "loop-direction": `${(place - (loops.length - 1) / 2) * sector}deg`,
        "loop-sweep": `${sector * 0.65}deg`,
        "control-point-step-size": loop.source().width() / 2 + 30 + Math.min(40, 4 * loops.length),
      }),
    );
  }
}

/** @param isEveryOneNeeded whether a caption with no room on its edge goes to the nearest free place */
export function placeEdgeCaptions(cy, isEveryOneNeeded) {
  const { taken, places, crowded } = placeOnEdges(cy, isEveryOneNeeded ? Infinity : MOST_CAPTIONS);
  for (const { edge, boxAt } of isEveryOneNeeded ? crowded : []) {
    const { x: dx, y: dy } = nearest(Infinity, ({ x, y }) => taken.isFree(boxAt({ dx: x, dy: y })));
    taken.add(boxAt({ dx, dy }));
    places.set(edge.id(), { dx, dy });
  }
  cy.batch(() =>
    cy.edges().forEach((edge) => {
      edge.toggleClass("captioned", places.has(edge.id()));
      if (places.has(edge.id())) edge.data(places.get(edge.id()));
    }),
  );
}

/** Whether longer edges would give room to a caption that has none. A loop stays as it is. */
export const needsLongerEdges = (cy) => placeOnEdges(cy, Infinity).crowded.some(({ edge }) => !edge.isLoop());

/** Gives the room that is taken, each caption's place by its edge's id, and the captions that found none. */
function placeOnEdges(cy, most) {
  const taken = new Occupancy();
  cy.nodes().forEach((node) => taken.add(boxOf(node)));
  const places = new Map();
  const crowded = [];
  const captioned = cy.edges().filter((edge) => edge.data("caption") && !edge.hasClass("faded"));
  // The shorter an edge, the fewer places it has to choose from.
  for (const edge of captioned
    .toArray()
    .sort((a, b) => lengthOf(a) - lengthOf(b))
    .slice(0, most)) {
    const width = widthOf(edge.data("caption"), EDGE_FONT) + 6;
    const { x, y } = edge.midpoint();
    // An edge between vertices that cover each other is not drawn.
    if (!Number.isFinite(x)) continue;
    const boxAt = ({ dx, dy }) => ({
      x1: x + dx - width / 2,
      x2: x + dx + width / 2,
      y1: y + dy - HEIGHT / 2,
      y2: y + dy + HEIGHT / 2,
    });
    const place = placesOn(edge, width).find((each) => taken.isFree(boxAt(each)));
    if (place) {
      taken.add(boxAt(place));
      places.set(edge.id(), place);
    } else crowded.push({ edge, boxAt });
  }
  return { taken, places, crowded };
}

function lengthOf(edge) {
  const [from, to] = [edge.source().position(), edge.target().position()];
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/** Shifts from the edge's middle. */
function placesOn(edge, width) {
  const from = edge.source().position();
  const to = edge.isLoop() ? edge.midpoint() : edge.target().position();
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  if (!edge.isLoop()) {
    const slides = SLIDES.map((share) => ({ dx: dx * share, dy: dy * share }));
    return [0, -0.6, 0.6].flatMap((lift) => slides.map((slide) => ({ ...slide, dy: slide.dy + lift * HEIGHT })));
  }
  const [cos, sin] = [dx, dy].map((part) => part / Math.hypot(dx, dy));
  return [0, 6, 12, 20].map((out) => ({ dx: cos * (width / 2 + out), dy: sin * (HEIGHT / 2 + out) }));
}
