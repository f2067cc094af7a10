// Results as rows: a column for each key of a map, property of an element, or step of a path.
import { button, count, fill, h, shorten, table } from "./dom.js";
import { Edge, isElement, Path, Property, Scalar } from "./graphson.js";
import { captionOf, labelMark } from "./picture.js";
import { propertiesByKey, textOf } from "./values.js";

const PAGE_ROWS = 100;
const MOST_COLUMNS = 60;
const LONGEST_CELL = 500;

/** @param onElement takes the vertex or edge that the user clicks */
export function tableView(results, onElement) {
  const rows = rowsOf(results);
  const names = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  const element = h("div.table-view");

  function showPage(first) {
    const page = rows.slice(first, first + PAGE_ROWS);
    const columns = names.slice(0, MOST_COLUMNS).map((name) => ({
      name,
      numeric: page.every((row) => !row.has(name) || isNumber(row.get(name))),
      cell: (row) => row.has(name) && cellOf(row.get(name), onElement),
    }));
    const turn = (name, to) =>
      Object.assign(
        button(name, () => showPage(to)),
        { disabled: to < 0 || to >= rows.length },
      );
    fill(
      element,
      names.length > MOST_COLUMNS &&
        h("p.note", {}, `These are the first ${MOST_COLUMNS} of ${count(names.length)} columns.`),
      h(
        "div.scrolls",
        {},
        table([{ name: "#", numeric: true, cell: (row, position) => count(first + position + 1) }, ...columns], page),
      ),
      rows.length > PAGE_ROWS &&
        h(
          "div.toolbar",
          {},
          turn("Previous", first - PAGE_ROWS),
          turn("Next", first + PAGE_ROWS),
          h("span.quiet", {}, `Rows ${count(first + 1)} to ${count(first + page.length)} of ${count(rows.length)}`),
        ),
    );
  }

  showPage(0);
  return element;
}

/** Maps that are keyed by data, as from groupCount(), read better with a row for each entry. */
function rowsOf(results) {
  const maps = results.every((result) => result instanceof Map);
  const byEntry =
    maps &&
    (results.length === 1
      ? results[0].size > 0
      : results.every((map) => map.size === 1) && new Set(results.map((map) => textOf([...map.keys()]))).size > 1);
  if (!byEntry) return results.map(cellsOf);
  return results.flatMap((map) =>
    [...map].map(
      ([key, value]) =>
        new Map([
          ["key", key],
          ["value", value],
        ]),
    ),
  );
}

function cellsOf(result) {
  if (isElement(result)) {
    const ends =
      result instanceof Edge
        ? [
            ["~from", result.from],
            ["~to", result.to],
          ]
        : [];
    return new Map([
      ["~element", result],
      ["~id", result.id],
      ["~label", result.label],
      ...ends,
      ...propertiesByKey(result),
    ]);
  }
  if (result instanceof Path)
    return new Map(
      result.objects.map((object, step) => [[step + 1, ...(result.labels[step] ?? [])].join(" "), object]),
    );
  if (result instanceof Property)
    return new Map([
      ["key", result.key],
      ["value", result],
    ]);
  if (result instanceof Map && result.size > 0) {
    // valueMap() wraps each value in a list.
    const cells = new Map(
      [...result].map(([key, value]) => [
        key?.type === "g:T" ? `~${key.text}` : textOf(key),
        Array.isArray(value) && value.length === 1 ? value[0] : value,
      ]),
    );
    if (cells.size === result.size) return cells;
  }
  return new Map([["result", result]]);
}

const isNumber = (value) =>
  value instanceof Property ? isNumber(value.value) : value instanceof Scalar && value.isNumber;

function cellOf(value, onElement) {
  if (!isElement(value)) return value === null ? h("span.quiet", {}, "null") : shorten(textOf(value), LONGEST_CELL);
  const mark = labelMark({ on: value instanceof Edge ? "edge" : "vertex", label: value.label });
  return button([mark, captionOf(value)], () => onElement(value), "chip");
}
