package io.cairngraph.ignite.tree;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The pages that were last used, for all spaces. It admits every page: a cache that asks for frequency would turn away
 * the very pages that were fetched ahead of a hop.
 */
public final class PageCache {
    private final Map<PageRef, Page> pages = new LinkedHashMap<>(64, 0.75f, true);
    private final long capacity;
    private long weight;

    public PageCache(long capacity) {
        this.capacity = capacity;
    }

    long capacity() {
        return capacity;
    }

    synchronized @Nullable Page get(PageRef ref) {
        return pages.get(ref);
    }

    synchronized void put(PageRef ref, Page page) {
        if (page.weight() > capacity / 2 || pages.putIfAbsent(ref, page) != null) {
            return;
        }
        weight += page.weight();
        for (Iterator<Page> oldest = pages.values().iterator(); weight > capacity; oldest.remove()) {
            weight -= oldest.next().weight();
        }
    }
}
