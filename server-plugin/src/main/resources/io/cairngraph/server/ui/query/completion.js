// What can stand at the cursor, judged by the step and the argument that it is in.
import { isClosing, isOpening, tokensOf } from "../data/script.js";
import { literal } from "../data/values.js";

const words = (text) => text.trim().split(/\s+/);

const SOURCE_STEPS =
  words(`V E addE addV call inject mergeE mergeV tx union with withBulk withComputer withPath withSack
  withSideEffect withStrategies withoutStrategies`);
const STEPS =
  words(`E V addE addV aggregate all and any as asBool asDate asNumber asString barrier both bothE bothV branch
  by call cap choose coalesce coin combine concat conjoin connectedComponent constant count cyclicPath dateAdd dateDiff dedup
  difference discard disjunct drop element elementMap emit explain fail filter flatMap fold format from group groupCount has
  hasId hasKey hasLabel hasNot hasValue id identity in inE inV index inject intersect is key label length limit local loops
  lTrim map match math max mean merge mergeE mergeV min none not option optional or order otherV out outE outV pageRank path
  peerPressure product profile project properties property propertyMap range repeat replace reverse rTrim sack sample select
  shortestPath sideEffect simplePath skip split subgraph substring sum tail timeLimit times to toLower toUpper tree trim unfold
  union until value valueMap values where with`);
const PREDICATES = words(`between containing endingWith eq gt gte inside lt lte neq notContaining notEndingWith notRegex
  notStartingWith outside regex startingWith typeOf within without`);
const CONSTANTS = words("asc datetime desc keys list onCreate onMatch set shuffle single");

const EDGE_STEPS = words("out in both outE inE bothE addE");
const KEY_STEPS = words("values valueMap elementMap properties propertyMap hasKey hasNot by");
const NAME_STEPS = words("select from to where dedup cap");
const GIVES = {
  edge: words("E outE inE bothE addE mergeE"),
  vertex: words("V out in both outV inV bothV otherV addV mergeV"),
};

/**
 * The choices at an offset, as {from, to, choices: [{text, shown}]}. The range covers only the word or the string that
 * is being written.
 *
 * @param known {space, services, parameters}: services maps each name to its parameters' names
 */
export function completionsAt(text, cursor, known) {
  const before = tokensOf(text.slice(0, cursor));
  const last = before.at(-1)?.end === cursor ? before.at(-1) : null;
  const gap = text.slice(before.at(-1)?.end ?? 0, cursor);
  if (/\/\/.*$/.test(gap)) return { from: cursor, to: cursor, choices: [] };
  const isInString = last?.isString && !isClosed(last.text);
  const current = isInString || last?.isWord ? before.pop() : null;
  const from = current?.start ?? cursor;
  const after = text.slice(cursor).match(/.*/)[0];
  const context = contextOf(before);

  if (isInString) {
    const quote = current.text[0];
    const quoted = (name) => (quote === "'" ? literal(name) : JSON.stringify(name));
    const names = matching(namesIn(context, known), current.text.slice(1));
    return {
      from,
      to: cursor + restOfString(after, quote).length,
      choices: names.map((name) => ({ text: quoted(name), shown: name })),
    };
  }
  const typed = current?.text ?? "";
  const isAfterDot = before.at(-1)?.text === ".";
  const names = isAfterDot || context.isMapKey ? [] : namesIn(context, known, false);
  return {
    from,
    to: cursor + after.match(/^[\p{L}\p{N}_]*/u)[0].length,
    choices: [
      ...matching(names, typed).map((name) => ({ text: literal(name), shown: literal(name) })),
      ...matching(wordsIn(context, before, known), typed).map((word) => ({ text: word, shown: word })),
    ],
  };
}

const isClosed = (string) => /^'(?:[^\\']|\\[^])*'$|^"(?:[^\\"]|\\[^])*"$/.test(string);

/** What follows the cursor of a string. If the line's quotes do not pair up, the string is open and ends with its word. */
function restOfString(after, quote) {
  const [own, ...later] = tokensOf(quote + after);
  const isPaired = [own, ...later].every((token) => !token.isString || isClosed(token.text));
  return isPaired ? own.text.slice(1) : after.match(/^[\p{L}\p{N}_]*/u)[0];
}

function matching(candidates, typed) {
  const place = (candidate) => candidate.toLowerCase().indexOf(typed.toLowerCase());
  const all = [...new Set(candidates)];
  return [...all.filter((each) => place(each) === 0), ...all.filter((each) => typed.length > 2 && place(each) > 0)];
}

/** The step that is open at the end of the tokens, its argument, and what flows into it. */
function contextOf(tokens) {
  const open = [{ step: null, strings: [] }];
  const named = [];
  tokens.forEach((token, at) => {
    const frame = open.at(-1);
    if (isOpening(token)) {
      const { on, labels } = frame;
      open.push(
        token.text === "("
          ? { step: tokens[at - 1]?.text, position: 0, strings: [], on, labels }
          : { ...frame, isMap: true },
      );
    } else if (isClosing(token) && open.length > 1) {
      const { step, strings, position, isMap } = open.pop();
      if (isMap) return;
      const on = Object.keys(GIVES).find((kind) => GIVES[kind].includes(step));
      if (on) Object.assign(open.at(-1), { on, labels: /^(.+E|addV)$/.test(step) ? strings : [] });
      if (step === "hasLabel") open.at(-1).labels = strings;
      if (step === "has" && position === 2) open.at(-1).labels = strings.slice(0, 1);
      if (["as", "aggregate", "project"].includes(step)) named.push(...strings);
    } else if (token.text === ",") frame.position++;
    else if (token.isString) frame.strings.push(token.text.slice(1, -1));
  });
  const frame = open.at(-1);
  const isValue = tokens.at(-1)?.text === ":";
  const mapKey = isValue ? tokens.at(-2)?.text.replace(/['"]/g, "") : null;
  return { ...frame, named, mapKey, isMapKey: frame.isMap && !isValue };
}

/** @param orAny whether to give every label and key where the step does not tell */
function namesIn({ step, position, strings, on, labels, named, isMapKey, mapKey }, { space, services }, orAny = true) {
  const labelsOn = (kind) => (kind ? space.labelsOn(kind) : space.labels);
  const namesOn = (kind) => labelsOn(kind).map(({ label }) => label);
  const keysOf = (names, kind = on) => {
    const chosen = labelsOn(kind).filter(({ label }) => names?.includes(label));
    return (chosen.length ? chosen : labelsOn(kind))
      .flatMap(({ properties }) => properties.map(({ key }) => key))
      .sort();
  };
  if (step === "call") {
    if (position === 0 && !mapKey) return [...services.keys()].sort();
    if (mapKey === "index" || mapKey === "name") return space.indexes.map(({ name }) => name);
    if (mapKey === "label") return namesOn(null);
    if (isMapKey) return services.get(strings[0]) ?? [];
  }
  if (EDGE_STEPS.includes(step)) return namesOn("edge");
  if (step === "addV") return namesOn("vertex");
  if (step === "hasLabel") return namesOn(on);
  if (KEY_STEPS.includes(step)) return keysOf(labels);
  if (step === "property") return strings.length === 0 ? keysOf(labels) : [];
  if (step === "has") {
    if (position === 0) return [...keysOf(labels), ...(labels?.length ? [] : namesOn(on))];
    return position === 1 && namesOn(on).includes(strings[0]) ? keysOf(strings) : [];
  }
  if (NAME_STEPS.includes(step)) return named;
  return orAny && !PREDICATES.includes(step) ? [...namesOn(null), ...keysOf([], null)] : [];
}

function wordsIn({ step, strings, isMapKey }, before, { services, parameters }) {
  if (before.at(-1)?.text === ".") {
    const owner = before.at(-2)?.text;
    return owner === "g" ? SOURCE_STEPS : owner === "P" || owner === "TextP" ? PREDICATES : STEPS;
  }
  if (step === null) return ["g"];
  if (step === "call" && isMapKey) return services.get(strings[0]) ?? [];
  return [...parameters, ...PREDICATES, ...CONSTANTS, ...STEPS];
}
