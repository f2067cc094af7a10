package io.cairngraph.engine;

import io.cairngraph.codec.Bytes;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Writes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** An immutable sorted set of keys in pages, so that a changed copy shares nearly all of them. */
final class SortedKeys {
    private static final int PAGE = 128;
    private static final int KEY_OVERHEAD = 24;

    /** None is empty. */
    private final byte[][][] pages;

    final long bytes;

    private SortedKeys(List<byte[][]> pages, long bytes) {
        this.pages = pages.toArray(byte[][][]::new);
        this.bytes = bytes;
    }

    static SortedKeys of(List<byte[]> sorted) {
        List<byte[][]> pages = new ArrayList<>();
        addPages(sorted, pages);
        return new SortedKeys(
                pages, sorted.stream().mapToLong(SortedKeys::weigh).sum());
    }

    static long weigh(byte[] key) {
        return (long) KEY_OVERHEAD + key.length;
    }

    private static void addPages(List<byte[]> keys, List<byte[][]> pages) {
        int count = keys.isEmpty() ? 0 : Math.max(1, keys.size() / PAGE);
        for (long i = 0; i < count; i++) {
            pages.add(keys.subList((int) (i * keys.size() / count), (int) ((i + 1) * keys.size() / count))
                    .toArray(byte[][]::new));
        }
    }

    /** With the writes at some positions applied. */
    SortedKeys patch(Writes writes, int from, int to) {
        List<byte[][]> all = Arrays.asList(pages);
        List<byte[][]> patched = new ArrayList<>(pages.length + 1);
        long weight = bytes;
        int copied = 0;
        for (int at = from; at < to; ) {
            int page = pageOf(writes.key(at));
            int end = page + 1 < pages.length ? Math.min(to, writes.find(pages[page + 1][0])) : to;
            List<byte[]> old = pages.length == 0 ? List.of() : Arrays.asList(pages[page]);
            List<byte[]> keys = new ArrayList<>(old.size() + end - at);
            int kept = 0;
            for (; at < end; at++) {
                byte[] key = writes.key(at);
                int found = Collections.binarySearch(old, key, Arrays::compareUnsigned);
                keys.addAll(old.subList(kept, found < 0 ? ~found : found));
                kept = found < 0 ? ~found : found + 1;
                weight -= found < 0 ? 0 : weigh(key);
                if (writes.kind(at) != Writes.Kind.DELETE) {
                    keys.add(key);
                    weight += weigh(key);
                }
            }
            keys.addAll(old.subList(kept, old.size()));
            patched.addAll(all.subList(copied, page));
            addPages(keys, patched);
            copied = Math.min(pages.length, page + 1);
        }
        patched.addAll(all.subList(copied, pages.length));
        return new SortedKeys(patched, weight);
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
