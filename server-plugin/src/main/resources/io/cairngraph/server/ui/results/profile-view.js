// What profile() gives, as a tree: operators in the order in which rows flow, with child traversals under their operator.
import { attempt, badge, button, count, duration, fill, h, table } from "../dom.js";
import { createIndex } from "../pages/index-actions.js";

/** @param profileAgain runs the same profile once more */
export function profileView(space, { dur: total, metrics }, profileAgain) {
  const operators = flatten(metrics, []);
  const slowest = operators.reduce((worst, each) => (each.own > worst.own ? each : worst), operators[0]);
  const figure = (name, read) =>
    operators.some((each) => read(each) !== undefined) && {
      name,
      numeric: true,
      cell: (each) => read(each) !== undefined && count(Math.round(read(each))),
    };
  const describe = (operator) => describeOperator(operator, operator === slowest, space, profileAgain);
  const tree = table(
    [
      { name: "Operator", cell: describe },
      figure("Rows", (each) => each.counts?.elementCount),
      figure("Estimate", (each) => each.annotations?.estimate),
      figure("Keys read", (each) => each.annotations?.keysRead),
      { name: "Time", numeric: true, cell: (each) => duration(each.dur) },
      {
        name: "Own time",
        numeric: true,
        cell: ({ own }) => [duration(own), " ", h("progress", { max: total || 1, value: own })],
      },
    ].filter(Boolean),
    operators,
  );
  tree.tBodies[0].rows[operators.indexOf(slowest)]?.classList.add("slowest");
  const footnote = `${duration(total)} in all. Rows flow downward; an operator's own time leaves out those under it.`;
  return { element: h("div.scrolls.profile.stacks", {}, tree, h("p.quiet", {}, footnote)) };
}

/** @param above for each operator that these are under, whether another follows it on its level */
function flatten(operators, above) {
  return operators.flatMap((operator, position) => {
    const children = operator.metrics ?? [];
    const lines = [...above, position < operators.length - 1];
    const own = Math.max(0, operator.dur - children.reduce((sum, child) => sum + child.dur, 0));
    return [{ ...operator, own, lines }, ...flatten(children, lines)];
  });
}

function describeOperator({ name, lines, annotations = {} }, isSlowest, space, profileAgain) {
  const { access, suggestedIndex, keysRead, estimate, percentDur, ...others } = annotations;
  const branch = (goesOn, level) =>
    h(`span.branch${goesOn ? ".goes-on" : ""}${level === lines.length - 1 ? ".own" : ""}`);
  return h(
    "div.operator",
    { "data-depth": lines.length },
    lines.map(branch),
    h(
      "div.step",
      {},
      h("code", {}, name),
      h(
        "div.badges",
        {},
        isSlowest && badge("slowest", "failed"),
        access && badge(access, access.includes("full scan") ? "scan" : "ready"),
        Object.entries(others).map(([key, value]) => badge(`${key}: ${value}`, "plain")),
      ),
      suggestedIndex && suggestion(space, suggestedIndex, /^E\(/.test(name) ? "edge" : "vertex", profileAgain),
    ),
  );
}

/** An annotation is only text: label(key,key). Names may hold commas and brackets too, so the schema's are tried. */
function indexNamed(name, { on, label, properties }) {
  const keysIn = (text) => {
    for (const { key } of properties) {
      const rest = text === `${key})` ? [] : text.startsWith(`${key},`) && keysIn(text.slice(key.length + 1));
      if (rest) return [key, ...rest];
    }
    return null;
  };
  const keys = name.startsWith(`${label}(`) && keysIn(name.slice(label.length + 1));
  return keys && { on, label, keys };
}

/** @param likelyOn the kind of element to index, should a vertex label and an edge label both fit the name */
function suggestion(space, name, likelyOn, profileAgain) {
  if (!space.isOwner) return h("p.quiet", {}, `An index on ${name} would help. An owner can create it.`);
  const failure = h("div");
  const create = button(`Create the index ${name}`, () =>
    attempt(create, failure, async () => {
      await space.refresh();
      const fitting = space.labels.map((label) => indexNamed(name, label)).filter(Boolean);
      if (fitting.length === 0) throw new Error("The schema no longer has that label with those keys.");
      await createIndex(space, fitting.find(({ on }) => on === likelyOn) ?? fitting[0]);
      fill(element, `The index ${name} is ready. `, button("Profile again", profileAgain));
    }),
  );
  const element = h("div.suggestion", {}, create, failure);
  return element;
}
