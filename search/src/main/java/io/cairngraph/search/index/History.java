package io.cairngraph.search.index;

import io.cairngraph.engine.record.Locator;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which elements of one index the recent commits changed, within a size limit. Safe for many threads. */
final class History {
    /** What the commits after one number, up to and including another, changed; null where that is unknown. */
    private record Entry(long after, long upTo, @Nullable List<Locator> elements) {
        int size() {
            return 1 + (elements == null ? 0 : elements.size());
        }
    }

    private final int capacity;
    private final ArrayDeque<Entry> entries = new ArrayDeque<>();
    private long last;
    private long size;

    /** Nothing is known of the commits up to {@code number}. */
    History(long number, int capacity) {
        this.capacity = capacity;
        this.last = -1;
        add(number, null);
    }

    int capacity() {
        return capacity;
    }

    /** Takes what changed since the last call, or null if that is unknown. */
    synchronized void add(long number, @Nullable List<Locator> elements) {
        if (elements == null || !elements.isEmpty()) {
            append(new Entry(last, number, elements == null || elements.size() > capacity ? null : elements));
        }
        last = number;
        while (size > capacity && entries.size() > 1) {
            Entry first = removeFirst();
            Entry merged = new Entry(first.after(), removeFirst().upTo(), null);
            entries.addFirst(merged);
            size += merged.size();
        }
    }

    /** At least the elements that differ between two snapshots, given in either order. Null if they are not known. */
    synchronized @Nullable Set<Locator> between(long one, long other) {
        Set<Locator> changed = new LinkedHashSet<>();
        for (Iterator<Entry> newestFirst = entries.descendingIterator(); one != other && newestFirst.hasNext(); ) {
            Entry entry = newestFirst.next();
            if (entry.upTo() <= Math.min(one, other)) {
                break;
            }
            if (entry.after() < Math.max(one, other)) {
                List<Locator> elements = entry.elements();
                if (elements == null) {
                    return null;
                }
                changed.addAll(elements);
            }
        }
        return changed;
    }

    /** Takes at least the elements that changed between two snapshots, in place of what was unknown there. */
    synchronized void resolve(long after, long upTo, List<Locator> elements) {
        for (int left = entries.size(); left > 0; left--) {
            Entry entry = removeFirst();
            boolean covered = entry.elements() == null && entry.after() >= after && entry.upTo() <= upTo;
            append(covered ? new Entry(entry.after(), entry.upTo(), elements) : entry);
        }
    }

    /** No snapshot before this one will be asked about. */
    synchronized void forgetUpTo(long number) {
        while (!entries.isEmpty() && entries.getFirst().upTo() <= number) {
            removeFirst();
        }
    }

    private void append(Entry entry) {
        entries.addLast(entry);
        size += entry.size();
    }

    private Entry removeFirst() {
        Entry entry = entries.removeFirst();
        size -= entry.size();
        return entry;
    }
}
