package io.cairngraph.engine.bulk;

import com.carrotsearch.hppc.BitMixer;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A hash table from numbers to numbers that are not negative, on pages, so that it may outgrow the heap. */
final class NumberTable {
    static final long ABSENT = -1;

    private static final int SLOT_BITS = 4;
    private static final int SLOTS_PER_PAGE_BITS = Scratch.PAGE_BITS - SLOT_BITS;

    private final Scratch scratch;
    private ByteBuffer[] pages;
    private long size;

    NumberTable(Scratch scratch) {
        this.scratch = scratch;
        this.pages = new ByteBuffer[] {scratch.newPage()};
    }

    long get(long key) {
        long slot = slotOf(key);
        // A value is stored plus one, which leaves zero to mark an empty slot.
        return page(slot).getLong(offset(slot) + Long.BYTES) - 1;
    }

    void put(long key, long value) {
        if (store(key, value + 1) && ++size > capacity() / 3 * 2) {
            grow();
        }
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
