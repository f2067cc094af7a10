// Results as rows: a column for each key of a map, property of an element, or step of a path.
import { Edge, isElement, Path, Property, Scalar, Vertex } from "../data/graphson.js";
import { propertiesByKey, textOf } from "../data/values.js";
import { describedBy } from "../graph/parts.js";

const MOST_COLUMNS = 200;
const OTHERS = "~others";

/** {names, rows}, where each row is a Map from a column's name to its value. */
export function tabulate(results) {
  const rows = rowsOf(results);
  const all = new Set();
  for (const row of rows) for (const name of row.keys()) all.add(name);
  if (all.size <= MOST_COLUMNS) return { names: [...all], rows };
  const names = new Set([...all].slice(0, MOST_COLUMNS));
  for (const row of rows) {
    const others = new Map([...row].filter(([name]) => !names.has(name)));
    if (others.size > 0) row.set(OTHERS, others);
  }
  return { names: [...names, OTHERS], rows };
}

const row = (cells) => new Map(Object.entries(cells));

/** Maps that are keyed by data, as from groupCount(), read better with a row for each entry. */
function rowsOf(results) {
  const maps = results.every((result) => result instanceof Map);
  const byEntry =
    maps &&
    (results.length === 1
      ? results[0].size > 0
      : results.every((map) => map.size === 1) && new Set(results.map((map) => textOf([...map.keys()]))).size > 1);
  if (!byEntry) return results.map(cellsOf);
  return results.flatMap((map) => [...map].map((entry) => row({ key: entry[0], value: valueOf(entry) })));
}

function cellsOf(result) {
  if (isElement(result)) {
    const ends = result instanceof Edge ? { "~from": result.from, "~to": result.to } : { "~element": result };
    const label = result instanceof Edge ? { "~element": result } : { "~label": result.label };
    return new Map([...row({ ...ends, ...label, "~id": result.id }), ...propertiesByKey(result)]);
  }
  if (result instanceof Path) {
    return new Map(
      result.objects.map((object, step) => [[step + 1, ...(result.labels[step] ?? [])].join(" "), object]),
    );
  }
  if (result instanceof Property) return row({ key: result.key, value: result });
  if (result instanceof Map && result.size > 0 && ![...result.keys()].some(isElement)) {
    // valueMap() wraps each value in a list.
    const unwrapped = (value) => (Array.isArray(value) && value.length === 1 ? value[0] : value);
    const nameOf = (key) => (key?.type === "g:T" ? `~${key.text}` : textOf(key));
    const cells = new Map([...result].map((entry) => [nameOf(entry[0]), unwrapped(valueOf(entry))]));
    if (cells.size === result.size) return cells;
  }
  return row({ result });
}

/** The elementMap() of an edge gives each end as a map. */
function valueOf([key, value]) {
  const end = key?.type === "g:Direction" && value instanceof Map && describedBy(value);
  return end ? new Vertex(end.id, end.label) : value;
}

/** The Scalar, if a cell holds a number. */
export function numberIn(value) {
  if (value instanceof Property) return numberIn(value.value);
  return value instanceof Scalar && value.isNumber ? value : null;
}

const COLLATOR = new Intl.Collator(undefined, { numeric: true });

/** What a cell is sorted by. Long whole numbers stay exact, and JavaScript compares them with the others exactly. */
export function sortKeyOf(value, text) {
  const number = numberIn(value);
  if (!number) return text;
  return /^-?\d{16,}$/.test(number.text) ? BigInt(number.text) : Number(number.text);
}

/** Numbers come before texts. */
export function compareKeys(a, b) {
  const [isText, isOtherText] = [typeof a === "string", typeof b === "string"];
  if (isText && isOtherText) return COLLATOR.compare(a, b);
  return isText - isOtherText || (a < b ? -1 : a > b ? 1 : 0);
}

/** A spreadsheet takes a cell for a formula by its first sign, unless an apostrophe stands before it. */
export const asSpreadsheetText = (text) => (/^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(text) ? `'${text}` : text);
