package io.cairngraph.engine.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Policy;
import io.cairngraph.catalog.Ids;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.store.rocks.NativeMemory;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One budget for the heap caches and the store's native memory, shared by all spaces that are opened with it. */
public final class Memory implements AutoCloseable {
    private static final long PRESSURE_NANOS = TimeUnit.SECONDS.toNanos(5);

    /** Spelled out, since a JVM takes longer to link a record's generated methods than to run a first query. */
    private record Place(Table<?> table, int extent) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Place place && table == place.table && extent == place.extent;
        }

        @Override
        public int hashCode() {
            return 31 * table.hashCode() + extent;
        }
    }

    /** Spelled out for the same reason. */
    private record SuppliedId(Ids space, Object id) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof SuppliedId supplied && space.equals(supplied.space) && id.equals(supplied.id);
        }

        @Override
        public int hashCode() {
            return 31 * space.hashCode() + id.hashCode();
        }
    }

    /** Memory that is held for one piece of work. It may be closed twice. */
    public interface Reservation extends AutoCloseable {
        @Override
        void close();
    }

    private final long heapBytes;
    private final Cache<SuppliedId, Integer> ordinalHints;
    private final NativeMemory nativeMemory;
    /** Only chooses what to evict. Readers find blocks through their tables, which is several times faster. */
    private final Cache<Place, Block<?>> policy;

    /** What all spaces have reserved for whole indexes. */
    final AtomicLong residentIndexBytes = new AtomicLong();

    private final AtomicLong admitted = new AtomicLong();
    private volatile long lastEviction = System.nanoTime() - PRESSURE_NANOS;

    private long reserved;

    /** Advances as the cache turns over. A block reports its use once an epoch, so a cache at rest costs nothing. */
    int epoch;

    public Memory(long bytes) {
        this.heapBytes = Math.min(bytes / 5 * 3, Runtime.getRuntime().maxMemory() / 5 * 2);

        this.ordinalHints = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(heapBytes / 8)
                .<SuppliedId, Integer>weigher((key, ordinal) -> 120 + (int) VertexRecord.weigh(key.id()))
                .build();
        this.policy = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(blockBytes())
                .<Place, Block<?>>weigher((place, block) -> (int) Math.min(Integer.MAX_VALUE, block.weight))
                .<Place, Block<?>>evictionListener((place, block, cause) -> {
                    lastEviction = System.nanoTime();
                    Objects.requireNonNull(block).leaveTable();
                })
                .build();
        // Last, since it waits for the native library, which another thread may still be unpacking.
        this.nativeMemory = new NativeMemory(bytes - heapBytes);
    }

    /** Half of the largest heap, which is an eighth of the machine unless the JVM is told otherwise. */
    public static long defaultBytes() {
        return Runtime.getRuntime().maxMemory() / 2;
    }

    public NativeMemory nativeMemory() {
        return nativeMemory;
    }

    /** The heap caches' share. */
    public long heapBytes() {
        return heapBytes;
    }

    public long heapUsed() {
        return policy.policy().eviction().orElseThrow().weightedSize().orElseThrow();
    }

    /** What all reservations together may take. */
    public long reservable() {
        return heapBytes / 4 * 3;
    }

    /** Takes memory away from the cache until the result is closed. Null if so much is not free to reserve. */
    public @Nullable Reservation reserve(long bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException("Cannot reserve " + bytes + " bytes");
        }
        if (!changeReserved(bytes)) {
            return null;
        }
        AtomicBoolean held = new AtomicBoolean(true);
        return () -> {
            if (held.getAndSet(false)) {
                changeReserved(-bytes);
            }
        };
    }

    private synchronized boolean changeReserved(long delta) {
        if (delta > reservable() - reserved) {
            return false;
        }
        reserved += delta;
        // In steps, since a new maximum makes the cache forget how it had balanced recency against frequency.
        long step = heapBytes / 64;
        long maximum = blockBytes() - reserved / step * step;
        Policy.Eviction<Place, Block<?>> eviction = policy.policy().eviction().orElseThrow();
        if (eviction.getMaximum() != maximum) {
            eviction.setMaximum(maximum);
        }
        return true;
    }

    /** What is left by the hints, and by the tables and the policy themselves, which no block's weight includes. */
    private long blockBytes() {
        return heapBytes - heapBytes / 8 - heapBytes / 24;
    }

    /** What one query may hold for sorting, grouping and the like. */
    public long queryBytes() {
        return Runtime.getRuntime().maxMemory() / 4;
    }

    public @Nullable Integer ordinalHint(Ids space, Object id) {
        return ordinalHints.getIfPresent(new SuppliedId(space, id));
    }

    public void hintOrdinal(Ids space, Object id, int ordinal) {
        ordinalHints.put(new SuppliedId(space, id), ordinal);
    }

    public void forgetOrdinal(Ids space, Object id) {
        ordinalHints.invalidate(new SuppliedId(space, id));
    }

    public long largestEntry() {
        return heapBytes / 4;
    }

    /** While true, reading more than was asked for would only push out something else. */
    public boolean isUnderPressure() {
        return System.nanoTime() - lastEviction < PRESSURE_NANOS;
    }

    /** How much may be read in ahead of need, which leaves a quarter of the cache for what is asked for. */
    long spareBytes() {
        return isUnderPressure() ? 0 : capacity() / 4 * 3 - heapUsed();
    }

    /** What blocks may take now, with reservations deducted. */
    long capacity() {
        return policy.policy().eviction().orElseThrow().getMaximum();
    }

    /** Takes note of a block's present weight. */
    void charge(Block<?> block) {
        epoch = (int) (admitted.addAndGet(Math.max(0, block.weight - block.charged)) / (heapBytes / 64 + 1));
        block.charged = block.weight;
        policy.put(new Place(block.table, block.extent), block);
    }

    @SuppressWarnings("CheckReturnValue") // The lookup is what records the use.
    void recordUse(Block<?> block) {
        block.seen = epoch;
        policy.getIfPresent(new Place(block.table, block.extent));
    }

    void forget(Block<?> block) {
        policy.invalidate(new Place(block.table, block.extent));
    }

    @Override
    public void close() {
        nativeMemory.close();
    }
}
