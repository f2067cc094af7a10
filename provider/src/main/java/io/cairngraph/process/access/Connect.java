package io.cairngraph.process.access;

import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.Hop;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.cost.Planner;
import io.cairngraph.process.cost.Search;
import io.cairngraph.process.cost.Selection;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Stage;
import io.cairngraph.process.row.VertexBag;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * As {@link Expand}, but only the edges that lead to given vertices. It reads from both ends by turns and takes the answer
 * of the end that finishes first, so a supernode at one end is not walked.
 */
final class Connect extends Stage {
    /** A list that is shorter than this is read sooner than the other end's is opened. */
    private static final int SHORT_LIST = 128;

    /** Counting so many entries of the target's list costs about as much as asking for one vertex. */
    private static final int ENTRIES_PER_PROBE = 8;

    final Slot output;
    private final Slot from;
    private final Hop hop;

    private final Supplier<int[]> targets;
    private final End near;
    private final End far;
    private final List<Slot> found = new ArrayList<>();
    private int position;

    /** The end that finished first last time, as it probably will again. */
    private End favourite;

    /** How many vertices in a row have been tried against one target, and once that pays, how often each is in its list. */
    private long probes;

    private int probedTarget;
    private @Nullable Transaction probedIn;
    private @Nullable VertexBag sources;
    private boolean hasSources;

    Connect(Layout layout, Hop hop, boolean givesEdges, Supplier<int[]> targets) {
        super(layout);
        this.output = new Slot(givesEdges ? Slot.Kind.EDGE : Slot.Kind.VERTEX);
        this.from = layout.current;
        this.hop = hop;

        this.targets = targets;
        this.near = new End(hop);
        this.far = new End(hop.reversed());
        this.favourite = near;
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
        VertexBag known = output.kind == Slot.Kind.VERTEX ? sourcesOf(target) : null;
        if (known != null) {
            for (long edges = known.bulkOf(vertex); edges > 0; edges--) {
                add(new Slot(Slot.Kind.VERTEX), vertex, target);
            }
            return;
        }
        favourite.open(vertex, target);
        boolean isRead = false;
        while (!isRead && !run.tuning.isLarge(favourite.work, SHORT_LIST)) {
            isRead = !favourite.readRun();
        }
        if (!isRead) {
            (favourite == near ? far : near).open(vertex, target);
            if (run.tuning.isLarge(Math.min(near.work, far.work), IndexedExpand.MANY) && findInIndex(vertex, target)) {
                return;
            }
            do {
                favourite = near.work <= far.work ? near : far;
            } while (favourite.readRun());
        }
        for (int i = 0; i < favourite.matches.size(); i++) {
            add(favourite.matches.get(i), vertex, target);
        }
    }

    /** Null while the target has been asked about too seldom for the length of its list. */
    private @Nullable VertexBag sourcesOf(int target) {
        if (target != probedTarget || !run.isUnchangedSince(probedIn)) {
            probedTarget = target;
            probedIn = run.transaction;
            probes = 0;
            hasSources = false;
        }
        if (!hasSources && run.tuning.isLarge(++probes, ENTRIES_PER_PROBE) && Long.bitCount(probes) == 1) {
            sources = sources != null ? sources : new VertexBag(run, Long.MAX_VALUE);
            hasSources = far.countInto(sources, target, probes * ENTRIES_PER_PROBE);
        }
        return hasSources ? sources : null;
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
        private final Hop along;
        private int vertex;
        private int other;

        End(Hop along) {
            this.along = along;
        }

        /** False, with the bag undefined, if the list is longer than a number. */
        boolean countInto(VertexBag ends, int owner, long most) {
            ends.clear();
            cursor.open(owner, along);
            long left = most;
            do {
                left -= cursor.to - cursor.from;
                for (int at = cursor.from; at < cursor.to && left >= 0; at++) {
                    ends.add(cursor.targets[at], 1);
                }
            } while (left >= 0 && cursor.advance());
            return left >= 0;
        }

        void open(int source, int target) {
            vertex = this == near ? source : target;
            other = this == near ? target : source;
            matches.clear();
            cursor.open(vertex, along);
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
