package io.cairngraph.engine.tx;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.catalog.Ordinals.Range;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.cache.Block;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.store.KeyRange;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/** Reads the ordinals of the vertices in some ranges, an extent at a time. It goes on after a commit. */
public final class VertexScan {
    /** Picks among the vertices of one extent, in a transaction that has not written. */
    public interface BatchFilter {
        /** Moves those to be kept to the front, in order, and returns their number. */
        int retain(Transaction transaction, int[] vertices, int size);
    }

    private final Supplier<Transaction> transactions;
    private final BatchFilter filter;
    private final Iterator<Range> ranges;
    private final long mark;
    private final int[] found = new int[Ordinals.EXTENT_SIZE];
    private int size;
    private int position;
    private int from;
    private int to;

    /** The transaction in which the filter has dropped vertices of the present extent; null if it has dropped none. */
    private @Nullable Transaction filteredIn;

    /** The ranges come from {@link Ordinals#ranges}, taken now, so that the scan does not meet vertices added later. */
    public VertexScan(Supplier<Transaction> transactions, List<Range> ranges) {
        this(transactions, ranges, (transaction, vertices, size) -> size);
    }

    public VertexScan(Supplier<Transaction> transactions, List<Range> ranges, BatchFilter filter) {
        this.transactions = transactions;
        this.filter = filter;
        this.ranges = ranges.iterator();
        this.mark = transactions.get().catalog().ordinals().mark();
    }

    public static List<Range> rangesOf(Catalog catalog, List<Label> labels) {
        List<Range> ranges = new ArrayList<>();
        labels.forEach(label -> ranges.addAll(catalog.ordinals().ranges(label)));
        return ranges;
    }

    /** The next ordinal, or -1 at the end. */
    public int next() {
        if (filteredIn != null && (filteredIn != transactions.get() || filteredIn.hasWrites())) {
            // Those that it has dropped may pass now.
            from = found[position - 1] + 1;
            position = size;
        }
        return position < size || fill() ? found[position++] : -1;
    }

    /** Moves those that it has read and not yet given to a position of an array, as many as fit, and returns their number. */
    public int takeRead(int[] into, int at) {
        int count = Math.min(size - position, into.length - at);
        System.arraycopy(found, position, into, at, count);
        position += count;
        return count;
    }

    private boolean fill() {
        size = 0;
        position = 0;
        filteredIn = null;
        while (size == 0) {
            if (Thread.interrupted()) {
                throw new TraversalInterruptedException();
            }
            if (from < to) {
                readExtent(transactions.get());
            } else if (ranges.hasNext()) {
                Range range = ranges.next();
                from = range.from();
                to = range.to();
            } else {
                return false;
            }
        }
        return true;
    }

    private void readExtent(Transaction transaction) {
        int extent = from >>> Ordinals.EXTENT_BITS;
        int end = Math.min(to, (extent + 1) << Ordinals.EXTENT_BITS);
        WriteBuffer buffer = transaction.buffer();
        if (transaction.catalog().ordinals().isNewerThan(mark, from) || (buffer != null && buffer.isEmptied(extent))) {
            from = end;
            return;
        }
        @Nullable
        VertexRecord[] stored =
                transaction.cache.vertices.records(transaction.snapshot, extent, transaction.labelOf(from));
        Visibility visibility = transaction.isFiltered(transaction.labelOf(from)) ? transaction.visibility : null;
        for (int vertex = from; vertex < end; vertex++) {
            WriteBuffer.VertexChange change = buffer == null ? null : buffer.vertex(vertex);
            boolean exists = change == null ? stored[vertex & Block.SLOT_MASK] != null : change.after != null;
            if (exists && (visibility == null || visibility.shows(vertex))) {
                found[size++] = vertex;
            }
        }
        if (size == 0 && buffer != null && end - from == Ordinals.EXTENT_SIZE && buffer.dropsVertices()) {
            buffer.noteIfEmptied(extent, stored);
        }
        from = size > 0 ? end : Math.min(firstStored(transaction, end), buffer == null ? to : buffer.firstAdded(end));
        int kept = transaction.hasWrites() ? size : filter.retain(transaction, found, size);
        filteredIn = kept > 0 && kept < size ? transaction : null;
        size = kept;
    }

    /** Leaps over what has been dropped, which for a label that works as a queue is nearly everything. */
    private int firstStored(Transaction transaction, int start) {
        int[] first = {to};
        for (int partition = 1; partition <= transaction.catalog().keys().partitions(); partition++) {
            KeyRange range = new KeyRange(
                    Keys.vertexPrefix(partition, Keys.TAG, start), Keys.vertexPrefix(partition, Keys.TAG, first[0]));
            transaction.snapshot.scan(range, entry -> {
                first[0] = Keys.vertex(entry.key());
                return false;
            });
        }
        return first[0];
    }
}
