package io.cairngraph.engine;

import io.cairngraph.catalog.Ordinals;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.Writes;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** One kind of fact about vertices, cached by extent: their records, or their edges of one type and direction. */
abstract class Table<V> {
    private static final int PAGE_BITS = 8;
    private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;

    final GraphCache cache;
    final Keys keys;
    private final Memory memory;
    /** Pages are added but never replaced, so an eviction needs no lock and cannot be lost to a resize. */
    private volatile @Nullable AtomicReferenceArray<@Nullable Block<V>>[] pages = newPages();

    Table(GraphCache cache) {
        this.cache = cache;
        this.keys = cache.catalog.keys();
        this.memory = cache.memory;
    }

    @SuppressWarnings("unchecked")
    private static <V> @Nullable AtomicReferenceArray<@Nullable Block<V>>[] newPages() {
        return (AtomicReferenceArray<@Nullable Block<V>>[]) new AtomicReferenceArray<?>[0];
    }

    /** The type of the keys whose changes concern this table. */
    abstract int keyType();

    /** The value after a commit: the same object if the commit left it alone, null if it cannot be worked out. */
    abstract @Nullable V patch(V value, int vertex, Writes writes);

    abstract long weigh(V value);

    /** For a reader, since it counts as a use. */
    final @Nullable Block<V> blockOf(int vertex) {
        Block<V> block = block(vertex >>> Ordinals.EXTENT_BITS);
        if (block != null && block.seen != memory.epoch) {
            memory.recordUse(block);
        }
        return block;
    }

    final @Nullable Block<V> block(int extent) {
        @Nullable AtomicReferenceArray<@Nullable Block<V>>[] all = pages;
        AtomicReferenceArray<@Nullable Block<V>> page =
                extent >>> PAGE_BITS < all.length ? all[extent >>> PAGE_BITS] : null;
        return page == null ? null : page.get(extent & PAGE_MASK);
    }

    final boolean isDense(int extent) {
        Block<V> block = block(extent);
        return block != null && block.dense != null;
    }

    /** Whether so many of a block's vertices were read singly that reading the rest in one scan should pay. */
    final boolean deservesDense(@Nullable Block<V> block, int threshold) {
        return block != null && block.dense == null && block.singleReads >= threshold && !memory.isUnderPressure();
    }

    /** Under the cache's lock. */
    final void put(Block<V> block) {
        int index = block.extent >>> PAGE_BITS;
        AtomicReferenceArray<@Nullable Block<V>> page = index < pages.length ? pages[index] : null;
        if (page == null) {
            page = new AtomicReferenceArray<>(PAGE_MASK + 1);
            @Nullable
            AtomicReferenceArray<@Nullable Block<V>>[] more = Arrays.copyOf(pages, Math.max(pages.length, index + 1));
            more[index] = page;
            pages = more;
        }
        page.set(block.extent & PAGE_MASK, block);
    }

    final void remove(Block<V> block) {
        Objects.requireNonNull(pages[block.extent >>> PAGE_BITS]).compareAndSet(block.extent & PAGE_MASK, block, null);
    }

    /** Under the cache's lock. */
    final void clear() {
        for (AtomicReferenceArray<@Nullable Block<V>> page : pages) {
            for (int i = 0; page != null && i <= PAGE_MASK; i++) {
                Block<V> block = page.getAndSet(i, null);
                if (block != null) {
                    memory.forget(block);
                }
            }
        }
    }
}
