package io.cairngraph.store;

import io.cairngraph.codec.Bytes;
import java.util.Arrays;

/** The keys from {@code from}, inclusive, up to {@code to}, exclusive. */
@SuppressWarnings("ArrayRecordComponent") // A range is only ever read, never compared or hashed.
public record KeyRange(byte[] from, byte[] to) {
    /** Every key that a space can have. */
    public static final KeyRange EVERYTHING = new KeyRange(Bytes.EMPTY, new byte[] {-1, -1, -1, -1, -1});

    public static KeyRange withPrefix(byte[] prefix) {
        return new KeyRange(prefix, Bytes.after(prefix));
    }

    /** What is left of this range for an ascending scan that has read {@code key}. */
    public KeyRange after(byte[] key) {
        return new KeyRange(Arrays.copyOf(key, key.length + 1), to);
    }

    public static KeyRange only(byte[] key) {
        return new KeyRange(key, Arrays.copyOf(key, key.length + 1));
    }

    public boolean contains(byte[] key) {
        return Arrays.compareUnsigned(from, key) <= 0 && Arrays.compareUnsigned(key, to) < 0;
    }

    public boolean isEmpty() {
        return Arrays.compareUnsigned(from, to) >= 0;
    }
}
