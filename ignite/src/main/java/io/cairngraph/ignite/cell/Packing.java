package io.cairngraph.ignite.cell;

import io.cairngraph.codec.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Lengths and byte strings, as every value in a cell spells them. */
public final class Packing {
    private Packing() {}

    /** Seven bits a byte, lowest first. */
    public static Bytes putCount(Bytes out, int count) {
        int rest = count;
        for (; rest >= 0x80; rest >>>= 7) {
            out.put(rest | 0x80);
        }
        return out.put(rest);
    }

    public static int count(ByteBuffer in) {
        int count = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            count |= (next & 0x7f) << shift;
            if (next >= 0) {
                return count;
            }
        }
    }

    public static Bytes putBytes(Bytes out, byte[] bytes) {
        return putCount(out, bytes.length).put(bytes);
    }

    public static byte[] bytes(ByteBuffer in) {
        byte[] bytes = new byte[count(in)];
        in.get(bytes);
        return bytes;
    }

    public static <E> void putList(Bytes out, Collection<E> items, Consumer<E> put) {
        putCount(out, items.size());
        items.forEach(put);
    }

    public static <E> List<E> list(ByteBuffer in, Supplier<E> read) {
        List<E> items = new ArrayList<>();
        for (int left = count(in); left > 0; left--) {
            items.add(read.get());
        }
        return items;
    }
}
