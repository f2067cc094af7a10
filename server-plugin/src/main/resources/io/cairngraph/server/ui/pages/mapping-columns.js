// The head of a column in the mapping form: its key, its type, and how its cells are read.
import { checkbox, h } from "../dom.js";
import { ruleOf } from "./mapping-indexes.js";

const DECIMALS = ["double", "bigdecimal"];
const TYPES = ["string", "int", "long", ...DECIMALS, "boolean", "datetime", "uuid"];
const EPOCHS = ["days", "seconds", "milliseconds", "microseconds", "nanoseconds"];

/** Words for no value, from and to the text of a field. */
export const wordsIn = (text) =>
  text
    .split(",")
    .map((word) => word.trim())
    .filter(Boolean);
export const listed = (words = []) => [words].flat().join(", ");

/** @param controls make the controls of the table's card: {nameOf, text, choice} */
export function columnHead(column, table, indexes, { nameOf, text, choice }) {
  const rule = ruleOf(table, column.name);
  const type = rule.type ?? column.type;
  const update = (change) => {
    Object.assign(rule, change);
    table.columns = { ...table.columns, [column.name]: rule.type === "drop" ? "drop" : rule };
  };
  const optional = (what, value, placeholder, changeOf) =>
    text(`${what} for ${column.name}`, value ?? "", (typed) => update(changeOf(typed || undefined)), {
      required: false,
      disabled: type === "drop",
      placeholder,
      title: what,
    });
  const toggle = (title, what, checked, set) =>
    checkbox(title, { checked, ariaLabel: nameOf(what), onchange: ({ target }) => set(target.checked) });

  // How to read a date or a decimal has no meaning for another type.
  const setType = (chosen) =>
    update({
      type: chosen,
      pattern: undefined,
      epoch: undefined,
      decimal: DECIMALS.includes(chosen) ? rule.decimal : undefined,
    });
  const dateControls = () => [
    choice(
      `Dates in ${column.name}`,
      [["", "written out"], ...EPOCHS.map((unit) => [unit, `${unit} since 1970`])],
      rule.epoch ?? "",
      (unit) => update({ type, epoch: unit || undefined, pattern: undefined }),
    ),
    !rule.epoch && optional("Date pattern", rule.pattern, "ISO, or dd.MM.yyyy", (pattern) => ({ type, pattern })),
  ];
  const { split, as } = rule;
  return h(
    "th",
    { title: column.note ?? "" },
    h(
      "div.column",
      {},
      column.name,
      optional("Key", rule.name ?? column.name, column.name, (name) => ({ name })),
      choice(
        `Type for ${column.name}`,
        [...new Set([type, ...TYPES])].filter((each) => each !== "drop").concat([["drop", "leave out"]]),
        type,
        setType,
      ),
      optional("Words for no value", listed(rule.nulls), "words for no value", (words) => ({
        nulls: words && wordsIn(words),
      })),
      type === "datetime" && dateControls(),
      DECIMALS.includes(type) &&
        toggle("Decimal comma", `Decimal comma in ${column.name}`, rule.decimal === "comma", (isComma) =>
          update({ type, decimal: isComma ? "comma" : undefined }),
        ),
      split &&
        toggle(`Split at ${split}`, `Split ${column.name}`, true, (isSplit) =>
          update(isSplit ? { split, as } : { split: undefined, as: undefined }),
        ),
      table.vertex &&
        table.vertex.labelColumn === undefined &&
        type !== "drop" &&
        toggle("Index", `Index ${column.name}`, indexes.has(table, column.name), (isIndexed) =>
          indexes.set(table, column.name, isIndexed),
        ),
    ),
  );
}
