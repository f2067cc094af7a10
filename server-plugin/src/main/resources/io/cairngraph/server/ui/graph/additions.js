// The queries for what the page can add to a result's picture. The user chooses whether each is drawn.
import { effectOf, lastTraversalOf, statementsOf } from "../data/script.js";

export const MOST_ADDED_EDGES = 1000;

const HOPS = { out: "inV", in: "outV", both: "otherV" };
const MOVES =
  /^(out|in|both|(out|in|both|other)V|repeat|union|coalesce|choose|local|flatMap|map|optional|select|match|sample|coin)$/;
/** Steps after which the results are still some of the vertices that the hop reached. */
const KEEPS =
  /^(has.*|where|filter|not|and|or|is|dedup|order|by|limit|range|skip|tail|sample|coin|simplePath|as|barrier|fold|valueMap|elementMap|with)$/;
const LIMITED = "g.with('evaluationTimeout', 5000)";

export const EDGES_BETWEEN = `${LIMITED}.V(drawn).outE().where(inV().hasId(within(drawn))).limit(${MOST_ADDED_EDGES + 1})`;

/**
 * For a query that goes one hop from some vertices to their neighbours, the query for the edges of that hop which end
 * at the vertices `drawn`. Null for any other query.
 */
export function edgesFromStart(query) {
  if (statementsOf(query).length !== 1 || effectOf(query) !== "nothing") return null;
  const steps = lastTraversalOf(query);
  const at = steps.findIndex(({ name }) => MOVES.test(name));
  if (at < 1 || query.slice(0, steps[0].start).trim().split(/\s/).at(-1) !== "g") return null;
  if (!steps.slice(at + 1).every(({ name }) => KEEPS.test(name))) return null;
  const { name, inside, start } = steps[at];
  const isAlongEdges = steps.slice(0, at).some((step) => /^(out|in|both)E$/.test(step.name));
  if (!(name in HOPS) && !(isAlongEdges && Object.values(HOPS).includes(name))) return null;
  const edges = LIMITED + query.slice(steps[0].start, start) + (name in HOPS ? `.${name}E(${inside})` : "");
  return `${edges}.where(${HOPS[name] ?? name}().hasId(within(drawn))).limit(${MOST_ADDED_EDGES + 1})`;
}
