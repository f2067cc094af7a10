package io.cairngraph.engine.bulk;

/** Takes writes in key order. The arrays are valid only during the call. */
interface SortedWrites {
    /** A value length of {@link SortBuffer#DELETED} stands for a deletion. */
    void add(byte[] key, int keyFrom, int keyLength, byte[] value, int valueFrom, int valueLength);
}
