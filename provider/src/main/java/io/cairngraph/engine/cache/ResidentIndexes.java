package io.cairngraph.engine.cache;

import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import io.cairngraph.store.Store.Change;
import io.cairngraph.store.Writes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Whole indexes in the heap, versioned by commit like the rest of the cache. A small index is read in once queries have
 * spent about as long on it in the store as that takes. A large one is read in sooner, on another core.
 */
public final class ResidentIndexes {
    /** A seek, in keys read. */
    private static final int SEEK_COST = 24;
    /** Each commit copies the list of pages, which past this size would show. */
    private static final long MAX_ENTRIES = 4_000_000;

    private static final int SMALL = 4096;

    /** How many entries of a large index are read in for each that queries have paid for. */
    private static final int BACKGROUND_DISCOUNT = 32;

    private static final int MAX_OLD_VERSIONS = 256;
    private static final int USUAL_ENTRY_BYTES = 64;

    private static final class Resident {
        final int indexId;
        final AtomicLong spent = new AtomicLong();
        /** How much must be spent before the next try. */
        volatile long price = 8 * SEEK_COST;

        volatile @Nullable Version<SortedKeys> newest;
        final ArrayDeque<Version<SortedKeys>> withPrevious = new ArrayDeque<>();
        Memory.@Nullable Reservation room;
        long roomBytes;

        Resident(int indexId) {
            this.indexId = indexId;
        }
    }

    private final Store store;
    private final Keys keys;
    private final Memory memory;
    private final Warmer warmer;
    private final CounterCache counters;
    private final Map<Integer, Resident> byIndex = new ConcurrentHashMap<>();
    private long applied;

    public ResidentIndexes(Store store, Keys keys, Memory memory, Warmer warmer, CounterCache counters) {
        this.counters = counters;
        this.warmer = warmer;
        this.store = store;
        this.keys = keys;
        this.memory = memory;
    }

    /** As {@link Snapshot#scan}, for a range of one index. */
    public boolean scan(
            Snapshot snapshot, IndexDefinition index, KeyRange range, boolean descending, Snapshot.Visitor visitor) {
        Resident resident = byIndex.get(index.id());
        if (resident == null) {
            resident = byIndex.computeIfAbsent(index.id(), Resident::new);
        }
        Version<SortedKeys> newest = resident.newest;
        SortedKeys entries = newest == null ? null : newest.at(snapshot.number());
        if (entries != null) {
            return entries.scan(range, descending, visitor);
        }
        long[] cost = {SEEK_COST};
        Snapshot.Visitor counting = entry -> {
            cost[0]++;
            return visitor.visit(entry);
        };

        boolean finished = descending ? snapshot.scanBackward(range, counting) : snapshot.scan(range, counting);
        if (newest == null && index.serves(snapshot.number()) && resident.spent.addAndGet(cost[0]) > resident.price) {
            consider(snapshot, resident);
        }
        return finished;
    }

    private void consider(Snapshot snapshot, Resident resident) {
        long size = counters.count(snapshot, Counters.entries(resident.indexId));
        long fair = Math.max(Math.min(size, SMALL), size / BACKGROUND_DISCOUNT);
        if (fair > resident.price) {
            resident.price = fair;
        } else if (resident.spent.getAndSet(0) > resident.price
                && size <= MAX_ENTRIES
                && memory.residentIndexBytes.get() + size * USUAL_ENTRY_BYTES <= limit()
                && !memory.isUnderPressure()) {
            resident.price *= 2;
            if (size <= SMALL) {
                load(snapshot, resident);
            } else {
                warmer.later(newest -> load(newest, resident));
            }
        }
    }

    private void load(Snapshot snapshot, Resident resident) {
        if (resident.newest != null) {
            return;
        }
        List<byte[]> entries = new ArrayList<>();
        long[] bytes = {0};
        for (byte[] prefix : prefixes(resident)) {
            // Entries with values, which say when they expire, stay in the store.
            boolean whole = snapshot.scan(KeyRange.withPrefix(prefix), entry -> {
                entries.add(entry.copyKey());
                bytes[0] += SortedKeys.weigh(entries.get(entries.size() - 1));
                return entry.value().length == 0 && bytes[0] < limit();
            });
            if (!whole) {
                return;
            }
        }
        install(resident, SortedKeys.of(entries), snapshot.number());
    }

    private synchronized void install(Resident resident, SortedKeys entries, long snapshot) {
        List<Change> missed = store.changes(snapshot, applied);
        if (missed != null
                && resident.newest == null
                && resident.equals(byIndex.get(resident.indexId))
                && makeRoom(resident, entries)) {
            resident.newest = new Version<>(snapshot, entries, null);
            missed.forEach(change -> patch(resident, change));
        }
    }

    synchronized void apply(Change change) {
        applied = change.number();
        byIndex.values().forEach(resident -> patch(resident, change));
    }

    synchronized void reset(long number) {
        applied = number;
        byIndex.values().forEach(this::evict);
        byIndex.clear();
    }

    @SuppressWarnings("ReferenceEquality")
    private void patch(Resident resident, Change change) {
        Version<SortedKeys> newest = resident.newest;
        if (newest == null) {
            return;
        }
        Writes writes = change.writes();
        SortedKeys entries = Objects.requireNonNull(newest.value);
        for (byte[] prefix : prefixes(resident)) {
            int from = writes.find(prefix);
            int to = from;
            for (; writes.startsWith(to, prefix); to++) {
                if (writes.value(to).length > 0) {
                    evict(resident);
                    return;
                }
            }
            entries = from == to ? entries : entries.patch(writes, from, to);
        }
        if (entries != newest.value && makeRoom(resident, entries)) {
            newest = new Version<>(change.number(), entries, newest);
            resident.newest = newest;
            resident.withPrevious.addLast(newest);
        }
        ArrayDeque<Version<SortedKeys>> chained = resident.withPrevious;
        while (chained.size() > MAX_OLD_VERSIONS
                || (!chained.isEmpty() && chained.getFirst().from <= store.oldestSnapshot())) {
            chained.removeFirst().previous = null;
        }
    }

    /** Evicts the index if there is none. */
    private boolean makeRoom(Resident resident, SortedKeys entries) {
        if (resident.room != null && entries.bytes <= resident.roomBytes) {
            return true;
        }
        release(resident);
        long wanted = entries.bytes + entries.bytes / 4 + 1024;
        resident.room = memory.residentIndexBytes.get() + wanted <= limit() ? memory.reserve(wanted) : null;
        if (resident.room == null) {
            evict(resident);
            return false;
        }
        resident.roomBytes = wanted;
        memory.residentIndexBytes.addAndGet(wanted);
        return true;
    }

    private void evict(Resident resident) {
        resident.newest = null;
        resident.withPrevious.clear();
        release(resident);
    }

    private void release(Resident resident) {
        if (resident.room != null) {
            resident.room.close();
            resident.room = null;
            memory.residentIndexBytes.addAndGet(-resident.roomBytes);
        }
    }

    private long limit() {
        return memory.heapBytes() / 6;
    }

    /** In the order of their keys, which is not that of the partitions' numbers. */
    private List<byte[]> prefixes(Resident resident) {
        List<byte[]> prefixes = new ArrayList<>(keys.partitions());
        for (int partition = 1; partition <= keys.partitions(); partition++) {
            prefixes.add(Keys.indexPrefix(partition, resident.indexId, Bytes.EMPTY));
        }
        prefixes.sort(Arrays::compareUnsigned);
        return prefixes;
    }
}
