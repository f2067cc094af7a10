package io.cairngraph.engine.bulk;

import com.carrotsearch.hppc.BitMixer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A table from numbers to numbers that are not negative, on pages, so that it may outgrow the heap. Keys that count up
 * from near zero, as most ids do, index an array, which is small enough for the processor's caches; the rest are hashed.
 */
final class NumberTable {
    static final long ABSENT = -1;

    private static final int SLOT_BITS = 4;
    private static final int SLOTS_PER_PAGE_BITS = Scratch.PAGE_BITS - SLOT_BITS;

    private static final int DENSE_PER_PAGE_BITS = Scratch.PAGE_BITS - 3;
    private static final int MOST_DENSE_PAGES = 1 << 15;
    private static final int FREE_DENSE_PAGES = 16;

    private final Scratch scratch;
    private @Nullable ByteBuffer[] densePages = {};
    private int densePageCount;
    private long puts;
    private ByteBuffer[] pages;
    private long size;

    NumberTable(Scratch scratch) {
        this.scratch = scratch;
        this.pages = new ByteBuffer[] {scratch.newPage()};
    }

    /** A value is stored plus one, which leaves zero to mark an empty slot. */
    long get(long key) {
        ByteBuffer dense = densePage(key);
        long stored = dense == null ? 0 : dense.getLong(denseOffset(key));
        if (stored != 0 || size == 0) {
            return stored - 1;
        }
        long slot = slotOf(key);
        return page(slot).getLong(offset(slot) + Long.BYTES) - 1;
    }

    void put(long key, long value) {
        puts++;
        ByteBuffer dense = densePage(key);
        if (dense == null) {
            dense = newDensePage(key);
        }
        if (dense != null) {
            dense.putLong(denseOffset(key), value + 1);
        } else if (store(key, value + 1) && ++size > capacity() / 3 * 2) {
            grow();
        }
    }

    private @Nullable ByteBuffer densePage(long key) {
        long index = key >>> DENSE_PER_PAGE_BITS;
        return index < densePages.length ? densePages[(int) index] : null;
    }

    /** Null if the key is large, or the array would be less than a quarter full. */
    private @Nullable ByteBuffer newDensePage(long key) {
        long index = key >>> DENSE_PER_PAGE_BITS;
        if (index >= MOST_DENSE_PAGES || densePageCount >= FREE_DENSE_PAGES + ((4 * puts) >>> DENSE_PER_PAGE_BITS)) {
            return null;
        }
        if (index >= densePages.length) {
            densePages = Arrays.copyOf(densePages, 2 * (int) index + 1);
        }
        densePageCount++;
        ByteBuffer page = scratch.newPage();
        densePages[(int) index] = page;
        return page;
    }

    private static int denseOffset(long key) {
        return (int) (key << 3) & (Scratch.PAGE_SIZE - 1);
    }

    private boolean store(long key, long stored) {
        long slot = slotOf(key);
        ByteBuffer page = page(slot);
        int at = offset(slot);
        boolean added = page.getLong(at + Long.BYTES) == 0;
        page.putLong(at, key).putLong(at + Long.BYTES, stored);
        return added;
    }

    /** The slot that holds the key, or else the empty one where it belongs. */
    private long slotOf(long key) {
        long mask = capacity() - 1;
        for (long slot = BitMixer.mix64(key) & mask; ; slot = (slot + 1) & mask) {
            ByteBuffer page = page(slot);
            int at = offset(slot);
            if (page.getLong(at) == key || page.getLong(at + Long.BYTES) == 0) {
                return slot;
            }
        }
    }

    private void grow() {
        ByteBuffer[] old = pages;
        pages = new ByteBuffer[old.length * 2];
        Arrays.setAll(pages, unused -> scratch.newPage());
        for (ByteBuffer page : old) {
            for (int at = 0; at < Scratch.PAGE_SIZE; at += 1 << SLOT_BITS) {
                long stored = page.getLong(at + Long.BYTES);
                if (stored != 0) {
                    store(page.getLong(at), stored);
                }
            }
            scratch.free(page);
        }
    }

    private long capacity() {
        return (long) pages.length << SLOTS_PER_PAGE_BITS;
    }

    private ByteBuffer page(long slot) {
        return pages[(int) (slot >>> SLOTS_PER_PAGE_BITS)];
    }

    private static int offset(long slot) {
        return (int) (slot << SLOT_BITS) & (Scratch.PAGE_SIZE - 1);
    }
}
