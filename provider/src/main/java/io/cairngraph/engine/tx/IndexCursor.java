package io.cairngraph.engine.tx;

import com.carrotsearch.hppc.LongLongHashMap;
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
 * may be hidden, or gone with its vertex. It holds nothing native.
 *
 * <p>It goes on after a commit, which may have moved entries. So it passes over the elements that it has given, and ends
 * by looking, from the start and so out of order, for any that have moved behind it.
 */
public final class IndexCursor {
    static final Comparator<byte[]> ACROSS_PARTITIONS = (first, second) ->
            Arrays.compareUnsigned(first, Keys.ITEM_LENGTH, first.length, second, Keys.ITEM_LENGTH, second.length);

    /** The range of all values. */
    public static final KeyRange EVERYTHING = new KeyRange(Bytes.EMPTY, new byte[] {-1});

    private static final int SMALL_BATCH = 4;
    private static final int LARGEST_BATCH = 2048;
    private static final int WORTH_PREFETCHING = 8;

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
    private final long leaseMark;

    /** The ordinals or ranks that it has given, 64 to a word. Null if it read everything at once. */
    private final @Nullable LongLongHashMap given;

    /** The transaction that last read from the store, and the snapshot in which the present pass over the range began. */
    private Transaction reader;

    private long passBegan;
    private boolean passGave;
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
        this.reader = transaction;
        this.passBegan = firstSnapshot;
        this.leaseMark = transaction.catalog().ordinals().mark();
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
        this.given = unfinished ? new LongLongHashMap() : null;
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
        LongLongHashMap known = given;
        if (known == null) {
            return take();
        }
        if (reader.isEnded()) {
            reader = transactions.get();
            sources.forEach(Source::forgetReadAhead);
        }
        byte[] entry = take();
        if (entry == null && passGave && passBegan != reader.number) {
            passBegan = reader.number;
            passGave = false;
            sources.forEach(Source::restart);
            entry = take();
        }
        if (entry != null) {
            passGave = true;
            long element = elementOf(entry);
            known.put(element >>> 6, known.get(element >>> 6) | 1L << element);
        }
        return entry;
    }

    private long elementOf(byte[] entry) {
        return index.label().kind() == ElementKind.VERTEX
                ? Keys.vertexOfEntry(entry)
                : Keys.edgeOfEntry(entry, index.label().id()).rank();
    }

    private boolean wasGiven(byte[] entry) {
        long element = elementOf(entry);
        return given != null && (given.get(element >>> 6) & 1L << element) != 0;
    }

    private byte @Nullable [] take() {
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
        return reader.catalog().ordinals().isNewerThan(leaseMark, vertex)
                || ordinals.stream().noneMatch(range -> range.from() <= vertex && vertex < range.to());
    }

    private final class Source implements Snapshot.Visitor {
        final ArrayDeque<byte[]> entries = new ArrayDeque<>(SMALL_BATCH);

        @Nullable
        KeyRange unread;

        private final @Nullable KeyRange whole;
        private int batch;
        private boolean inLaterSnapshot;
        private Lifetime lifetime = Lifetime.NONE;
        private long now;

        Source(@Nullable KeyRange range, int batch) {
            this.whole = range;
            this.unread = range;
            this.batch = batch;
        }

        /** What an ended transaction read ahead may have moved since. */
        void forgetReadAhead() {
            if (whole != null && !entries.isEmpty()) {
                byte[] first = entries.getFirst();
                // The key itself is to be read again, and no key lies between it and itself with a zero added.
                unread = descending
                        ? new KeyRange(whole.from(), Arrays.copyOf(first, first.length + 1))
                        : new KeyRange(first, whole.to());
                entries.clear();
                batch = SMALL_BATCH;
            }
        }

        void restart() {
            unread = whole;
        }

        void fill() {
            KeyRange range = unread;
            if (range == null || !entries.isEmpty()) {
                return;
            }
            Transaction transaction = transactions.get();
            reader = transaction;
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
            if (transaction.lookahead != null || entries.size() >= WORTH_PREFETCHING) {
                announce(transaction);
            }
        }

        /** The caller will read each element, to test its values. */
        private void announce(Transaction transaction) {
            int[] owners = new int[entries.size()];
            int count = 0;
            for (byte[] entry : entries) {
                owners[count++] = ownerOf(entry);
            }
            if (transaction.lookahead != null) {
                transaction.lookahead.reached(owners, 0, count);
            } else if (index.label().kind() == ElementKind.VERTEX) {
                new ValueReader()
                        .prefetch(transaction, owners, 0, count, index.keyIds().get(0));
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
            if (!isSuperseded(key) && !(inLaterSnapshot && (wasGiven(key) || isNew(key)))) {
                entries.addLast(key);
            }
            return entries.size() < batch;
        }
    }
}
