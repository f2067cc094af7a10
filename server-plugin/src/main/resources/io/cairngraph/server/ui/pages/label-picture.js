// Vertex labels as a picture, joined by their edge labels: a graph's schema, or what a load would make.
import { count, shorten } from "../dom.js";
import { colourOf } from "../graph/names.js";
import { Picture } from "../graph/picture.js";

const counted = (name, separator, members) =>
  shorten(name, 30) + (members === undefined ? "" : separator + count(members));

export class LabelPicture {
  #picture = new Picture({ spacing: { edgeLength: 150, leastArea: 26_000 }, namesEveryEdge: true });
  element = this.#picture.element;
  #signal;
  #opened;
  #drawn = null;

  /** @param onChoice takes the {on, label} that the user picks */
  constructor(signal, onChoice = () => {}) {
    this.#signal = signal;
    this.#opened = this.#picture
      .open(signal)
      .then((cy) => cy.on("choose", "*", ({ target }) => onChoice(target.data())));
    this.#opened.catch(() => {});
  }

  /**
   * @param vertices each is {label, count}
   * @param joins each is {label, from, to, count, isUnused}
   */
  async draw(vertices, joins) {
    const labels = new Set(vertices.map(({ label }) => label));
    const nodes = vertices.map(({ label, count: members }) => ({
      data: {
        id: `label ${label}`,
        on: "vertex",
        label,
        caption: counted(label, "\n", members),
        colour: colourOf(label),
        size: 26 + 5 * Math.log10((members ?? 10) + 1),
      },
    }));
    const edges = joins
      .filter(({ from, to }) => labels.has(from) && labels.has(to))
      .map(({ label, from, to, count: members, isUnused }) => ({
        classes: isUnused ? "added" : "",
        data: {
          id: JSON.stringify([label, from, to]),
          source: `label ${from}`,
          target: `label ${to}`,
          on: "edge",
          label,
          caption: counted(label, " · ", joins.length > 12 ? undefined : members),
          bend: 44,
        },
      }));
    const byId = new Map([...nodes, ...edges].map((shape) => [shape.data.id, shape]));
    // The layout follows the order of the shapes, and the order of the labels means nothing.
    const shapes = [...byId.keys()].sort().map((id) => byId.get(id));
    try {
      await this.#opened;
      await this.#picture.shown(this.#signal);
    } catch (error) {
      if (this.#signal.aborted) return;
      throw error;
    }
    const { cy } = this.#picture;
    const ids = JSON.stringify(shapes.map(({ data }) => data.id));
    if (ids === this.#drawn) {
      // Only counts have changed, which is no reason to move anything.
      shapes.forEach(({ data: { id, caption } }) => cy.getElementById(id).data({ caption }));
      this.#picture.separate();
      return;
    }
    this.#drawn = ids;
    cy.elements().remove();
    cy.add(shapes);
    this.#picture.arrange();
  }

  select({ on, label }) {
    if (this.#signal.aborted) return;
    const shapes = this.#picture.cy?.elements().unselect();
    shapes?.filter((shape) => shape.data("on") === on && shape.data("label") === label).select();
  }
}
