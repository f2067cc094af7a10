package io.cairngraph.engine.bulk;

import com.carrotsearch.hppc.LongLongHashMap;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.engine.tx.Transaction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** New edges whose rows have one shape and whose ends have the same labels. Each changes the same counters. */
final class EdgeShape {
    private final Transaction existing;
    private final RowShape rows;
    private final Label from;
    private final Label to;
    private final long[] counts;
    private long edges;

    /** Whether each edge has index entries, and so counts for itself. */
    final boolean isIndexed;

    /** @param counts the counters that this edge changed, and their changes, by turns */
    EdgeShape(Transaction existing, RowShape rows, EdgeKey edge, long[] counts, boolean isIndexed) {
        this.isIndexed = isIndexed;
        this.existing = existing;
        this.rows = rows;
        this.from = existing.labelOf(edge.source());
        this.to = existing.labelOf(edge.target());
        this.counts = counts;
    }

    @SuppressWarnings("ReferenceEquality") // Labels have identity.
    boolean fits(EdgeKey edge, @Nullable Object id, List<Value> values) {
        return rows.fits(edge.type(), id, values)
                && existing.labelOf(edge.source()) == from
                && existing.labelOf(edge.target()) == to;
    }

    /** The row of one more edge that {@link #fits}. */
    byte[] add(@Nullable Object id, List<Value> values) {
        byte[] row = rows.row(id, values);
        edges += isIndexed ? 0 : 1;
        return row;
    }

    /** Adds up what the edges so far change, once. */
    void moveCountsTo(LongLongHashMap counters) {
        for (int i = 0; i < counts.length; i += 2) {
            counters.addTo(counts[i], edges * counts[i + 1]);
        }
        edges = 0;
    }
}
