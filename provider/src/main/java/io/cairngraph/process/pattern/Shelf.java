package io.cairngraph.process.pattern;

import io.cairngraph.catalog.Ordinals;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The lists of one edge of a pattern, an extent to a page, which the threads of a query share for as long as there is room. */
final class Shelf {
    static final int LARGEST_PAGE = 1 << 20;

    private static final Page REFUSED = new Page(new int[0], new int[0], new Object[0], new Slot[0], null);

    /** Compressed sparse rows, with what {@link Neighbours} has for each entry. Never written once made. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Page(
            int[] offsets,
            int[] targets,
            Object[] values,
            Slot[] edges,
            @Nullable Codes codes) {
        /** Reads the start of a list. */
        int touch(int slot) {
            int at = offsets[slot];
            return at >= targets.length ? 0 : targets[at] + (codes == null ? 0 : (int) codes.values()[at]);
        }
    }

    /** Whether lists are read often enough to work out a page that the cache does not have. */
    final boolean copies;

    /** The column for which pages have codes, or -1. */
    final int codedColumn;

    /** A thread that misses another's page makes it again. */
    private final @Nullable Page[] pages;

    private final AtomicLong room;

    Shelf(Run run, AtomicLong room, boolean copies, int codedColumn) {
        this.pages = new Page[run.catalog.ordinals().limit() / Pages.SIZE + 1];
        this.room = room;
        this.copies = copies;
        this.codedColumn = codedColumn;
    }

    @SuppressWarnings("ReferenceEquality")
    @Nullable
    Page get(int vertex) {
        int extent = vertex >>> Ordinals.EXTENT_BITS;
        Page page = extent < pages.length ? pages[extent] : null;
        return page == REFUSED ? null : page;
    }

    @SuppressWarnings("ReferenceEquality")
    boolean isRefused(int vertex) {
        int extent = vertex >>> Ordinals.EXTENT_BITS;
        return extent >= pages.length || pages[extent] == REFUSED;
    }

    /** @param page null if the extent is to have none */
    @Nullable
    Page put(int vertex, @Nullable Page page) {
        pages[vertex >>> Ordinals.EXTENT_BITS] = page == null ? REFUSED : page;
        return page;
    }

    boolean reserve(long bytes) {
        return room.addAndGet(-bytes) > 0;
    }
}
