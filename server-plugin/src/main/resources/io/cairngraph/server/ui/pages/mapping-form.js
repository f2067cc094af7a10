// A suggested mapping for the user to correct: a picture of the labels it makes, and each table with sample rows.
import { button, checkbox, count, field, fill, h, iconButton, menu, plural, shorten } from "../dom.js";
import { LabelPicture } from "./label-picture.js";
import { columnHead, listed, wordsIn } from "./mapping-columns.js";
import { MappingIndexes } from "./mapping-indexes.js";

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

/** One column may stand for a list of it. */
const columnsIn = (given = []) => [given].flat();

function tableCard(name, mapping, factsOf, { indexes, show, drawSoon }) {
  const table = mapping.tables[name];
  const { files = [], rows, notes = [], columns = [], sample = [] } = factsOf(name) ?? {};
  const names = columns.map((column) => column.name);
  const vertexTables = Object.keys(mapping.tables).filter((each) => mapping.tables[each].vertex);

  const nameOf = (what) => `${what} of ${name}`;
  const text = (what, value, set, properties = { required: true }) =>
    h("input", {
      ...properties,
      value,
      ariaLabel: nameOf(what),
      oninput: ({ target }) => {
        set(target.value.trim());
        drawSoon();
      },
    });
  const choice = (what, choices, chosen, set) =>
    menu(choices, chosen, {
      ariaLabel: nameOf(what),
      onchange: ({ target }) => {
        set(target.value);
        show();
      },
    });

  /** @param none what it means to choose no column. Without it, one must be chosen. */
  function columnChoice(what, chosen, set, none = null) {
    const choices = [...(none || chosen === undefined ? [["", none ?? "choose a column…"]] : []), ...names];
    const control = choice(what, choices, chosen ?? "", (value) => set(value || undefined));
    control.required = !none;
    return control;
  }

  /** The last menu adds a column to the id. */
  function idFields(vertex) {
    const parts = columnsIn(vertex.id);
    return [...parts, undefined].slice(0, names.length).map((part, at) => {
      const set = (column) => {
        const id = [...new Set(parts.toSpliced(at, 1, ...columnsIn(column)))];
        vertex.id = id.length > 1 ? id : id[0];
      };
      return at === 0
        ? field("Id", columnChoice("Id", part, set, parts.length > 1 ? "remove" : "none: make ids"))
        : field("and", columnChoice(`Id part ${at + 1}`, part, set, part ? "remove" : "no more"));
    });
  }

  /** An end has a column for each part of its table's id. One that is new to it is guessed by its name. */
  function endFields(title, what, end) {
    const id = columnsIn(mapping.tables[end.table]?.vertex?.id);
    const given = columnsIn(end.column);
    const guess = (part) => (names.includes(part) && !given.includes(part) ? part : undefined);
    const parts = id.length > 0 ? id.map((part, at) => given[at] ?? guess(part)) : [given[0], ...given.slice(1)];
    const keep = (columns) => (end.column = columns.length > 1 ? columns : columns[0]);
    keep(parts);
    return parts.map((part, at) =>
      field(
        id.length > 1 ? `its ${id[at]} in` : "by column",
        columnChoice(what(at === 0 ? `${title} column` : `${title} column ${at + 1}`), part, (column) =>
          keep(parts.with(at, column)),
        ),
      ),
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
      for (const edge of table.edges ?? []) if (!table.vertex) edge.from ??= { table: UNDECIDED };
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
      vertex && idFields(vertex),
      names.length > 0 &&
        field(
          "Words for no value",
          text("Words for no value", listed(table.nulls ?? mapping.nulls), (words) => (table.nulls = wordsIn(words)), {
            placeholder: "such as NULL, n/a",
          }),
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
      const set = (chosen) => (edge[side] = chosen === OWN_VERTEX ? undefined : { ...edge[side], table: chosen });
      const tableChoice = choice(what(`${title} table`), choices, edge[side]?.table ?? OWN_VERTEX, set);
      if (isOpen) tableChoice.setCustomValidity("Choose the table that this end belongs to.");
      return [field(title, tableChoice), edge[side] && endFields(title, what, edge[side])];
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
    const open = () => ({ table: UNDECIDED });
    (table.edges ??= []).push({ label: "relatedTo", from: table.vertex ? undefined : open(), to: open() });
    show();
  }

  const head = (column) => columnHead(column, table, indexes, { nameOf, text, choice });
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
        h("table", {}, h("thead", {}, h("tr", {}, columns.map(head))), h("tbody", {}, sample.map(sampleRow))),
      ),
    ],
  );
}
