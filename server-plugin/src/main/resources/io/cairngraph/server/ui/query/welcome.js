// What stands in the place of results until the first query has run.
import { button, h } from "../dom.js";
import { waysToLoad } from "../pages/empty-space.js";
import { sampleOf } from "./sidebar.js";

const TWO_PEOPLE =
  "g.addV('person').property('name','Ada').as('a').\n  addV('person').property('name','Charles').addE('knows').from('a')";

export function welcome(space, run) {
  const idea = (title, query) => button([h("strong", {}, title), h("code", {}, query)], () => run(query), "idea");
  const largest = (on) =>
    space
      .labelsOn(on)
      .filter(({ count }) => count > 0)
      .sort((a, b) => b.count - a.count)[0];
  const [vertices, edges] = [largest("vertex"), largest("edge")];
  if (!vertices)
    return waysToLoad(space, space.role !== "reader" && idea("Add two people who know each other", TWO_PEOPLE));
  return h(
    "div.welcome",
    {},
    h("h1", {}, "Explore the graph"),
    h("p.quiet", {}, "Write Gremlin above, or start from here."),
    h(
      "a.idea",
      { href: "#explore" },
      h("strong", {}, "Find a vertex"),
      h("span.quiet", {}, "and go on from it, without Gremlin"),
    ),
    idea("See some vertices", sampleOf(vertices)),
    edges && idea("See what joins them", sampleOf(edges)),
    idea("Count by label", "g.V().groupCount().by(label)"),
    idea("List the services", "g.call()"),
  );
}
