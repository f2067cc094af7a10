package io.cairngraph.engine.bulk;

import io.cairngraph.codec.Bytes;
import java.util.Arrays;

/**
 * Writes packed into one array, and their stable sort.
 *
 * <p>The sort takes eight bytes of every key at a time into an array of numbers and radix-sorts those, then goes on
 * within each group of equals. Keys here share long prefixes and vary in few bytes, so this touches each key about
 * three times, where a comparison sort would chase it through memory twenty times.
 */
final class SortBuffer {
    /** The value length that stands for a deletion. */
    static final int DELETED = -1;

    private static final int HEADER = 8;
    private static final int SMALL_GROUP = 24;
    private static final int FETCHED_AT_ONCE = 128;
    private static final int TYPICAL_WRITE = 56;

    private byte[] data = new byte[1 << 16];
    private int[] offsets = new int[1 << 10];
    private long[] digits = {};
    private int[] spareOffsets = {};
    private long[] spareDigits = {};
    private final int[] counts = new int[256];
    private final int capacity;
    private int bytes;
    private int size;
    private int fetchedUpTo;

    @SuppressWarnings("UnusedVariable") // Written so that the compiler keeps the reads.
    private int fetched;

    SortBuffer(int capacity) {
        this.capacity = capacity;
    }

    void add(byte[] key, byte[] value, boolean deleted) {
        int end = Math.addExact(bytes, HEADER + key.length + value.length);
        // A digit is read eight bytes wide, also at the end of the last key.
        if (end + Long.BYTES > data.length) {
            data = Arrays.copyOf(data, Math.max(end + (1 << 16), (int) Math.min(capacity, 8L * data.length)));
        }
        if (size == offsets.length) {
            offsets = Arrays.copyOf(offsets, size * 2);
        }
        offsets[size++] = bytes;
        Bytes.setIntLittle(data, bytes, key.length);
        Bytes.setIntLittle(data, bytes + 4, deleted ? DELETED : value.length);
        System.arraycopy(key, 0, data, bytes + HEADER, key.length);
        System.arraycopy(value, 0, data, bytes + HEADER + key.length, value.length);
        bytes = end;
    }

    int size() {
        return size;
    }

    boolean isFull() {
        return bytes >= capacity - (capacity >> 5);
    }

    /** Forgets all but the first writes. */
    void truncate(int newSize) {
        if (newSize < size) {
            bytes = offsets[newSize];
            size = newSize;
        }
    }

    /** Hands over the writes in key order, and empties the buffer. */
    void drainTo(SortedWrites out) {
        if (digits.length < size) {
            int length = size + (size >> 4);
            digits = new long[length];
            spareDigits = new long[length];
            spareOffsets = new int[length];
        }
        fetchedUpTo = 0;
        sortInto(out, 0, size, 0);
        size = 0;
        bytes = 0;
    }

    /**
     * The keys are equal in their first {@code depth} bytes, counting bytes past their ends as zeros. Each level of the
     * recursion needs a key that is eight bytes longer than the last, so a buffer can hold only a few thousand.
     */
    private void sortInto(SortedWrites out, int from, int to, int depth) {
        if (to - from <= SMALL_GROUP) {
            fetchAhead(from, to);
            insertionSort(from, to);
            handOver(out, from, to);
            return;
        }
        do {
            if (!readDigits(from, to, depth)) {
                // Only trailing zeros can still tell them apart, so the shorter key comes first.
                for (int i = from; i < to; i++) {
                    digits[i] = keyLength(offsets[i]);
                }
                sortByDigits(from, to);
                handOver(out, from, to);
                return;
            }
            sortByDigits(from, to);
            depth += Long.BYTES;
        } while (digits[from] == digits[to - 1]);
        for (int start = from, end; start < to; start = end) {
            end = start + 1;
            while (end < to && digits[end] == digits[start]) {
                end++;
            }
            sortInto(out, start, end, depth);
        }
    }

    /** Reads that depend on nothing wait for memory side by side, whereas those of the sort would wait one by one. */
    private void fetchAhead(int from, int to) {
        if (to > fetchedUpTo) {
            fetchedUpTo = Math.min(size, from + FETCHED_AT_ONCE);
            int sum = 0;
            for (int i = from; i < fetchedUpTo; i++) {
                sum += data[offsets[i]] + data[Math.min(bytes, offsets[i] + TYPICAL_WRITE)];
            }
            fetched = sum;
        }
    }

    private void handOver(SortedWrites out, int from, int to) {
        for (int i = from; i < to; i++) {
            int key = offsets[i] + HEADER;
            int keyLength = keyLength(offsets[i]);
            out.add(data, key, keyLength, data, key + keyLength, Bytes.intLittle(data, offsets[i] + 4));
        }
    }

    /** False if every key ends before this depth. */
    private boolean readDigits(int from, int to, int depth) {
        boolean any = false;
        for (int i = from; i < to; i++) {
            int left = keyLength(offsets[i]) - depth;
            digits[i] = KeyOrder.digit(data, offsets[i] + HEADER + depth, left);
            any |= left > 0;
        }
        return any;
    }

    private void sortByDigits(int from, int to) {
        long varying = 0;
        boolean sorted = true;
        for (int i = from + 1; i < to; i++) {
            varying |= digits[i] ^ digits[i - 1];
            sorted &= Long.compareUnsigned(digits[i - 1], digits[i]) <= 0;
        }
        for (int shift = 0; shift < Long.SIZE && !sorted; shift += 8) {
            if ((varying >>> shift & 0xff) != 0) {
                sortByByte(from, to, shift);
            }
        }
    }

    private void sortByByte(int from, int to, int shift) {
        Arrays.fill(counts, 0);
        for (int i = from; i < to; i++) {
            counts[(int) (digits[i] >>> shift) & 0xff]++;
        }
        for (int value = 0, start = from; value < counts.length; value++) {
            int count = counts[value];
            counts[value] = start;
            start += count;
        }
        for (int i = from; i < to; i++) {
            int place = counts[(int) (digits[i] >>> shift) & 0xff]++;
            spareDigits[place] = digits[i];
            spareOffsets[place] = offsets[i];
        }
        System.arraycopy(spareDigits, from, digits, from, to - from);
        System.arraycopy(spareOffsets, from, offsets, from, to - from);
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            int moving = offsets[i];
            int place = i;
            for (; place > from && compare(offsets[place - 1], moving) > 0; place--) {
                offsets[place] = offsets[place - 1];
            }
            offsets[place] = moving;
        }
    }

    private int compare(int first, int second) {
        return KeyOrder.compare(data, first + HEADER, keyLength(first), data, second + HEADER, keyLength(second));
    }

    private int keyLength(int offset) {
        return Bytes.intLittle(data, offset);
    }
}
