package io.cairngraph.engine.cache;

import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.Writes;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** One kind of fact about vertices, cached by extent: their records, or their edges of one type and direction. */
abstract class Table<V> {
    private static final int PAGE_BITS = 8;
    private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;

    /** An extent that was read but not cached. No commit patches it, so it serves only the snapshot that read it. */
    private record Passing<V>(long snapshot, Block<V> block) {}

    final GraphCache cache;
    public final Keys keys;
    private final Memory memory;
    /** Enough for a scan on each core. */
    private final AtomicReferenceArray<@Nullable Passing<V>> passing =
            new AtomicReferenceArray<>(2 * Runtime.getRuntime().availableProcessors());

    private final AtomicInteger passed = new AtomicInteger();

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

    /** What keeping a version takes beside the next. */
    long weighOld(V before, V after) {
        return weigh(before);
    }

    /** For a reader, since it counts as a use. */
    public final @Nullable Block<V> blockOf(int vertex) {
        Block<V> block = block(vertex >>> Ordinals.EXTENT_BITS);
        if (block != null && block.seen != memory.epoch) {
            memory.recordUse(block);
        }
        return block;
    }

    /** The blocks of many vertices, to prefetch from. No load waits for another, so a block may not be seen whole. */
    @SuppressWarnings("unchecked")
    final @Nullable Block<V>[] blocksOf(int[] vertices, int from, int to) {
        @Nullable AtomicReferenceArray<@Nullable Block<V>>[] all = pages;
        @Nullable Block<V>[] blocks = (Block<V>[]) new Block<?>[to - from];
        for (int i = 0; i < blocks.length; i++) {
            int extent = vertices[from + i] >>> Ordinals.EXTENT_BITS;
            AtomicReferenceArray<@Nullable Block<V>> page =
                    extent >>> PAGE_BITS < all.length ? all[extent >>> PAGE_BITS] : null;
            blocks[i] = page == null ? null : page.getOpaque(extent & PAGE_MASK);
        }
        return blocks;
    }

    final @Nullable Block<V> block(int extent) {
        @Nullable AtomicReferenceArray<@Nullable Block<V>>[] all = pages;
        AtomicReferenceArray<@Nullable Block<V>> page =
                extent >>> PAGE_BITS < all.length ? all[extent >>> PAGE_BITS] : null;
        return page == null ? null : page.get(extent & PAGE_MASK);
    }

    /**
     * Caches a whole extent, unless its label is so large that a scan of it would push out what is in use. Then it is
     * only at hand, through {@link #passing}, until a few more have been read.
     */
    final void offer(int extent, Block.Dense<V> dense, long snapshot) {
        long weight = dense.weight();
        boolean fits = weight < memory.spareBytes() || weight * extentsLike(extent) < memory.capacity() / 4;
        if (!fits || !cache.installDense(this, extent, dense, snapshot)) {
            passing.set(
                    Math.floorMod(passed.getAndIncrement(), passing.length()),
                    new Passing<>(snapshot, new Block<>(this, extent, dense, snapshot)));
        }
    }

    private long extentsLike(int extent) {
        Ordinals ordinals = cache.catalog.ordinals();
        Label label = ordinals.labelOf(extent << Ordinals.EXTENT_BITS);
        List<Ordinals.Range> ranges = label == null ? List.of() : ordinals.ranges(label);
        return ranges.stream().mapToLong(range -> range.to() - range.from()).sum() >> Ordinals.EXTENT_BITS;
    }

    /** For a reader that has missed the cache. The block may have left the vertex out. */
    public final @Nullable Block<V> passing(int vertex, long snapshot) {
        for (int i = 0; i < passing.length(); i++) {
            Passing<V> each = passing.get(i);
            if (each != null && each.snapshot() == snapshot && each.block().extent == vertex >>> Ordinals.EXTENT_BITS) {
                return each.block();
            }
        }
        return null;
    }

    public final boolean isDense(int extent) {
        Block<V> block = block(extent);
        return block != null && block.dense != null;
    }

    /** Whether so many of a block's vertices were read singly that reading the rest in one scan should pay. */
    public final boolean deservesDense(@Nullable Block<V> block, int threshold) {
        return block != null
                && block.dense == null
                && block.singleReads >= threshold
                && !cache.isApplying()
                && !memory.isUnderPressure();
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
    final void evict(int extent) {
        Block<V> block = block(extent);
        if (block != null) {
            remove(block);
            memory.forget(block);
        }
    }

    /** Under the cache's lock. */
    final void clear() {
        for (int i = 0; i < passing.length(); i++) {
            passing.set(i, null);
        }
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
