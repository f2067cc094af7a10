package io.cairngraph.engine.cache;

import io.cairngraph.catalog.Ordinals;
import org.jspecify.annotations.Nullable;

/**
 * What a table holds for one extent of ordinals: perhaps a dense, immutable picture of them all, and over it the
 * versions of single vertices that were read on their own or have changed since. Written under the cache's lock and read
 * without it; a reader that misses a newer version does not need it.
 */
public final class Block<V> {
    public static final int SLOT_MASK = Ordinals.EXTENT_SIZE - 1;

    private static final int OVERHEAD = 200;

    /** All vertices of an extent, packed. */
    public interface Dense<V> {
        /** Null for one that was left out as too large. */
        @Nullable
        V get(int slot);

        default boolean covers(int slot) {
            return true;
        }

        long weight();
    }

    final Table<V> table;
    final int extent;
    public final @Nullable Dense<V> dense;
    public final long denseFrom;
    private @Nullable Version<V> @Nullable [] versions;

    int singleReads;
    int seen;
    long weight;
    long charged;

    public Block(Table<V> table, int extent, @Nullable Dense<V> dense, long denseFrom) {
        this.table = table;
        this.extent = extent;
        this.dense = dense;
        this.denseFrom = dense == null ? Long.MAX_VALUE : denseFrom;
        this.weight = OVERHEAD + (dense == null ? 0 : dense.weight());
    }

    @Nullable
    Version<V> version(int slot) {
        @Nullable Version<V>[] all = versions;
        return all == null ? null : all[slot];
    }

    /** Whether the dense picture is the truth about this slot at this snapshot. */
    public boolean isDense(int slot, long snapshot) {
        return denseFrom <= snapshot && version(slot) == null;
    }

    public boolean isAllDense(long snapshot) {
        return denseFrom <= snapshot && versions == null;
    }

    public @Nullable V at(int slot, long snapshot) {
        Version<V> version = version(slot);
        if (version != null) {
            return version.at(snapshot);
        }
        return dense != null && denseFrom <= snapshot ? dense.get(slot) : null;
    }

    /** The newest version, made from the dense picture if there is no other. */
    @Nullable
    Version<V> newest(int slot) {
        Version<V> version = version(slot);
        return version != null || dense == null ? version : new Version<>(denseFrom, dense.get(slot), null);
    }

    @SuppressWarnings("unchecked")
    void set(int slot, Version<V> version) {
        if (versions == null) {
            versions = (Version<V>[]) new Version<?>[Ordinals.EXTENT_SIZE];
            weight += 4 * Ordinals.EXTENT_SIZE;
        }
        weight += weigh(version) - weigh(versions[slot]);
        versions[slot] = version;
    }

    private long weigh(@Nullable Version<V> version) {
        return version == null ? 0 : 32 + (version.value == null ? 0 : table.weigh(version.value));
    }

    void leaveTable() {
        table.remove(this);
    }
}
