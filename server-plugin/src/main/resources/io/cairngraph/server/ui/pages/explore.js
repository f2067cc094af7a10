// Exploring without Gremlin: find a vertex, and go on from it in the picture.
import { number, Scalar } from "../data/graphson.js";
import { textOf } from "../data/values.js";
import { attempt, button, fill, h, menu, plural, shorten } from "../dom.js";
import { GraphView } from "../graph/graph-view.js";
import { labelMark, nameOf } from "../graph/names.js";
import { waysToLoad } from "./empty-space.js";

const MOST_FOUND = 50;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** What the text may stand for, since the user does not say whether 7 is a number. */
function readingsOf(text) {
  if (/^-?(0|[1-9]\d*)(\.\d+)?$/.test(text)) return [text, number(text)];
  if (UUID.test(text)) return [text, new Scalar("g:UUID", text, false)];
  return text === "true" || text === "false" ? [text, text === "true"] : [text];
}

/** Each way to find vertices has a name, and gives [script, parameters] for a text. */
function waysToFind({ indexes }) {
  const usable = indexes.filter(({ on, state }) => on === "vertex" && state === "ready");
  const ordered = usable.filter(({ type = "ordered" }) => type === "ordered");
  const byKey = new Map(ordered.map(({ label, keys: [key] }) => [`${label}: ${key}`, { label, key }]));
  const limit = `.limit(${MOST_FOUND})`;
  return [
    { name: "id", search: (text) => ["g.V(ids).dedup()", { ids: readingsOf(text) }] },
    ...[...byKey].map(([name, { label, key }]) => ({
      name,
      search: (text) => [
        `g.V().has(kind, field, within(wanted))${limit}`,
        { kind: label, field: key, wanted: readingsOf(text) },
      ],
    })),
    ...usable
      .filter(({ type }) => type === "text")
      .map(({ name, label, keys }) => ({
        name: `${label}: words in ${keys.join(", ")}`,
        search: (query) => [
          "g.call('cairn.search.text', options).select('element')",
          { options: { index: name, query, match: "all", prefix: true, limit: MOST_FOUND } },
        ],
      })),
    {
      name: "text in any property (reads every vertex)",
      search: (text) => [
        `g.V().where(values().is(typeOf(GType.STRING)).is(regex(pattern)))${limit}`,
        { pattern: `(?iu)${text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}` },
      ],
    },
  ];
}

export function explorePage(space) {
  const view = new GraphView(space, space.signal);
  const text = h("input", {
    type: "search",
    required: true,
    placeholder: "An id, a value or some words",
    ariaLabel: "Find a vertex",
  });
  const by = h("span");
  const submit = h("button.primary", {}, "Find");
  const cancel = h("button", { type: "button", hidden: true, onclick: () => search.abort() }, "Cancel");
  const found = h("div.found", { role: "status" });
  const failure = h("div");
  const notice = h("div.view");
  let ways = [];
  let search = new AbortController();

  /** Without a choice, the ways are tried in turn, from the cheapest, until one finds something. */
  async function find() {
    search = new AbortController();
    const chosen = by.firstChild.value;
    fill(found, h("span.quiet", {}, "Searching…"));
    for (const way of ways.filter(({ name }) => !chosen || name === chosen)) {
      const vertices = await view.query(...way.search(text.value.trim()), search.signal);
      if (vertices.length > 0) return offer(vertices, way.name.replace(/ \(reads.*/, ""));
    }
    fill(found, h("span.quiet", {}, "No vertex matches."));
  }

  async function offer(vertices, way) {
    const chip = (vertex) =>
      h(
        "button.chip",
        {
          type: "button",
          title: `${vertex.label} ${textOf(vertex.id)}`,
          onclick: ({ currentTarget }) => attempt(currentTarget, failure, () => view.focus(vertex)),
        },
        labelMark(vertex),
        shorten(nameOf(vertex), 40),
      );
    const all = button("Draw all", () => attempt(all, failure, () => view.add(vertices, null)), "link");
    const tally = `${vertices.length === MOST_FOUND ? "The first " : ""}${plural(vertices.length, "vertex", "vertices")}`;
    fill(found, h("span.quiet", {}, `${tally} by ${way}`), vertices.map(chip), vertices.length > 1 && all);
    if (vertices.length === 1) await view.focus(vertices[0]);
  }

  async function onsubmit(event) {
    event.preventDefault();
    cancel.hidden = false;
    await attempt(submit, failure, () =>
      find().catch((error) => {
        fill(found);
        throw error;
      }),
    );
    cancel.hidden = true;
  }

  const form = h(
    "form.fields",
    { onsubmit },
    text,
    by,
    submit,
    cancel,
    button("Clear the picture", () => view.clear(), "link"),
  );
  const cards = [h("section.card.finder", {}, form, found, failure), h("section.card.view", {}, view.element)];
  const showWays = () => {
    ways = waysToFind(space);
    const choices = [["", "by anything"], ...ways.map(({ name }) => [name, `by ${name}`])];
    fill(by, menu(choices, by.firstChild?.value, { ariaLabel: "Find by" }));
  };
  showWays();
  space.onSchema(() => {
    showWays();
    const isEmpty = space.isKnown && space.labels.every(({ count }) => count === 0);
    fill(notice, isEmpty && waysToLoad(space));
    cards.forEach((card) => (card.hidden = isEmpty));
  });
  return { element: h("div.page.wide", {}, notice, cards), open: () => text.focus() };
}
