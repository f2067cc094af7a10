package io.cairngraph.process.access;

import io.cairngraph.catalog.Ids;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.jspecify.annotations.Nullable;

/** For each input row, the elements with some ids. */
public final class ById extends Stage {
    final Slot output;

    private final @Nullable Object[] ids;
    private final boolean asFilter;
    private final boolean inScanOrder;
    private final List<Slot> found = new ArrayList<>(1);
    private int position;

    /** @param asFilter as for {@code hasId}: each element once, and also those whose id a text spells */
    ById(Layout layout, boolean edges, @Nullable Object[] ids, boolean asFilter, boolean inScanOrder) {
        super(layout);
        this.output = new Slot(edges ? Slot.Kind.EDGE : Slot.Kind.VERTEX);
        this.ids = ids;
        this.asFilter = asFilter;
        this.inScanOrder = inScanOrder;
    }

    /** The vertices that can pass {@code hasId} with these ids, each once. */
    public static int[] candidates(Transaction transaction, Collection<?> ids) {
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
    public boolean next() {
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
            if (inScanOrder && found.size() > 1) {
                found.sort(ScanOrder.of(run, output.kind));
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
    protected void forget() {
        found.clear();
        position = 0;
    }
}
