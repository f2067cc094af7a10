package io.cairngraph.engine.cache;

import com.carrotsearch.hppc.IntHashSet;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.Writes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The edges of one vertex, type and direction, in the order of their ranks. Immutable; a longer version may share the
 * arrays, so that adding to a supernode copies nothing.
 *
 * <p>A list with rows knows every rank. A bare one, which is what hops use, knows only the other ends of its first
 * {@code head} edges, and the ranks of the newest: just enough to keep the store's order.
 */
public final class Adjacency {
    public static final int[] NO_TARGETS = {};
    public static final long[] NO_RANKS = {};
    public static final byte[][] NO_ROWS = {};

    private static final int ROW_OVERHEAD = 20;

    public final int[] targets;
    public final long[] ranks;
    public final byte[][] rows;
    public final int size;
    private final boolean withRows;
    private final int head;
    /** No edge of the head has a higher rank. */
    private final long headRank;

    private final long rowBytes;

    /** How often it has been copied whole for a commit since anyone read all of it. Only a hint, so readers reset it without a lock. */
    int copies;

    /** Says that the list was worth keeping up to date: its reader would have had to read all of it from the store. */
    public void noteReadWhole() {
        if (copies != 0) {
            copies = 0;
        }
    }

    private Adjacency(Builder builder) {
        this.copies = builder.copies;
        this.targets = builder.targets;
        this.ranks = builder.ranks;
        this.rows = builder.rows;
        this.size = builder.size;
        this.withRows = builder.withRows;
        this.head = builder.head;
        this.headRank = builder.headRank;
        this.rowBytes = builder.rowBytes;
    }

    static Adjacency bare(int[] targets, long highestRank) {
        Builder builder = new Builder(false);
        builder.targets = targets;
        builder.size = targets.length;
        builder.head = targets.length;
        builder.headRank = highestRank;
        return new Adjacency(builder);
    }

    public long weight() {
        return 96 + 4L * targets.length + 8L * ranks.length + 4L * rows.length + rowBytes;
    }

    boolean shares(Adjacency other) {
        return other.targets == targets;
    }

    /** Applies the writes at some positions, all of this list. Null where a bare list cannot tell which edge is meant. */
    @Nullable
    Adjacency patch(Writes writes, int from, int to) {
        long lastRank = size > head ? ranks[size - head - 1] : headRank;
        if (Keys.rank(writes.key(from)) > lastRank) {
            return merge(extend(), size, writes, from, to);
        }
        IntHashSet goneFromHead = new IntHashSet();
        int gone = 0;
        int at = from;
        for (; at < to && Keys.rank(writes.key(at)) <= headRank; at++) {
            if (writes.kind(at) == Writes.Kind.INSERT) {
                return null;
            }
            if (writes.kind(at) == Writes.Kind.DELETE) {
                goneFromHead.add(Keys.otherVertex(writes.key(at)));
                gone++;
            }
        }
        if (at == to && gone == 0) {
            return this;
        }
        Builder builder = new Builder(withRows);
        builder.copies = copies + 1;
        builder.reserve(size + to - at);
        builder.rowBytes = rowBytes;
        if (gone == 0) {
            builder.addAll(this, 0, head);
        } else {
            for (int i = 0; i < head; i++) {
                if (!goneFromHead.contains(targets[i])) {
                    builder.addStored(targets[i], headRank, Bytes.EMPTY);
                }
            }
        }
        builder.headRank = headRank;
        // More went than were deleted: there are parallel edges, and which of them stays is unknown.
        return builder.size == head - gone ? merge(builder, head, writes, at, to) : null;
    }

    private Adjacency merge(Builder builder, int firstKept, Writes writes, int from, int to) {
        int kept = firstKept;
        for (int at = from; at < to; at++) {
            byte[] key = writes.key(at);
            long rank = Keys.rank(key);
            int found = Arrays.binarySearch(ranks, kept - head, size - head, rank);
            int before = head + (found < 0 ? ~found : found);
            builder.addAll(this, kept, before);
            kept = found < 0 ? before : before + 1;
            builder.rowBytes -= found >= 0 && withRows ? ROW_OVERHEAD + rows[before].length : 0;
            if (writes.kind(at) != Writes.Kind.DELETE) {
                builder.add(Keys.otherVertex(key), rank, withRows ? writes.value(at) : Bytes.EMPTY);
            }
        }
        builder.addAll(this, kept, size);
        return new Adjacency(builder);
    }

    /** Only the newest version is ever extended, and once, so nobody else writes past its end. */
    private Builder extend() {
        Builder builder = new Builder(withRows);
        builder.targets = targets;
        builder.ranks = ranks;
        builder.rows = rows;
        builder.copies = copies;
        builder.size = size;
        builder.head = head;
        builder.headRank = headRank;
        builder.rowBytes = rowBytes;
        return builder;
    }

    /** Collects edges in the order of their ranks. What was added is never overwritten. */
    public static final class Builder {
        /** A bare list of more than so many edges keeps the ranks of its newest, which are the likeliest to be dropped soon. */
        private static final int LONG_LIST = 2048;

        private static final int NEWEST = 256;

        public final boolean withRows;
        public int[] targets = NO_TARGETS;
        public long[] ranks = NO_RANKS;
        public byte[][] rows = NO_ROWS;
        public int size;
        long headRank;
        private int head;
        private long rowBytes;
        private int copies;

        /** A ring, by position, of the ranks of the last stored edges and of the one before them. */
        private long[] lastRanks = NO_RANKS;

        public Builder(boolean withRows) {
            this.withRows = withRows;
        }

        /** An edge read from the store, whose rank a bare list lets go. */
        public void addStored(int target, long rank, byte[] row) {
            if (withRows) {
                add(target, rank, row);
                return;
            }
            if (size >= LONG_LIST) {
                lastRanks = lastRanks.length == 0 ? new long[NEWEST + 1] : lastRanks;
                lastRanks[size % lastRanks.length] = rank;
            }
            reserve(size + 1);
            targets[size++] = target;
            head = size;
            headRank = rank;
        }

        public void add(int target, long rank, byte[] row) {
            reserve(size + 1);
            reserveRanks(size - head + 1);
            ranks[size - head] = rank;
            if (withRows) {
                rows[size] = row;
                rowBytes += ROW_OVERHEAD + row.length;
            }
            targets[size++] = target;
        }

        /** Positions that lie all within the other list's head, or all past it. The caller accounts for their rows. */
        private void addAll(Adjacency list, int from, int to) {
            int count = to - from;
            if (count == 0) {
                return;
            }
            reserve(size + count);
            System.arraycopy(list.targets, from, targets, size, count);
            if (from < list.head) {
                head += count;
            } else {
                reserveRanks(size - head + count);
                System.arraycopy(list.ranks, from - list.head, ranks, size - head, count);
            }
            if (withRows) {
                System.arraycopy(list.rows, from, rows, size, count);
            }
            size += count;
        }

        private void reserveRanks(int capacity) {
            if (capacity > ranks.length) {
                ranks = Arrays.copyOf(ranks, withRows ? targets.length : Math.max(capacity, grown(ranks.length)));
            }
        }

        public long weight() {
            return (withRows ? 16L : 4L) * size + rowBytes;
        }

        public Adjacency build() {
            if (head == size && size > LONG_LIST + NEWEST) {
                head = size - NEWEST;
                headRank = lastRanks[(head - 1) % lastRanks.length];
                ranks = new long[NEWEST];
                Arrays.setAll(ranks, i -> lastRanks[(head + i) % lastRanks.length]);
            }
            if (size < targets.length) {
                targets = Arrays.copyOf(targets, size);
                ranks = withRows ? Arrays.copyOf(ranks, size) : ranks;
                rows = withRows ? Arrays.copyOf(rows, size) : rows;
            }
            return new Adjacency(this);
        }

        private void reserve(int capacity) {
            if (capacity > targets.length) {
                targets = Arrays.copyOf(targets, Math.max(capacity, grown(targets.length)));
                rows = withRows ? Arrays.copyOf(rows, targets.length) : rows;
            }
        }

        private static int grown(int length) {
            return length + (length >> 1) + 8;
        }
    }
}
