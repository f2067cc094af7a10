// The only way that this page makes elements. A string always becomes a text node, so data can never become markup.

/** An element. A property that starts with "aria-" is an attribute; children that are null, undefined or false are left out. */
export function h(tag, properties, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(properties ?? {})) {
    if (key.startsWith("aria-") || key === "list") element.setAttribute(key, value);
    else element[key] = value;
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

export const button = (text, onclick, kind) => h(kind ? `button.${kind}` : "button", { type: "button", onclick }, text);

export const field = (name, control) => h("label.field", {}, h("span", {}, name), control);

export const problem = (error) => h("p.problem", { role: "alert" }, error.message);

export const badge = (text, kind = text) => h(`span.badge.${kind}`, {}, text);

export const count = (number) => number.toLocaleString("en");

export const plural = (number, one, many = `${one}s`) => `${count(number)} ${number === 1 ? one : many}`;

export const shorten = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

export function duration(milliseconds) {
  if (milliseconds < 1000) return `${milliseconds.toFixed(milliseconds < 10 && milliseconds % 1 ? 2 : 0)} ms`;
  return milliseconds < 120_000
    ? `${(milliseconds / 1000).toFixed(1)} s`
    : `${count(Math.round(milliseconds / 60_000))} min`;
}

/** A table of items. Each column is {name, cell(item, position), numeric}. */
export function table(columns, items) {
  const cell = (tag, { numeric }, content) => h(numeric ? `${tag}.numeric` : tag, {}, content);
  const row = (item, position) =>
    h(
      "tr",
      {},
      columns.map((column) => cell("td", column, column.cell(item, position))),
    );
  return h(
    "table",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        columns.map((column) => cell("th", column, column.name)),
      ),
    ),
    h("tbody", {}, items.map(row)),
  );
}

/** Runs an action from a button, which waits meanwhile. A failure shows in the given place. */
export async function attempt(control, place, action) {
  control.disabled = true;
  fill(place);
  try {
    await action();
  } catch (error) {
    fill(place, problem(error));
  } finally {
    control.disabled = false;
  }
}
