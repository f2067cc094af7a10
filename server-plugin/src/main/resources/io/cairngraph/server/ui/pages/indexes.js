import { ask, attempt, badge, button, count, editButton, h } from "../dom.js";
import { labelMark } from "../graph/names.js";
import { createIndex, searchQueryOf } from "./index-actions.js";
import { indexForm } from "./index-form.js";
import { liveTable } from "./live-table.js";

export function indexesPage(space) {
  const failure = h("div");
  const indexes = liveTable({
    title: "Indexes",
    empty: "There are none yet. Labels and ids are always indexed.",
    load: () => space.call("cairn.index.list"),
    keyOf: ({ name, on, label, keys, type, dimensions }) => JSON.stringify([name, on, label, keys, type, dimensions]),
    columns: [
      { name: "Name", cell: ({ name }) => h("code", {}, name) },
      { name: "Label", cell: (index) => h("span", {}, labelMark(index), " ", index.label) },
      { name: "On", cell: ({ on }) => (on === "edge" ? "edges" : "vertices") },
      { name: "Keys", cell: ({ keys, unique }) => [keys.join(", "), unique && badge("unique", "plain")] },
      { name: "Type", cell: ({ type = "ordered" }) => type },
      { name: "State", cell: ({ state }) => badge(state) },
      { name: "Entries", numeric: true, cell: ({ entries }) => entries !== undefined && count(entries) },
      { name: "", numeric: true, cell: actionsOf },
    ],
  });

  function actionsOf(index) {
    const { type = "ordered", unique, state } = index;
    const action = (text, work, kind) =>
      button(text, ({ target }) => attempt(target, failure, () => work(index)), kind);
    return [
      type !== "ordered" && editButton("Search", searchQueryOf(index), "small"),
      space.isOwner && type === "ordered" && !unique && state === "ready" && action("Make unique", makeUnique, "small"),
      space.isOwner && action("Drop", drop, "danger"),
    ];
  }

  async function makeUnique({ name, on, label, keys }) {
    const question = `Writes that repeat a value of ${keys.join(", ")} will be refused. If there are duplicates already, they are named and the index stays as it is.`;
    if (await ask(`Make ${name} unique`, question, "Make unique"))
      await createIndex(space, { name, on, label, keys, unique: true });
  }

  async function drop({ name }) {
    if (!(await ask("Drop an index", `Drop ${name}?`, "Drop"))) return;
    await space.call("cairn.index.drop", { name });
    await Promise.all([indexes.refresh(), space.refresh()]);
  }

  return {
    element: h("div.page", {}, space.isOwner && indexForm(space), failure, indexes.element),
    open: indexes.follow,
  };
}
