package io.cairngraph.process.access;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import io.cairngraph.concurrent.Workers;
import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.Hop;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Prefetch;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Stage;
import io.cairngraph.process.row.VertexBag;
import io.cairngraph.process.row.VertexSet;
import org.jspecify.annotations.Nullable;

/**
 * A hop and the merging of its results in one, for when everything will be read: the whole input is expanded in a tight
 * loop over the cached arrays, on all cores if it is large. Vertices come out in the order in which they were first reached.
 */
public final class Frontier extends Stage {
    private static final int WORTH_DIVIDING = 2048;

    private final Slot output = new Slot(Slot.Kind.VERTEX);
    private final Bulk bulk = new Bulk();
    private final Slot from;
    private final Bulk inputBulk;
    private final Hop hop;
    private final long maxBulk;
    private final IntArrayList starts = new IntArrayList();
    private final LongArrayList startBulks = new LongArrayList();
    private final Run.Holding holding;
    private final Reached reached;

    private int position;

    private Frontier(Layout layout, Hop hop, long maxBulk) {
        super(layout);
        this.from = layout.current;
        this.inputBulk = layout.bulk;
        this.hop = hop;
        this.maxBulk = maxBulk;
        this.holding = run.new Holding();
        this.reached = new Reached(run, hop);
    }

    /**
     * For rows that are nothing but their object.
     *
     * @param maxBulk any larger bulk is as good; with 1, each vertex comes once until a reset
     */
    public static void append(Layout layout, Node.Expand node, long maxBulk) {
        layout.currentAs(Slot.Kind.VERTEX);
        Frontier frontier = new Frontier(layout, Expand.hopOf(node), maxBulk);
        layout.moveTo(frontier, frontier.output);
        layout.bulk = frontier.bulk;
    }

    @Override
    public boolean next() {
        if (position == reached.size() && !expand()) {
            return false;
        }
        if (position % Prefetch.WINDOW == 0) {
            output.prefetch(
                    reached.bag == null ? reached.order.buffer : reached.bag.vertices(),
                    position,
                    Math.min(reached.size(), position + Prefetch.WINDOW));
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
    public long count(Bulk counted) {
        if (maxBulk > 1 || counted != bulk || position < reached.size()) {
            return super.count(counted);
        }
        expand();
        position = reached.size();
        return position;
    }

    private boolean expand() {
        position = 0;
        starts.elementsCount = 0;
        startBulks.elementsCount = 0;
        reached.clear();
        if (maxBulk == 1 && input instanceof Frontier before && from == before.output && before.maxBulk == 1) {
            before.drainInto(starts);
        }
        while (input.next()) {
            starts.add(from.vertex);
            if (maxBulk > 1) {
                startBulks.add(inputBulk.value);
            }
            holding.reach(16L * starts.buffer.length);
        }
        holding.reach(4L * starts.buffer.length);
        long size = starts.size();
        if (!run.tuning.isLarge(size, WORTH_DIVIDING) || run.isWorker) {
            reached.expand(0, size);
        } else {
            int parts = Workers.CORES;
            new Workers()
                            .map(
                                    parts,
                                    part -> (part == 0 ? reached : new Reached(run.forWorker(), hop.copy()))
                                            .expand(size * part / parts, size * (part + 1) / parts))
                            .stream()
                            .skip(1)
                            .forEach(reached::absorb);
        }
        return reached.size() > 0;
    }

    /** Gives all of its next rows at once, where they have no bulk. */
    private void drainInto(IntArrayList vertices) {
        if (position < reached.size() || expand()) {
            vertices.add(reached.order.buffer, position, reached.size() - position);
            position = reached.size();
        }
    }

    @Override
    protected void forget() {
        position = reached.size();
        reached.seen.clear();
    }

    /** What one thread has reached. */
    private final class Reached {
        final @Nullable VertexBag bag;
        final IntArrayList order = new IntArrayList();
        final VertexSet seen;
        private final Run own;
        private final Hop along;
        private final EdgeCursor cursor;

        Reached(Run own, Hop along) {
            this.own = own;
            this.along = along;
            this.bag = maxBulk > 1 ? new VertexBag(own, maxBulk) : null;
            this.seen = new VertexSet(own);
            this.cursor = new EdgeCursor(own, false);
        }

        int size() {
            return bag == null ? order.size() : bag.size();
        }

        Reached expand(long first, long end) {
            for (int i = (int) first; i < end; i++) {
                own.tick();
                if (own.prefetches && (i - first) % Prefetch.WINDOW == 0 && end - i >= Prefetch.FEWEST) {
                    along.prefetch(
                            own.transaction, false, starts.buffer, i, (int) Math.min(end, (long) i + Prefetch.WINDOW));
                }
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
            later.own.release();
        }

        void clear() {
            order.elementsCount = 0;
            if (bag != null) {
                bag.clear();
            }
        }
    }
}
