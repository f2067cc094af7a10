package io.cairngraph.benchmarks.harness;

import java.util.Locale;

/** The databases that are compared. */
public enum Engine {
    CAIRN("Cairn", 17),
    TINKERGRAPH("TinkerGraph", 17),
    JANUSGRAPH("JanusGraph", 17),
    ARCADEDB_GREMLIN("ArcadeDB 25", 17),
    ARCADEDB("ArcadeDB 26", 21),
    KUZU("Kuzu", 17),
    NEO4J("Neo4j", 17),
    DUCKDB("DuckDB", 17);

    private final String title;
    private final int oldestJava;

    Engine(String title, int oldestJava) {
        this.title = title;
        this.oldestJava = oldestJava;
    }

    public String title() {
        return title;
    }

    int oldestJava() {
        return oldestJava;
    }

    public boolean usesDisk() {
        return this != TINKERGRAPH;
    }

    public boolean speaksGremlin() {
        return isBuiltIn() || this == JANUSGRAPH || this == ARCADEDB_GREMLIN;
    }

    /** Whether this module's own classpath holds the engine. The others have a folder under {@code rivals}. */
    boolean isBuiltIn() {
        return this == CAIRN || this == TINKERGRAPH;
    }

    /** The name on the command line and in folders. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
