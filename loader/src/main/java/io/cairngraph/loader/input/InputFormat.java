package io.cairngraph.loader.input;

/** The formats of files that can be loaded. Only an adjacency list has to be named. */
public enum InputFormat {
    /** Delimited text of any kind: its first row tells which. */
    CSV,
    /** Each row is a vertex, then the vertices that its edges lead to. */
    ADJACENCY_LIST,
    GRAPHML,
    GRAPHSON
}
