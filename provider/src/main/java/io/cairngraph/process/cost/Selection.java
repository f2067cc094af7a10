package io.cairngraph.process.cost;

import com.carrotsearch.hppc.LongHashSet;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.tx.IndexCursor;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.logical.Ranking;
import io.cairngraph.store.KeyRange;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Open cursors on index ranges of one label, read one range after another. Each element comes once. */
public final class Selection {
    private static final int FIRST_BATCH = 16;

    private static final int LOOK = 1024;

    private final @Nullable Supplier<Transaction> transactions;
    private final List<IndexRanges> parts;
    private final Label label;
    private final boolean ranked;
    private final boolean descending;
    private final List<IndexCursor> cursors = new ArrayList<>(1);
    private final ArrayDeque<byte[]> readAhead = new ArrayDeque<>(1);
    private final @Nullable LongHashSet seen;
    private @Nullable String foundBy;
    private int foundCount;
    private int current;

    /** All cursors are opened now, so that none of them meets what the transaction writes later. */
    Selection(Supplier<Transaction> transactions, List<IndexRanges> parts, @Nullable Ranking ranking) {
        this.transactions = transactions;
        this.parts = parts;
        this.label = parts.get(0).index().label();
        this.ranked = ranking != null;
        this.descending = ranking != null && ranking.descending();
        this.seen = parts.size() > 1 || parts.get(0).mayRepeat() ? new LongHashSet() : null;
        for (int i = 0; i < parts.size(); i++) {
            IndexRanges part = parts.get(i);
            int expected = ranking != null ? (int) Math.min(Integer.MAX_VALUE - 1, ranking.limit()) + 1 : FIRST_BATCH;
            for (KeyRange range : part.ranges()) {
                cursors.add(new IndexCursor(transactions, part.index(), range, part.home(), descending, expected));
            }
        }
    }

    /** Entries that were all found beforehand, each of another element. */
    Selection(Label label, List<byte[]> entries, String foundBy) {
        this.transactions = null;
        this.parts = List.of();
        this.label = label;
        this.ranked = false;
        this.descending = false;
        this.seen = null;
        this.foundBy = foundBy;
        this.foundCount = entries.size();
        readAhead.addAll(entries);
    }

    public Label label() {
        return label;
    }

    /** The next entry's key, or null at the end. */
    public byte @Nullable [] next() {
        return readAhead.isEmpty() ? read() : readAhead.removeFirst();
    }

    /** Whether the range being read gives its elements in the order that was asked for. */
    public boolean isRanked() {
        return ranked;
    }

    /** Leaves the rest of the range being read, for a ranked selection. */
    public void skipRange() {
        current++;
    }

    /** Counts the ranges; it has changed if the last entry came from another one than the one before. */
    public int range() {
        return current;
    }

    /** Whether the elements come as a scan would give them. */
    public boolean isInScanOrder() {
        return label.kind() == ElementKind.VERTEX
                && cursors.size() == 1
                && parts.get(0).isPoint()
                && !descending;
    }

    /** Whether entries of equal rank stand in the order of a scan, for a ranked selection. */
    public boolean hasTiesInScanOrder() {
        return label.kind() == ElementKind.VERTEX && parts.get(0).rankedByLast() && seen == null;
    }

    /** Leaves the rest of the range being read for the entries that have the values of one of them, from their first on. */
    public void rereadTiesAscending(byte[] entry) {
        KeyRange ties = KeyRange.withPrefix(
                Arrays.copyOfRange(entry, Keys.INDEX_PREFIX_LENGTH, entry.length - Keys.VID_LENGTH));
        foundCount += (int) cursors.get(current).keysRead();
        cursors.set(
                current,
                new IndexCursor(
                        Objects.requireNonNull(transactions), parts.get(0).index(), ties, -1, false, FIRST_BATCH));
    }

    /** About how many entries it has, of at most so many. It reads a few ahead to tell. */
    public double estimate(long atMost) {
        if (ranked) {
            return (double) keysRead();
        }
        return hasFewerThan(LOOK) ? Math.max(readAhead.size(), keysRead()) : Math.max(LOOK, atMost / 8.0);
    }

    public long keysRead() {
        return foundCount + cursors.stream().mapToLong(IndexCursor::keysRead).sum();
    }

    /** Reads ahead until so many entries are waiting, and says whether there are fewer in all. */
    boolean hasFewerThan(long count) {
        while (readAhead.size() < count) {
            byte[] entry = read();
            if (entry == null) {
                return true;
            }
            readAhead.addLast(entry);
        }
        return false;
    }

    int readAhead() {
        return readAhead.size();
    }

    private byte @Nullable [] read() {
        while (current < cursors.size()) {
            byte[] entry = cursors.get(current).next();
            if (entry == null) {
                current++;
            } else if (seen == null || seen.add(identity(entry))) {
                return entry;
            }
        }
        return null;
    }

    private long identity(byte[] entry) {
        return label.kind() == ElementKind.VERTEX
                ? Keys.vertexOfEntry(entry)
                : Keys.edgeOfEntry(entry, label.id()).rank();
    }

    @Override
    public String toString() {
        if (foundBy != null) {
            return foundBy;
        }
        return parts.stream()
                        .map(part -> "index " + part.index().name() + " range " + part.used())
                        .collect(Collectors.joining(" or "))
                + (!ranked ? "" : descending ? " descending" : " ascending");
    }
}
