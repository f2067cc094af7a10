package io.cairngraph.process.query;

/**
 * Turns rows that stand on the same vertex into one, with their total bulk. This is what keeps many hops linear in the
 * size of the graph. A batch ends where a labelled slot changes, and unless everything will be read, batches start small.
 */
final class Merge extends Stage {
    private static final int FIRST_BATCH = 32;

    private final Transfer transfer;
    private final Slot vertex;
    private final Bulk bulk;
    private final VertexBag bag;
    private final long firstBatch;
    private long batch;
    private int position;
    private boolean holdsRow;

    /** @param transfer its first slot is the vertex */
    Merge(Shape shape, Transfer transfer, boolean exhaustive) {
        super(shape);
        this.transfer = transfer;
        this.vertex = transfer.from[0];
        this.bulk = transfer.fromBulk;
        this.bag = new VertexBag(run);
        this.firstBatch = exhaustive ? Integer.MAX_VALUE : FIRST_BATCH;
        this.batch = firstBatch;
    }

    @Override
    boolean next() {
        if (position == bag.size() && !fill()) {
            return false;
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
        long left = batch;
        do {
            bag.add(vertex.vertex, bulk.value);
            holdsRow = --left > 0 && input.next();
        } while (holdsRow && labelsAreUnchanged());
        batch = left == 0 ? Math.min(Integer.MAX_VALUE, batch * 16) : batch;
        return true;
    }

    private boolean labelsAreUnchanged() {
        for (int i = 1; i < transfer.from.length; i++) {
            if (!transfer.from[i].holdsSameAs(transfer.to[i])) {
                return false;
            }
        }
        return true;
    }

    @Override
    void forget() {
        position = bag.size();
        holdsRow = false;
        batch = firstBatch;
    }
}
