package io.cairngraph.benchmarks.social;

import java.util.Locale;

/** The kinds of work, in the order they run, each with how many times as fast as the fastest rival Cairn aims to be. */
public enum Row {
    OPEN("open the database", Kind.COLD, 0),
    FIRST_QUERY("first 3-hop query after opening", Kind.COLD, 1),
    PROPERTY("property by id", Kind.READ, 2),
    INDEX_EQUALITY("index equality", Kind.READ, 2),
    INDEX_RANGE("index range, 100 rows", Kind.READ, 100),
    INDEX_TOP("top 10 by an indexed key", Kind.RANKING, 100),
    ONE_HOP("1 hop, names", Kind.READ, 2),
    EDGE_FILTER("1 hop, edge filter", Kind.READ, 2),
    TWO_HOPS("2 hops, distinct count", Kind.READ, 3),
    THREE_HOPS("3 hops, distinct count", Kind.READ, 5),
    FIVE_HOPS("5 hops, distinct count", Kind.READ, 8),
    GROUP("2 hops, filter, group", Kind.READ, 2),
    PROJECT("2 hops, where, project with degrees", Kind.READ, 2),
    PATHS("2 hops, simple paths", Kind.READ, 2),
    DEGREE("supernode degree", Kind.SUMMARY, 2),
    TOP_EDGES("supernode, top 10 edges by a key", Kind.RANKING, 2),
    COUNT("count of a label", Kind.SUMMARY, 2),
    SCAN_GROUP("scan, filter, group", Kind.SUMMARY, 2),
    SCAN_DEGREES("scan, top 10 degrees", Kind.RANKING, 2),
    TOP_EDGES_INDEXED("supernode, top 10 edges, vertex-centric index", Kind.RANKING, 100),
    COMMIT("commit a vertex and two edges", Kind.WRITE, 10),
    COMMIT_AND_READ("commit an edge, then 2 hops", Kind.WRITE, 3),
    API_LOAD("load through the API, per element", Kind.WRITE, 5),
    BULK_LOAD("bulk load, per element", Kind.WRITE, 0),
    SIZE("MB on disk", Kind.COLD, 0);

    /** Below this many microseconds, building the traversal is most of a read, and the aim is to draw level. */
    private static final double TINY = 6;

    private enum Kind {
        /** Once, and only on engines that use the disk. */
        COLD,
        /** Other parameters in each turn. */
        READ,
        /** The same query in each turn. */
        SUMMARY,
        /** The same query in each turn, and the order of its results counts. */
        RANKING,
        /** Only engines that use the disk are rivals. */
        WRITE
    }

    private final String title;
    private final Kind kind;
    private final double target;

    Row(String title, Kind kind, double target) {
        this.title = title;
        this.kind = kind;
        this.target = target;
    }

    public String title() {
        return title;
    }

    boolean isOrdered() {
        return kind == Kind.RANKING;
    }

    boolean needsDisk() {
        return kind == Kind.COLD || kind == Kind.WRITE;
    }

    int checkedTurns() {
        return kind == Kind.READ || this == COMMIT_AND_READ ? 4 : 1;
    }

    /** Zero for a row that has no target. */
    double target(double fastestRival) {
        return !needsDisk() && fastestRival < TINY ? 1 : target;
    }

    /** The name on the command line. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
