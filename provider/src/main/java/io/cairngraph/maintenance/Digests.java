package io.cairngraph.maintenance;

import io.cairngraph.codec.Bytes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Compares two large sets of entries that arrive in any order, in fixed memory. Keys fall into buckets, and a bucket sums
 * the hashes of one set less those of the other, so only buckets that are not at zero need a closer look.
 */
final class Digests {
    private static final int BUCKET_BITS = 14;

    private final long[] sums = new long[1 << BUCKET_BITS];
    private final long[] bytes = new long[1 << BUCKET_BITS];

    static int bucket(byte[] key, int length) {
        return bucket(Bytes.hash(key, 0, length));
    }

    private static int bucket(long keyHash) {
        return (int) (keyHash >>> (Long.SIZE - BUCKET_BITS));
    }

    void expected(byte[] key, byte[] value) {
        add(key, key.length, value, 1);
    }

    void stored(byte[] key, int length, byte[] value) {
        add(key, length, value, -1);
    }

    private void add(byte[] key, int length, byte[] value, int sign) {
        long keyHash = Bytes.hash(key, 0, length);
        // Mixed, or two keys that swapped their values would leave the sum as it was.
        long hash = (keyHash ^ Long.rotateLeft(Bytes.hash(value, 0, value.length), 23)) * 0x9e3779b97f4a7c15L;
        sums[bucket(keyHash)] += sign * (hash ^ hash >>> 31);
        bytes[bucket(keyHash)] += sign > 0 ? 150L + length + value.length : 0;
    }

    /** The buckets that differ, in groups whose expected entries fit into so much of the heap. */
    List<BitSet> differing(long maxBytes) {
        List<BitSet> groups = new ArrayList<>();
        long room = 0;
        for (int bucket = 0; bucket < sums.length; bucket++) {
            if (sums[bucket] != 0) {
                if (groups.isEmpty() || bytes[bucket] > room) {
                    groups.add(new BitSet());
                    room = maxBytes;
                }
                groups.get(groups.size() - 1).set(bucket);
                room -= bytes[bucket];
            }
        }
        return groups;
    }
}
