package io.cairngraph.process.exec;

import io.cairngraph.process.expr.SortKeys;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Sizes;
import io.cairngraph.process.row.Transfer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code order()}, stable. Given a limit it keeps only about that many rows. */
public final class Sort extends Gather<List<Sort.Entry>> {

    static final class Entry extends Transfer.Row {
        final @Nullable Object[] keys;

        Entry(Transfer transfer, @Nullable Object[] keys) {
            super(transfer);
            this.keys = keys;
        }

        @Override
        public long bytes() {
            return super.bytes() + Sizes.of(Arrays.asList(keys));
        }
    }

    private final Transfer transfer;
    private final SortKeys keys;
    private final long limit;
    private final boolean merges;
    private final Run.Holding holding;
    private Iterator<Entry> sorted = Collections.emptyIterator();

    private Sort(Layout layout, Transfer transfer, Node.Sort node) {
        super(layout);
        this.transfer = transfer;
        this.keys = new SortKeys(node.keys(), layout);
        this.limit = node.limit();
        this.merges = node.merges() && transfer.mayMerge;
        this.holding = run.new Holding();
    }

    public static Sort append(Layout layout, Node.Sort node) {
        Transfer transfer = new Transfer(layout);
        Sort sort = new Sort(layout, transfer, node);
        transfer.cross(layout, sort);
        return sort;
    }

    @Override
    public boolean next() {
        if (!sorted.hasNext()) {
            List<Entry> entries = gather();
            if (entries.isEmpty()) {
                return false;
            }
            sorted = entries.iterator();
        }
        transfer.restore(sorted.next());
        return true;
    }

    @Override
    protected List<Entry> gatherOwn() {
        List<Entry> entries = new ArrayList<>();
        long pile = SortKeys.pileFor(limit);
        Entry last = null;
        long held = 0;
        long room = pile;
        while (input.next()) {
            // A tie loses to the rows that came earlier, unless it is a copy of one.
            @Nullable Object[] values = keys.read(last == null ? null : last.keys, !merges);
            if (values != null) {
                Entry entry = new Entry(transfer, values);
                entries.add(entry);
                held += entry.bytes();
                holding.reach(held);
                if (entries.size() >= room) {
                    last = trim(entries);
                    held = held / room * entries.size();
                    room = entries.size() + Math.max(pile / 2, entries.size());
                }
            }
        }
        trim(entries);
        return entries;
    }

    /** Sorts, and drops what is past the limit. Returns the last that is wanted, if there are that many. */
    private @Nullable Entry trim(List<Entry> entries) {
        entries.sort((first, second) -> keys.compare(first.keys, second.keys));
        int kept = 0;
        long wanted = limit;
        for (int from = 0, to; from < entries.size() && wanted > 0; from = to) {
            to = from + 1;
            while (merges && to < entries.size() && keys.compare(entries.get(from).keys, entries.get(to).keys) == 0) {
                to++;
            }
            for (Entry entry : to == from + 1 ? List.of(entries.get(from)) : merged(entries.subList(from, to))) {
                // In a part of a scan, a tie past the limit may be the copy of a row in an earlier part.
                if (wanted > 0 || (merges && run.isWorker)) {
                    entries.set(kept++, entry);
                    wanted -= limit == Demand.ANY_NUMBER ? 0 : Math.min(wanted, entry.bulk);
                }
            }
        }
        entries.subList(kept, entries.size()).clear();
        return wanted == 0 ? entries.get(kept - 1) : null;
    }

    private static Collection<Entry> merged(List<Entry> ties) {
        Map<Entry, Entry> firsts = new LinkedHashMap<>();
        for (Entry entry : ties) {
            Entry first = firsts.putIfAbsent(entry, entry);
            if (first != null) {
                first.bulk = Bulk.add(first.bulk, entry.bulk);
            }
        }
        return firsts.values();
    }

    @Override
    protected void merge(List<Entry> into, List<Entry> part) {
        into.addAll(part);
        trim(into);
    }

    @Override
    protected boolean hasSmallState() {
        return false;
    }

    @Override
    protected void forget() {
        sorted = Collections.emptyIterator();
    }
}
