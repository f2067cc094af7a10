package io.cairngraph.engine.tx;

import com.carrotsearch.hppc.IntArrayList;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.KeyRange;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads all edges of some labels, as they were when it was made, one at a time. It goes on after a commit. */
public final class EdgeScan {
    private static final int LARGEST_BATCH = 4096;

    private final Supplier<Transaction> transactions;
    private final Iterator<Label> labels;
    private final long rankLimit;
    private final Map<Integer, List<WriteBuffer.EdgeChange>> addedByType;
    private final EdgeCursor cursor;
    private final IntArrayList sources = new IntArrayList();
    private Iterator<WriteBuffer.EdgeChange> added = Collections.emptyIterator();
    private int type;
    private int partition;
    private @Nullable KeyRange unreadSources;
    private int batch = 16;
    private int nextSource;

    private EdgeKey key = new EdgeKey(0, 0, 0, 0);
    private byte[] row = Bytes.EMPTY;
    private long readAt;

    public EdgeScan(Supplier<Transaction> transactions, List<Label> labels) {
        Transaction transaction = transactions.get();
        WriteBuffer buffer = transaction.buffer();
        this.transactions = transactions;
        this.labels = labels.iterator();
        this.rankLimit = EdgeCursor.rankLimit(transaction);
        this.addedByType = buffer == null
                ? Map.of()
                : buffer.added(labels).stream().collect(Collectors.groupingBy(edge -> edge.key.type()));
        this.cursor = new EdgeCursor(transactions, true);
    }

    public boolean next() {
        int position = cursor.next();
        while (position < 0) {
            if (nextSource < sources.size() || readSources()) {
                cursor.openStored(sources.get(nextSource++), type, rankLimit);
                position = cursor.next();
            } else if (nextAdded()) {
                // Each label's own edges follow its stored ones, as they do where an index serves some of the labels.
                return true;
            } else if (labels.hasNext()) {
                type = labels.next().id();
                partition = 0;
                added = addedByType.getOrDefault(type, List.of()).iterator();
            } else {
                return false;
            }
        }
        key = cursor.keyAt(position);
        row = cursor.rows[position];
        readAt = cursor.readAt;
        return true;
    }

    public EdgeKey key() {
        return key;
    }

    public byte[] row() {
        return row;
    }

    public long readAt() {
        return readAt;
    }

    private boolean readSources() {
        Transaction transaction = transactions.get();
        sources.clear();
        nextSource = 0;
        while (sources.isEmpty()) {
            KeyRange range = unreadSources;
            if (range == null) {
                if (type == 0 || partition == transaction.catalog().keys().partitions()) {
                    return false;
                }
                partition++;
                range = new KeyRange(
                        Keys.edgeSource(partition, type, 0), Keys.edgeSource(partition, type, Long.MAX_VALUE));
            }
            boolean finished = transaction.snapshot.scan(range, entry -> {
                sources.add(Keys.vertexOfEdgeSource(entry.key()));
                return sources.size() < batch;
            });
            unreadSources =
                    finished ? null : range.after(Keys.edgeSource(partition, type, sources.get(sources.size() - 1)));
            batch = Math.min(LARGEST_BATCH, batch * 4);
        }
        return true;
    }

    private boolean nextAdded() {
        while (added.hasNext()) {
            key = added.next().key;
            byte[] present = transactions.get().edgeRow(key);
            if (present != null) {
                row = present;
                readAt = Transaction.UNCOMMITTED;
                return true;
            }
        }
        return false;
    }
}
