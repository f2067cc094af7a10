package io.cairngraph.engine.tx;

import com.carrotsearch.hppc.IntArrayList;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.cache.Adjacency;
import io.cairngraph.engine.cache.Block;
import io.cairngraph.engine.cache.EdgeExtent;
import io.cairngraph.store.KeyRange;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/**
 * Reads all edges of some labels, as they were when it was made, one at a time: by label, partition, source and rank. It
 * goes on after a commit.
 *
 * <p>The store says which vertices are sources, except in extents that the cache holds whole. There the lists that have
 * not changed are taken as one batch, which a filter can test a column at a time.
 */
public final class EdgeScan {
    private static final int LARGEST_BATCH = 4096;

    /** Picks among edges of one extent. */
    public interface BatchFilter {
        /** Moves the positions to be kept to the front, in order, and returns their number; -1 if it tested none. */
        int retain(Label label, EdgeExtent extent, int[] positions, int size);
    }

    /** The edges of a label whose sources lie from one ordinal up to another. */
    public record Part(Label label, int from, int to) {}

    /** The present edge. */
    public int source;

    public int type;
    public long rank;
    public int target;
    public byte[] row = Bytes.EMPTY;
    public long readAt;
    /** The columns that hold the present edge's values, if any, and its position in them. */
    public @Nullable EdgeExtent columns;

    public int position;
    /** How many edges the filter has dropped, or {@link #skipPassed} has passed over. */
    public long skipped;

    private final Supplier<Transaction> transactions;
    private final BatchFilter filter;
    private final Iterator<Part> parts;
    private final long rankLimit;
    private final Map<Integer, List<WriteBuffer.EdgeChange>> addedByType;
    private final EdgeCursor cursor;

    private @Nullable Part part;
    private Iterator<WriteBuffer.EdgeChange> added = Collections.emptyIterator();
    private int partition;
    /** No source of the present part and partition below this one is left, except in the batch or the list. */
    private int from;

    private final IntArrayList sources = new IntArrayList();
    private int sourcesToRead = 16;
    private int nextSource;

    /** The transaction in which the batch holds; null if there is no batch. */
    private @Nullable Transaction batchIn;

    private int[] positions = Adjacency.NO_TARGETS;
    private int size;
    private int nextPosition;
    private boolean passed;

    public EdgeScan(Supplier<Transaction> transactions, List<Label> labels) {
        this(transactions, whole(labels), (label, extent, positions, size) -> -1);
    }

    /** All of the transaction's own edges of a part's label follow the part, as they do where an index serves some labels. */
    public EdgeScan(Supplier<Transaction> transactions, List<Part> parts, BatchFilter filter) {
        Transaction transaction = transactions.get();
        WriteBuffer buffer = transaction.buffer();
        this.transactions = transactions;
        this.filter = filter;
        this.parts = parts.iterator();
        this.rankLimit = EdgeCursor.rankLimit(transaction);
        this.addedByType = buffer == null
                ? Map.of()
                : buffer.added(parts.stream().map(Part::label).toList()).stream()
                        .collect(Collectors.groupingBy(edge -> edge.key.type()));
        this.cursor = new EdgeCursor(transactions, true);
    }

    public static List<Part> whole(List<Label> labels) {
        return labels.stream().map(label -> new Part(label, 0, Ordinals.NONE)).toList();
    }

    public boolean next() {
        while (!(batchIn != null ? nextOfBatch() : nextOfList())) {
            if (nextSource < sources.size()) {
                source = sources.get(nextSource++);
                cursor.openStored(source, type, rankLimit);
            } else if (!findSources(transactions.get())) {
                if (nextAdded()) {
                    return true;
                }
                if (!parts.hasNext()) {
                    return false;
                }
                open(parts.next());
            }
        }
        return true;
    }

    private void open(Part next) {
        part = next;
        type = next.label.id();
        partition = 1;
        from = next.from;
        added = addedByType.getOrDefault(type, List.of()).iterator();
    }

    public EdgeKey key() {
        return new EdgeKey(source, type, rank, target);
    }

    /** Whether the present edge has passed the filter, and is as it was then. */
    public boolean hasPassed() {
        return passed;
    }

    /** After an edge that {@link #hasPassed}, passes over the others of its batch, and returns their number. */
    public int skipPassed() {
        int rest = size - nextPosition;
        skipped += rest;
        endBatch();
        return rest;
    }

    private void endBatch() {
        batchIn = null;
        columns = null;
        passed = false;
    }

    private boolean nextOfList() {
        int at = cursor.next();
        if (at >= 0) {
            rank = cursor.ranks[at];
            target = cursor.targets[at];
            row = cursor.rows[at];
            readAt = cursor.readAt;
        }
        return at >= 0;
    }

    private boolean nextOfBatch() {
        EdgeExtent extent = Objects.requireNonNull(columns);
        Transaction transaction = transactions.get();
        if (transaction != batchIn || transaction.hasWrites()) {
            // Like a cursor it ends the present list as it was read. The later ones are read again.
            passed = false;
            from = source + 1;
            nextPosition = 0;
            positions[0] = position + 1;
            size = position + 1 < extent.offsets[(source & Block.SLOT_MASK) + 1] ? 1 : 0;
        }
        if (nextPosition == size) {
            endBatch();
            return false;
        }
        position = positions[nextPosition++];
        while (position >= extent.offsets[(source & Block.SLOT_MASK) + 1]) {
            source++;
        }
        Adjacency list = extent.get(source & Block.SLOT_MASK);
        int at = position - extent.offsets[source & Block.SLOT_MASK];
        rank = list.ranks[at];
        target = list.targets[at];
        row = list.rows[at];
        return true;
    }

    /** Makes a batch or a list of sources, either of which may be empty; false at the end of a part. */
    private boolean findSources(Transaction transaction) {
        if (Thread.interrupted()) {
            throw new TraversalInterruptedException();
        }
        sources.clear();
        nextSource = 0;
        Part present = part;
        if (present == null) {
            return false;
        }
        if (from >= present.to) {
            if (partition == transaction.catalog().keys().partitions()) {
                return false;
            }
            partition++;
            from = present.from;
        }
        Block<Adjacency> block = cachedWhole(transaction, from);
        if (block != null && block.dense instanceof EdgeExtent extent) {
            takeCached(transaction, present, block, extent);
        } else {
            readSources(transaction, present.to);
        }
        return true;
    }

    /** An extent holds the vertices of all partitions mixed, so it gives the store's order only if there is one. */
    private @Nullable Block<Adjacency> cachedWhole(Transaction transaction, int vertex) {
        Block<Adjacency> block = transaction.catalog().keys().partitions() == 1
                ? transaction.cache.adjacency(type, true).blockOf(vertex)
                : null;
        return block != null && block.denseFrom <= transaction.number ? block : null;
    }

    private void takeCached(Transaction transaction, Part present, Block<Adjacency> block, EdgeExtent extent) {
        int first = from & Block.SLOT_MASK;
        int last = first + Math.min(Ordinals.EXTENT_SIZE - first, present.to - from);
        boolean asStored = !transaction.hasWrites() && !transaction.filters(type) && extent.highestRank < rankLimit;
        int end = !asStored ? first : block.isAllDense(transaction.number) ? last : first;
        while (asStored && end < last && block.isDense(end, transaction.number)) {
            end++;
        }
        if (end == first) {
            for (int slot = first; slot < (asStored ? first + 1 : last); slot++, from++) {
                if (!block.isDense(slot, transaction.number) || extent.get(slot).size > 0) {
                    sources.add(from);
                }
            }
            return;
        }
        int start = extent.offsets[first];
        int all = extent.offsets[end] - start;
        positions = positions.length >= all ? positions : new int[all + all / 2];
        for (int i = 0; i < all; i++) {
            positions[i] = start + i;
        }
        int kept = all == 0 ? 0 : filter.retain(present.label, extent, positions, all);
        size = kept < 0 ? all : kept;
        skipped += all - size;
        source = from;
        from += end - first;
        if (size > 0) {
            nextPosition = 0;
            passed = kept >= 0;
            columns = extent;
            readAt = transaction.number;
            batchIn = transaction;
        }
    }

    /** As far as the next extent that the cache holds whole. */
    private void readSources(Transaction transaction, int to) {
        int firstExtent = from >>> Ordinals.EXTENT_BITS;
        KeyRange range = new KeyRange(Keys.edgeSource(partition, type, from), Keys.edgeSource(partition, type, to));
        boolean finished = transaction.snapshot.scan(range, entry -> {
            from = Keys.vertexOfEdgeSource(entry.key());
            if (from >>> Ordinals.EXTENT_BITS != firstExtent && cachedWhole(transaction, from) != null) {
                return false;
            }
            sources.add(from++);
            return sources.size() < sourcesToRead;
        });
        from = finished ? to : from;
        sourcesToRead = Math.min(LARGEST_BATCH, sourcesToRead * 4);
    }

    private boolean nextAdded() {
        while (added.hasNext()) {
            EdgeKey key = added.next().key;
            byte[] present = transactions.get().edgeRow(key);
            if (present != null) {
                source = key.source();
                type = key.type();
                rank = key.rank();
                target = key.target();
                row = present;
                readAt = Transaction.UNCOMMITTED;
                return true;
            }
        }
        return false;
    }
}
