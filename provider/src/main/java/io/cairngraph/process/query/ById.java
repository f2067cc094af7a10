package io.cairngraph.process.query;

import io.cairngraph.catalog.Ids;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.engine.tx.Transaction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.jspecify.annotations.Nullable;

/** For each input row, the elements with some ids. */
final class ById extends Stage {
    final Slot output;
    private final @Nullable Object[] ids;
    private final boolean asFilter;
    private final List<Slot> found = new ArrayList<>(1);
    private int position;

    /** @param asFilter as for {@code hasId}: each element once, and also those whose id a text spells */
    ById(Shape shape, Slot.Kind kind, @Nullable Object[] ids, boolean asFilter) {
        super(shape);
        this.output = new Slot(kind);
        this.ids = ids;
        this.asFilter = asFilter;
    }

    /** The vertices that can pass {@code hasId} with these ids, each once. */
    static int[] candidates(Transaction transaction, Collection<?> ids) {
        transaction.expectVertices(ids.toArray());
        return spellings(ids).stream()
                .mapToInt(transaction::findVertexExactly)
                .filter(vertex -> vertex >= 0)
                .toArray();
    }

    private static Set<Object> spellings(Collection<?> ids) {
        Set<@Nullable Object> all = new LinkedHashSet<>();
        for (Object id : ids) {
            all.add(Ids.canonical(id));
            all.add(id instanceof String text ? Ids.spelledBy(text) : null);
        }
        all.remove(null);
        return all;
    }

    @Override
    boolean next() {
        while (position == found.size()) {
            forget();
            if (!input.next()) {
                return false;
            }
            if (output.kind == Slot.Kind.VERTEX) {
                run.transaction.expectVertices(ids);
            }
            for (Object id : asFilter ? spellings(Arrays.asList(ids)).toArray() : ids) {
                run.tick();
                find(run.transaction, id instanceof Element element ? element.id() : id);
            }
        }
        output.copyFrom(found.get(position++));
        return true;
    }

    private void find(Transaction transaction, @Nullable Object id) {
        Slot element = new Slot(output.kind);
        boolean exists;
        if (output.kind == Slot.Kind.VERTEX) {
            element.vertex = asFilter ? transaction.findVertexExactly(id) : transaction.findVertex(id);
            exists = element.vertex >= 0;
        } else {
            EdgeKey key = asFilter ? transaction.findEdgeExactly(id) : transaction.findEdge(id);
            exists = key != null && element.readEdge(transaction, key);
        }
        if (exists) {
            found.add(element);
        }
    }

    @Override
    void forget() {
        found.clear();
        position = 0;
    }
}
