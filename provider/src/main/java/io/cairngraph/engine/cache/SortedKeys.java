package io.cairngraph.engine.cache;

import io.cairngraph.codec.Bytes;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Writes;
import java.util.Arrays;
import java.util.List;

/** An immutable sorted set of keys in pages, so that a changed copy shares nearly all of them. */
final class SortedKeys {
    private static final int PAGE = 128;
    private static final int KEY_OVERHEAD = 24;

    /** None is empty. */
    private final byte[][][] pages;

    final long bytes;

    private SortedKeys(byte[][][] pages, long bytes) {
        this.pages = pages;
        this.bytes = bytes;
    }

    static SortedKeys of(List<byte[]> sorted) {
        Appender<byte[][]> pages = new Appender<>(new byte[0][][]);
        addPages(sorted.toArray(byte[][]::new), pages);
        return new SortedKeys(
                pages.finish(), sorted.stream().mapToLong(SortedKeys::weigh).sum());
    }

    static long weigh(byte[] key) {
        return (long) KEY_OVERHEAD + key.length;
    }

    private static void addPages(byte[][] keys, Appender<byte[][]> pages) {
        int count = keys.length == 0 ? 0 : Math.max(1, keys.length / PAGE);
        for (long i = 0; i < count; i++) {
            pages.add(Arrays.copyOfRange(keys, (int) (i * keys.length / count), (int) ((i + 1) * keys.length / count)));
        }
    }

    /** With the writes at some positions applied. */
    SortedKeys patch(Writes writes, int from, int to) {
        Appender<byte[][]> patched = new Appender<>(new byte[pages.length][][]);
        long weight = bytes;
        int copied = 0;
        for (int at = from; at < to; ) {
            int page = pageOf(writes.key(at));
            int end = page + 1 < pages.length ? Math.min(to, writes.find(pages[page + 1][0])) : to;
            byte[][] old = pages.length == 0 ? new byte[0][] : pages[page];
            Appender<byte[]> keys = new Appender<>(new byte[old.length + end - at][]);
            int kept = 0;
            for (; at < end; at++) {
                byte[] key = writes.key(at);
                int found = Arrays.binarySearch(old, key, Arrays::compareUnsigned);
                keys.addAll(old, kept, found < 0 ? ~found : found);
                kept = found < 0 ? ~found : found + 1;
                weight -= found < 0 ? 0 : weigh(key);
                if (writes.kind(at) != Writes.Kind.DELETE) {
                    keys.add(key);
                    weight += weigh(key);
                }
            }
            keys.addAll(old, kept, old.length);
            patched.addAll(pages, copied, page);
            addPages(keys.finish(), patched);
            copied = Math.min(pages.length, page + 1);
        }
        patched.addAll(pages, copied, pages.length);
        return new SortedKeys(patched.finish(), weight);
    }

    /** As {@link Snapshot#scan}, for keys whose values are all empty. The visitor may keep the keys, but not skip. */
    boolean scan(KeyRange range, boolean descending, Snapshot.Visitor visitor) {
        if (pages.length == 0) {
            return true;
        }
        byte[] start = descending ? range.to() : range.from();
        byte[] limit = descending ? range.from() : range.to();
        int page = pageOf(start);
        int found = Arrays.binarySearch(pages[page], start, Arrays::compareUnsigned);
        int step = descending ? -1 : 1;
        int at = (found < 0 ? ~found : found) - (descending ? 1 : 0);
        Held entry = new Held();

        while (true) {
            if (at < 0 || at == pages[page].length) {
                page += step;
                if (page < 0 || page == pages.length) {
                    return true;
                }
                at = descending ? pages[page].length - 1 : 0;
            }
            entry.key = pages[page][at];
            if ((Arrays.compareUnsigned(entry.key, limit) < 0) == descending) {
                return true;
            }
            if (!visitor.visit(entry)) {
                return false;
            }
            at += step;
        }
    }

    /** The last page that starts at or before a key, or the first. */
    private int pageOf(byte[] key) {
        int low = 0;
        int high = pages.length - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (Arrays.compareUnsigned(pages[middle][0], key) <= 0) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** A list in an array of the elements' own class. Copying out of an ArrayList would fetch each to check its class. */
    private static final class Appender<E> {
        private E[] items;
        private int size;

        Appender(E[] room) {
            this.items = room;
        }

        void add(E item) {
            reserve(1);
            items[size++] = item;
        }

        void addAll(E[] source, int from, int to) {
            reserve(to - from);
            System.arraycopy(source, from, items, size, to - from);
            size += to - from;
        }

        E[] finish() {
            return size == items.length ? items : Arrays.copyOf(items, size);
        }

        private void reserve(int more) {
            if (size + more > items.length) {
                items = Arrays.copyOf(items, size + more + size / 2);
            }
        }
    }

    private static final class Held implements Snapshot.Entry {
        byte[] key = Bytes.EMPTY;

        @Override
        public byte[] key() {
            return key;
        }

        @Override
        public int keyLength() {
            return key.length;
        }

        @Override
        public byte[] copyKey() {
            return key;
        }

        @Override
        public byte[] value() {
            return Bytes.EMPTY;
        }

        @Override
        public void skipTo(byte[] target) {
            throw new UnsupportedOperationException();
        }
    }
}
