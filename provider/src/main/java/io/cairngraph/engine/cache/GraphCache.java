package io.cairngraph.engine.cache;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import io.cairngraph.store.Store.Change;
import io.cairngraph.store.Writes;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The hot part of one space in the heap, versioned by commit.
 *
 * <p>Every cached value says from which commit on it holds. Each commit is applied here before any transaction can start
 * from it, and chains new versions in front of those that it changes, so a reader takes the first version that is not
 * newer than its snapshot and needs no lock. A value that a reader loaded is first brought up to date with the commits
 * that overtook it; if those are no longer known, it is not cached.
 */
public final class GraphCache {
    private static final int MAX_OLD_VERSIONS = 1 << 17;

    private record Superseding(Version<?> version, long weight) {}

    final Catalog catalog;
    public final Memory memory;
    public final VertexTable vertices;
    public final EdgeTypeTable edgeTypes;
    public final ResidentIndexes indexes;
    public final CounterCache counters = new CounterCache();

    final OccurrenceTable occurrences;
    private final Store store;
    private final Warmer warmer;
    private final ReentrantLock lock = new ReentrantLock();
    private final ArrayDeque<Superseding> withPrevious = new ArrayDeque<>();
    private volatile @Nullable AdjacencyTable[] adjacency = new AdjacencyTable[0];
    private long oldVersionWeight;
    /** By extent, the last commit that changed one of its vertices or their edges. */
    private long[] touched = new long[0];
    /** Nothing is known about what changed up to this commit. */
    private volatile long floor;

    private volatile long lastTouch;
    private volatile boolean applying;

    public GraphCache(Store store, Catalog catalog, Memory memory, Supplier<Snapshot> newest) {
        this.warmer = new Warmer(newest, catalog, memory, counters);
        this.store = store;
        this.catalog = catalog;
        this.memory = memory;
        this.vertices = new VertexTable(this);
        this.occurrences = new OccurrenceTable(this);
        this.edgeTypes = new EdgeTypeTable(this);
        this.indexes = new ResidentIndexes(store, catalog.keys(), memory, warmer, counters);
    }

    public AdjacencyTable adjacency(int signedType, boolean withRows) {
        AdjacencyTable table = existingAdjacency(signedType, withRows);
        return table != null ? table : createAdjacency(signedType, withRows);
    }

    /** The row of an edge at a commit, if the list of its source is at hand and has it. */
    public byte @Nullable [] edgeRow(EdgeKey edge, long snapshot) {
        AdjacencyTable table = edge.type() > 0 && edge.source() >= 0 ? existingAdjacency(edge.type(), true) : null;
        Block<Adjacency> block = table == null ? null : table.blockOf(edge.source());
        Adjacency list = block == null ? null : block.at(edge.source() & Block.SLOT_MASK, snapshot);
        int at = list == null ? -1 : Arrays.binarySearch(list.ranks, 0, list.size, edge.rank());
        return list != null && at >= 0 && list.targets[at] == edge.target() ? list.rows[at] : null;
    }

    private static int position(int signedType, boolean withRows) {
        return Math.abs(signedType) << 2 | (signedType < 0 ? 2 : 0) | (withRows ? 1 : 0);
    }

    private @Nullable AdjacencyTable existingAdjacency(int signedType, boolean withRows) {
        @Nullable AdjacencyTable[] all = adjacency;
        int position = position(signedType, withRows);
        return position < all.length ? all[position] : null;
    }

    private synchronized AdjacencyTable createAdjacency(int signedType, boolean withRows) {
        int position = position(signedType, withRows);
        @Nullable AdjacencyTable[] all = Arrays.copyOf(adjacency, Math.max(adjacency.length, position + 1));
        AdjacencyTable table = all[position];
        if (table == null) {
            table = new AdjacencyTable(this, signedType, withRows);
            all[position] = table;
            adjacency = all;
        }
        return table;
    }

    public void apply(Change change) {
        lock.lock();
        applying = true;
        try {
            Writes writes = change.writes();
            int lastVertex = -1;
            int lastType = 0;
            for (int i = 0; i < writes.size(); i++) {
                byte[] key = writes.key(i);
                if (Keys.type(key) > Keys.EDGE) {
                    break;
                }
                int vertex = Keys.vertex(key);
                touch(vertex >>> Ordinals.EXTENT_BITS, change.number());
                if (Keys.type(key) == Keys.TAG) {
                    patch(vertices, vertex, change);
                    patch(occurrences, vertex, change);
                } else if (vertex != lastVertex || Keys.labelId(key) != lastType) {
                    if (vertex != lastVertex) {
                        patch(edgeTypes, vertex, change);
                    }
                    lastVertex = vertex;
                    lastType = Keys.labelId(key);
                    patch(existingAdjacency(lastType, false), vertex, change);
                    patch(existingAdjacency(lastType, true), vertex, change);
                }
            }

            indexes.apply(change);
            cutOldVersions(store.oldestSnapshot());
        } finally {
            applying = false;
            lock.unlock();
        }
    }

    /** For when the store cannot say what changed up to a commit, and for closing. */
    public void reset(long number) {
        lock.lock();
        try {
            tables().forEach(Table::clear);
            indexes.reset(number);
            warmer.forgetMisses();

            cutOldVersions(Long.MAX_VALUE);
            floor = number;
        } finally {
            lock.unlock();
        }
    }

    /** Gives up what it holds for extents that nobody will read. */
    public void evict(BitSet extents) {
        lock.lock();
        try {
            tables().forEach(table -> extents.stream().forEach(table::evict));
        } finally {
            lock.unlock();
        }
    }

    private Stream<Table<?>> tables() {
        return Stream.concat(
                Stream.of(vertices, occurrences, edgeTypes),
                Arrays.stream(adjacency).filter(Objects::nonNull));
    }

    /** No vertex or edge has changed after this commit. */
    public long lastChange() {
        return Math.max(floor, lastTouch);
    }

    /** Offers what a reader found in the store for one vertex. */
    public <V> void install(Table<V> table, int vertex, V value, long snapshot) {
        if (!lockUnlessApplying()) {
            return;
        }
        try {
            int extent = vertex >>> Ordinals.EXTENT_BITS;
            int slot = vertex & Block.SLOT_MASK;
            Block<V> block = table.block(extent);
            if (block != null && isKnown(block, slot)) {
                return;
            }
            List<Change> missed = missed(extent, snapshot);
            if (missed == null) {
                return;
            }
            Version<V> version = new Version<>(Math.min(snapshot, lastChange(extent)), value, null);
            for (Change change : missed) {
                version = patched(table, version, vertex, change);
                // Or a list that took many commits' time to read would never be kept.
                if (version.value instanceof Adjacency list) {
                    list.noteReadWhole();
                }
            }
            if (block == null) {
                block = new Block<>(table, extent, null, 0);
                table.put(block);
            }
            block.set(slot, version);
            block.singleReads++;
            Label label = catalog.ordinals().labelOf(vertex);
            if (label != null && table instanceof Warmer.Fillable fillable) {
                warmer.noteMiss(fillable, label);
            }
            account(block);
        } finally {
            lock.unlock();
        }
    }

    /** Offers what a reader found in the store for a whole extent, and says whether it was taken. */
    <V> boolean installDense(Table<V> table, int extent, Block.Dense<V> dense, long snapshot) {
        if (!lockUnlessApplying()) {
            return false;
        }
        try {
            Block<V> old = table.block(extent);
            if (old != null && old.dense != null) {
                return false;
            }
            List<Change> missed = missed(extent, snapshot);
            if (missed == null) {
                return false;
            }
            Block<V> block = new Block<>(table, extent, dense, Math.min(snapshot, lastChange(extent)));
            for (int slot = 0; slot < Ordinals.EXTENT_SIZE; slot++) {
                if (!dense.covers(slot)) {
                    block.set(slot, new Version<>(0, null, null));
                }
            }
            missed.forEach(change -> patchExtent(block, change));
            for (int slot = 0; old != null && slot < Ordinals.EXTENT_SIZE; slot++) {
                Version<V> single = old.version(slot);
                if (single != null && !dense.covers(slot)) {
                    block.set(slot, single);
                }
            }
            table.put(block);
            account(block);
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Adds to a dense picture after it was installed, unless a commit is being applied. The addition gives its bytes. */
    void grow(Block<?> block, LongSupplier addition) {
        if (lockUnlessApplying()) {
            try {
                block.weight += addition.getAsLong();
                account(block);
            } finally {
                lock.unlock();
            }
        }
    }

    /** A reader has what it needs, and would rather not cache it than wait for a large commit. */
    private boolean lockUnlessApplying() {
        for (int tries = 0; !lock.tryLock(); tries++) {
            if (applying) {
                return false;
            }
            if (tries < 1000) {
                Thread.onSpinWait();
            } else {
                LockSupport.parkNanos(1000);
            }
        }
        return true;
    }

    boolean isApplying() {
        return applying;
    }

    private static boolean isKnown(Block<?> block, int slot) {
        Version<?> version = block.version(slot);
        return version == null ? block.dense != null : version.value != null;
    }

    private @Nullable List<Change> missed(int extent, long snapshot) {
        if (snapshot < floor) {
            return null;
        }
        return lastChange(extent) <= snapshot ? List.of() : store.changes(snapshot, lastChange(extent));
    }

    private long lastChange(int extent) {
        return Math.max(floor, extent < touched.length ? touched[extent] : 0);
    }

    private void touch(int extent, long number) {
        if (extent >= touched.length) {
            touched = Arrays.copyOf(touched, Math.max(extent + 1, touched.length * 2));
        }
        touched[extent] = number;
        lastTouch = number;
    }

    private <V> void patchExtent(Block<V> block, Change change) {
        Writes writes = change.writes();
        long first = (long) block.extent << Ordinals.EXTENT_BITS;
        int type = block.table.keyType();
        for (int partition = 1; partition <= catalog.keys().partitions(); partition++) {
            int end = writes.find(Keys.vertexPrefix(partition, type, first + Ordinals.EXTENT_SIZE));
            int at = writes.find(Keys.vertexPrefix(partition, type, first));
            while (at < end) {
                int vertex = Keys.vertex(writes.key(at));
                patch(block, vertex, change);
                at = writes.find(Keys.vertexPrefix(partition, type, vertex + 1L));
            }
        }
    }

    private <V> void patch(@Nullable Table<V> table, int vertex, Change change) {
        Block<V> block = table == null ? null : table.block(vertex >>> Ordinals.EXTENT_BITS);
        if (block != null) {
            patch(block, vertex, change);
            account(block);
        }
    }

    private <V> void patch(Block<V> block, int vertex, Change change) {
        Version<V> newest = block.newest(vertex & Block.SLOT_MASK);
        if (newest != null) {
            Version<V> next = patched(block.table, newest, vertex, change);
            if (next != newest) {
                block.set(vertex & Block.SLOT_MASK, next);
            }
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private <V> Version<V> patched(Table<V> table, Version<V> version, int vertex, Change change) {
        V before = version.value;
        if (before == null) {
            return version;
        }
        V after = table.patch(before, vertex, change.writes());
        if (after == before) {
            return version;
        }
        Version<V> next = new Version<>(change.number(), after, version);
        long weight = 64 + (after == null ? table.weigh(before) : table.weighOld(before, after));
        withPrevious.addLast(new Superseding(next, weight));
        oldVersionWeight += weight;
        return next;
    }

    private void cutOldVersions(long oldestSnapshot) {
        while (!withPrevious.isEmpty()
                && (withPrevious.getFirst().version().from <= oldestSnapshot
                        || withPrevious.size() > MAX_OLD_VERSIONS
                        || oldVersionWeight > memory.heapBytes() / 8)) {
            Superseding oldest = withPrevious.removeFirst();
            oldest.version().previous = null;
            oldVersionWeight -= oldest.weight();
        }
    }

    /** Telling the policy costs as much as a small read, so it hears only of changes that matter. */
    private void account(Block<?> block) {
        if (Math.abs(block.weight - block.charged) > block.charged / 16 && block.table.block(block.extent) == block) {
            memory.charge(block);
        }
    }
}
