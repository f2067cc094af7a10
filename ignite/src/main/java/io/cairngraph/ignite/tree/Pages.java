package io.cairngraph.ignite.tree;

import io.cairngraph.StorageException;
import io.cairngraph.UnavailableException;
import io.cairngraph.codec.Bytes;
import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Cells;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Reads and writes the pages of one space, for one open store. Safe for many threads. */
public final class Pages {
    private static final int WRITE_BATCH_BYTES = 4 << 20;

    /** So many pages with no place of their own go to one partition, before the next is picked. */
    private static final int RUN_BITS = 5;

    private static final int PLACES = 1 << 12;

    private final Cells cells;
    private final PageCache cache;
    private final long space;
    private final long writer = new SecureRandom().nextLong() | 1;
    private final AtomicLong serials = new AtomicLong();
    private final LongAdder pagesRead = new LongAdder();
    private final LongAdder bytesWritten = new LongAdder();

    public Pages(Cells cells, PageCache cache, long space) {
        this.cells = cells;
        this.cache = cache;
        this.space = space;
    }

    /** No other open store has it. */
    public long writer() {
        return writer;
    }

    public long pagesRead() {
        return pagesRead.sum();
    }

    public long bytesWritten() {
        return bytesWritten.sum();
    }

    long cacheCapacity() {
        return cache.capacity();
    }

    List<Address> addresses(PageRef ref) {
        return ref.addresses(space);
    }

    @Nullable
    Page cached(PageRef ref) {
        return ref.size() == 0 ? Page.EMPTY : cache.get(ref);
    }

    Page get(PageRef ref) {
        Page page = cached(ref);
        return page != null ? page : Objects.requireNonNull(getAll(List.of(ref)).get(ref));
    }

    /** Fetches, in one batch, those that are not cached. */
    Map<PageRef, Page> getAll(Collection<PageRef> refs) {
        Map<PageRef, Page> found = new HashMap<>();
        List<PageRef> missing = new ArrayList<>();
        for (PageRef ref : refs) {
            Page page = cached(ref);
            if (page == null) {
                missing.add(ref);
            } else {
                found.put(ref, page);
            }
        }
        fetch(missing).forEach((ref, bytes) -> {
            Page page = new Page(bytes);
            cache.put(ref, page);
            found.put(ref, page);
        });
        return found;
    }

    /**
     * Reads past the cache.
     *
     * @throws UnavailableException whose cause is a {@link NoSuchElementException}, if one has been swept away
     */
    public Map<PageRef, byte[]> fetch(Collection<PageRef> refs) {
        if (refs.isEmpty()) {
            return Map.of();
        }
        Map<Address, byte[]> parts = cells.getAll(
                refs.stream().flatMap(ref -> addresses(ref).stream()).toList());
        Map<PageRef, byte[]> found = new HashMap<>();
        for (PageRef ref : refs) {
            Bytes whole = new Bytes(ref.size());
            for (Address address : addresses(ref)) {
                byte[] part = parts.get(address);
                if (part == null) {
                    throw new UnavailableException(
                            "The transaction's snapshot has expired: the cluster no longer has it. Run it again.",
                            new NoSuchElementException(address.toString()));
                }
                whole.put(part);
            }
            byte[] bytes = whole.finish();
            if (checksum(bytes) != ref.checksum()) {
                throw new StorageException("The graph is damaged: a page fails its checksum, at " + addresses(ref));
            }
            found.put(ref, bytes);
        }
        pagesRead.add(refs.size());
        return found;
    }

    /** Whether a failure of {@link #fetch} came from a page that is gone, and not from the cluster. */
    public static boolean isExpiry(UnavailableException failure) {
        return failure.getCause() instanceof NoSuchElementException;
    }

    private static int checksum(byte[] bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes);
        return (int) checksum.getValue();
    }

    /** Stores bytes that are no page of a tree. */
    public PageRef write(byte[] bytes) {
        Batch batch = new Batch();
        PageRef ref = batch.add(0, Placement.ANYWHERE, bytes, 0);
        batch.flush();
        return ref;
    }

    /** Pages on their way to the cluster. For one thread. */
    final class Batch {
        private final Map<Address, byte[]> pending = new HashMap<>();
        private int pendingBytes;
        private long roomInCache = cache.capacity() / 4;

        /** A page that was just changed is likely to be read, and changed, again. A load's would only empty the cache. */
        void keep(PageRef ref, byte[] bytes) {
            if (roomInCache > 0) {
                Page page = new Page(bytes);
                roomInCache -= page.weight();
                cache.put(ref, page);
            }
        }

        PageRef add(int level, int group, byte[] bytes, long bytesBelow) {
            long serial = serials.getAndAdd(PageRef.cellsFor(bytes.length));
            int place = group != Placement.ANYWHERE ? group : ~Math.floorMod(writer + (serial >> RUN_BITS), PLACES);
            PageRef ref =
                    new PageRef(level, place, writer, serial, bytes.length, checksum(bytes), bytesBelow + bytes.length);
            int from = 0;
            for (Address address : addresses(ref)) {
                int to = Math.min(bytes.length, from + PageRef.CELL_BYTES);
                pending.put(address, Arrays.copyOfRange(bytes, from, to));
                pendingBytes += to - from;
                from = to;
                if (pendingBytes >= WRITE_BATCH_BYTES) {
                    flush();
                }
            }
            return ref;
        }

        void flush() {
            if (!pending.isEmpty()) {
                cells.putAll(pending);
                bytesWritten.add(pendingBytes);
                pending.clear();
                pendingBytes = 0;
            }
        }
    }
}
