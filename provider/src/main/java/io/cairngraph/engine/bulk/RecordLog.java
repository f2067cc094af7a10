package io.cairngraph.engine.bulk;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/** Records that are appended to pages and found again by position. Each is a number, which may change, and bytes. */
final class RecordLog {
    /** Records start at multiples of eight, so that neither number of the header crosses a page's end. */
    private static final int HEADER = 2 * Long.BYTES;

    private final Scratch scratch;
    private final List<ByteBuffer> pages = new ArrayList<>();
    private long end;

    RecordLog(Scratch scratch) {
        this.scratch = scratch;
    }

    long append(long number, byte[] bytes) {
        long position = end;
        end = after(position, bytes.length);
        while ((long) pages.size() << Scratch.PAGE_BITS < end) {
            pages.add(scratch.newPage());
        }
        setNumber(position, number);
        setNumber(position + Long.BYTES, bytes.length);
        for (int done = 0, part; done < bytes.length; done += part) {
            long at = position + HEADER + done;
            part = Math.min(bytes.length - done, Scratch.PAGE_SIZE - offset(at));
            page(at).put(offset(at), bytes, done, part);
        }
        return position;
    }

    boolean isEmpty() {
        return end == 0;
    }

    long number(long position) {
        return page(position).getLong(offset(position));
    }

    void setNumber(long position, long number) {
        page(position).putLong(offset(position), number);
    }

    byte[] bytes(long position) {
        byte[] bytes = new byte[length(position)];
        for (int done = 0, part; done < bytes.length; done += part) {
            long at = position + HEADER + done;
            part = Math.min(bytes.length - done, Scratch.PAGE_SIZE - offset(at));
            page(at).get(offset(at), bytes, done, part);
        }
        return bytes;
    }

    void forEachPosition(LongConsumer action) {
        for (long position = 0; position < end; position = after(position, length(position))) {
            action.accept(position);
        }
    }

    private int length(long position) {
        return (int) number(position + Long.BYTES);
    }

    private static long after(long position, int length) {
        return (position + HEADER + length + 7) & -8L;
    }

    private ByteBuffer page(long position) {
        return pages.get((int) (position >>> Scratch.PAGE_BITS));
    }

    private static int offset(long position) {
        return (int) position & (Scratch.PAGE_SIZE - 1);
    }
}
