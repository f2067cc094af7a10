package io.cairngraph;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An index on the elements of one label.
 *
 * <pre>{@code
 * Index.onVertices("person", "city", "age")
 * Index.onVertices("person", "email").asUnique()
 * Index.onEdges("knows", "~to", "since").named("latestFans")
 * Index.onVertices("person", "bio").asText("english").named("bio")
 * }</pre>
 *
 * @param name null until it is given one, or is created and named {@code label(keys)}
 * @param options those of a search index, as docs/search.md lists them
 */
public record Index(
        boolean isOnEdges,
        String label,
        List<String> keys,
        boolean unique,
        @Nullable String name,
        IndexType type,
        Map<String, Object> options) {
    public Index {
        keys = List.copyOf(keys);
        options = Map.copyOf(options);
    }

    /** An ordered index. */
    public Index(boolean isOnEdges, String label, List<String> keys, boolean unique, @Nullable String name) {
        this(isOnEdges, label, keys, unique, name, IndexType.ORDERED, Map.of());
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
        return new Index(isOnEdges, label, keys, true, name, type, options);
    }

    public Index named(String newName) {
        return new Index(isOnEdges, label, keys, unique, newName, type, options);
    }

    public Index asText() {
        return as(IndexType.TEXT);
    }

    public Index asText(String analyzer) {
        return asText().with("analyzer", analyzer);
    }

    /** Over shapes in WKT. */
    public Index asGeo() {
        return as(IndexType.GEO);
    }

    /** The metric is {@code cosine}, {@code dot} or {@code euclidean}. */
    public Index asVector(int dimensions, String metric) {
        return as(IndexType.VECTOR).with("dimensions", dimensions).with("metric", metric);
    }

    public Index with(String option, Object value) {
        Map<String, Object> more = new HashMap<>(options);
        more.put(option, value);
        return new Index(isOnEdges, label, keys, unique, name, type, more);
    }

    private Index as(IndexType newType) {
        return new Index(isOnEdges, label, keys, unique, name, newType, options);
    }
}
