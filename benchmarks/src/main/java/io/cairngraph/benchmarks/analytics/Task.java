package io.cairngraph.benchmarks.analytics;

import io.cairngraph.benchmarks.harness.Engine;
import java.util.Locale;

/** A row of the analytics benchmark. */
public enum Task {
    PAGE_RANK("PageRank, 20 iterations", Engine.ARCADEDB),
    WCC("connected components", Engine.ARCADEDB),
    BFS("BFS", Engine.ARCADEDB),
    PAIR("shortest path of a pair", Engine.ARCADEDB),
    LABEL_PROPAGATION("label propagation, 10 rounds", Engine.ARCADEDB),
    LCC("clustering coefficients", Engine.ARCADEDB),
    SSSP("weighted distances", Engine.ARCADEDB),
    SCC("strong components", Engine.CAIRN),
    K_CORE("k-core", Engine.CAIRN),
    LOUVAIN("Louvain", Engine.CAIRN),
    BETWEENNESS("betweenness, 16 samples", Engine.CAIRN),
    AFTER_COMMIT("commit an edge, then PageRank", Engine.CAIRN),
    WRITE("BFS with write", Engine.CAIRN),
    PAGE_RANK_STEP("pageRank()", Engine.TINKERGRAPH),
    COMPONENT_STEP("connectedComponent()", Engine.TINKERGRAPH),
    PEER_PRESSURE_STEP("peerPressure()", Engine.TINKERGRAPH),
    PATH_STEP("shortestPath() of a pair", Engine.TINKERGRAPH);

    private final String title;
    private final Engine rival;

    Task(String title, Engine rival) {
        this.title = title;
        this.rival = rival;
    }

    String title() {
        return title;
    }

    /** Cairn itself where no rival is timed. */
    Engine rival() {
        return rival;
    }

    /** Whether it is a service that only reads, and gives a row for each vertex. */
    boolean hasManyRows() {
        return rival != Engine.TINKERGRAPH && this != PAIR && this != WRITE && this != AFTER_COMMIT;
    }

    /** The row of a run that must first read the graph from the store. */
    String cold() {
        return this + ", cold";
    }

    /** The name on the command line. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
