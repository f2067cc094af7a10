// The only way that this page makes elements. A string always becomes a text node, so data can never become markup.

/** An element. A property that starts with "aria-" or "data-" is an attribute; children that are null, undefined or false are left out. */
export function h(tag, properties, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(properties ?? {})) {
    if (key.startsWith("aria-") || key.startsWith("data-") || key === "list") element.setAttribute(key, value);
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

const GRAPHEMES = new Intl.Segmenter();

/** Cuts between characters as a reader sees them, so never inside an emoji. */
export function shorten(text, length) {
  if (text.length <= length) return text;
  return `${text.slice(0, GRAPHEMES.segment(text.slice(0, length + 32)).containing(length - 1).index)}…`;
}

/** A menu of [value, text] pairs, or of texts that are their own values. */
export function menu(choices, chosen, properties = {}) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  const options = pairs.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h("select", properties, options);
}

export const checkbox = (name, properties) =>
  h("label.check", {}, h("input", { type: "checkbox", ...properties }), name);

/** A button that shows a sign, and is named for those who cannot see it. */
export const iconButton = (name, sign, onclick) =>
  h("button.icon", { type: "button", onclick, ariaLabel: name, title: name }, sign);

export function duration(milliseconds) {
  if (milliseconds < 1000) return `${milliseconds.toFixed(milliseconds < 10 && milliseconds % 1 ? 2 : 0)} ms`;
  return milliseconds < 120_000
    ? `${(milliseconds / 1000).toFixed(1)} s`
    : `${count(Math.round(milliseconds / 60_000))} min`;
}

/** A table of items. Each column is {name, cell(item, position), numeric}. */
export function table(columns, items) {
  const cell = (tag, { name, numeric }, content) => h(numeric ? `${tag}.numeric` : tag, { "data-name": name }, content);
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
  const hadFocus = document.activeElement === control;
  control.disabled = true;
  fill(place);
  try {
    await action();
  } catch (error) {
    if (error.name !== "AbortError") fill(place, problem(error));
  } finally {
    control.disabled = false;
    // A disabled control loses the focus.
    if (hadFocus && document.activeElement === document.body) control.focus();
  }
}

/** Shows a modal dialog, and gives whether its action was chosen. Without an action it can only be closed. */
export function ask(title, content, action) {
  const dismiss = button(action ? "Cancel" : "Close", () => dialog.close());
  const dialog = h(
    "dialog.card",
    { ariaLabel: title },
    h(
      "form",
      { method: "dialog" },
      h("h1", {}, title),
      h("div.content", {}, content),
      h("div.actions", {}, dismiss, action && h("button.primary", { value: "yes" }, action)),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((answer) => {
    dialog.onclose = () => {
      dialog.remove();
      answer(dialog.returnValue === "yes");
    };
  });
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Rejects if the signal has aborted by the end of the pause. */
export async function pause(milliseconds, signal) {
  await new Promise((resume) => setTimeout(resume, milliseconds));
  signal?.throwIfAborted();
}

/** Resolves once the element takes room on the screen, which a canvas or a grid needs before it can lay itself out. */
export function whenShown(element) {
  return new Promise((resume) => {
    const observer = new ResizeObserver(() => {
      if (element.clientWidth === 0) return;
      observer.disconnect();
      setTimeout(resume);
    });
    observer.observe(element);
  });
}

/** A button that takes a query to the editor of the space that it is shown in. */
export const editButton = (text, query, kind = "link") =>
  button(text, ({ target }) => target.dispatchEvent(new CustomEvent("edit", { bubbles: true, detail: query })), kind);
