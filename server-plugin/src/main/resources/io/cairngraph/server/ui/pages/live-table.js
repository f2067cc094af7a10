import { connection, NoAnswer } from "../data/connection.js";
import { fill, h, pause, problem, table } from "../dom.js";

const INTERVAL_MILLISECONDS = 1000;

/** A card with a table that is loaded again every second. Unchanged cells stay, so a click or the focus is not lost. */
export function liveTable({ title, scope, empty, columns, load, keyOf }) {
  const body = h("div.scrolls.stacks");
  const frame = table(columns, []);
  let rows = new Map();

  async function refresh() {
    let items;
    try {
      items = await load();
    } catch (error) {
      // The frame says that the server is away, and the last rows stay meanwhile.
      if (!(error instanceof NoAnswer)) fill(body, problem(error));
      return;
    }
    const fresh = [...table(columns, items).tBodies[0].rows];
    const next = new Map(items.map((item, position) => [keyOf(item), updated(rows.get(keyOf(item)), fresh[position])]));
    const ordered = [...next.values()];
    const shown = frame.tBodies[0].rows;
    if (ordered.length !== shown.length || ordered.some((row, position) => row !== shown[position]))
      fill(frame.tBodies[0], ordered);
    rows = next;
    if (items.length === 0) fill(body, h("p.empty", {}, empty));
    else if (body.firstChild !== frame) fill(body, frame);
  }

  async function follow(signal) {
    while (!signal.aborted) {
      if (!document.hidden && !connection.isAway) await refresh();
      await pause(INTERVAL_MILLISECONDS);
    }
  }

  return {
    element: h("section.card", {}, h("h1", {}, title, scope && h("span.quiet", {}, ` · ${scope}`)), body),
    refresh,
    follow,
  };
}

function updated(row, fresh) {
  if (!row) return fresh;
  [...fresh.cells].forEach(
    (cell, column) => cell.isEqualNode(row.cells[column]) || row.cells[column].replaceWith(cell),
  );
  return row;
}
