package io.cairngraph.process.exec;

import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Prefetch;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Stage;
import io.cairngraph.process.row.Transfer;
import io.cairngraph.process.row.VertexBag;
import io.cairngraph.process.row.VertexSet;
import org.jspecify.annotations.Nullable;

/**
 * Turns rows that stand on the same vertex into one, with their total bulk. A batch ends where a labelled slot changes,
 * and unless everything will be read, batches start small.
 */
public final class MergeRows extends Stage {
    private static final int FIRST_BATCH = 32;

    private final Transfer transfer;
    private final VertexBag bag;
    private final long firstBatch;

    private long batch;
    private int position;
    private boolean holdsRow;

    private MergeRows(Layout layout, Transfer transfer, Demand demand) {
        super(layout);
        this.transfer = transfer;
        this.bag = new VertexBag(run, demand.repeats());
        this.firstBatch = demand.all() ? Integer.MAX_VALUE : FIRST_BATCH;
        this.batch = firstBatch;
    }

    public static void append(Layout layout, Demand demand) {
        layout.retain(demand.reads());
        if (layout.current.kind != Slot.Kind.VERTEX) {
            return;
        }
        Transfer transfer = new Transfer(layout);
        if (demand.repeats() == Demand.ANY_NUMBER || (demand.repeats() > 1 && demand.all() && demand.allowsMerging())) {
            transfer.cross(layout, new MergeRows(layout, transfer, demand));
        } else {
            layout.operator = new FewCopies(layout, transfer, demand.repeats());
        }
    }

    @Override
    public boolean next() {
        if (position == bag.size() && !fill()) {
            return false;
        }
        if (position % Prefetch.WINDOW == 0) {
            transfer.to[0].prefetch(bag.vertices(), position, Math.min(bag.size(), position + Prefetch.WINDOW));
        }
        transfer.to[0].vertex = bag.vertex(position);
        transfer.toBulk.value = bag.bulk(position++);
        return true;
    }

    private boolean fill() {
        bag.clear();
        position = 0;
        if (!holdsRow && !input.next()) {
            return false;
        }
        transfer.pass();
        Slot vertex = transfer.from[0];
        long left = batch;
        do {
            bag.add(vertex.vertex, transfer.fromBulk.value);
            holdsRow = --left > 0 && input.next();
        } while (holdsRow && transfer.restIsUnchanged());
        batch = left == 0 ? Math.min(Integer.MAX_VALUE, batch * 16) : batch;
        return true;
    }

    @Override
    protected void forget() {
        position = bag.size();
        holdsRow = false;
        batch = firstBatch;
    }

    /** Drops the copies of a row once so many have passed that more can change nothing. It reads nothing ahead. */
    private static final class FewCopies extends Stage {
        private final Transfer transfer;
        private final long copies;
        private final VertexSet met;
        private final @Nullable VertexBag counts;

        FewCopies(Layout layout, Transfer transfer, long copies) {
            super(layout);
            this.transfer = transfer;
            this.copies = copies;
            this.met = new VertexSet(run);
            this.counts = copies > 1 ? new VertexBag(run, copies) : null;
        }

        @Override
        public boolean next() {
            while (input.next()) {
                if (!transfer.restIsUnchanged()) {
                    transfer.pass();
                    forget();
                }
                int vertex = transfer.from[0].vertex;
                if (counts == null ? met.add(vertex) : counts.bulkOf(vertex) < copies) {
                    if (counts != null) {
                        counts.add(vertex, transfer.fromBulk.value);
                    }
                    return true;
                }
            }
            return false;
        }

        @Override
        protected void forget() {
            met.clear();
            if (counts != null) {
                counts.clear();
            }
        }
    }
}
