package io.cairngraph.process.pattern;

import io.cairngraph.catalog.Ordinals;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.row.Run;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Gives the far ends of one vertex's edges as one run of an array, from a shelf if it has one. For one thread. */
final class Neighbours {
    private static final int SHORT_LIST = 4;
    private static final @Nullable Page[] NO_PAGES = {};

    /** Where the list that was opened last lies in its page. */
    int from;

    int to;

    long edgesRead;

    private final Run run;
    private final ListReader reader;
    private @Nullable Shelf shelf;
    private @Nullable Page[] pages = NO_PAGES;
    private @Nullable IntPredicate wanted;

    @SuppressWarnings("UnusedVariable") // Written so that the reads of prefetch() are not optimised away.
    private int prefetched;

    Neighbours(Run run, ListReader reader) {
        this.run = run;
        this.reader = reader;
    }

    Neighbours(Run run, Pattern.Edge along, boolean forward, @Nullable IntPredicate farTest) {
        this(run, new ListReader(run, along.hop(), forward, along.filter(), farTest, List.of(), false));
    }

    /** Whether it has no tests and no values, and so is the cache's own. */
    boolean isPlain() {
        return reader.isPlain;
    }

    /** @param starts the vertices whose lists may be read; null for all */
    void keepOn(Shelf shared, @Nullable IntPredicate starts) {
        shelf = shared;
        pages = shared.pages;
        wanted = starts;
    }

    /** The page holds the list until the next is opened, and is never to be written. */
    Page open(int vertex) {
        run.tick();
        Page page = pageOf(vertex);
        if (page == null) {
            return open(vertex, Integer.MAX_VALUE);
        }
        from = page.offsets()[Page.slot(vertex)];
        to = page.offsets()[Page.slot(vertex) + 1];
        edgesRead += to - from;
        return page;
    }

    /** Looks at no more than so many edges, spread over the list if they have tests. */
    Page open(int vertex, int most) {
        Page page = reader.list(vertex, most);
        from = reader.from;
        to = reader.to;
        edgesRead += reader.seen;
        return page;
    }

    /**
     * Appends a row for each entry of the lists of some rows, for as long as those are on the shelf and fit.
     *
     * @param into its size says where to go on
     * @return the first row that it has left
     */
    int expand(int[] starts, int first, int end, Batch into, int[] vertices) {
        @Nullable Page[] all = pages;
        int[] parents = into.parents;
        int size = into.size;
        int row = first;
        for (; row < end; row++) {
            int extent = starts[row] >>> Ordinals.EXTENT_BITS;
            int slot = Page.slot(starts[row]);
            Page page = extent < all.length ? all[extent] : null;
            if (page == null || page.lacks(slot)) {
                break;
            }
            int[] targets = page.targets();
            int at = page.offsets()[slot];
            int length = page.offsets()[slot + 1] - at;
            if (size + length + SHORT_LIST > parents.length) {
                break;
            }
            if (length <= SHORT_LIST && at + SHORT_LIST <= targets.length) {
                // Copying too many costs less than a loop whose end the processor cannot foresee.
                for (int i = 0; i < SHORT_LIST; i++) {
                    parents[size + i] = row;
                    vertices[size + i] = targets[at + i];
                }
            } else {
                for (int i = 0; i < length; i++) {
                    parents[size + i] = row;
                    vertices[size + i] = targets[at + i];
                }
            }
            size += length;
        }
        edgesRead += size - into.size;
        into.size = size;
        return row;
    }

    /** The number of entries. */
    long count(int vertex) {
        Page page = pageOf(vertex);
        if (page != null) {
            return (long) page.offsets()[Page.slot(vertex) + 1] - page.offsets()[Page.slot(vertex)];
        }
        run.tick();
        if (isPlain()) {
            return reader.degreeUpTo(vertex, Long.MAX_VALUE);
        }
        open(vertex, Integer.MAX_VALUE);
        return (long) to - from;
    }

    /** For each of some vertices. */
    void count(int[] vertices, int size, long[] counts) {
        for (int i = 0; i < size; ) {
            int extent = vertices[i] >>> Ordinals.EXTENT_BITS;
            Page page = pageOf(vertices[i]);
            if (page == null || page.lacking() != null) {
                counts[i] = count(vertices[i]);
                i++;
                continue;
            }
            int[] offsets = page.offsets();
            do {
                int slot = Page.slot(vertices[i]);
                counts[i++] = (long) offsets[slot + 1] - offsets[slot];
            } while (i < size && vertices[i] >>> Ordinals.EXTENT_BITS == extent);
        }
    }

    /** How many entries of a vertex's list are another vertex. */
    int count(int vertex, int other) {
        int[] all = open(vertex).targets();
        int count = 0;
        for (int at = from, end = to; at < end; at++) {
            count += all[at] == other ? 1 : 0;
        }
        return count;
    }

    /** What opening a list will cost, in edges; it may stop counting once it is past a number. */
    long degreeUpTo(int vertex, long most) {
        return pageOf(vertex) != null ? count(vertex) : reader.degreeUpTo(vertex, most);
    }

    /** Touches the lists of some vertices, so that the processor waits for all of them at once and not for each in turn. */
    void prefetch(int[] vertices, int first, int end) {
        if (shelf == null) {
            reader.prefetch(vertices, first, end);
        }
        @Nullable Page[] all = pages;
        int sum = 0;
        for (int i = first; i < end && all.length > 0; i++) {
            int extent = vertices[i] >>> Ordinals.EXTENT_BITS;
            Page page = extent < all.length ? all[extent] : null;
            sum += page == null || page.lacks(Page.slot(vertices[i])) ? 0 : page.touch(Page.slot(vertices[i]));
        }
        prefetched = sum;
    }

    private @Nullable Page pageOf(int vertex) {
        int extent = vertex >>> Ordinals.EXTENT_BITS;
        if (extent >= pages.length) {
            return null;
        }
        Page page = pages[extent];
        if (page == null) {
            Shelf own = Objects.requireNonNull(shelf);
            page = own.put(extent, reader.extent(vertex - Page.slot(vertex), own, wanted));
        }
        return page.lacks(Page.slot(vertex)) ? null : page;
    }
}
