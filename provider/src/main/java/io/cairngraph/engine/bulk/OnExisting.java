package io.cairngraph.engine.bulk;

/** What a load does with an element whose id the graph has already. */
public enum OnExisting {
    /** The row is a bad one. */
    FAIL,
    /** The graph keeps its own element; edges of the load may still end at it. */
    SKIP,
    /** The keys that the load gives are replaced, and the element's other keys stay. */
    UPDATE
}
