package io.cairngraph.catalog;

import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Graph;

/**
 * An index on some keys of one label. Commits keep it up in every state; only snapshots from {@code since} on may read a
 * ready one.
 */
public record IndexDefinition(
        int id, String name, Label label, List<Integer> keyIds, boolean unique, State state, long since) {
    /** Stored by name. */
    public enum State {
        BUILDING,
        READY
    }

    public boolean serves(long snapshot) {
        return state == State.READY && since <= snapshot;
    }

    /** Whether its entries lie with one end of each edge, which is its first key. */
    public boolean isVertexCentric() {
        return Reserved.isEnd(keyIds.get(0));
    }

    /** Whether it holds a declared multiplicity, and so comes and goes with that declaration. */
    public boolean isInternal() {
        return Graph.Hidden.isHidden(name);
    }

    public static String defaultName(String label, List<String> keys) {
        return label + "(" + String.join(",", keys) + ")";
    }

    IndexDefinition named(String newName) {
        return new IndexDefinition(id, newName, label, keyIds, unique, state, since);
    }

    public IndexDefinition in(State newState) {
        return new IndexDefinition(id, name, label, keyIds, unique, newState, since);
    }
}
