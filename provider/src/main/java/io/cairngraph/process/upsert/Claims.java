package io.cairngraph.process.upsert;

import io.cairngraph.codec.Sortable;
import io.cairngraph.codec.ValueType;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/**
 * Under snapshot isolation two transactions could each find no match and each create one. So each claims what it
 * searched for, and only one of them can commit. The threads of one transaction take turns instead.
 */
public final class Claims {
    private Claims() {}

    /** Claims a search in the form that {@code mergeV()} or {@code mergeE()} takes. */
    public static void claim(BaseGraph graph, String step, Map<?, ?> search) {
        Map<Object, @Nullable Object> canonical = new HashMap<>();
        search.forEach(
                (key, value) -> canonical.put(key, key instanceof Direction ? endOf(graph, value) : storable(value)));
        claim(graph, List.of(step, canonical), () -> "the match of " + step + "(" + search + ")");
    }

    static void claim(BaseGraph graph, List<?> name, Supplier<String> what) {
        Internals.of(graph).current().edit(editor -> {
            editor.claim(Sortable.encode(name), what);
            return true;
        });
    }

    /** One vertex may be named by several spellings of its id. */
    private static Object endOf(BaseGraph graph, @Nullable Object id) {
        return Internals.of(graph).current().findVertex(id instanceof Element element ? element.id() : id);
    }

    /** A value that cannot be stored fails when the element is created, with the proper error. */
    private static @Nullable Object storable(@Nullable Object value) {
        return value == null || ValueType.ofClass(value.getClass()) != null ? value : value.toString();
    }

    /** For a merge: searches and creates while no other thread of the transaction does. The changes to each match take turns too. */
    public static <E> Iterator<E> inTurn(Graph graph, Supplier<Iterator<E>> upsert) {
        if (!(graph instanceof BaseGraph own && own.tx().isThreaded())) {
            return upsert.get();
        }
        Transaction transaction = Internals.of(own).current();
        Iterator<E> results = transaction.inTurn(upsert);
        return new CloseableIterator<>() {
            @Override
            public boolean hasNext() {
                return transaction.inTurn(results::hasNext);
            }

            @Override
            public E next() {
                return transaction.inTurn(results::next);
            }

            @Override
            public void close() {
                CloseableIterator.closeIterator(results);
            }
        };
    }
}
