package io.cairngraph.store;

import io.cairngraph.codec.Bytes;
import java.util.Arrays;

/**
 * The stable sort of records that are packed into one array. A record has its key's length in the low 30 bits of its
 * first four bytes, little-endian, and its key from {@link #HEADER} on.
 *
 * <p>It takes eight bytes of every key at a time into an array of numbers and radix-sorts those, then goes on within each
 * group of equals. Keys here share long prefixes and vary in few bytes, so this touches each key about three times, where
 * a comparison sort would chase it through memory twenty times.
 */
public final class KeySort {
    public static final int HEADER = 8;

    static final int LENGTH_BITS = 30;

    private static final int SMALL_GROUP = 24;

    private final byte[] data;
    private final int[] offsets;
    private final long[] digits;
    private final int[] spareOffsets;
    private final long[] spareDigits;
    private final int[] counts = new int[256];

    private KeySort(byte[] data, int[] offsets, int size) {
        this.data = data;
        this.offsets = offsets;
        this.digits = new long[size];
        this.spareOffsets = new int[size];
        this.spareDigits = new long[size];
    }

    /** Puts the first {@code size} offsets into the order of their records' keys. */
    public static void sort(byte[] data, int[] offsets, int size) {
        if (size <= SMALL_GROUP) {
            insertionSort(data, offsets, 0, size);
        } else {
            new KeySort(data, offsets, size).sort(0, size, 0);
        }
    }

    public static int keyLength(byte[] data, int offset) {
        return Bytes.intLittle(data, offset) & ((1 << LENGTH_BITS) - 1);
    }

    static int compare(byte[] data, int first, int second) {
        return KeyOrder.compare(
                data, first + HEADER, keyLength(data, first), data, second + HEADER, keyLength(data, second));
    }

    /**
     * The keys are equal in their first {@code depth} bytes, counting bytes past their ends as zeros. A group with most of
     * them is left to the loop, so that the recursion stays shallow however long the keys are.
     */
    private void sort(int from, int to, int depth) {
        for (; to - from > SMALL_GROUP; depth += Long.BYTES) {
            boolean any = readDigits(from, to, depth);
            sortByDigits(from, to);
            if (!any) {
                return;
            }
            int largeFrom = from;
            int largeTo = from;
            for (int start = from, end; start < to; start = end) {
                end = endOfGroup(start, to);
                if (end - start > (to - from) / 2) {
                    largeFrom = start;
                    largeTo = end;
                } else if (end - start > 1) {
                    sort(start, end, depth + Long.BYTES);
                }
            }
            from = largeFrom;
            to = largeTo;
        }
        insertionSort(data, offsets, from, to);
    }

    private int endOfGroup(int start, int to) {
        int end = start + 1;
        while (end < to && digits[end] == digits[start]) {
            end++;
        }
        return end;
    }

    /** False if every key ends before this depth. Only trailing zeros can then differ, so the digits are the lengths. */
    private boolean readDigits(int from, int to, int depth) {
        boolean any = false;
        for (int i = from; i < to; i++) {
            int left = keyLength(data, offsets[i]) - depth;
            digits[i] = KeyOrder.digit(data, offsets[i] + HEADER + depth, left);
            any |= left > 0;
        }
        for (int i = from; !any && i < to; i++) {
            digits[i] = keyLength(data, offsets[i]);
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

    private static void insertionSort(byte[] data, int[] offsets, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            int moving = offsets[i];
            int place = i;
            for (; place > from && compare(data, offsets[place - 1], moving) > 0; place--) {
                offsets[place] = offsets[place - 1];
            }
            offsets[place] = moving;
        }
    }
}
