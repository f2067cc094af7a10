package io.cairngraph.process.query;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** {@code order()}, stable. Given a limit it keeps only that many rows, and stops a ranked source early. */
final class Sort extends Gathering<List<Sort.Entry>> {
    static final class Entry extends Transfer.Row {
        final Object[] keys;
        final long arrival;

        Entry(Transfer transfer, Object[] keys, long arrival) {
            super(transfer);
            this.keys = keys;
            this.arrival = arrival;
        }

        @Override
        long bytes() {
            return super.bytes() + Sizes.of(Arrays.asList(keys));
        }
    }

    private final Transfer transfer;
    private final Value[] keys;
    private final boolean[] descending;
    private final long limit;
    private final @Nullable Ranked source;
    private final Run.Holding holding;
    private @Nullable Iterator<Entry> sorted;

    Sort(Shape shape, Transfer transfer, List<Value> keys, boolean[] descending, long limit, @Nullable Ranked source) {
        super(shape, shape.takeDivisible());
        this.transfer = transfer;
        this.keys = keys.toArray(Value[]::new);
        this.descending = descending;
        this.limit = limit;
        this.source = source;
        this.holding = run.new Holding();
    }

    @Override
    boolean next() {
        if (sorted == null) {
            sorted = gather().iterator();
        }
        if (!sorted.hasNext()) {
            return false;
        }
        transfer.restore(sorted.next());
        return true;
    }

    @Override
    void merge(List<Entry> into, List<Entry> part) {
        into.addAll(part);
        into.sort(this::compareKeys);
    }

    @Override
    List<Entry> gatherOwn() {
        PriorityQueue<Entry> worstFirst = new PriorityQueue<>(Collections.<Entry>reverseOrder(this::compare));
        Collection<Entry> kept = limit == Long.MAX_VALUE ? new ArrayList<>() : worstFirst;
        Entry worst = null;
        long held = 0;
        for (long arrival = 0; input.next(); arrival++) {
            Object first = keys[0].get();
            if (first == null) {
                continue;
            }
            // A tie on the only key loses to the row that came earlier.
            if (worst != null && compare(0, first, worst.keys[0]) >= (keys.length == 1 ? 0 : 1)) {
                if (source != null) {
                    source.skipWorse();
                }
                continue;
            }
            Object[] values = allKeys(first);
            if (values != null) {
                Entry entry = new Entry(transfer, values, arrival);
                kept.add(entry);
                held += entry.bytes();
                holding.reach(held);
                if (kept.size() > limit) {
                    held -= worstFirst.remove().bytes();
                }
                worst = kept.size() == limit ? worstFirst.peek() : null;
            }
        }
        List<Entry> entries = new ArrayList<>(kept);
        entries.sort(this::compare);
        return entries;
    }

    private Object @Nullable [] allKeys(Object first) {
        Object[] values = new Object[keys.length];
        values[0] = first;
        for (int i = 1; i < keys.length; i++) {
            Object value = keys[i].get();
            if (value == null) {
                return null;
            }
            values[i] = value;
        }
        return values;
    }

    private int compare(Entry first, Entry second) {
        int order = compareKeys(first, second);
        return order != 0 ? order : Long.compare(first.arrival, second.arrival);
    }

    private int compareKeys(Entry first, Entry second) {
        run.tick();
        for (int i = 0; i < keys.length; i++) {
            int order = compare(i, first.keys[i], second.keys[i]);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    private int compare(int key, Object first, Object second) {
        return descending[key] ? Comparisons.order(second, first) : Comparisons.order(first, second);
    }

    @Override
    void forget() {
        sorted = null;
    }
}
