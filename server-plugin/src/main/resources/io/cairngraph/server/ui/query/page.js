// The editor and its results, beside the labels and the queries that are kept.
import { effectOf } from "../data/script.js";
import { ask, button, field, h, problem } from "../dom.js";
import { Results } from "../results/results.js";
import { createEditor } from "./editor.js";
import { Notebook } from "./notebook.js";
import { parameterNames } from "./parameters.js";
import { Runner } from "./runner.js";
import { createSidebar } from "./sidebar.js";
import { welcome } from "./welcome.js";

export function queryPage(space) {
  const notebook = new Notebook(space);
  /** Each service's name, with those of its parameters. */
  const services = new Map();
  const parameters = h("textarea", {
    rows: 2,
    spellcheck: false,
    placeholder: '{"code": "AUS"} gives a value to the name code in the query',
    ariaLabel: "Parameters as JSON",
    oninput: noteChange,
    onkeydown: (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run(),
  });
  const editor = createEditor({
    run,
    known: () => ({ space, services, parameters: parameterNames(parameters.value) }),
    earlier: () => notebook.history,
    onChange: noteChange,
  });
  const results = new Results(space, { rerun: (request) => start({ ...request, before: "" }) });
  const runner = new Runner(space, { results, editor, onChange: () => (cancel.hidden = !runner.isRunning) });
  const sidebar = createSidebar(space, notebook, { edit, run: editAndRun });
  const cancel = h("button", { type: "button", hidden: true, onclick: () => runner.cancel() }, "Cancel");
  const parametersToggle = button("Parameters", () => showParameters(parameters.hidden));
  let savedName = "";

  function noteChange() {
    notebook.draft = { query: editor.text(), parameters: parameters.value };
    parametersToggle.classList.toggle("in-use", parameters.value.trim() !== "");
    results.compareWith(editor.text());
  }

  function showParameters(isShown) {
    parameters.hidden = !isShown;
    parametersToggle.ariaExpanded = isShown;
  }

  function edit(query, values = parameters.value) {
    // Text that is replaced before it has run would be gone for good.
    const replaced = editor.text().trim();
    if (!notebook.history.includes(replaced)) notebook.remember(replaced);
    parameters.value = values;
    if (values.trim()) showParameters(true);
    editor.show(query);
    editor.focus();
    sidebar.update();
  }

  /** Whether another query can start, which may take stopping the one that runs. */
  async function makeWay() {
    if (!runner.isRunning) return true;
    if (!(await ask("A query is running", "Cancel it, and run this one?", "Run this one"))) return false;
    await runner.cancel();
    return !runner.isRunning;
  }

  async function start(request) {
    if (!request.query || !(await makeWay())) return;
    notebook.remember(request.query);
    sidebar.update();
    runner.start(request);
    results.compareWith(editor.text());
  }

  function run() {
    start({ ...editor.chosen(), parameters: parameters.value });
  }

  async function editAndRun(query) {
    if (!(await makeWay())) return;
    edit(query);
    run();
  }

  async function profile() {
    const request = { ...editor.chosen(), parameters: parameters.value, isProfile: true };
    const warning = "Profiling runs the services that this query calls, and no rollback undoes their work.";
    if (effectOf(request.query) !== "more" || (await ask("Profile a service", warning, "Profile"))) start(request);
  }

  async function save() {
    const entry = { query: editor.text().trim(), parameters: parameters.value };
    if (!entry.query) return;
    const known = notebook.saved.find(({ query }) => query === entry.query)?.name ?? savedName;
    const input = h("input", { required: true, pattern: ".*\\S.*", maxLength: 100, value: known });
    if (!(await ask("Save the query", field("Name", input), "Save"))) return;
    const name = input.value.trim();
    const isTaken = notebook.saved.some((other) => other.name === name && other.query !== entry.query);
    if (isTaken && !(await ask("Replace a saved query", `Another query is saved as “${name}”.`, "Replace"))) return;
    try {
      notebook.save({ name, ...entry });
      savedName = name;
    } catch (error) {
      ask("The query was not saved", problem(error));
    }
    sidebar.update();
  }

  async function learnServices() {
    for (const line of await space.persist(() => space.call("--list", { verbose: true }))) {
      const { name, params } = JSON.parse(line);
      services.set(name, Object.keys(params));
    }
  }

  const { draft } = notebook;
  parameters.value = draft.parameters;
  editor.show(draft.query);
  showParameters(draft.parameters.trim() !== "");
  space.onSchema(() => results.isBlank && space.isKnown && results.say(welcome(space, editAndRun)));
  runner.resume();
  // Completion does without them if they cannot be had.
  learnServices().catch(() => {});

  const key = (keys, does) => [h("kbd", {}, keys), ` ${does}`];
  const toolbar = h(
    "div.toolbar",
    {},
    button("Run", run, "primary"),
    button("Profile", profile),
    parametersToggle,
    button("Save", save),
    cancel,
    h("span.keys.quiet", {}, key("Ctrl+Enter", "runs"), key("Ctrl+Space", "completes"), key("Alt+↑", "recalls")),
  );
  return {
    element: h(
      "div.query-page",
      {},
      h("div.workspace", {}, h("section.card", {}, editor.element, parameters, toolbar), results.element),
      sidebar.element,
    ),
    edit,
    open() {
      editor.refresh();
      if (document.activeElement === document.body) editor.focus();
    },
  };
}
