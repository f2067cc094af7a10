// CodeMirror, taught Gremlin.
import { h } from "./dom.js";
import { literal } from "./values.js";

const STEPS =
  `E V addE addV aggregate all and any as asBool asDate asNumber asString barrier both bothE bothV branch by call cap
  choose coalesce coin combine concat conjoin connectedComponent constant count cyclicPath dateAdd dateDiff dedup difference discard
  disjunct drop element elementMap emit explain fail filter flatMap fold format from group groupCount has hasId hasKey hasLabel hasNot
  hasValue id identity in inE inV index inject intersect is key label length limit local loops map match math max mean merge mergeE
  mergeV min none not option optional or order otherV out outE outV pageRank path peerPressure product profile project properties
  property propertyMap range repeat replace reverse sack sample select shortestPath sideEffect simplePath skip split subgraph substring
  sum tail timeLimit times to toLower toUpper tree trim unfold union until value valueMap values where with withSack withSideEffect
  withStrategies withoutStrategies`.split(/\s+/);

const ARGUMENTS =
  `asc between containing datetime desc endingWith eq gt gte inside keys lt lte neq notContaining onCreate onMatch outside
  regex shuffle startingWith typeOf within without`.split(/\s+/);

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
 * @param names gives the labels and keys to offer inside quotes
 * @param earlier gives the history, newest first
 */
export function createEditor({ run, names, earlier }) {
  const element = h("div.editor");
  let recalled = -1;
  let draft = "";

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
    editor.focus();
  }

  const editor = CodeMirror(element, {
    mode: "gremlin",
    placeholder: "g.V().limit(10)",
    screenReaderLabel: "Gremlin query",
    lineWrapping: true,
    matchBrackets: true,
    autoCloseBrackets: true,
    extraKeys: {
      "Ctrl-Enter": () => run(),
      "Cmd-Enter": () => run(),
      "Ctrl-Space": () => editor.showHint({ hint: () => completions(editor, names()), completeSingle: false }),
      "Alt-Up": () => recall(1),
      "Alt-Down": () => recall(-1),
      // Tab moves on, as everywhere else in the page.
      Tab: false,
      "Shift-Tab": false,
    },
  });
  editor.on("change", (unused, { origin }) => origin === "setValue" || (recalled = -1));

  return {
    element,
    show,
    query: () => (editor.getSelection() || editor.getValue()).trim(),
    /** CodeMirror measures itself, which it can do only while it is in the document. */
    attached() {
      editor.refresh();
      editor.focus();
    },
  };
}

function completions(editor, names) {
  const cursor = editor.getCursor();
  const token = editor.getTokenAt(cursor);
  const at = (ch) => CodeMirror.Pos(cursor.line, ch);
  const matching = (words, start) => words.filter((word) => word.toLowerCase().startsWith(start.toLowerCase()));
  if (token.type === "string") {
    const typed = token.string.slice(1, cursor.ch - token.start);
    const list = matching(names, typed).map((name) => ({ text: literal(name), displayText: name }));
    return { list, from: at(token.start), to: at(token.end) };
  }
  const [, dot, typed] = editor
    .getLine(cursor.line)
    .slice(0, cursor.ch)
    .match(/(\.?)(\w*)$/);
  return {
    list: matching(dot ? STEPS : [...ARGUMENTS, ...STEPS], typed),
    from: at(cursor.ch - typed.length),
    to: cursor,
  };
}
