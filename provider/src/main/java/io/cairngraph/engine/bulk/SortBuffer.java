package io.cairngraph.engine.bulk;

import io.cairngraph.codec.Bytes;
import io.cairngraph.store.KeySort;
import java.util.Arrays;

/** Writes packed into one array, which come out in key order. Those to one key keep their own order. */
final class SortBuffer {
    /** The value length that stands for a deletion. */
    static final int DELETED = -1;

    private final int capacity;
    private byte[] data = new byte[1 << 16];
    private int[] offsets = new int[1 << 10];
    private int bytes;
    private int size;

    SortBuffer(int capacity) {
        this.capacity = capacity;
    }

    void add(byte[] key, byte[] value, boolean deleted) {
        int end = Math.addExact(bytes, KeySort.HEADER + key.length + value.length);
        if (end > data.length) {
            data = Arrays.copyOf(data, Math.max(end + (1 << 16), (int) Math.min(capacity, 8L * data.length)));
        }
        if (size == offsets.length) {
            offsets = Arrays.copyOf(offsets, size * 2);
        }
        offsets[size++] = bytes;
        Bytes.setIntLittle(data, bytes, key.length);
        Bytes.setIntLittle(data, bytes + 4, deleted ? DELETED : value.length);
        System.arraycopy(key, 0, data, bytes + KeySort.HEADER, key.length);
        System.arraycopy(value, 0, data, bytes + KeySort.HEADER + key.length, value.length);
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

    void drainTo(SortedWrites out) {
        KeySort.sort(data, offsets, size);
        for (int i = 0; i < size; i++) {
            int key = offsets[i] + KeySort.HEADER;
            int keyLength = KeySort.keyLength(data, offsets[i]);
            out.add(data, key, keyLength, data, key + keyLength, Bytes.intLittle(data, offsets[i] + 4));
        }
    }
}
