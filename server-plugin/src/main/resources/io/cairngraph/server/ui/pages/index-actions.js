import { literal } from "../data/values.js";

/** Resolves when the index is ready. It is built by a job, which outlives the page. */
export async function createIndex(space, index) {
  // Asking again for the same index gives the same job, or finds it done.
  const [job] = await space.persist(() => space.call("cairn.index.create", { ...index, wait: false }));
  try {
    await space.outcomeOf(job);
  } finally {
    space.refresh();
  }
}

/** A query to start from, for a search index. */
export function searchQueryOf({ name, type, dimensions }) {
  const asked = {
    text: "query: 'words to find'",
    geo: "near: [-0.13, 51.51]",
    vector: `vector: [${Array.from({ length: dimensions }, (unused, place) => (place ? "0.0" : "1.0")).join(", ")}]`,
  };
  return `g.call('cairn.search.${type}', [index: ${literal(name)}, ${asked[type]}, limit: 10])`;
}
