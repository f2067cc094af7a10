package io.cairngraph.engine.tx;

import io.cairngraph.ConflictException;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Lifetime;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.Sortable;
import io.cairngraph.codec.Stamps;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the entries of an index within a range of values, in order, merged from the partitions and the transaction's own
 * changes as they were when it was made. An entry only nominates its element: the caller still reads the element, which
 * may be hidden, or gone with its vertex. It holds nothing native, and goes on after a commit.
 */
public final class IndexCursor {
    static final Comparator<byte[]> ACROSS_PARTITIONS = (first, second) ->
            Arrays.compareUnsigned(first, Keys.ITEM_LENGTH, first.length, second, Keys.ITEM_LENGTH, second.length);

    /** The range of all values. */
    public static final KeyRange EVERYTHING = new KeyRange(Bytes.EMPTY, new byte[] {-1});

    private static final int LARGEST_BATCH = 2048;

    private final Supplier<Transaction> transactions;
    private final IndexDefinition index;
    private final boolean descending;
    private final List<Source> sources = new ArrayList<>(2);
    private final @Nullable WriteBuffer buffer;
    private final int changesAtStart;
    private final long firstSnapshot;
    /** Lets a cursor that outlives its snapshot pass over what was added since. */
    private final long rankLimit;

    private final List<Ordinals.Range> ordinals;
    private long keysRead;

    /**
     * Reads the first entries at once.
     *
     * @param values a range of concatenated {@link Sortable} values
     * @param home for a vertex-centric index read at one vertex, that vertex; otherwise -1
     * @param expected how many entries the caller will probably take
     */
    public IndexCursor(
            Supplier<Transaction> transactions,
            IndexDefinition index,
            KeyRange values,
            int home,
            boolean descending,
            int expected) {
        Transaction transaction = transactions.get();
        Keys keys = transaction.catalog().keys();
        this.transactions = transactions;
        this.index = index;
        this.descending = descending;
        this.buffer = transaction.buffer();
        this.changesAtStart = buffer == null ? 0 : buffer.size();
        this.firstSnapshot = transaction.number;
        for (int partition = 1; partition <= keys.partitions(); partition++) {
            if (home < 0 || partition == keys.partitionOf(home)) {
                KeyRange range = new KeyRange(
                        Keys.indexPrefix(partition, index.id(), values.from()),
                        Keys.indexPrefix(partition, index.id(), values.to()));
                sources.add(new Source(range, Math.max(1, Math.min(LARGEST_BATCH, expected))));
            }
        }
        boolean ofVertices = index.label().kind() == ElementKind.VERTEX;
        boolean unfinished = false;
        for (Source source : sources) {
            source.fill();
            unfinished |= source.unread != null;
        }
        this.rankLimit = unfinished && !ofVertices ? EdgeCursor.rankLimit(transaction) : 0;
        this.ordinals =
                unfinished && ofVertices ? transaction.catalog().ordinals().ranges(index.label()) : List.of();
        if (buffer != null && !values.isEmpty()) {
            Source own = new Source(null, 0);
            buffer.entries(index, values).forEach(descending ? own.entries::addFirst : own.entries::addLast);
            sources.add(own);
        }
    }

    /** The next entry's key, or null at the end. */
    public byte @Nullable [] next() {
        Source best = null;
        for (Source source : sources) {
            source.fill();
            if (!source.entries.isEmpty()
                    && (best == null
                            || (ACROSS_PARTITIONS.compare(source.entries.getFirst(), best.entries.getFirst()) < 0)
                                    != descending)) {
                best = source;
            }
        }
        return best == null ? null : best.entries.removeFirst();
    }

    public long keysRead() {
        return keysRead;
    }

    /** Whether a stored entry's element had already been changed, so that its own entries stand in for it. */
    private boolean isSuperseded(byte[] entry) {
        if (buffer == null) {
            return false;
        }
        WriteBuffer.Change change = index.label().kind() == ElementKind.VERTEX
                ? buffer.vertex(Keys.vertexOfEntry(entry))
                : buffer.edge(Keys.edgeOfEntry(entry, index.label().id()));
        return change != null && change.position < changesAtStart;
    }

    /** The vertex under which an entry's element is stored. */
    private int ownerOf(byte[] entry) {
        return index.label().kind() == ElementKind.VERTEX
                ? Keys.vertexOfEntry(entry)
                : Keys.edgeOfEntry(entry, index.label().id()).source();
    }

    private boolean isNew(byte[] entry) {
        if (index.label().kind() == ElementKind.EDGE) {
            return Keys.edgeOfEntry(entry, index.label().id()).rank() >= rankLimit;
        }
        int vertex = Keys.vertexOfEntry(entry);
        return ordinals.stream().noneMatch(range -> range.from() <= vertex && vertex < range.to());
    }

    private final class Source implements Snapshot.Visitor {
        final ArrayDeque<byte[]> entries = new ArrayDeque<>();

        @Nullable
        KeyRange unread;

        private int batch;
        private boolean inLaterSnapshot;
        private Lifetime lifetime = Lifetime.NONE;
        private long now;

        Source(@Nullable KeyRange range, int batch) {
            this.unread = range;
            this.batch = batch;
        }

        void fill() {
            KeyRange range = unread;
            if (range == null || !entries.isEmpty()) {
                return;
            }
            Transaction transaction = transactions.get();
            inLaterSnapshot = transaction.number != firstSnapshot;
            if (inLaterSnapshot
                    && transaction.catalog().indexes().withId(index.id()).isEmpty()) {
                throw new ConflictException("The index " + index.name() + " was dropped while a query was reading it.");
            }
            lifetime = transaction.isFiltered()
                    ? transaction.expiry.lifetime(index.label().id())
                    : Lifetime.NONE;
            now = transaction.now;
            boolean finished = transaction.cache.indexes.scan(transaction.snapshot, index, range, descending, this);
            unread = finished
                    ? null
                    : descending ? new KeyRange(range.from(), entries.getLast()) : range.after(entries.getLast());
            batch = Math.min(LARGEST_BATCH, batch * 4);
            if (transaction.lookahead != null) {
                int[] owners =
                        entries.stream().mapToInt(IndexCursor.this::ownerOf).toArray();
                transaction.lookahead.reached(owners, 0, owners.length);
            }
        }

        @Override
        public boolean visit(Snapshot.Entry entry) {
            keysRead++;
            Lifetime.Term term = lifetime.term();
            if (term != null && term.isOver(Stamps.time(entry.value(), lifetime.generation()), now)) {
                return true;
            }
            byte[] key = entry.copyKey();
            if (!isSuperseded(key) && !(inLaterSnapshot && isNew(key))) {
                entries.addLast(key);
            }
            return entries.size() < batch;
        }
    }
}
