package io.cairngraph.engine.tx;

import io.cairngraph.catalog.Ordinals;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.engine.cache.Block;
import io.cairngraph.engine.cache.VertexExtent;
import org.jspecify.annotations.Nullable;

/**
 * Reads one key of vertex after vertex, as {@link Transaction#value} does. While they come from one extent, as in a scan,
 * it keeps that extent's decoded column at hand. For one thread.
 */
public final class ValueReader {
    private int extent = -1;
    private @Nullable Transaction columnIn;
    private @Nullable Object @Nullable [] column;

    /** The vertex's value or null. The key is the same in every call, once it is a known one. */
    public @Nullable Object read(Transaction transaction, int vertex, int keyId) {
        if (vertex >>> Ordinals.EXTENT_BITS != extent) {
            extent = vertex >>> Ordinals.EXTENT_BITS;
            columnIn = null;
        } else if (keyId != Reserved.UNKNOWN && !transaction.hasWrites()) {
            if (columnIn != transaction) {
                columnIn = transaction;
                column = transaction.isFiltered() && transaction.isFiltered(transaction.labelOf(vertex))
                        ? null
                        : transaction.cache.vertices.column(transaction.number, vertex, keyId);
            }
            @Nullable Object[] values = column;
            if (values != null && values[vertex & Block.SLOT_MASK] != VertexExtent.NOT_SHARED) {
                return values[vertex & Block.SLOT_MASK];
            }
        }
        return transaction.value(vertex, keyId);
    }
}
