package io.cairngraph.process.access;

import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.Hop;
import io.cairngraph.process.cost.Planner;
import io.cairngraph.process.cost.Search;
import io.cairngraph.process.cost.Selection;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * As {@link Expand}, but only the edges that lead to given vertices. It reads from both ends by turns and takes the answer
 * of the end that finishes first, so a supernode at one end is not walked.
 */
final class Connect extends Stage {
    final Slot output;
    private final Slot from;
    private final Hop hop;
    private final Hop back;
    private final Supplier<int[]> targets;
    private final End near;
    private final End far;
    private final List<Slot> found = new ArrayList<>();
    private int position;

    Connect(Layout layout, Hop hop, boolean givesEdges, Supplier<int[]> targets) {
        super(layout);
        this.output = new Slot(givesEdges ? Slot.Kind.EDGE : Slot.Kind.VERTEX);
        this.from = layout.current;
        this.hop = hop;
        this.back = hop.reversed();
        this.targets = targets;
        this.near = new End();
        this.far = new End();
    }

    @Override
    public boolean next() {
        while (position == found.size()) {
            run.tick();
            forget();
            if (!input.next()) {
                return false;
            }
            for (int target : targets.get()) {
                find(from.vertex, target);
            }
        }
        output.copyFrom(found.get(position++));
        return true;
    }

    private void find(int vertex, int target) {
        near.open(vertex, hop, target);
        far.open(target, back, vertex);
        if (run.tuning.isLarge(Math.min(near.work, far.work), IndexedExpand.MANY) && findInIndex(vertex, target)) {
            return;
        }
        End end;
        do {
            end = near.work <= far.work ? near : far;
        } while (end.readRun());
        for (Slot edge : end.matches) {
            add(edge, vertex, target);
        }
    }

    private boolean findInIndex(int vertex, int target) {
        int[] types = hop.types(run.catalog);
        if (types.length != 1) {
            return false;
        }
        boolean out = types[0] > 0;
        Label label = run.catalog.label(Math.abs(types[0]));
        Search search = new Search(List.of(), null, false, out ? vertex : target, out ? target : vertex);
        Selection selection = new Planner(run, label, search).select(() -> Long.MAX_VALUE);
        for (byte[] entry; selection != null && (entry = selection.next()) != null; ) {
            Slot edge = new Slot(Slot.Kind.EDGE);
            if (edge.readEdge(run.transaction, Keys.edgeOfEntry(entry, label.id()))) {
                add(edge, vertex, target);
            }
        }
        return selection != null;
    }

    private void add(Slot match, int vertex, int target) {
        match.origin = vertex;
        if (output.kind == Slot.Kind.VERTEX) {
            match.vertex = target;
        }
        found.add(match);
    }

    @Override
    protected void forget() {
        found.clear();
        position = 0;
    }

    private final class End {
        final List<Slot> matches = new ArrayList<>();
        /** The edges read so far, and those of the present run. */
        long work;

        private final EdgeCursor cursor = new EdgeCursor(run, output.kind == Slot.Kind.EDGE);
        private int vertex;
        private int other;

        void open(int own, Hop along, int wanted) {
            vertex = own;
            other = wanted;
            matches.clear();
            cursor.open(own, along);
            work = (long) cursor.to - cursor.from;
        }

        /** False once the last run has been read. */
        boolean readRun() {
            int[] ends = cursor.targets;
            for (int at = cursor.from; at < cursor.to; at++) {
                if (ends[at] == other) {
                    Slot match = new Slot(output.kind);
                    if (output.kind == Slot.Kind.EDGE) {
                        match.setEdge(vertex, cursor, at);
                    }
                    matches.add(match);
                }
            }
            boolean more = cursor.advance();
            work += cursor.to - cursor.from;
            return more;
        }
    }
}
