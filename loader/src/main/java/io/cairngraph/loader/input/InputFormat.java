package io.cairngraph.loader.input;

/** The formats of files that can be loaded. Only an adjacency list has to be named. */
public enum InputFormat {
    /** Delimited text of any kind: its first row tells which. */
    CSV,
    /** Each row is a vertex, then the vertices that its edges lead to. */
    ADJACENCY_LIST,
    /** Each row is a source, a label and a target. */
    TRIPLES,
    GRAPHML,
    GRAPHSON,
    /** A table whose rows are JSON objects, one after another or in an array. */
    JSON_LINES,
    /** An object with lists of nodes and links, as NetworkX and D3 have it. */
    NODE_LINK,
    /** What Neo4j's {@code apoc.export.json} writes. */
    APOC_JSON,
    PARQUET
}
