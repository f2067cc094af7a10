package io.cairngraph.store;

import io.cairngraph.codec.Bytes;
import java.util.Arrays;

/** The keys from {@code from}, inclusive, up to {@code to}, exclusive. */
@SuppressWarnings("ArrayRecordComponent") // A range is only ever read, never compared or hashed.
public record KeyRange(byte[] from, byte[] to) {
    public static KeyRange withPrefix(byte[] prefix) {
        return new KeyRange(prefix, Bytes.after(prefix));
    }

    /** What is left of this range for an ascending scan that has read {@code key}. */
    public KeyRange after(byte[] key) {
        return new KeyRange(Arrays.copyOf(key, key.length + 1), to);
    }

    public boolean isEmpty() {
        return Arrays.compareUnsigned(from, to) >= 0;
    }
}
