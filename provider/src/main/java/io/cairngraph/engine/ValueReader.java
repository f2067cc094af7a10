package io.cairngraph.engine;

import io.cairngraph.catalog.Ordinals;
import io.cairngraph.catalog.Reserved;
import org.jspecify.annotations.Nullable;

/**
 * Reads one key of vertex after vertex, as {@link Transaction#value} does. While they come from one extent, as in a scan,
 * it keeps that extent's decoded column at hand. For one thread.
 */
public final class ValueReader {
    private int extent = -1;
    private long columnAt = Transaction.UNCOMMITTED;
    private @Nullable Object @Nullable [] column;

    /** The vertex's value or null. The key is the same in every call, once it is a known one. */
    public @Nullable Object read(Transaction transaction, int vertex, int keyId) {
        if (vertex >>> Ordinals.EXTENT_BITS != extent) {
            extent = vertex >>> Ordinals.EXTENT_BITS;
            columnAt = Transaction.UNCOMMITTED;
        } else if (transaction.visibility == null && keyId != Reserved.UNKNOWN && !transaction.hasWrites()) {
            if (columnAt != transaction.number) {
                columnAt = transaction.number;
                column = transaction.cache.vertices.column(transaction.number, vertex, keyId);
            }
            @Nullable Object[] values = column;
            if (values != null && values[vertex & Block.SLOT_MASK] != VertexExtent.NOT_SHARED) {
                return values[vertex & Block.SLOT_MASK];
            }
        }
        return transaction.value(vertex, keyId);
    }
}
