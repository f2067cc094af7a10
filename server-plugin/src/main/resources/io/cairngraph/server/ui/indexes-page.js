import { attempt, badge, button, count, field, fill, h } from "./dom.js";
import { integer, list } from "./graphson.js";
import { liveTable } from "./live-table.js";
import { labelMark } from "./picture.js";

export function indexesPage(space) {
  const failure = h("div");
  const labels = h("datalist", { id: "labels" });
  const indexes = liveTable({
    title: "Indexes",
    empty: "There are none yet. Labels and ids are always indexed.",
    load: () => space.call("cairn.index.list"),
    keyOf: ({ name }) => name,
    columns: [
      { name: "Name", cell: ({ name }) => h("code", {}, name) },
      { name: "Label", cell: (index) => [labelMark(index), " ", index.label] },
      { name: "On", cell: ({ on }) => (on === "edge" ? "edges" : "vertices") },
      { name: "Keys", cell: ({ keys, unique }) => [keys.join(", "), unique && badge("unique", "plain")] },
      { name: "Type", cell: ({ type = "ordered" }) => type },
      { name: "State", cell: ({ state }) => badge(state) },
      { name: "Entries", numeric: true, cell: ({ entries }) => entries !== undefined && count(entries) },
      {
        name: "",
        numeric: true,
        cell: ({ name }) => space.isOwner && button("Drop", ({ target }) => drop(target, name), "danger"),
      },
    ],
  });

  function drop(control, name) {
    if (confirm(`Drop the index ${name}?`))
      attempt(control, failure, () => space.call("cairn.index.drop", { name }).then(indexes.refresh));
  }

  function form() {
    const on = h("select", {}, h("option", { value: "vertex" }, "vertices"), h("option", { value: "edge" }, "edges"));
    const label = h("input", { required: true, list: labels.id });
    const keys = h("input", { required: true, placeholder: "city, age" });
    const unique = h("input", { type: "checkbox" });
    const types = ["ordered", "text", "geo", "vector"];
    const type = h(
      "select",
      { onchange: showOptions },
      types.map((name) => h("option", {}, name)),
    );
    const dimensions = h("input", { type: "number", min: 1, required: true });
    const option = h("span");
    const submit = h("button.primary", {}, "Create index");
    function showOptions() {
      const options = { ordered: h("label.check", {}, unique, "Unique"), vector: field("Dimensions", dimensions) };
      fill(option, options[type.value]);
    }
    showOptions();
    const onsubmit = (event) => {
      event.preventDefault();
      attempt(submit, failure, async () => {
        const names = keys.value.split(",").map((key) => key.trim());
        // Not waiting lets the build outlive this page, and the job tells how it ended.
        const [started] = await space.call("cairn.index.create", {
          on: on.value,
          label: label.value,
          keys: list(names),
          type: type.value,
          ...{ ordered: { unique: unique.checked }, vector: { dimensions: integer(dimensions.value) } }[type.value],
          wait: false,
        });
        await outcomeOf(started);
        keys.value = "";
        await indexes.refresh();
      });
    };
    return h(
      "section.card",
      {},
      h("h1", {}, "New index"),
      h(
        "form.fields",
        { onsubmit },
        field("On", on),
        field("Label", label),
        labels,
        field("Keys", keys),
        field("Type", type),
        option,
        submit,
      ),
      h(
        "p.quiet",
        {},
        "Writes go on while it is built. On edges, ~from or ~to as the first key indexes each vertex's own edges.",
      ),
    );
  }

  async function outcomeOf(started) {
    let job = started;
    while (job && !job.ended) {
      await new Promise((resume) => setTimeout(resume, 250));
      job = (await space.call("cairn.job.list")).find(({ id }) => id === started.id);
    }
    if (job && job.state !== "done") throw new Error(job.error ?? `The build was ${job.state}.`);
  }

  return {
    element: h("div.page", {}, space.isOwner && form(), failure, indexes.element),
    open(signal) {
      indexes.follow(signal);
      // The labels are only suggestions, and the table reports a server that fails.
      space.loadSchema().then(
        (schema) =>
          fill(
            labels,
            [...new Set(schema.map(({ label }) => label))].map((value) => h("option", { value })),
          ),
        () => {},
      );
    },
  };
}
