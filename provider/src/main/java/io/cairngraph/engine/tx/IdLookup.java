package io.cairngraph.engine.tx;

import com.carrotsearch.hppc.IntArrayList;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Ids;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.cache.Memory;
import io.cairngraph.engine.record.EdgeRows;
import io.cairngraph.engine.record.StoredElement;
import io.cairngraph.engine.record.VertexRecord;
import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.jspecify.annotations.Nullable;

/** Finds the element that has a canonical id in a transaction, whether or not that transaction may see it. */
final class IdLookup {
    private IdLookup() {}

    static int vertex(Transaction transaction, @Nullable Object id) {
        if (id == null) {
            return -1;
        }
        int generated = transaction.catalog().ids().ordinalOf(id);
        if (generated >= 0) {
            VertexRecord record = transaction.unfilteredVertex(generated);
            if (record != null && record.suppliedId() == null && !transaction.hasExpired(generated)) {
                return generated;
            }
        }
        return supplied(transaction, id);
    }

    /** The ordinals that some ids probably stand for, found with one batch of reads at most. */
    static int[] likelyVertices(Transaction transaction, @Nullable Object[] ids) {
        Catalog catalog = transaction.catalog();
        IntArrayList found = new IntArrayList();
        List<byte[]> unknown = new ArrayList<>();
        for (Object given : ids) {
            Object id = Ids.canonical(given instanceof Element element ? element.id() : given);
            if (id == null) {
                continue;
            }
            int generated = catalog.ids().ordinalOf(id);
            Integer hint = transaction.engine.memory().ordinalHint(catalog.ids(), id);
            if (generated >= 0 || hint != null) {
                found.add(hint != null ? hint : generated);
            } else {
                unknown.add(catalog.keys().suppliedId(Keys.VERTEX_ID, id));
            }
        }
        for (byte[] row : transaction.snapshot.getAll(unknown)) {
            if (row != null) {
                found.add(Keys.vertexOfIdValue(row));
            }
        }
        return found.toArray();
    }

    static int supplied(Transaction transaction, Object id) {
        WriteBuffer buffer = transaction.buffer();
        int added = buffer == null ? -1 : buffer.addedVertex(id);
        if (added >= 0) {
            return added;
        }
        int stored = stored(transaction, id);
        return stored >= 0 && buffer != null && buffer.isDropped(stored) ? -1 : stored;
    }

    /** An ordinal keeps its id until it is dropped, so a hint needs no version. It may since have been reused. */
    private static int stored(Transaction transaction, Object id) {
        Memory memory = transaction.engine.memory();
        Integer hint = memory.ordinalHint(transaction.catalog().ids(), id);
        VertexRecord hinted = hint == null || transaction.expiry.isCondemned(hint)
                ? null
                : transaction.cache.vertices.record(transaction.snapshot, hint);
        if (hint != null
                && hinted != null
                && (!transaction.catalog().ordinals().isNewerThan(0, hint)
                        || id.equals(Ids.canonical(hinted.suppliedId())))) {
            return hint;
        }
        byte[] row = transaction.snapshot.get(transaction.catalog().keys().suppliedId(Keys.VERTEX_ID, id));
        if (row == null) {
            return -1;
        }
        int vertex = Keys.vertexOfIdValue(row);
        memory.hintOrdinal(transaction.catalog().ids(), id, vertex);
        return vertex;
    }

    static @Nullable EdgeKey edge(Transaction transaction, @Nullable Object id) {
        if (id == null) {
            return null;
        }
        EdgeKey generated = transaction.catalog().ids().edgeOf(id);
        if (generated != null) {
            byte[] row = transaction.unfilteredEdgeRow(generated, Bytes.EMPTY, Transaction.UNCOMMITTED);
            if (row != null
                    && EdgeRows.suppliedId(transaction.catalog().label(generated.type()), row) == null
                    && !hasExpired(transaction, generated)) {
                return generated;
            }
        }
        return suppliedEdge(transaction, id);
    }

    private static boolean hasExpired(Transaction transaction, EdgeKey edge) {
        StoredElement stored = transaction.expiry.concerns(edge.type()) ? transaction.storedEdge(edge) : null;
        return stored != null && transaction.hasExpired(stored);
    }

    static @Nullable EdgeKey suppliedEdge(Transaction transaction, Object id) {
        WriteBuffer buffer = transaction.buffer();
        EdgeKey edge = buffer == null ? null : buffer.addedEdge(id);
        if (edge == null) {
            byte[] row = transaction.snapshot.get(transaction.catalog().keys().suppliedId(Keys.EDGE_ID, id));
            edge = row == null ? null : Keys.edgeOfIdValue(row);
        }
        return edge != null && transaction.unfilteredEdgeRow(edge, Bytes.EMPTY, transaction.number) != null
                ? edge
                : null;
    }
}
