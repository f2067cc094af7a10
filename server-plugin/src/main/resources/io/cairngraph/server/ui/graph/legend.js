// Above the picture: each label with the property that names its vertices, and a menu of the paths.
import { count, h, menu, plural, shorten } from "../dom.js";
import { labelMark, nameOf, namingKeyOf, namingKeys } from "./names.js";
import { isLink } from "./parts.js";

const MOST_LISTED_PATHS = 500;

export function legendOf(vertices, onRename) {
  return [...Map.groupBy(vertices, ({ label }) => label)].map(([label, members]) => {
    const keys = new Set(members.flatMap(({ properties }) => (properties ?? []).map(({ key }) => key)).sort());
    const onchange = ({ target }) => {
      namingKeys.set(label, target.value);
      onRename();
    };
    const choice = menu(["~id", ...keys], namingKeyOf(members[0]), {
      onchange,
      title: "The property that names these vertices",
    });
    return h("label", {}, labelMark({ label }), h("span.name", {}, label), choice);
  });
}

/** A crowded picture has no room to name each edge. */
export const edgeLegendOf = (edges) =>
  [...Map.groupBy(edges, ({ label }) => label)].map(([label, { length }]) =>
    h("span.edge-label", {}, labelMark({ on: "edge" }), h("span.name", {}, label), h("span.quiet", {}, count(length))),
  );

/** @param onChoice takes a list of the one path that the user chose, or null for all */
export function pathMenu({ paths, lit }, onChoice) {
  if (paths.length < 2) return null;
  const describe = (path, place) => {
    const stops = path.filter((shape) => !isLink(shape)).map((vertex) => shorten(nameOf(vertex), 20));
    return [String(place), shorten(`${place + 1}. ${stops.join(" → ")}`, 100)];
  };
  const onchange = ({ target }) => onChoice(target.value ? [paths[target.value]] : null);
  const choices = [["", `All ${plural(paths.length, "path")}`], ...paths.slice(0, MOST_LISTED_PATHS).map(describe)];
  return menu(choices, lit?.length === 1 ? String(paths.indexOf(lit[0])) : "", { onchange, ariaLabel: "Path" });
}
