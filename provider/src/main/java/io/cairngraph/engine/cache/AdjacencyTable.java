package io.cairngraph.engine.cache;

import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Writes;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Caches the edges of one type and direction: bare, as compressed sparse rows where dense, or with their rows. */
public final class AdjacencyTable extends Table<Adjacency> implements Warmer.Fillable {
    public static final int DENSE_AFTER = 24;

    /** Longer lists are cached on their own, so that a block stays quick to read and a patch quick to make. */
    private static final int LONGEST_IN_BLOCK = 2048;
    /** The lists of an extent whose rows take more are all read on their own, when they are asked for. */
    private static final long HEAVIEST_EXTENT = 8 << 20;

    /** Reading a list costs about so many copies of it, so a long one that keeps changing unread is then left to the store. */
    private static final int COPIES_PER_READ = 64;

    /** Stepping over this many keys costs about as much as a seek. */
    private static final int STEPS_PER_SEEK = 12;

    /** The other ends of an extent's edges, end to end. */
    public static final class SparseRows implements Block.Dense<Adjacency> {
        public final int[] offsets = new int[Ordinals.EXTENT_SIZE + 1];
        public final int[] targets;
        private final BitSet leftOut;
        private final long highestRank;

        SparseRows(Adjacency.@Nullable Builder[] lists, BitSet leftOut) {
            long highest = 0;
            for (int slot = 0; slot < lists.length; slot++) {
                Adjacency.Builder list = lists[slot];
                offsets[slot + 1] = offsets[slot] + (list == null ? 0 : list.size);
                highest = list == null ? highest : Math.max(highest, list.headRank);
            }
            this.targets = new int[offsets[lists.length]];
            for (int slot = 0; slot < lists.length; slot++) {
                Adjacency.Builder list = lists[slot];
                if (list != null) {
                    System.arraycopy(list.targets, 0, targets, offsets[slot], list.size);
                }
            }
            this.leftOut = leftOut;
            this.highestRank = highest;
        }

        @Override
        public Adjacency get(int slot) {
            int[] slice = Arrays.copyOfRange(targets, offsets[slot], offsets[slot + 1]);
            return Adjacency.bare(slice, slice.length == 0 ? 0 : highestRank);
        }

        @Override
        public boolean covers(int slot) {
            return !leftOut.get(slot);
        }

        @Override
        public long weight() {
            return 120 + 4L * (offsets.length + targets.length);
        }
    }

    final int signedType;
    public final boolean withRows;

    public AdjacencyTable(GraphCache cache, int signedType, boolean withRows) {
        super(cache);
        this.signedType = signedType;
        this.withRows = withRows;
    }

    @Override
    public Warmer.Size size(long vertices, LongUnaryOperator counters) {
        long edges = counters.applyAsLong(Counters.elements(Math.abs(signedType)));
        return new Warmer.Size(vertices + edges, withRows ? 100 * vertices + 64 * edges : 8 * vertices + 4 * edges);
    }

    @Override
    public void fill(Snapshot snapshot, int extent, Label label) {
        if (!isDense(extent)) {
            loadExtent(snapshot, extent);
        }
    }

    /** Brings the starts of some vertices' cached lists near the processor. The result only keeps the loads from being optimised away. */
    public int touch(int[] vertices, int from, int to) {
        @Nullable Block<Adjacency>[] blocks = blocksOf(vertices, from, to);
        int sum = 0;
        for (int i = 0; i < blocks.length; i++) {
            Block<Adjacency> block = blocks[i];
            int slot = vertices[from + i] & Block.SLOT_MASK;
            if (block != null && block.dense instanceof SparseRows rows) {
                sum += rows.offsets[slot] < rows.offsets[slot + 1] ? rows.targets[rows.offsets[slot]] : 0;
            } else if (block != null && block.dense instanceof EdgeExtent extent) {
                sum += extent.offsets[slot] + extent.get(slot).targets.length;
            }
        }
        return sum;
    }

    /** Reads a whole extent in one scan for each partition, and offers it to the cache. */
    public void loadExtent(Snapshot snapshot, int extent) {
        Adjacency.@Nullable Builder[] lists = new Adjacency.Builder[Ordinals.EXTENT_SIZE];
        BitSet leftOut = new BitSet(Ordinals.EXTENT_SIZE);
        long first = (long) extent << Ordinals.EXTENT_BITS;
        long[] room = {Math.min(HEAVIEST_EXTENT, cache.memory.largestEntry() / 2)};
        for (int partition = 1; partition <= keys.partitions() && room[0] >= 0; partition++) {
            KeyRange range = new KeyRange(
                    Keys.vertexPrefix(partition, Keys.EDGE, first),
                    Keys.vertexPrefix(partition, Keys.EDGE, first + Ordinals.EXTENT_SIZE));
            snapshot.scan(range, new ExtentReader(partition, lists, leftOut, room));
        }
        if (room[0] < 0) {
            Arrays.fill(lists, null);
            leftOut.set(0, Ordinals.EXTENT_SIZE);
        }
        offer(
                extent,
                withRows ? new EdgeExtent(this, extent, lists, leftOut) : new SparseRows(lists, leftOut),
                snapshot.number());
    }

    private final class ExtentReader implements Snapshot.Visitor {
        private final int partition;
        private final Adjacency.@Nullable Builder[] lists;
        private final BitSet leftOut;
        private final long[] room;
        private int stepsOverOthers;

        ExtentReader(int partition, Adjacency.@Nullable Builder[] lists, BitSet leftOut, long[] room) {
            this.room = room;
            this.partition = partition;
            this.lists = lists;
            this.leftOut = leftOut;
        }

        @Override
        public boolean visit(Snapshot.Entry entry) {
            byte[] key = entry.key();
            int vertex = Keys.vertex(key);
            if (Keys.labelId(key) != signedType) {
                if (++stepsOverOthers > STEPS_PER_SEEK) {
                    byte[] wanted = keys.edgePrefix(vertex, signedType);
                    boolean ahead = Arrays.compareUnsigned(wanted, 0, wanted.length, key, 0, wanted.length) > 0;
                    entry.skipTo(ahead ? wanted : Keys.vertexPrefix(partition, Keys.EDGE, vertex + 1L));
                    stepsOverOthers = 0;
                }
                return true;
            }
            stepsOverOthers = 0;
            int slot = vertex & Block.SLOT_MASK;
            Adjacency.Builder list = lists[slot];
            if (list == null) {
                list = new Adjacency.Builder(withRows);
                lists[slot] = list;
            }
            byte[] row = withRows ? entry.value() : Bytes.EMPTY;
            list.addStored(Keys.otherVertex(key), Keys.rank(key), row);
            room[0] -= row.length;
            if (list.size > LONGEST_IN_BLOCK) {
                lists[slot] = null;
                leftOut.set(slot);
                entry.skipTo(Keys.vertexPrefix(partition, Keys.EDGE, vertex + 1L));
            }
            return room[0] >= 0;
        }
    }

    @Override
    int keyType() {
        return Keys.EDGE;
    }

    @Override
    @Nullable
    Adjacency patch(Adjacency before, int vertex, Writes writes) {
        byte[] prefix = keys.edgePrefix(vertex, signedType);
        int from = writes.find(prefix);
        int to = from;
        while (writes.startsWith(to, prefix)) {
            to++;
        }
        // Reading the list again, if anyone still wants it, costs less than copying it for each batch of a removal.
        if (to - from > LONGEST_IN_BLOCK && writes.kind(from) == Writes.Kind.DELETE) {
            return null;
        }
        Adjacency after = from == to ? before : before.patch(writes, from, to);
        return after != null && after.size > LONGEST_IN_BLOCK && after.copies > COPIES_PER_READ ? null : after;
    }

    @Override
    long weigh(Adjacency list) {
        return list.weight();
    }

    @Override
    long weighOld(Adjacency before, Adjacency after) {
        return after.shares(before) ? 0 : before.weight();
    }
}
