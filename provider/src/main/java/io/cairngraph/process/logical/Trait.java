package io.cairngraph.process.logical;

/** Something that a part of a plan reads or does. */
public enum Trait {
    /** Reads the row's present object. */
    CURRENT,
    /** Reads the path, of which TinkerPop keeps only the labelled objects unless some step asks for all. */
    PATH,
    /** Only of a traversal's identity: its paths have every object. */
    WHOLE_PATH,
    SACK,
    LOOPS,
    /** Tells rows apart by any of their labels. */
    ALL_LABELS,
    /** Shows the order of the entries of a map. */
    ENTRY_ORDER,
    SIDE_EFFECTS,
    /** It shows how often it runs, and in which order. */
    EFFECT,
    /** Changes the graph or a side effect while rows are still on their way. */
    WRITES,
    /** One row of bulk two gives another answer than two rows. */
    BULK,
    /** Looks beyond one row. */
    STREAM,
    /** Throws for some rows, and so must meet no row that it would not meet as written. */
    MAY_FAIL,
    /** Holds one of TinkerPop's steps, which has a state and so cannot stand in two places. */
    OPAQUE,
    /** Must run on the caller's thread. */
    OWN_THREAD;

    @SuppressWarnings("EnumOrdinal") // The bits are never stored.
    int bit() {
        return 1 << ordinal();
    }
}
