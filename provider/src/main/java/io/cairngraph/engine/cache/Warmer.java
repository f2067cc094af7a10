package io.cairngraph.engine.cache;

import com.carrotsearch.hppc.IntLongHashMap;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.codec.Counters;
import io.cairngraph.concurrent.Daemons;
import io.cairngraph.store.Snapshot;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;

/**
 * Reads the rest of what queries keep missing into the cache, on another core, if it fits with room to spare. A scan
 * reads an element many times as fast as a miss does, so a graph that is in use soon has no misses left, while a few
 * stray queries read only what they need.
 */
final class Warmer {
    private static final Executor THREAD = Daemons.scheduler("cairn-warmer", 1);

    private static final int FEWEST_MISSES = 256;

    /** How many elements each miss earns. */
    private static final int ELEMENTS_PER_MISS = 2048;

    /** What one table would hold for all vertices of a label. */
    record Size(long elements, long bytes) {}

    /** A table that can be filled an extent at a time. */
    interface Fillable {
        Size size(long vertices, LongUnaryOperator counters);

        /** Does nothing if the extent is there already. */
        void fill(Snapshot snapshot, int extent, Label label);
    }

    private final Supplier<Snapshot> newest;
    private final Catalog catalog;
    private final Memory memory;
    private final CounterCache counters;
    private final Map<Fillable, IntLongHashMap> missesByLabel = new HashMap<>();

    Warmer(Supplier<Snapshot> newest, Catalog catalog, Memory memory, CounterCache counters) {
        this.newest = newest;
        this.catalog = catalog;
        this.memory = memory;
        this.counters = counters;
    }

    /** Under the cache's lock. The question is asked again each time the misses have doubled. */
    void noteMiss(Fillable table, Label label) {
        long misses = missesByLabel
                .computeIfAbsent(table, any -> new IntLongHashMap())
                .addTo(label.id(), 1);
        if (misses >= FEWEST_MISSES && Long.bitCount(misses) == 1) {
            later(snapshot -> {
                Size size = table.size(
                        counters.count(snapshot, Counters.elements(label.id())),
                        counter -> counters.count(snapshot, counter));
                if (size.elements() <= misses * ELEMENTS_PER_MISS && size.bytes() <= memory.spareBytes()) {
                    catalog.ordinals().ranges(label).forEach(range -> fill(table, label, range));
                }
            });
        }
    }

    /** Under the cache's lock. */
    void forgetMisses() {
        missesByLabel.clear();
    }

    /** A failure, such as the graph's closing, just ends the work: any query that needs the data will report it. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void later(Consumer<Snapshot> work) {
        CompletableFuture.runAsync(
                () -> {
                    try (Snapshot snapshot = newest.get()) {
                        work.accept(snapshot);
                    }
                },
                THREAD);
    }

    /** Waits for the work that has been asked for so far. */
    static void awaitIdle() {
        CompletableFuture.runAsync(() -> {}, THREAD).join();
    }

    private void fill(Fillable table, Label label, Ordinals.Range range) {
        int last = (range.to() - 1) >>> Ordinals.EXTENT_BITS;
        for (int extent = range.from() >>> Ordinals.EXTENT_BITS; extent <= last && memory.spareBytes() > 0; extent++) {
            // The newest snapshot each time, so that no commits have to be replayed onto what it read.
            try (Snapshot snapshot = newest.get()) {
                table.fill(snapshot, extent, label);
            }
        }
    }
}
