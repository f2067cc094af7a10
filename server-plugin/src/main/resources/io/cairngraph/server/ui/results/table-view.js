// Results in a Tabulator grid. The grid holds only each row's number; cells are made from the results as they come into sight.
import { Edge, isElement } from "../data/graphson.js";
import { piecesOf, textOf } from "../data/values.js";
import { ask, button, count, fill, h, plural, shorten, whenShown } from "../dom.js";
import { fetchNames, labelMark, nameOf } from "../graph/names.js";
import { asSpreadsheetText, compareKeys, numberIn, sortKeyOf, tabulate } from "./rows.js";

const ROW_HEIGHT = 31;
const LONGEST_CELL = 200;
const LONGEST_OPENED_CELL = 1_000_000;
const SAMPLED_ROWS = 100;

/** A vertex by its name and its id, so that it can be searched by either, and is known again in a file. */
function fullNameOf(element) {
  if (element instanceof Edge) return `${fullNameOf(element.from)} -${element.label}-> ${fullNameOf(element.to)}`;
  const [name, id] = [nameOf(element), textOf(element.id)];
  return name === id ? id : `${name} (${id})`;
}

/** @param onElement takes the vertex or edge that the user chooses */
export function tableView(space, results, signal, onElement) {
  const { names, rows } = tabulate(results);
  const place = h("div.grid");
  const tally = h("span.quiet", { role: "status" });
  const search = h("input", { type: "search", placeholder: "Search", ariaLabel: "Search the rows", oninput: filter });
  const target = h("input", {
    type: "number",
    min: 1,
    max: rows.length,
    placeholder: "Go to row",
    ariaLabel: "Go to row",
  });
  const save = button("Download CSV", () => grid.download("csv", "results.csv", { bom: true }), "link");
  const tools = h("div.tools", { inert: true }, search, h("form", { onsubmit: jump }, target), tally, save);
  const element = h("div.view", { "aria-busy": true }, tools, place);
  let grid;
  /** The cell that the keys move from: its row's number and its column's place. */
  let cursor = null;
  /** Each row's text in lower case, made at the first search. */
  let texts = null;

  const valueAt = (number, name) => rows[number - 1].get(name);
  const textAt = (number, name) =>
    valueAt(number, name) === undefined ? "" : textOf(valueAt(number, name), fullNameOf);

  function columnOf(name, position) {
    const sample = rows.slice(0, SAMPLED_ROWS).flatMap((row) => (row.has(name) ? [row.get(name)] : []));
    const lengths = sample.map((value) => textOf(value, (each) => `mark ${nameOf(each)}`).length);
    let keys = null;
    return {
      field: `c${position}`,
      // Tabulator would read a title as HTML.
      titleFormatter: () => h("button", { type: "button", title: `Sort by ${name}` }, name),
      titleDownload: asSpreadsheetText(name),
      width: Math.min(names.length === 1 ? 900 : 380, 30 + 7.8 * Math.max(name.length + 3, ...lengths)),
      hozAlign: sample.length > 0 && sample.every(numberIn) ? "right" : "left",
      formatter(cell) {
        const { number } = cell.getData();
        cell.getElement().classList.toggle("cursor", cursor?.number === number && cursor.position === position);
        return h("span", {}, contentOf(valueAt(number, name), LONGEST_CELL, onElement, -1));
      },
      sorter(a, b, first, second, column, direction) {
        keys ??= rows.map((row, at) => (row.has(name) ? sortKeyOf(row.get(name), textAt(at + 1, name)) : null));
        const [one, other] = [keys[first.getData().number - 1], keys[second.getData().number - 1]];
        // Empty cells stay last, and Tabulator swaps the rows for a descending order.
        if (one === null || other === null) return ((one === null) - (other === null)) * (direction === "asc" ? 1 : -1);
        return compareKeys(one, other);
      },
      accessorDownload: (unused, { number }) =>
        numberIn(valueAt(number, name))?.text ?? asSpreadsheetText(textAt(number, name)),
      cellClick(event, cell) {
        moveTo(cell.getRow(), position);
        const shown = cell.getElement();
        if (!event.target.closest("button") && shown.scrollWidth > shown.clientWidth) open();
      },
    };
  }

  function filter() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    texts ??= rows.map((row) =>
      textOf([...row.values()], fullNameOf)
        .slice(1, -1)
        .toLowerCase(),
    );
    grid.setFilter(({ number }) => words.every((word) => texts[number - 1].includes(word)));
    const found = words.length ? `${count(grid.getDataCount("active"))} of ` : "";
    fill(tally, found + plural(rows.length, "row"));
  }

  function jump(event) {
    event.preventDefault();
    if (!target.value) return;
    if (search.value) {
      search.value = "";
      filter();
    }
    moveTo(grid.getRow(target.valueAsNumber), cursor?.position ?? 0);
    place.querySelector(".tabulator-tableholder").focus();
  }

  function moveTo(row, position) {
    cursor = { number: row.getData().number, position };
    place.querySelector(".cursor")?.classList.remove("cursor");
    if (!row.getElement().isConnected) grid.scrollToRow(row, "center");
    const cell = row.getCell(`c${position}`).getElement();
    cell.classList.add("cursor");
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  function onKey(event) {
    const total = grid.getDataCount("active");
    if (total === 0 || !event.target.matches(".tabulator-tableholder")) return;
    const page = Math.floor(event.target.clientHeight / ROW_HEIGHT);
    const down = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -total, End: total }[event.key];
    const right = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.key === "Enter" && cursor) open();
    else if (down || right) {
      const within = (value, least, most) => Math.max(least, Math.min(most, value));
      const line = (cursor && grid.getRow(cursor.number).getPosition()) || 0;
      moveTo(
        grid.getRowFromPosition(within(line + (down ?? 0), 1, total)),
        within((cursor?.position ?? 0) + (right ?? 0), 0, names.length - 1),
      );
    } else return;
    event.preventDefault();
  }

  function open() {
    const name = names[cursor.position];
    const choose = (chosen) => {
      whole.closest("dialog").close();
      onElement(chosen);
    };
    const whole = h("div.whole-cell", {}, contentOf(valueAt(cursor.number, name), LONGEST_OPENED_CELL, choose, 0));
    ask(`${name}, row ${count(cursor.number)}`, whole);
  }

  async function build() {
    fill(tally, "Naming the vertices…");
    await fetchNames(space, rows, signal);
    await whenShown(place);
    if (signal.aborted) return;
    const numbers = { field: "number", title: "#", width: 54 + 7 * count(rows.length).length, hozAlign: "right" };
    grid = new Tabulator(place, {
      data: rows.map((unused, at) => ({ number: at + 1 })),
      index: "number",
      height: "100%",
      rowHeight: ROW_HEIGHT,
      keybindings: false,
      placeholder: "No row matches.",
      columns: [
        { ...numbers, cssClass: "quiet", download: false, formatter: (cell) => count(cell.getValue()) },
        ...names.map(columnOf),
      ],
    });
    grid.on("tableBuilt", () => {
      tools.inert = false;
      element.ariaBusy = false;
      fill(tally, plural(rows.length, "row"));
    });
    place.addEventListener("keydown", onKey);
    signal.addEventListener("abort", () => grid.destroy());
  }

  build();
  return { element };
}

/** A value's text up to a length, with a button for each vertex and edge in it. */
function contentOf(value, length, onElement, tabIndex) {
  if (value === undefined) return null;
  if (value === null) return h("span.quiet", {}, "null");
  const content = [];
  let left = length;
  for (const piece of piecesOf(value)) {
    if (left <= 0) return [content, "…"];
    const text = shorten(isElement(piece) ? nameOf(piece) : piece, Math.max(left, 40));
    left -= text.length;
    if (!isElement(piece)) content.push(text);
    else {
      const mark = labelMark({ on: piece instanceof Edge ? "edge" : "vertex", label: piece.label });
      const properties = { type: "button", tabIndex, title: fullNameOf(piece), onclick: () => onElement(piece) };
      content.push(h("button.chip", properties, mark, text));
    }
  }
  return content;
}
