// What the page needs to know of a script's text. It reads tokens and brackets only; the server has the grammar.
import { literal } from "./values.js";

const TOKEN =
  /(?<comment>\/\/.*|\/\*[^]*?\*\/)|(?<string>'(?:[^\\']|\\[^])*'?|"(?:[^\\"]|\\[^])*"?)|(?<word>[\p{L}\p{N}_$]+)|\S/gu;
const WRITING_STEPS = new Set("addV addE mergeV mergeE property drop addVertex addEdge remove set".split(" "));
const READING_SERVICE = /^(--list|cairn\.(search\..*|algo\..*|schema|stats|feed\.read|.*\.(list|status|export)))?$/;
const ENDINGS = new Set([
  "toList",
  "toSet",
  "toBulkSet",
  "next",
  "tryNext",
  "hasNext",
  "iterate",
  "explain",
  "profile",
]);

/** Without the comments. Each is {text, start, end, isString, isWord}. */
export const tokensOf = (text) =>
  [...text.matchAll(TOKEN)]
    .filter(({ groups }) => !groups.comment)
    .map(({ 0: token, index, groups }) => ({
      text: token,
      start: index,
      end: index + token.length,
      isString: Boolean(groups.string),
      isWord: Boolean(groups.word),
    }));

export const isOpening = ({ text }) => text === "(" || text === "[" || text === "{";
export const isClosing = ({ text }) => text === ")" || text === "]" || text === "}";

/** Each statement as its outermost steps: {name, inside, start, end}, where start is at the dot. */
export function statementsOf(text) {
  const statements = [[]];
  const tokens = tokensOf(text);
  let depth = 0;
  let opening;
  tokens.forEach((token, at) => {
    if (isOpening(token)) {
      if (depth++ === 0) opening = at;
    } else if (isClosing(token)) {
      if (--depth !== 0 || !tokens[opening - 1]?.isWord) return;
      statements.at(-1).push({
        name: tokens[opening - 1].text,
        inside: text.slice(tokens[opening].end, token.start),
        start: (tokens[opening - 2] ?? tokens[0]).start,
        end: token.end,
      });
    } else if (depth === 0 && (token.text === ";" || (token.isWord && tokens[at - 1]?.text === ")"))) {
      statements.push([]);
    }
  });
  return statements.filter((steps) => steps.length > 0);
}

/** The steps of the statement that gives the results, without those that only fetch them. */
export function lastTraversalOf(text) {
  const steps = statementsOf(text).findLast(([first]) => first.name !== "tx") ?? [];
  return steps.slice(0, steps.findLastIndex(({ name }) => !ENDINGS.has(name)) + 1);
}

/** The script with profile() at its end. The text before stays, so an error's position holds for the original. */
export function profiled(text) {
  const isBalanced = tokensOf(text).reduce((depth, token) => depth + isOpening(token) - isClosing(token), 0) === 0;
  const last = lastTraversalOf(text).at(-1);
  // What is left out must be only an ending. Otherwise the script has an error, which the server will name.
  const rest = tokensOf(text.slice(last?.end)).map((token) => token.text);
  const isEnding = rest.every((word) => ENDINGS.has(word) || /^([.;()]|\d+|g|tx|commit|rollback)$/.test(word));
  return `${last && isBalanced && isEnding ? text.slice(0, last.end) : text}\n.profile(); g.tx().rollback()`;
}

/**
 * What a script may change: "nothing"; "data", all in its transaction; or "more", which is work that no rollback
 * undoes, such as building an index.
 */
export function effectOf(text) {
  const tokens = tokensOf(text);
  const calls = tokens.flatMap(({ text: name }, at) =>
    tokens[at + 1]?.text === "(" ? { name, first: tokens[at + 2] } : [],
  );
  const serviceOf = ({ first }) => (first?.isString ? first.text.slice(1, -1) : first?.text.replace(")", ""));
  const services = calls.filter(({ name }) => name === "call").map(serviceOf);
  const storesValues = tokens.some((token) => /^['"]?(write|detach)['"]?$/.test(token.text));
  if (services.some((name) => !READING_SERVICE.test(name) || (storesValues && name.startsWith("cairn.algo.")))) {
    return "more";
  }
  return calls.some(({ name }) => WRITING_STEPS.has(name)) ? "data" : "nothing";
}

/** The script with each parameter's value in its place, so that it can be read, and run by itself. */
export function inlined(text, bindings) {
  const tokens = tokensOf(text);
  let done = 0;
  let result = "";
  tokens.forEach((token, at) => {
    if (!Object.hasOwn(bindings, token.text) || ["(", ":"].includes(tokens[at + 1]?.text)) return;
    result += text.slice(done, token.start) + literal(bindings[token.text]);
    done = token.end;
  });
  return result + text.slice(done);
}
