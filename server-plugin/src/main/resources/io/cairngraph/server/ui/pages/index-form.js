// The form for a new index. It offers what the schema has, and asks before it indexes anything else.
import { ask, attempt, checkbox, field, fill, h, menu } from "../dom.js";
import { createIndex } from "./index-actions.js";

/** For each type of index, the types of value that it takes, and how many keys. */
const TYPES = {
  ordered: { takes: /./, mostKeys: Infinity },
  text: { takes: /^(string|list|set|any)$/, mostKeys: 16 },
  geo: { takes: /^(string|any)$/, mostKeys: 1 },
  vector: { takes: /^(list|array|any|.*\[\])$/, mostKeys: 1 },
};
const ENDS = ["~from", "~to"];
const ANOTHER = "";
const SHAPE_KEYS =
  ".hasLabel(kind).limit(1000).properties().where(value().is(typeOf(GType.STRING)).is(regex(pattern))).key().dedup()";
const SHAPE = "(?i)^\\s*((MULTI)?(POINT|LINESTRING|POLYGON)|GEOMETRYCOLLECTION)[\\sZM]*\\(";

export function indexForm(space) {
  const on = menu(
    [
      ["vertex", "vertices"],
      ["edge", "edges"],
    ],
    null,
    { onchange: changeKind },
  );
  const type = menu(Object.keys(TYPES), null, { onchange: changeKind });
  const label = h("select", { onchange: showKeys });
  const newLabel = h("input", { required: true });
  const newLabelField = field("New label", newLabel);
  const name = h("input", { placeholder: "optional" });
  const unique = checkbox("Unique");
  const dimensions = h("input", { type: "number", min: 1, max: 4096, required: true });
  const dimensionsField = field("Dimensions", dimensions);
  const offered = h("span.chips");
  const newKey = h("input", { placeholder: "another key", ariaLabel: "Another key" });
  const submit = h("button.primary", {}, "Create index");
  const failure = h("div");
  /** The chosen keys, in the index's order. */
  let keys = [];

  /** For each label, the keys under which its first elements have shapes. The schema knows them only as strings. */
  const shapeKeys = new Map();

  async function findShapes() {
    if (type.value !== "geo") return;
    const [kind, start] = [on.value, on.value === "edge" ? "g.E()" : "g.V()"];
    for (const { label: each } of space.labelsOn(kind)) {
      // If the sample cannot be had, every key that holds strings is offered.
      const found = await space.query(start + SHAPE_KEYS, { kind: each, pattern: SHAPE }).catch(() => null);
      shapeKeys.set(`${kind} ${each}`, found);
    }
    showLabels();
  }

  const known = (text) => space.labelsOn(on.value).find((each) => each.label === text);

  function fittingKeys({ label: owner, properties }) {
    const sampled = type.value === "geo" && shapeKeys.get(`${on.value} ${owner}`);
    if (sampled) return sampled;
    const fits = ({ type: declared, types }) =>
      [...Object.keys(types), declared ?? ""].some((each) => TYPES[type.value].takes.test(each));
    const ends = on.value === "edge" && type.value === "ordered" ? ENDS : [];
    return [
      ...properties
        .filter(fits)
        .map(({ key }) => key)
        .sort(),
      ...ends,
    ];
  }

  function changeKind() {
    showLabels();
    findShapes();
  }

  function showLabels() {
    const names = space
      .labelsOn(on.value)
      .filter((each) => fittingKeys(each).length > 0)
      .map((each) => each.label);
    const isKept = names.includes(label.value) || (label.value === ANOTHER && newLabel.value !== "");
    const chosen = isKept ? label.value : (names[0] ?? ANOTHER);
    fill(label, [...menu([...names, [ANOTHER, "another label…"]], chosen).options]);
    label.value = chosen;
    showKeys();
  }

  function showKeys() {
    const toggle = (key) => {
      keys = keys.includes(key)
        ? keys.filter((other) => other !== key)
        : [...keys, key].slice(-TYPES[type.value].mostKeys);
      showKeys();
      [...offered.children].find((chip) => chip.value === key).focus();
    };
    const fitting = known(label.value) ? fittingKeys(known(label.value)) : [];
    keys = keys.filter((key) => fitting.includes(key)).slice(0, TYPES[type.value].mostKeys);
    const chip = (key) => {
      const place = keys.indexOf(key) + 1;
      const properties = {
        type: "button",
        value: key,
        ariaLabel: key,
        ariaPressed: place > 0,
        onclick: () => toggle(key),
      };
      return h("button.chip", properties, place > 0 && keys.length > 1 && `${place}. `, key);
    };
    fill(offered, fitting.map(chip));
    newLabelField.hidden = newLabel.disabled = label.value !== ANOTHER;
    dimensionsField.hidden = dimensions.disabled = type.value !== "vector";
    unique.hidden = type.value !== "ordered";
  }

  /** Why the index would be empty, if it would. */
  function doubtAbout(index) {
    const found = known(index.label);
    const kinds = on.value === "edge" ? ["edge", "vertices"] : ["vertex", "edges"];
    if (!found) {
      const elsewhere = space.labels.some((each) => each.label === index.label);
      return `No ${kinds[0]} has the label “${index.label}”.${elsewhere ? ` It is a label of ${kinds[1]}.` : ""}`;
    }
    const has = (key) =>
      found.properties.some((each) => each.key === key) || (on.value === "edge" && ENDS.includes(key));
    const missing = index.keys.find((key) => !has(key));
    return missing === undefined ? null : `No ${kinds[0]} labelled “${index.label}” has the key “${missing}”.`;
  }

  async function create() {
    const options = { ordered: { unique: unique.control.checked }, vector: { dimensions: dimensions.valueAsNumber } };
    const index = {
      on: on.value,
      label: label.value === ANOTHER ? newLabel.value.trim() : label.value,
      keys: [
        ...keys,
        ...newKey.value
          .split(",")
          .map((key) => key.trim())
          .filter(Boolean),
      ],
      type: type.value,
      name: name.value.trim() || undefined,
      ...options[type.value],
    };
    if (index.keys.length === 0) throw new Error("Choose at least one key.");
    await space.refresh();
    const doubt = doubtAbout(index);
    const consequence = "The index would be empty, and the name would stay in the schema.";
    if (doubt && !(await ask("Index what does not exist?", `${doubt} ${consequence}`, "Create it anyway"))) return;
    await createIndex(space, index);
  }

  const onsubmit = (event) => {
    event.preventDefault();
    attempt(submit, failure, create);
  };
  showLabels();
  space.onSchema(showLabels);
  return h(
    "section.card",
    {},
    h("h1", {}, "New index"),
    h(
      "form",
      { onsubmit },
      h(
        "div.fields",
        {},
        field("Type", type),
        field("On", on),
        field("Label", label),
        newLabelField,
        field("Name", name),
        dimensionsField,
        unique,
      ),
      h(
        "div.fields",
        {},
        h(
          "div.field",
          { role: "group", ariaLabel: "Keys" },
          h("span", {}, "Keys, in the order of your choice"),
          h("div.chips", {}, offered, newKey),
        ),
      ),
      h(
        "div.fields",
        {},
        submit,
        h(
          "span.quiet",
          {},
          "Writes go on while it is built. ~from or ~to as the first key indexes each vertex's own edges.",
        ),
      ),
      failure,
    ),
  );
}
