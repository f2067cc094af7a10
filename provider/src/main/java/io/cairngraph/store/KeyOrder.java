package io.cairngraph.store;

import io.cairngraph.codec.Bytes;

/** Compares short keys eight bytes at a time, without the set-up that makes {@code Arrays.mismatch} slow on them. */
public final class KeyOrder {
    private KeyOrder() {}

    public static int compare(byte[] a, int aFrom, int aLength, byte[] b, int bFrom, int bLength) {
        int length = Math.min(aLength, bLength);
        int shared = shared(a, aFrom, b, bFrom, length);
        return shared == length ? aLength - bLength : (a[aFrom + shared] & 0xff) - (b[bFrom + shared] & 0xff);
    }

    /** Eight bytes of a key as a number, with zeros past its end, which is {@code left} bytes on. */
    public static long digit(byte[] array, int at, int left) {
        if (left <= 0) {
            return 0;
        }
        int past = Math.max(0, at + Long.BYTES - array.length);
        long digit = Bytes.longBig(array, at - past) << (8 * past);
        return left < Long.BYTES ? digit & (-1L << (8 * (Long.BYTES - left))) : digit;
    }

    /** How many of the first {@code length} bytes are equal before the first that is not. */
    public static int shared(byte[] a, int aFrom, byte[] b, int bFrom, int length) {
        int at = 0;
        for (; at + Long.BYTES <= length; at += Long.BYTES) {
            long difference = Bytes.longLittle(a, aFrom + at) ^ Bytes.longLittle(b, bFrom + at);
            if (difference != 0) {
                return at + (Long.numberOfTrailingZeros(difference) >> 3);
            }
        }
        while (at < length && a[aFrom + at] == b[bFrom + at]) {
            at++;
        }
        return at;
    }
}
