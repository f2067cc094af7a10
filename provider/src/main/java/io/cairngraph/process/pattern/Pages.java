package io.cairngraph.process.pattern;

import io.cairngraph.catalog.Ordinals;
import io.cairngraph.process.row.Run;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A map from ordinals that takes room only for the extents in use. Threads may share one, at the price of a lost entry now and then. */
final class Pages<V> {
    static final int SIZE = Ordinals.EXTENT_SIZE;

    private final AtomicReferenceArray<@Nullable V> pages;
    private final Supplier<V> empty;

    Pages(Run run, Supplier<V> empty) {
        this.pages = new AtomicReferenceArray<>(run.catalog.ordinals().limit() / SIZE + 1);
        this.empty = empty;
    }

    /** Null for an ordinal that is newer than this map. */
    @Nullable
    V of(int vertex) {
        int extent = vertex >>> Ordinals.EXTENT_BITS;
        if (extent >= pages.length()) {
            return null;
        }
        V page = pages.getPlain(extent);
        if (page == null) {
            page = empty.get();
            pages.setRelease(extent, page);
        }
        return page;
    }

    static int slot(int vertex) {
        return vertex & (SIZE - 1);
    }
}
