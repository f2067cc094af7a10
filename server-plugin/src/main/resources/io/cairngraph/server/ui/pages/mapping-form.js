// A suggested mapping for the user to correct: a picture of the labels it makes, and each table with sample rows.
import { button, checkbox, count, field, fill, h, iconButton, menu, plural, shorten } from "../dom.js";
import { LabelPicture } from "./label-picture.js";
import { MappingIndexes, ruleOf } from "./mapping-indexes.js";

const TYPES = ["string", "int", "long", "double", "bigdecimal", "boolean", "datetime", "uuid"];
const UNDECIDED = "?";
const OWN_VERTEX = "";
const TYPING_MILLISECONDS = 400;

/**
 * Changes the mapping in place, and keeps the members that it has no control for.
 *
 * @param suggestion what cairn.load.suggest gave
 */
export function mappingForm({ mapping, tables }, signal) {
  const picture = new LabelPicture(signal);
  const indexes = new MappingIndexes(mapping);
  // It hears of a change after the control that made it.
  const cards = h("div.tables", { oninput: () => indexes.update(), onchange: () => indexes.update() });
  const preview = h("section.card.preview", {}, picture.element);
  const factsOf = (name) => tables.find((table) => table.name === name);

  function drawPicture() {
    const entries = Object.entries(mapping.tables);
    const labelOf = (name) => mapping.tables[name]?.vertex && labelIn(mapping.tables[name].vertex, name);
    const vertices = entries
      .filter(([, { vertex }]) => vertex)
      .map(([name]) => ({ label: labelOf(name), count: factsOf(name)?.rows || undefined }));
    const joins = entries.flatMap(([name, { edges = [] }]) =>
      edges.map(({ from, to, ...edge }) => ({
        label: labelIn(edge, name),
        from: labelOf(from?.table ?? name),
        to: labelOf(to?.table ?? name),
      })),
    );
    preview.classList.toggle("large", vertices.length > 4);
    picture.draw(vertices, joins);
  }

  let timer;
  function drawSoon() {
    clearTimeout(timer);
    timer = setTimeout(drawPicture, TYPING_MILLISECONDS);
  }

  /** Makes the controls anew, and keeps the focus on the one of the same name. */
  function show() {
    const focused = cards.contains(document.activeElement) && document.activeElement.ariaLabel;
    fill(
      cards,
      Object.keys(mapping.tables).map((name) => tableCard(name, mapping, factsOf, { indexes, show, drawSoon })),
    );
    [...cards.querySelectorAll("[aria-label]")].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
    drawPicture();
  }

  show();
  return [preview, cards];
}

/** The label of a vertex or an edge, or in brackets the column that holds it. By default it is the table's name. */
const labelIn = ({ label, labelColumn }, table) => (labelColumn === undefined ? (label ?? table) : `(${labelColumn})`);

function tableCard(name, mapping, factsOf, { indexes, show, drawSoon }) {
  const table = mapping.tables[name];
  const { files = [], rows, notes = [], columns = [], sample = [] } = factsOf(name) ?? {};
  const names = columns.map((column) => column.name);
  const vertexTables = Object.keys(mapping.tables).filter((each) => mapping.tables[each].vertex);
  /** A column is given by its name, or by its position where names repeat. */
  const reference = (place) =>
    names.indexOf(names[place]) === names.lastIndexOf(names[place]) ? names[place] : place + 1;

  const text = (what, value, set) =>
    h("input", {
      value,
      required: true,
      ariaLabel: `${what} of ${name}`,
      oninput: ({ target }) => {
        set(target.value.trim());
        drawSoon();
      },
    });
  const choice = (what, choices, chosen, set) =>
    menu(choices, chosen, {
      ariaLabel: `${what} of ${name}`,
      onchange: ({ target }) => {
        set(target.value);
        show();
      },
    });

  function columnChoice(what, chosen, set, none = null) {
    const place = typeof chosen === "number" ? chosen - 1 : names.indexOf(chosen);
    const choices = [
      ...(none ? [["none", none]] : []),
      ...(Array.isArray(chosen) ? [["several", chosen.join(" + ")]] : []),
      ...names.map((each, at) => [String(at), each]),
    ];
    const current = Array.isArray(chosen) ? "several" : place < 0 ? "none" : String(place);
    return choice(what, choices, current, (value) =>
      set(value === "none" ? undefined : value === "several" ? chosen : reference(Number(value))),
    );
  }

  function labelField(title, what, owner) {
    const setColumn = (labelColumn) =>
      Object.assign(owner, { labelColumn, label: labelColumn === undefined ? name : undefined });
    return [
      owner.labelColumn === undefined &&
        field(
          title,
          text(what, labelIn(owner, name), (label) => (owner.label = label)),
        ),
      names.length > 0 &&
        field("Labels from a column", columnChoice(`${what} column`, owner.labelColumn, setColumn, "no")),
    ];
  }

  function vertexRow() {
    const onchange = ({ target }) => {
      table.vertex = target.checked ? { label: name } : undefined;
      for (const edge of table.edges ?? []) if (!table.vertex) edge.from ??= { table: UNDECIDED, column: reference(0) };
      show();
    };
    const { vertex } = table;
    return h(
      "div.fields",
      {},
      names.length > 0 &&
        checkbox("Each row is a vertex", {
          checked: Boolean(vertex),
          onchange,
          ariaLabel: `Each row of ${name} is a vertex`,
        }),
      vertex && labelField("Label", "Vertex label", vertex),
      vertex &&
        names.length > 0 &&
        field(
          "Id",
          columnChoice("Id", vertex.id, (id) => (vertex.id = id), "none: make ids"),
        ),
    );
  }

  function edgeRow(edge, place) {
    const what = (part) => `${part} of edge ${place + 1}`;
    const end = (side, title) => {
      const isOpen = edge[side] && !vertexTables.includes(edge[side].table);
      const choices = [
        ...(isOpen ? [[edge[side].table, "choose a table…"]] : []),
        ...(table.vertex ? [[OWN_VERTEX, "this row's vertex"]] : []),
        ...vertexTables,
      ];
      const set = (chosen) =>
        (edge[side] = chosen === OWN_VERTEX ? undefined : { column: reference(0), ...edge[side], table: chosen });
      const tableChoice = choice(what(`${title} table`), choices, edge[side]?.table ?? OWN_VERTEX, set);
      if (isOpen) tableChoice.setCustomValidity("Choose the table that this end belongs to.");
      return [
        field(title, tableChoice),
        edge[side] &&
          field(
            "by column",
            columnChoice(what(`${title} column`), edge[side].column, (column) => (edge[side].column = column)),
          ),
      ];
    };
    const label = labelField("Edge label", what("Label"), edge);
    const remove = () => {
      table.edges.splice(place, 1);
      show();
    };
    return h(
      "div.fields",
      {},
      label,
      end("from", "From"),
      end("to", "To"),
      iconButton(`Remove edge ${place + 1} of ${name}`, "×", remove),
    );
  }

  function addEdge() {
    const open = () => ({ table: UNDECIDED, column: reference(0) });
    (table.edges ??= []).push({ label: "relatedTo", from: table.vertex ? undefined : open(), to: open() });
    show();
  }

  function columnHead(column) {
    const rule = ruleOf(table, column.name);
    const update = (change) => {
      const { type } = Object.assign(rule, change);
      table.columns = { ...table.columns, [column.name]: type === "drop" ? type : rule };
    };
    const type = rule.type ?? column.type;
    // How to read a date or a decimal has no meaning for another type.
    const setType = (chosen) => update({ type: chosen, pattern: undefined, epoch: undefined, decimal: undefined });
    const key = text(`Key for ${column.name}`, rule.name ?? column.name, (value) =>
      update({ name: value || undefined }),
    );
    key.disabled = type === "drop";
    key.required = false;
    const { split, as } = rule;
    const list = {
      checked: true,
      ariaLabel: `Split ${column.name} of ${name}`,
      onchange: ({ target }) => update(target.checked ? { split, as } : { split: undefined, as: undefined }),
    };
    const index = {
      checked: indexes.has(table, column.name),
      ariaLabel: `Index ${column.name} of ${name}`,
      onchange: ({ target }) => indexes.set(table, column.name, target.checked),
    };
    return h(
      "th",
      { title: column.note ?? "" },
      h(
        "div.column",
        {},
        column.name,
        key,
        choice(
          `Type for ${column.name}`,
          [...new Set([type, ...TYPES])].filter((each) => each !== "drop").concat([["drop", "leave out"]]),
          type,
          setType,
        ),
        split && checkbox(`Split at ${split}`, list),
        table.vertex && table.vertex.labelColumn === undefined && type !== "drop" && checkbox("Index", index),
      ),
    );
  }

  const remarks = [...notes, ...columns.filter(({ note }) => note).map((column) => `${column.name}: ${column.note}`)];
  const source =
    files.length === 0
      ? "no file"
      : `${plural(rows, "row")} in ${files.length > 3 ? `${count(files.length)} files` : files.join(", ")}`;
  const sampleRow = (cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h("td", {}, shorten(cell, 60))),
    );
  return h(
    "section.card",
    { ariaLabel: name },
    h("h1", {}, name, h("span.quiet", {}, ` · ${source}`)),
    remarks.map((remark) => h(/\bUnsure\b/.test(remark) ? "p.note" : "p.quiet", {}, remark)),
    vertexRow(),
    (table.edges ?? []).map(edgeRow),
    names.length > 0 && [
      h("div.fields", {}, button("Add an edge", addEdge, "link")),
      h(
        "div.scrolls.sample",
        { tabIndex: 0 },
        h("table", {}, h("thead", {}, h("tr", {}, columns.map(columnHead))), h("tbody", {}, sample.map(sampleRow))),
      ),
    ],
  );
}
