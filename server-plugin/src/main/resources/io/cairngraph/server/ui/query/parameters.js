import { number } from "../data/graphson.js";

const EXAMPLE = '{"code": "AUS"}';

/** The values that a JSON object gives to a script's names. Numbers keep every digit. */
export function parseParameters(text) {
  if (!text.trim()) return {};
  let parameters;
  try {
    parameters = JSON.parse(text, (key, value, { source }) => (typeof value === "number" ? number(source) : value));
  } catch (error) {
    throw new Error(`The parameters must be JSON, such as ${EXAMPLE}. ${error.message}`, { cause: error });
  }
  if (!text.trim().startsWith("{")) throw new Error(`The parameters must be a JSON object, such as ${EXAMPLE}.`);
  return parameters;
}

/** The names alone, also while the text is unfinished. */
export const parameterNames = (text) => [...text.matchAll(/"(\w+)"\s*:/g)].map(([, name]) => name);
