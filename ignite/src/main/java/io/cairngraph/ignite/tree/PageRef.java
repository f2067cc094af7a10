package io.cairngraph.ignite.tree;

import io.cairngraph.codec.Bytes;
import io.cairngraph.ignite.cell.Address;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Names a page, or any other bytes that are written once. Long ones take several cells, with consecutive serials.
 *
 * @param level 0 for a leaf
 * @param totalBytes the size of the page and of all below it
 */
public record PageRef(int level, int place, long writer, long serial, int size, int checksum, long totalBytes) {
    /** The root of a tree with no keys. */
    public static final PageRef EMPTY = new PageRef(0, 0, 0, 0, 0, 0, 0);

    static final int CELL_BYTES = 256 << 10;

    public static PageRef read(ByteBuffer in) {
        return new PageRef(in.get(), in.getInt(), in.getLong(), in.getLong(), in.getInt(), in.getInt(), in.getLong());
    }

    public Bytes writeTo(Bytes out) {
        return out.put(level)
                .putIntBig(place)
                .putLongBig(writer)
                .putLongBig(serial)
                .putIntBig(size)
                .putIntBig(checksum)
                .putLongBig(totalBytes);
    }

    static int cellsFor(int size) {
        return (size + CELL_BYTES - 1) / CELL_BYTES;
    }

    List<Address> addresses(long space) {
        return IntStream.range(0, cellsFor(size))
                .mapToObj(part -> new Address(space, place, writer, serial + part))
                .toList();
    }
}
