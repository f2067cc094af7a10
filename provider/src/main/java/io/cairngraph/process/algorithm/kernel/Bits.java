package io.cairngraph.process.algorithm.kernel;

import io.cairngraph.concurrent.Workers;

/** Sets of vertices as bare words. {@link java.util.BitSet} checks and maintains its length at every step. */
final class Bits {
    private Bits() {}

    static long[] forSize(int size) {
        return new long[Workers.tasks(size, Long.SIZE)];
    }

    static boolean get(long[] words, int bit) {
        return (words[bit >>> 6] & 1L << bit) != 0;
    }

    static void set(long[] words, int bit) {
        words[bit >>> 6] |= 1L << bit;
    }
}
