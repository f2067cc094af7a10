// The queries for what the page can add to a result's picture. The user chooses whether each is drawn.
import { effectOf, lastTraversalOf, statementsOf } from "../data/script.js";

export const MOST_ADDED_EDGES = 1000;

const HOPS = { out: "inV", in: "outV", both: "otherV" };
/** The steps that walk the graph, and those that say how far. */
const WALKS = /^((out|in|both)E?|(out|in|both|other)V|repeat|times|until|emit)$/;
/** Steps that pass on some of what they are given. */
const KEEPS = /^(has.*|where|filter|not|and|or|is|dedup|order|by|limit|range|skip|tail|simplePath|as|barrier|with)$/;
/** Steps after which the results are still some of the vertices that were reached, in some form. */
const ENDS = /^(fold|valueMap|elementMap|sample|coin)$/;
const RANDOM = /^(sample|coin)$/;
const LIMITED = "g.with('evaluationTimeout', 5000)";

export const EDGES_BETWEEN = `${LIMITED}.V(drawn).outE().where(inV().hasId(within(drawn))).limit(${MOST_ADDED_EDGES + 1})`;

/**
 * For a query that walks from some vertices to others, the query for its paths to the vertices `drawn`. They hold the
 * edges of each hop outside a repeat(). Null for any other query.
 */
export function pathsFromStart(query) {
  if (statementsOf(query).length !== 1 || effectOf(query) !== "nothing") return null;
  const steps = lastTraversalOf(query);
  const isWalk = ({ name }) => WALKS.test(name);
  const isKeep = ({ name }) => KEEPS.test(name);
  const first = steps.findIndex(isWalk);
  if (first < 1 || query.slice(0, steps[0].start).trim().split(/\s/).at(-1) !== "g") return null;
  const afterLast = steps.findLastIndex(isWalk) + 1;
  const [before, walk, after] = [steps.slice(0, first), steps.slice(first, afterLast), steps.slice(afterLast)];
  if (before.some(({ name }) => RANDOM.test(name)) || !walk.every((step) => isWalk(step) || isKeep(step))) return null;
  if (!after.every((step) => isKeep(step) || ENDS.test(step.name))) return null;

  // The drawn vertices stand for the steps that chose among them, but a repeat() may need its limit() to end.
  const end = after.findIndex((step) => !isKeep(step));
  const rest = walk.some(({ name }) => name === "repeat")
    ? after.slice(0, end < 0 ? after.length : end)
    : after.filter(({ name }) => name === "simplePath");
  const alongEdges = ({ name, inside }) =>
    Object.hasOwn(HOPS, name) ? `.${name}E(${inside}).${HOPS[name]}()` : `.${name}(${inside})`;
  return (
    `${LIMITED}${query.slice(steps[0].start, walk[0].start)}.as('the start')${[...walk, ...rest].map(alongEdges).join("")}` +
    `.hasId(within(drawn)).limit(${MOST_ADDED_EDGES + 1}).path().from('the start')`
  );
}
