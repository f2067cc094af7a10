package io.cairngraph.ignite.cell;

import io.cairngraph.codec.Bytes;
import java.nio.ByteBuffer;

/**
 * Where a value is kept.
 *
 * @param space the id of a space, which is never used again; 0 for what belongs to the whole cluster
 * @param place all cells with the same place are in the same partition
 * @param writer the random id of the open store that wrote a page; 0 for any other cell
 */
public record Address(long space, int place, long writer, long serial) {
    /** A cell that is no page. Those of one space share a partition. */
    public static Address mutable(long space, long serial) {
        return new Address(space, Long.hashCode(space), 0, serial);
    }

    public static Address decode(long space, byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        return new Address(space, in.getInt(), in.getLong(), in.getLong());
    }

    /** Without the space. The place comes first, so that neighbours in this order share a partition. */
    public byte[] encode() {
        return new Bytes(Integer.BYTES + 2 * Long.BYTES)
                .putIntBig(place)
                .putLongBig(writer)
                .putLongBig(serial)
                .finish();
    }

    public boolean isMutable() {
        return writer == 0;
    }
}
