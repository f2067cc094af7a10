package io.cairngraph.process.exec;

import io.cairngraph.process.expr.SortKeys;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Sizes;
import io.cairngraph.process.row.Transfer;
import io.cairngraph.process.row.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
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
            long bytes = super.bytes() + 40;
            for (Object key : keys) {
                bytes += 8 + Sizes.of(key);
            }
            return bytes;
        }
    }

    private final Transfer transfer;
    private final SortKeys keys;
    private final long limit;
    private final boolean merges;
    private final Run.Holding holding;
    private Iterator<Entry> sorted = Collections.emptyIterator();

    /** While it reads, the last row that is wanted so far, if there are that many. */
    private @Nullable Entry last;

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
        last = null;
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
        last = null;
        trim(entries);
        return entries;
    }

    /** A test that fails only for rows that it is sure to drop, given their first key. */
    BooleanSupplier mayWant(Value firstKey) {
        return () -> last == null || !keys.isAfter(firstKey.get(), last.keys);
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
            int end = to == from + 1 ? to : mergeCopies(entries, from, to);
            for (int i = from; i < end; i++) {
                Entry entry = entries.get(i);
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

    /** Leaves the first copy of each row at the start of a range, with their total bulk, and returns where those end. */
    private static int mergeCopies(List<Entry> entries, int from, int to) {
        Map<Entry, Entry> firsts = new HashMap<>();
        int end = from;
        for (int i = from; i < to; i++) {
            Entry entry = entries.get(i);
            Entry first = firsts.putIfAbsent(entry, entry);
            if (first == null) {
                entries.set(end++, entry);
            } else {
                first.bulk = Bulk.add(first.bulk, entry.bulk);
            }
        }
        return end;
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
