package io.cairngraph.catalog;

import io.cairngraph.IndexType;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Graph;

/**
 * An index on some keys of one label. Commits keep it up in every state; only snapshots from {@code since} on may read a
 * ready one.
 */
public record IndexDefinition(
        int id,
        String name,
        Label label,
        List<Integer> keyIds,
        boolean unique,
        IndexType type,
        Map<String, Object> options,
        State state,
        long since) {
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

    /** Whether the search module holds it, so that its keys in the store are not entries. */
    public boolean isSearch() {
        return type != IndexType.ORDERED;
    }

    public static String defaultName(IndexType type, String label, List<String> keys) {
        return (type == IndexType.ORDERED ? "" : type + ":") + label + "(" + String.join(",", keys) + ")";
    }

    IndexDefinition named(String newName) {
        return new IndexDefinition(id, newName, label, keyIds, unique, type, options, state, since);
    }

    public IndexDefinition in(State newState) {
        return new IndexDefinition(id, name, label, keyIds, unique, type, options, newState, since);
    }
}
