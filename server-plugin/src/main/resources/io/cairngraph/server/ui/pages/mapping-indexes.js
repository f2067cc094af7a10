/** How a column is read, as an object, whichever way the mapping has it. */
export function ruleOf({ columns = {} }, column) {
  const given = Object.hasOwn(columns, column) ? columns[column] : {};
  return typeof given === "string" ? { type: given } : { ...given };
}

const keyOf = (table, column) => ruleOf(table, column).name ?? column;

/** A mapping names its indexes by label and key. These are tied to tables and columns, so that they follow corrections. */
export class MappingIndexes {
  #mapping;
  /** Each is {table, columns, index}. One that belongs to no vertex table has only its index. */
  #all;

  constructor(mapping) {
    this.#mapping = mapping;
    this.#all = (mapping.indexes ?? []).map((index) => {
      const table = Object.values(mapping.tables).find(
        (each) => index.on !== "edge" && this.#labelOf(each) === index.label,
      );
      const columnOf = (key) => Object.keys(table.columns ?? {}).find((column) => keyOf(table, column) === key) ?? key;
      return table ? { table, columns: index.keys.map(columnOf), index } : { index };
    });
  }

  /** Null unless the table's rows are vertices of one label. */
  #labelOf(table) {
    if (!table.vertex || table.vertex.labelColumn !== undefined) return null;
    return table.vertex.label ?? Object.keys(this.#mapping.tables).find((name) => this.#mapping.tables[name] === table);
  }

  has(table, column) {
    return this.#all.some((each) => isOn(each, table, column));
  }

  set(table, column, isIndexed) {
    this.#all = this.#all.filter((each) => !isOn(each, table, column));
    if (isIndexed) this.#all.push({ table, columns: [column], index: {} });
  }

  /** Writes them into the mapping as it is now. */
  update() {
    this.#mapping.indexes = this.#all.flatMap(({ table, columns, index }) => {
      if (!table) return index;
      if (this.#labelOf(table) === null || columns.some((column) => ruleOf(table, column).type === "drop")) return [];
      return { ...index, label: this.#labelOf(table), keys: columns.map((column) => keyOf(table, column)) };
    });
  }
}

const isOn = (each, table, column) => each.table === table && each.columns.length === 1 && each.columns[0] === column;
