package io.cairngraph.process.pattern;

import io.cairngraph.process.row.Run;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The lists of one edge of a pattern, an extent to a page, which the threads of a query share for as long as there is room. */
final class Shelf {
    static final int LARGEST_PAGE = 1 << 20;

    /** Stands for an extent that is to have no page. */
    private static final Page REFUSED =
            new Page(new int[0], new int[0], Page.NO_VALUES, Page.NO_EDGES, new long[] {-1, -1});

    /** Whether lists are read often enough to work out a page edge by edge, where the cache has no arrays for it. */
    final boolean copies;

    /** A thread that misses another's page makes it again. */
    final @Nullable Page[] pages;

    private final AtomicLong room;

    Shelf(Run run, AtomicLong room, boolean copies) {
        this.pages = new Page[run.catalog.ordinals().limit() / Page.SLOTS + 1];
        this.room = room;
        this.copies = copies;
    }

    /** @param page null if the extent is to have none, which gives one that lacks every list */
    Page put(int extent, @Nullable Page page) {
        Page kept = page == null ? REFUSED : page;
        pages[extent] = kept;
        return kept;
    }

    boolean hasRoom() {
        return room.get() > 0;
    }

    void charge(long bytes) {
        room.addAndGet(-bytes);
    }
}
