package io.cairngraph.process.query;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.Hop;
import org.jspecify.annotations.Nullable;

/**
 * A hop and the merging of its results in one, for when everything will be read: the whole input is expanded in a tight
 * loop over the cached arrays, on all cores if it is large. Vertices come out in the order in which they were first reached.
 */
final class Frontier extends Stage {
    private static final int WORTH_DIVIDING = 2048;

    final Slot output = new Slot(Slot.Kind.VERTEX);
    final Bulk bulk = new Bulk();
    private final Slot from;
    private final Bulk inputBulk;
    private final Hop hop;
    private final boolean keepsBulks;
    private final IntArrayList starts = new IntArrayList();
    private final LongArrayList startBulks = new LongArrayList();
    private final Run.Holding holding;
    private final Reached reached;
    private boolean expanded;
    private int position;

    /** @param keepsBulks whether the ways to each vertex are counted, or each vertex just comes once */
    Frontier(Expand replaced, Bulk inputBulk, boolean keepsBulks) {
        super(replaced.run, replaced.input);
        this.from = replaced.from;
        this.inputBulk = inputBulk;
        this.hop = replaced.hop;
        this.keepsBulks = keepsBulks;
        this.holding = run.new Holding();
        this.reached = new Reached(run, hop);
    }

    @Override
    boolean next() {
        if (!expanded) {
            expand();
        }
        if (position == reached.size()) {
            return false;
        }
        if (reached.bag == null) {
            output.vertex = reached.order.get(position++);
        } else {
            output.vertex = reached.bag.vertex(position);
            bulk.value = reached.bag.bulk(position++);
        }
        return true;
    }

    @Override
    long count(Bulk counted) {
        if (keepsBulks) {
            return super.count(counted);
        }
        expand();
        position = reached.size();
        return position;
    }

    private void expand() {
        expanded = true;
        position = 0;
        starts.elementsCount = 0;
        startBulks.elementsCount = 0;
        reached.clear();
        while (input.next()) {
            starts.add(from.vertex);
            startBulks.add(inputBulk.value);
            holding.reach(16L * starts.buffer.length);
        }
        long size = starts.size();
        if (size < WORTH_DIVIDING || Workers.COUNT == 1 || run.isWorker()) {
            reached.expand(0, size);
            return;
        }
        Workers<Reached> workers = new Workers<>();
        workers.alongside(() -> {
                    for (int part = 1; part < Workers.COUNT; part++) {
                        Run own = run.forWorker();
                        long first = size * part / Workers.COUNT;
                        long end = size * (part + 1) / Workers.COUNT;
                        workers.start(own, () -> new Reached(own, hop.copy()).expand(first, end));
                    }
                    reached.expand(0, size / Workers.COUNT);
                })
                .forEach(reached::absorb);
    }

    @Override
    void forget() {
        expanded = false;
    }

    /** What one thread has reached. */
    private final class Reached {
        final @Nullable VertexBag bag;
        final IntArrayList order = new IntArrayList();
        private final VertexSet seen;
        private final Run own;
        private final Hop along;
        private final EdgeCursor cursor;

        Reached(Run own, Hop along) {
            this.own = own;
            this.along = along;
            this.bag = keepsBulks ? new VertexBag(own) : null;
            this.seen = new VertexSet(own);
            this.cursor = new EdgeCursor(own, false);
        }

        int size() {
            return bag == null ? order.size() : bag.size();
        }

        Reached expand(long first, long end) {
            for (int i = (int) first; i < end; i++) {
                own.tick();
                cursor.open(starts.get(i), along);
                do {
                    if (bag == null) {
                        seen.addAll(cursor.targets, cursor.from, cursor.to, order);
                    } else {
                        for (int at = cursor.from; at < cursor.to; at++) {
                            bag.add(cursor.targets[at], startBulks.get(i));
                        }
                    }
                } while (cursor.advance());
            }
            return this;
        }

        void absorb(Reached later) {
            seen.addAll(later.order.buffer, 0, later.order.size(), order);
            for (int i = 0; bag != null && later.bag != null && i < later.bag.size(); i++) {
                bag.add(later.bag.vertex(i), later.bag.bulk(i));
            }
        }

        void clear() {
            seen.clear();
            order.elementsCount = 0;
            if (bag != null) {
                bag.clear();
            }
        }
    }
}
