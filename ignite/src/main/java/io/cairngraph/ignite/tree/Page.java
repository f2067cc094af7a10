package io.cairngraph.ignite.tree;

import io.cairngraph.codec.Bytes;
import io.cairngraph.ignite.cell.Packing;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Ascending keys with their values. In a page above the leaves, a value is a {@link PageRef} and its key the first key
 * below that. Stored, each key leaves out the start that it shares with the one before.
 */
final class Page {
    static final Page EMPTY = new Page(new byte[] {0});

    private final byte[] stored;
    private final byte[] keys;
    private final int[] keyStarts;
    private final int[] valueStarts;

    Page(byte[] stored) {
        ByteBuffer in = ByteBuffer.wrap(stored);
        int size = Packing.count(in);
        Bytes whole = new Bytes(2 * Math.min(stored.length, 1 << 14));
        this.stored = stored;
        this.keyStarts = new int[size + 1];
        this.valueStarts = new int[size];
        for (int i = 0; i < size; i++) {
            whole.put(whole.array(), keyStarts[Math.max(0, i - 1)], Packing.count(in));
            int own = Packing.count(in);
            whole.put(stored, in.position(), own);
            keyStarts[i + 1] = whole.size();
            valueStarts[i] = in.position(in.position() + own).position();
            int valueLength = Packing.count(in);
            in.position(in.position() + valueLength);
        }
        this.keys = whole.finish();
    }

    static byte[] encode(List<byte[]> keys, List<byte[]> values) {
        Bytes out = Packing.putCount(new Bytes(1 << 12), keys.size());
        byte[] previous = Bytes.EMPTY;
        for (int i = 0; i < keys.size(); i++) {
            byte[] key = keys.get(i);
            int shared = shared(previous, key);
            Packing.putCount(Packing.putCount(out, shared), key.length - shared).put(key, shared, key.length - shared);
            Packing.putBytes(out, values.get(i));
            previous = key;
        }
        return out.finish();
    }

    /** About what an entry takes when it is stored. */
    static int storedSize(byte[] previousKey, byte[] key, byte[] value) {
        return 3 + key.length - shared(previousKey, key) + value.length;
    }

    private static int shared(byte[] previous, byte[] key) {
        return Math.max(0, Arrays.mismatch(previous, key));
    }

    int size() {
        return valueStarts.length;
    }

    long weight() {
        return 200L + stored.length + keys.length + 8L * size();
    }

    byte[] key(int position) {
        return Arrays.copyOfRange(keys, keyStarts[position], keyStarts[position + 1]);
    }

    byte[] value(int position) {
        return Packing.bytes(ByteBuffer.wrap(stored).position(valueStarts[position]));
    }

    PageRef child(int position) {
        return PageRef.read(ByteBuffer.wrap(stored).position(valueStarts[position] + 1));
    }

    int compare(int position, byte[] key) {
        return Arrays.compareUnsigned(keys, keyStarts[position], keyStarts[position + 1], key, 0, key.length);
    }

    /** The position of the first key that is not below this one. */
    int find(byte[] key) {
        int low = 0;
        int high = size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (compare(middle, key) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The position of the child in which a key belongs. */
    int childFor(byte[] key) {
        int at = find(key);
        return at < size() && compare(at, key) == 0 ? at : Math.max(0, at - 1);
    }
}
