package io.cairngraph.engine.bulk;

import io.cairngraph.codec.Bytes;

/** Compares short keys eight bytes at a time, without the set-up that makes {@code Arrays.mismatch} slow on them. */
final class KeyOrder {
    private KeyOrder() {}

    static int compare(byte[] a, int aFrom, int aLength, byte[] b, int bFrom, int bLength) {
        int length = Math.min(aLength, bLength);
        int shared = shared(a, aFrom, b, bFrom, length);
        return shared == length ? aLength - bLength : (a[aFrom + shared] & 0xff) - (b[bFrom + shared] & 0xff);
    }

    /** How many of the first {@code length} bytes are equal before the first that is not. */
    static int shared(byte[] a, int aFrom, byte[] b, int bFrom, int length) {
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
