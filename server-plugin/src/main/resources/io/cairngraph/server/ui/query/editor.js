// CodeMirror, taught Gremlin. It adds no closing quote or bracket by itself: what is typed is what stands there.
import { h } from "../dom.js";
import { completionsAt } from "./completion.js";

CodeMirror.defineSimpleMode("gremlin", {
  start: [
    { regex: /'(?:[^\\']|\\.)*'?|"(?:[^\\"]|\\.)*"?/, token: "string" },
    { regex: /\/\/.*/, token: "comment" },
    { regex: /\d[\d_]*(?:\.\d+)?(?:e[+-]?\d+)?[bsilnfdm]?/i, token: "number" },
    { regex: /(?:true|false|null|NaN|Infinity)\b/, token: "number" },
    { regex: /[A-Za-z_]\w*(?=\s*\()/, token: "keyword" },
    { regex: /[A-Za-z_]\w*/, token: "variable" },
  ],
});

/**
 * @param known gives what completion can offer
 * @param earlier gives the history's texts, newest first
 */
export function createEditor({ run, known, earlier, onChange }) {
  const element = h("div.editor");
  let recalled = -1;
  let draft = "";
  let unmark = () => {};

  function recall(step) {
    const queries = earlier();
    const next = recalled + step;
    if (next < -1 || next >= queries.length) return;
    if (recalled === -1) draft = editor.getValue();
    show(next === -1 ? draft : queries[next]);
    recalled = next;
  }

  function show(query) {
    recalled = -1;
    editor.setValue(query);
    editor.setCursor(editor.lineCount(), 0);
  }

  function hint() {
    const { from, to, choices } = completionsAt(editor.getValue(), editor.indexFromPos(editor.getCursor()), known());
    return {
      from: editor.posFromIndex(from),
      to: editor.posFromIndex(to),
      list: choices.map(({ text, shown }) => ({ text, displayText: shown })),
    };
  }

  const editor = CodeMirror(element, {
    mode: "gremlin",
    placeholder: "g.V().limit(10)",
    screenReaderLabel: "Gremlin query",
    lineNumbers: true,
    lineWrapping: true,
    matchBrackets: true,
    extraKeys: {
      "Ctrl-Enter": () => run(),
      "Cmd-Enter": () => run(),
      "Ctrl-Space": () => editor.showHint({ hint, completeSingle: false }),
      "Alt-Up": () => recall(1),
      "Alt-Down": () => recall(-1),
      // Tab moves on, as everywhere else in the page.
      Tab: false,
      "Shift-Tab": false,
    },
  });
  // While an input method composes, the keys are its own.
  editor.on("keydown", (unused, event) => (event.codemirrorIgnore = event.isComposing));
  editor.on("changes", (unused, [{ origin }]) => {
    if (origin !== "setValue") recalled = -1;
    unmark();
    onChange();
  });

  return {
    element,
    show,
    text: () => editor.getValue(),
    focus: () => editor.focus(),

    /** The selection, or else everything, with the text that stands before it. */
    chosen() {
      const whole = editor.getValue();
      const [from, to] = ["from", "to"].map((end) => editor.indexFromPos(editor.getCursor(end)));
      const [start, part] = from === to ? [0, whole] : [from, whole.slice(from, to)];
      return { query: part.trim(), before: whole.slice(0, start + part.length - part.trimStart().length) };
    },

    /** Marks a place in what was chosen, unless that text has changed. Returns its {line, ch}, from 0, if so. */
    markError({ query, before }, { offset, length }) {
      unmark();
      if (!editor.getValue().startsWith(before + query)) return null;
      // An error at the very end has no character of its own.
      const start = before.length + Math.min(offset, query.length - 1);
      const from = editor.posFromIndex(start);
      const mark = editor.markText(from, editor.posFromIndex(start + Math.max(1, length)), { className: "wrong" });
      const line = editor.addLineClass(from.line, "gutter", "wrong-line");
      unmark = () => {
        mark.clear();
        editor.removeLineClass(line, "gutter", "wrong-line");
        unmark = () => {};
      };
      editor.scrollIntoView(from);
      return from;
    },
    unmark: () => unmark(),

    /** CodeMirror measures itself, which it can do only while it is shown. */
    refresh: () => editor.refresh(),
  };
}
