// What profile() gives: each step's time, counts and plan, with child traversals indented under their step.
import { count, duration, h, table } from "./dom.js";

export function profileView({ dur: total, metrics }) {
  const figure = (name, read) => ({
    name,
    numeric: true,
    cell: (step) => read(step) !== undefined && count(read(step)),
  });
  return h(
    "div.scrolls.profile",
    {},
    table(
      [
        { name: "Step", cell: describe },
        figure("Results", (step) => step.counts.elementCount),
        figure("Traversers", (step) => step.counts.traverserCount),
        figure("Keys read", (step) => step.annotations?.keysRead),
        { name: "Time", numeric: true, cell: (step) => duration(step.dur) },
        { name: "Share", cell: (step) => h("progress", { max: total || 1, value: step.dur }) },
      ],
      flatten(metrics, 0),
    ),
    h("p.quiet", {}, `${duration(total)} in all steps.`),
  );
}

const flatten = (steps, depth) =>
  steps.flatMap((step) => [{ ...step, depth }, ...flatten(step.metrics ?? [], depth + 1)]);

function describe({ name, depth, annotations: { plan, keysRead, percentDur, ...others } = {} }) {
  const [, kind, details] = name.match(/^(.*?)(?:\((.*)\))?$/s);
  const element = h(
    "div.step",
    {},
    h("strong", {}, kind),
    plan && h("span.plan", {}, plan),
    details && h("code.quiet", {}, details.replace(`${plan},`, "")),
    Object.entries(others).map(([key, value]) => h("code.quiet", {}, `${key}: ${JSON.stringify(value)}`)),
  );
  element.style.marginLeft = `${depth * 1.25}rem`;
  return element;
}
