package io.cairngraph.engine.record;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;

/**
 * Names an element of a known label in two numbers.
 *
 * @param key a vertex's ordinal or an edge's rank, which alone is unique
 * @param ends an edge's source and target; 0 for a vertex
 */
public record Locator(long key, long ends) {
    public static Locator of(int vertex) {
        return new Locator(vertex, 0);
    }

    public static Locator of(EdgeKey edge) {
        return new Locator(edge.rank(), (long) edge.source() << 32 | edge.target());
    }

    public static Locator of(StoredElement element) {
        return element instanceof StoredElement.OfEdge edge
                ? of(edge.key())
                : of(((StoredElement.OfVertex) element).record().ordinal());
    }

    public static Locator ofEntry(Label label, byte[] entry) {
        return label.kind() == ElementKind.VERTEX
                ? of(Keys.vertexOfEntry(entry))
                : of(Keys.edgeOfEntry(entry, label.id()));
    }

    public int vertex() {
        return (int) key;
    }

    public EdgeKey edge(Label label) {
        return new EdgeKey((int) (ends >>> 32), label.id(), key, (int) ends);
    }

    /** A key of the index, in the first partition, that ends with this element. */
    public byte[] entry(IndexDefinition index, byte[] values) {
        Keys unpartitioned = new Keys(1);
        return index.label().kind() == ElementKind.VERTEX
                ? unpartitioned.vertexEntry(index.id(), values, vertex())
                : unpartitioned.edgeEntry(index.id(), values, 0, edge(index.label()));
    }
}
