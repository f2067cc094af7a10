import { h } from "../dom.js";

/** Single quotes keep a shell from reading anything into a name. */
const shellWord = (text) => (/^[\w.:/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

export function loadCommand({ name, user }) {
  const server = location.protocol === "https:" ? location.origin : location.host;
  const login = user === null ? "" : ` --user ${shellWord(user)}`;
  return `bin/cairn load --server ${shellWord(server)} --space ${shellWord(name)}${login} FILE...`;
}

/** What each page shows of a space that has no data. */
export const waysToLoad = (space, ...more) =>
  h(
    "div.welcome",
    {},
    h("h1", {}, "This space is empty"),
    h("p.quiet", {}, space.isAdmin ? "Bring your own files, or start small." : "An admin can load files into it."),
    space.isAdmin &&
      h(
        "a.idea",
        { href: "#load" },
        h("strong", {}, "Load files"),
        h("span.quiet", {}, "Drop CSV, JSON or GraphML files here"),
      ),
    h("div.idea", {}, h("strong", {}, "Load from the command line"), h("code", {}, loadCommand(space))),
    more,
  );
