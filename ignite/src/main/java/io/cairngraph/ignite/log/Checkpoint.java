package io.cairngraph.ignite.log;

import io.cairngraph.codec.Bytes;
import io.cairngraph.ignite.tree.PageRef;
import java.nio.ByteBuffer;

/**
 * A tree that holds everything up to a place in the log.
 *
 * @param number the last commit in it
 * @param sequence the last entry that a reader can do without
 * @param garbage about how many bytes have fallen out of use since the last sweep
 */
public record Checkpoint(PageRef root, long number, long sequence, long garbage) {
    private static final Checkpoint FIRST = new Checkpoint(PageRef.EMPTY, 0, 0, 0);

    /** Empty bytes stand for the start of a space. */
    static Checkpoint decode(byte[] stored) {
        return stored.length == 0 ? FIRST : read(ByteBuffer.wrap(stored));
    }

    static Checkpoint read(ByteBuffer in) {
        return new Checkpoint(PageRef.read(in), in.getLong(), in.getLong(), in.getLong());
    }

    Bytes writeTo(Bytes out) {
        return root.writeTo(out).putLongBig(number).putLongBig(sequence).putLongBig(garbage);
    }
}
