package io.cairngraph.process.row;

import io.cairngraph.structure.CairnVertex;
import java.util.Collection;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** Rough sizes in the heap of what a query holds on to. */
public final class Sizes {
    private Sizes() {}

    public static long of(@Nullable Object value) {
        if (value == null || value instanceof Number) {
            return 16;
        }
        if (value instanceof String text) {
            return 40L + text.length();
        }
        // The usual classes are named first, since a failed test for an interface is slow.
        if (value instanceof CairnVertex || value instanceof Boolean) {
            return 48;
        }
        if (value instanceof Trail) {
            return 2L * Slot.BYTES;
        }
        if (value instanceof Map<?, ?> map) {
            // The keys are mostly the same few names, which all maps share.
            return 100 + 32L * map.size() + of(map.values());
        }
        if (value instanceof Collection<?> items) {
            long bytes = 40;
            for (Object item : items) {
                bytes += 8 + of(item);
            }
            return bytes;
        }
        if (value instanceof Path path) {
            return 80L * path.size() + of(path.objects());
        }
        if (value instanceof Property<?> property) {
            return 120 + of(property.orElse(null));
        }
        if (value instanceof byte[] bytes) {
            return 16L + bytes.length;
        }
        return value instanceof Edge ? 200 : value instanceof Vertex ? 48 : 32;
    }
}
