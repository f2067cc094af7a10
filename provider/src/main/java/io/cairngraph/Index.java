package io.cairngraph;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An index on the elements of one label.
 *
 * <pre>{@code
 * Index.onVertices("person", "city", "age")
 * Index.onVertices("person", "email").asUnique()
 * Index.onEdges("knows", "~to", "since").named("latestFans")
 * }</pre>
 *
 * @param name null until it is given one, or is created and named {@code label(keys)}
 */
public record Index(
        boolean isOnEdges,
        String label,
        List<String> keys,
        boolean unique,
        @Nullable String name) {
    public Index {
        keys = List.copyOf(keys);
    }

    public static Index onVertices(String label, String... keys) {
        return new Index(false, label, List.of(keys), false, null);
    }

    /** With {@code ~from} or {@code ~to} as its first key, the index is vertex-centric. */
    public static Index onEdges(String label, String... keys) {
        return new Index(true, label, List.of(keys), false, null);
    }

    /** No two elements that have all of the keys may have the same values for them. */
    public Index asUnique() {
        return new Index(isOnEdges, label, keys, true, name);
    }

    public Index named(String newName) {
        return new Index(isOnEdges, label, keys, unique, newName);
    }
}
