package io.cairngraph.engine.commit;

import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.record.StoredElement;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.engine.tx.Guards;
import io.cairngraph.engine.tx.LabelScan;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.engine.tx.WriteBuffer;
import io.cairngraph.store.KeyRange;
import java.util.function.Predicate;

/** One commit's worth of the elements that a job or a sweep removes. */
public final class RemovalBatch implements LabelScan.Batch {
    private final Transaction transaction;
    private final Predicate<StoredElement> doomed;
    private final boolean condemns;
    private long removed;

    /** With {@code condemns}, vertices are condemned whatever their degree, which no new edge can get in the way of. */
    public RemovalBatch(Transaction transaction, Predicate<StoredElement> doomed, boolean condemns) {
        this.transaction = transaction;
        this.doomed = doomed;
        this.condemns = condemns;
    }

    @Override
    public int add(StoredElement element) {
        if (!doomed.test(element)) {
            return 1;
        }
        if (element instanceof StoredElement.OfVertex vertex) {
            return add(vertex.record());
        }
        EdgeKey edge = ((StoredElement.OfEdge) element).key();
        WriteBuffer buffer = buffer();
        buffer.put(element.label(), edge, element.row(), null);
        for (int end : new int[] {edge.source(), edge.target()}) {
            // A commit under way may yet renew an end that looks expired.
            if (transaction.hasExpired(end) && !transaction.expiry().isCondemned(end)) {
                buffer.claims.put(Guards.vertex(end), () -> "an expired vertex");
            }
        }
        removed++;
        return 1;
    }

    private int add(VertexRecord vertex) {
        if (transaction.expiry().isCondemned(vertex.ordinal())) {
            return 1;
        }
        WriteBuffer buffer = buffer();
        buffer.put(vertex, null);
        buffer.condemns = condemns;
        removed++;
        int[] edges = {0};
        transaction
                .snapshot()
                .scan(
                        KeyRange.withPrefix(transaction.catalog().keys().vertexPrefix(Keys.EDGE, vertex.ordinal())),
                        entry -> ++edges[0] < LabelScan.BATCH);
        return 1 + edges[0];
    }

    private WriteBuffer buffer() {
        WriteBuffer buffer = transaction.ensureBuffer();
        buffer.tidies = true;
        return buffer;
    }

    @Override
    public long commit() {
        transaction.commit();
        return removed;
    }
}
