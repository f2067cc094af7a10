// Loading files: drop them, correct the suggested mapping, and follow the load to its summary.
import { NoAnswer } from "../data/connection.js";
import { Stored } from "../data/storage.js";
import {
  attempt,
  button,
  checkbox,
  count,
  download,
  duration,
  field,
  fill,
  h,
  menu,
  plural,
  problem,
  shorten,
  table,
} from "../dom.js";
import { labelMark } from "../graph/names.js";
import { loadCommand } from "./empty-space.js";
import { mappingForm } from "./mapping-form.js";
import { badRowsFileOf, droppedFiles, newFolder, readFile, removeFile, upload, withShortPaths } from "./uploads.js";

const ON_EXISTING = [
  ["fail", "is a bad row"],
  ["skip", "stays as it is"],
  ["update", "is updated"],
];

const inThePagesWords = (text) => withShortPaths(text).replaceAll("--skip-bad-rows", "“Skip bad rows”");

export function loadPage(space) {
  const command = h("p.quiet", {}, "From the command line: ", h("code", {}, loadCommand(space)));
  if (!space.isAdmin) {
    return {
      element: h("div.page", {}, h("section.card", {}, h("h1", {}, "Loading files needs the admin role"), command)),
    };
  }
  /** {folder, names, job}: the files that this tab has on the server, and their load once it has started. */
  const stored = new Stored(sessionStorage, "load", space);
  const status = h("div");
  const work = h("div.view.stack");
  const chooser = h("input", {
    type: "file",
    multiple: true,
    hidden: true,
    onchange: () => {
      add([...chooser.files].map((file) => ({ name: file.name, file })));
      chooser.value = "";
    },
  });
  const choose = button("Choose files", () => chooser.click());
  const target = h(
    "section.card.drop-target",
    {},
    h("h1", {}, "Drop files or folders here"),
    h(
      "p.quiet",
      {},
      "Tables as CSV or Parquet, and graphs as GraphSON, GraphML or JSON. Nothing is loaded until you say so.",
    ),
    choose,
    chooser,
    command,
  );
  let batch = stored.get();
  let shown = new AbortController();

  function keep(next) {
    batch = next;
    if (next) stored.set(next);
    else stored.remove();
  }

  function showWork(...children) {
    shown.abort();
    shown = new AbortController();
    fill(
      work,
      children.map((child) =>
        typeof child === "function" ? child(AbortSignal.any([shown.signal, space.signal])) : child,
      ),
    );
  }

  /** Runs one stage, during which no other can start. */
  async function stage(action) {
    if (choose.disabled) return;
    work.inert = true;
    await attempt(choose, status, () =>
      action().catch((error) => {
        throw error.name === "AbortError" ? error : new Error(inThePagesWords(error.message), { cause: error });
      }),
    );
    work.inert = false;
    if (status.querySelector("progress")) fill(status);
    status.scrollIntoView({ block: "nearest" });
  }

  /** Shows a bar, and returns what moves it. */
  function progress(onCancel) {
    const [text, bar] = [h("span.name"), h("progress")];
    fill(status, h("section.card.progress", { role: "status" }, bar, text, onCancel && button("Cancel", onCancel)));
    status.scrollIntoView({ block: "nearest" });
    return (words, done, total) => {
      fill(text, words);
      if (total > 0) Object.assign(bar, { max: total, value: done });
      else bar.removeAttribute("value");
    };
  }

  function discard() {
    if (batch) [batch.folder, batch.hasBadRows && badRowsFileOf(batch.folder)].filter(Boolean).forEach(removeFile);
    keep(null);
    showWork();
    fill(status);
  }

  /** Files that come later join those that wait, and replace any of their names. */
  function add(files) {
    if (files.length === 0) return;
    stage(async () => {
      if (batch?.isLoaded) discard();
      const { folder, names } = batch ?? { folder: newFolder(space), names: [] };
      const fresh = [...new Map(files.map((each) => [each.name, each])).values()];
      const remove = (all) => Promise.all(all.map(({ name }) => removeFile(`${folder}/${name}`)));
      const others = names.filter((name) => !fresh.some((each) => each.name === name));
      const stop = new AbortController();
      const report = progress(() => stop.abort());
      await remove(fresh.filter(({ name }) => names.includes(name)));
      keep({ folder, names: others });
      try {
        await upload(
          folder,
          fresh,
          (name, ...bytes) => report(`Sending ${name}`, ...bytes),
          AbortSignal.any([stop.signal, space.signal]),
        );
      } catch (error) {
        // Half a file must not be loaded, so a folder that may hold one is given up.
        discard();
        throw error;
      }
      keep({ folder, names: [...others, ...fresh.map(({ name }) => name)] });
      await suggest();
    });
  }

  async function suggest() {
    progress()("Reading the files…");
    const startOver = button("Start over", discard);
    showWork(
      h(
        "section.card",
        {},
        h("h1", {}, plural(batch.names.length, "file")),
        h("div.fields", {}, h("span", {}, shorten(batch.names.join(", "), 500)), startOver),
      ),
    );
    const [suggestion] = await space.persist(() => space.call("cairn.load.suggest", { files: [batch.folder] }));
    const { tables, mapping, notes = [], selfDescribing = [] } = suggestion;
    const skip = checkbox("Skip bad rows, and list them");
    const onExisting = menu(ON_EXISTING);
    const onsubmit = (event) => {
      event.preventDefault();
      const options = { mapping: tables.length ? mapping : undefined, onExisting: onExisting.value };
      stage(() =>
        start(skip.control.checked ? { ...options, skipBadRows: true, path: badRowsFileOf(batch.folder) } : options),
      );
    };
    // JSON is YAML too, but has none of the suggestion's comments.
    const asJson = () => JSON.stringify(mapping, null, 2);
    const suggested = asJson();
    const save = () => download("mapping.yaml", new Blob([asJson() === suggested ? suggestion.yaml : asJson()]));
    showWork((signal) =>
      h(
        "form.view.stack",
        { onsubmit },
        h(
          "section.card",
          {},
          h("h1", {}, `${plural(batch.names.length, "file")} to load`),
          notes.map((note) => h("p.quiet", {}, withShortPaths(note))),
          selfDescribing.length > 0 && h("p.quiet", {}, `These need no mapping: ${selfDescribing.join(", ")}`),
          h(
            "div.fields",
            {},
            field("An element that the graph has", onExisting),
            skip,
            h("button.primary", {}, "Load"),
            startOver,
            tables.length > 0 && button("Download the mapping", save, "link"),
          ),
        ),
        tables.length > 0 && mappingForm(suggestion, signal),
      ),
    );
  }

  async function start(options) {
    progress()("Starting…");
    const jobs = () => space.persist(() => space.call("cairn.job.list"));
    const newest = Math.max(0, ...(await jobs()).map(({ id }) => id));
    let job;
    try {
      [job] = await space.call("cairn.load", { files: [batch.folder], ...options, wait: false });
    } catch (error) {
      if (!(error instanceof NoAnswer)) throw error;
      job = (await jobs()).find(({ id, kind }) => id > newest && /load/i.test(kind));
      if (!job) throw new Error("The server went away before the load began. Nothing was loaded.", { cause: error });
    }
    keep({ ...batch, job: job.id, hasBadRows: batch.hasBadRows || Boolean(options.path) });
    await follow(job);
  }

  async function follow(job) {
    // A load that has just ended can no longer be cancelled, and then its summary follows.
    const report = progress(() => space.call("cairn.job.cancel", { id: job.id }).catch(() => {}));
    try {
      const summary = await space.outcomeOf(job, ({ stage: words = "Loading…", done, total }) =>
        report(words, done, total),
      );
      removeFile(batch.folder);
      keep({ ...batch, isLoaded: true });
      const badRows = badRowsFileOf(batch.folder);
      showWork(summaryOf(summary, async () => download("bad-rows.jsonl", await readFile(badRows, space.signal))));
      space.refresh();
    } catch (error) {
      if (space.signal.aborted) return;
      keep({ ...batch, job: undefined });
      if (!work.querySelector("form")) await suggest();
      throw error;
    }
  }

  if (batch?.isLoaded || batch?.names.length === 0) discard();
  else if (batch) stage(() => (batch.job ? follow({ id: batch.job }) : suggest()));

  const element = h(
    "div.page.load-page",
    {
      ondragover: () => target.classList.add("over"),
      ondragleave: () => target.classList.remove("over"),
      ondrop: ({ dataTransfer }) => {
        target.classList.remove("over");
        droppedFiles(dataTransfer).then(add, (error) => fill(status, problem(error)));
      },
    },
    target,
    status,
    work,
  );
  return { element };
}

function summaryOf(summary, saveBadRows) {
  const { vertices, edges, milliseconds, badRows, firstBadRows = [], notes = [], details = {} } = summary;
  const labels = [
    ["vertex", summary.vertexLabels],
    ["edge", summary.edgeLabels],
  ].flatMap(([on, counts = {}]) => Object.entries(counts).map(([label, members]) => ({ on, label, members })));
  // The bad rows have a table of their own.
  const remarks = [...notes, ...Object.entries(details).map(([what, times]) => `${what}: ${count(times)}`)].filter(
    (remark) => !/^(Skipped|Every skipped row|bad rows skipped)\b/.test(remark),
  );
  const failure = h("div");
  const save = button("Download all bad rows", () => attempt(save, failure, saveBadRows), "link");
  return [
    h(
      "section.card",
      { role: "status" },
      h(
        "h1",
        {},
        `Loaded ${plural(vertices, "vertex", "vertices")} and ${plural(edges, "edge")} in ${duration(milliseconds)}`,
      ),

      h(
        "div.fields",
        {},
        h("a", { href: "#schema" }, "See the schema"),
        h("a", { href: "#explore" }, "Explore the graph"),
      ),
      table(
        [
          { name: "Label", cell: (each) => [labelMark(each), " ", each.label] },
          { name: "Loaded", numeric: true, cell: ({ members }) => count(members) },
        ],
        labels,
      ),
      remarks.length > 0 &&
        h(
          "ul.quiet.remarks",
          {},
          remarks.map((remark) => h("li", {}, withShortPaths(remark))),
        ),
    ),
    badRows > 0 &&
      h(
        "section.card.stacks",
        {},
        h("h1", {}, `${plural(badRows, "bad row")} skipped `, save),
        failure,
        table(
          [
            { name: "File", cell: ({ file }) => withShortPaths(file) },
            { name: "Line", numeric: true, cell: ({ line }) => count(line) },
            { name: "Column", cell: ({ column }) => column },
            { name: "Cause", cell: ({ cause }) => cause },
          ],
          firstBadRows,
        ),
      ),
  ];
}
