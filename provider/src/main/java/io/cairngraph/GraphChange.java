package io.cairngraph;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the change feed.
 *
 * @param position where to go on reading after this entry
 * @param commit the same for all entries of one transaction, and greater for a later one
 * @param label null where the change concerns every label
 * @param id the element's, for the first four operations
 * @param from an edge's source's id
 * @param to an edge's target's id
 * @param cascades whether the vertex had so many edges that their removal has no entries of its own
 */
public record GraphChange(
        String position,
        long commit,
        Instant time,
        Operation operation,
        boolean isOnEdges,
        @Nullable String label,
        @Nullable Object id,
        @Nullable Object from,
        @Nullable Object to,
        @Nullable Image before,
        @Nullable Image after,
        boolean cascades) {
    /** Stored by name. */
    public enum Operation {
        ADD,
        UPDATE,
        DROP,
        /** An element whose TTL had ended was removed from the store. */
        EXPIRE,
        /** A bulk load or a repair changed any number of elements, which have no entries. */
        LOAD,
        /** Every element was dropped. */
        CLEAR,
        /** A rename, a dropped key or a new default changed how elements read, without writing them. */
        ALTER;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * All properties of an element.
     *
     * @param values as {@code valueMap()} gives them: for a vertex, a list under each key
     * @param meta for keys that have meta-properties, those of each value in turn
     */
    public record Image(Map<String, Object> values, Map<String, List<Map<String, Object>>> meta) {}
}
