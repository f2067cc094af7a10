// The shortest paths between two vertices that the user picks in the picture.
import { button, fill, h, iconButton, menu, plural, problem, shorten } from "../dom.js";
import { nameOf } from "./names.js";

const MOST_PATHS = 50;
const DIRECTIONS = [
  ["out", "along the arrows"],
  ["both", "either way"],
  ["in", "against the arrows"],
];

export class PathFinder {
  element = h("div.tools.path-finder", { hidden: true });
  /** The vertex at which paths start, once the user has picked one. */
  from = null;
  #to = null;
  #label = "";
  #direction = "out";
  #outcome = h("span", { role: "status" });
  #search = new AbortController();
  #view;

  constructor(view) {
    this.#view = view;
  }

  startAt(vertex) {
    this.#search.abort();
    [this.from, this.#to] = [vertex, null];
    this.#show();
    fill(this.#outcome, h("span.quiet", {}, "Choose another vertex, and then “Paths to here”."));
  }

  endAt(vertex) {
    this.#to = vertex;
    this.#show();
    this.#find();
  }

  close() {
    this.#search.abort();
    this.from = this.#to = null;
    this.element.hidden = true;
  }

  #show() {
    const name = (vertex) => h("strong", {}, shorten(nameOf(vertex), 30));
    const labels = this.#view.space.labelsOn("edge").map(({ label }) => label);
    const choice = (ariaLabel, choices, chosen, set) =>
      menu(choices, chosen, {
        ariaLabel,
        onchange: ({ target }) => {
          set(target.value);
          if (this.#to) this.#find();
        },
      });
    this.element.hidden = false;
    fill(
      this.element,
      h("span", {}, "Shortest paths from ", name(this.from), this.#to && [" to ", name(this.#to)]),
      choice("Edge label", [["", "any edges"], ...labels], this.#label, (label) => (this.#label = label)),
      choice("Direction", DIRECTIONS, this.#direction, (direction) => (this.#direction = direction)),
      this.#outcome,
      iconButton("Close the path search", "×", () => this.close()),
    );
  }

  async #find() {
    this.#search.abort();
    const search = (this.#search = new AbortController());
    const script = `g.call('cairn.algo.allShortestPaths', options).limit(${MOST_PATHS})`;
    fill(
      this.#outcome,
      "Searching… ",
      button("Cancel", () => search.abort(), "link"),
    );
    try {
      const labels = this.#label && { edgeLabels: [this.#label] };
      const options = { source: this.from.id, target: this.#to.id, direction: this.#direction, ...labels };
      const paths = await this.#view.query(script, { options }, search.signal);
      await this.#view.showPaths(paths);
      const some = paths.length === MOST_PATHS ? "The first " : "";
      const hops = paths.length && plural(paths[0].get("edges").length, "hop");
      fill(
        this.#outcome,
        paths.length ? `${some}${plural(paths.length, "path")} of ${hops}` : "There is no such path.",
      );
    } catch (error) {
      if (search === this.#search && this.#to)
        fill(this.#outcome, search.signal.aborted ? "Cancelled." : problem(error));
    }
  }
}
