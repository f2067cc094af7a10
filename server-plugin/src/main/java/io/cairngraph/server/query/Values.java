package io.cairngraph.server.query;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.Tree;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/**
 * Walks through lists, sets and maps. A script can put one list twice into another, again and again, so a walk may be far
 * longer than the value is large: each one ends when its thread is interrupted.
 */
final class Values {
    private Values() {}

    /** A deep copy, with the function applied to all that is neither null nor a list, set or map. */
    static @Nullable Object copy(@Nullable Object value, Function<Object, @Nullable Object> leaf) {
        if (value == null || value instanceof BulkSet || value instanceof Tree) {
            // These two come only from a traversal, so they hold nothing that was written in the query.
            return value;
        } else if (value instanceof Collection<?> items) {
            checkInterrupt();
            Collection<@Nullable Object> copy =
                    value instanceof Set ? new LinkedHashSet<>() : new ArrayList<>(items.size());
            items.forEach(item -> copy.add(copy(item, leaf)));
            return copy;
        } else if (value instanceof Map<?, ?> map) {
            checkInterrupt();
            Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((key, item) -> copy.put(copy(key, leaf), copy(item, leaf)));
            return copy;
        }
        return leaf.apply(value);
    }

    static List<@Nullable Object> copyEach(List<@Nullable Object> values, Function<Object, @Nullable Object> leaf) {
        List<@Nullable Object> copies = new ArrayList<>(values.size());
        for (Object value : values) {
            copies.add(copy(value, leaf));
        }
        return copies;
    }

    /** Visits the value and all that it holds, but for nulls. */
    static void walk(@Nullable Object value, Consumer<Object> visitor) {
        if (value == null) {
            return;
        }
        visitor.accept(value);
        if (value instanceof Collection<?> items) {
            checkInterrupt();
            (value instanceof BulkSet<?> bulk ? bulk.asBulk().keySet() : items).forEach(item -> walk(item, visitor));
        } else if (value instanceof Map<?, ?> map) {
            walk(map.keySet(), visitor);
            walk(map.values(), visitor);
        }
    }

    static void checkInterrupt() {
        if (Thread.currentThread().isInterrupted()) {
            throw new TraversalInterruptedException();
        }
    }
}
