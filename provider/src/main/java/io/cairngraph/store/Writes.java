package io.cairngraph.store;

import io.cairngraph.codec.Bytes;
import java.util.Arrays;

/**
 * Puts and deletes, packed into one array so that millions fit the heap. Once {@link #sort sorted} they are read by
 * position and no longer change.
 */
public final class Writes {
    /** What a write does. The store treats the two kinds of put alike; readers of changes need the difference. */
    public enum Kind {
        INSERT,
        UPDATE,
        DELETE;

        private static final Kind[] ALL = values();
    }

    private static final int HEADER = KeySort.HEADER;
    private static final int KIND_SHIFT = KeySort.LENGTH_BITS;
    private static final int MAX_BYTES = 1 << 30;

    private final Bytes packed = new Bytes(512);
    private int[] offsets = new int[16];
    private int size;

    /** The size after the last sort. */
    private int sorted;

    /** Of several writes to one key the last counts. */
    @SuppressWarnings("EnumOrdinal") // The ordinal never leaves this object.
    public void add(Kind kind, byte[] key, byte[] value) {
        if (packed.size() > MAX_BYTES) {
            throw new IllegalStateException(
                    "A commit may write at most 1 GB. Split the work into smaller transactions.");
        }
        if (size == offsets.length) {
            offsets = Arrays.copyOf(offsets, size + (size >> 1) + 8);
        }
        offsets[size++] = packed.size();
        packed.putIntLittle(kind.ordinal() << KIND_SHIFT | key.length)
                .putIntLittle(value.length)
                .put(key)
                .put(value);
    }

    public void put(byte[] key, byte[] value) {
        add(Kind.UPDATE, key, value);
    }

    public void delete(byte[] key) {
        add(Kind.DELETE, key, Bytes.EMPTY);
    }

    public void sort() {
        if (sorted == size) {
            return;
        }
        KeySort.sort(packed.array(), offsets, size);
        int kept = 0;
        for (int i = 0; i < size; i++) {
            if (i + 1 == size || KeySort.compare(packed.array(), offsets[i], offsets[i + 1]) != 0) {
                offsets[kept++] = offsets[i];
            }
        }
        size = kept;
        sorted = kept;
    }

    public int size() {
        return size;
    }

    public int bytes() {
        return packed.array().length + 4 * offsets.length;
    }

    public Kind kind(int position) {
        return Kind.ALL[Bytes.intLittle(packed.array(), offsets[position]) >>> KIND_SHIFT];
    }

    public byte[] key(int position) {
        return Arrays.copyOfRange(packed.array(), keyStart(position), keyEnd(position));
    }

    public byte[] value(int position) {
        int from = keyEnd(position);
        return Arrays.copyOfRange(packed.array(), from, from + valueLength(position));
    }

    /** The position of the first write whose key is not below this one. */
    public int find(byte[] key) {
        int low = 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (Arrays.compareUnsigned(packed.array(), keyStart(middle), keyEnd(middle), key, 0, key.length) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** False past the last write, too. */
    public boolean startsWith(int position, byte[] prefix) {
        if (position >= size || keyLength(position) < prefix.length) {
            return false;
        }
        int from = keyStart(position);
        return Arrays.equals(packed.array(), from, from + prefix.length, prefix, 0, prefix.length);
    }

    public int keyLength(int position) {
        return KeySort.keyLength(packed.array(), offsets[position]);
    }

    public int valueLength(int position) {
        return Bytes.intLittle(packed.array(), offsets[position] + 4);
    }

    public void copyKey(int position, Bytes out) {
        out.put(packed.array(), keyStart(position), keyLength(position));
    }

    public void copyValue(int position, Bytes out) {
        out.put(packed.array(), keyEnd(position), valueLength(position));
    }

    private int keyStart(int position) {
        return offsets[position] + HEADER;
    }

    private int keyEnd(int position) {
        return keyStart(position) + keyLength(position);
    }
}
