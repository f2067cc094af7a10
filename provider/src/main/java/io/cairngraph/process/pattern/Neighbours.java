package io.cairngraph.process.pattern;

import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.Hop;
import io.cairngraph.process.access.Expand;
import io.cairngraph.process.expr.Criteria;
import io.cairngraph.process.expr.Reads;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the far ends of one vertex's edges as one run of an array, without those that fail their tests, and with the values
 * that are compared. A list that has no tests comes straight from the cache. For one thread.
 */
final class Neighbours {
    private static final int[] NONE = {};

    /** A list that was worked out once. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Kept(int[] targets, Object[] values, Slot[] edges) {}

    /** Lists that the threads of one query share, for as long as there is room. */
    static final class Shelf {
        final Pages<@Nullable Kept[]> lists;
        final AtomicLong room;

        Shelf(Run run, AtomicLong room) {
            this.lists = new Pages<>(run, () -> new Kept[Pages.SIZE]);
            this.room = room;
        }
    }

    /** A value to read for each entry: of the edge, or else of its far end. */
    record Column(boolean ofEdge, String key) {}

    /** From {@link #from} up to {@link #to}. Never to be written. */
    int[] targets = NONE;

    int from;
    int to;

    /** For each entry, one for each column. */
    Object[] values = {};

    /** Only if edges are kept. */
    Slot[] edges = {};

    long edgesRead;

    private final Run run;
    private final Hop hop;
    private final boolean forward;
    private final EdgeCursor cursor;
    private final Slot edge = new Slot(Slot.Kind.EDGE);
    private final Slot far = new Slot(Slot.Kind.VERTEX);
    private final @Nullable BooleanSupplier edgeTest;
    private final @Nullable IntPredicate farTest;
    private final List<Supplier<@Nullable Object>> columns = new ArrayList<>(0);
    private final boolean keepsEdges;
    private final boolean readsEdges;
    private final Run.Holding holding;

    private @Nullable Shelf shelf;
    private @Nullable EdgeCursor bare;
    private int[] ownTargets = NONE;
    private Object[] ownValues = {};
    private Slot[] ownEdges = {};

    /** @param forward whether it reads from where the hop starts, or from where it leads */
    Neighbours(
            Run run,
            Node.Expand along,
            boolean forward,
            List<Criterion> edgeFilter,
            @Nullable IntPredicate farTest,
            List<Column> wanted,
            boolean keepsEdges) {
        List<Criterion> tests = VertexTest.conjuncts(edgeFilter);
        this.run = run;
        this.hop = forward ? Expand.hopOf(along) : Expand.hopOf(along).reversed();
        this.forward = forward;
        this.edgeTest = tests.isEmpty() ? null : Criteria.join(Criteria.each(tests, new Layout(run, edge)), true);
        this.farTest = farTest;
        this.keepsEdges = keepsEdges;
        this.readsEdges = keepsEdges || edgeTest != null || wanted.stream().anyMatch(Column::ofEdge);
        this.cursor = new EdgeCursor(run, readsEdges);
        this.holding = run.new Holding();
        wanted.forEach(column -> columns.add(Reads.held(run, column.ofEdge ? edge : far, column.key)));
    }

    Neighbours(Run run, Pattern.Edge along, boolean forward, @Nullable IntPredicate farTest) {
        this(run, along.hop(), forward, along.filter(), farTest, List.of(), false);
    }

    boolean isPlain() {
        return !readsEdges && farTest == null && columns.isEmpty();
    }

    void keepOn(Shelf shared) {
        shelf = shared;
    }

    /** The number of entries. */
    long count(int vertex) {
        if (isPlain()) {
            run.tick();
            return cursor.count(vertex, hop);
        }
        read(vertex);
        return (long) to - from;
    }

    /** The number of edges before any test; it may stop counting once it is past a number. */
    long degreeUpTo(int vertex, long most) {
        if (bare == null) {
            bare = readsEdges ? new EdgeCursor(run, false) : cursor;
        }
        bare.open(vertex, hop);
        long degree = (long) bare.to - bare.from;
        while (degree <= most && bare.advance()) {
            degree += bare.to - bare.from;
        }
        return degree;
    }

    void read(int vertex) {
        run.tick();
        @Nullable Kept[] page = shelf == null ? null : shelf.lists.of(vertex);
        Kept kept = page == null ? null : page[Pages.slot(vertex)];
        if (kept != null) {
            targets = kept.targets;
            values = kept.values;
            edges = kept.edges;
            from = 0;
            to = kept.targets.length;
            return;
        }
        read(vertex, Integer.MAX_VALUE);
        if (page != null && shelf != null && shelf.room.get() > 0) {
            shelf.room.addAndGet(-96 - (to - from) * (4L + 28L * columns.size() + (keepsEdges ? Slot.BYTES : 0)));
            page[Pages.slot(vertex)] = new Kept(
                    Arrays.copyOfRange(targets, from, to),
                    columns.isEmpty() ? values : Arrays.copyOf(values, to * columns.size()),
                    keepsEdges ? Arrays.copyOf(edges, to) : edges);
        }
    }

    /** Looks at no more than so many edges, and returns their number. */
    int read(int vertex, int most) {
        cursor.open(vertex, hop);
        int seen = Math.min(most, cursor.to - cursor.from);
        int size = 0;
        if (isPlain()) {
            targets = cursor.targets;
            from = cursor.from;
            to = from + seen;
            if (!cursor.advance()) {
                edgesRead += seen;
                return seen;
            }
            size = append(targets, from, seen, 0);
        } else {
            seen = 0;
        }
        do {
            int count = Math.min(most - seen, cursor.to - cursor.from);
            size = isPlain() ? append(cursor.targets, cursor.from, count, size) : appendPassing(vertex, count, size);
            seen += count;
        } while (seen < most && cursor.advance());
        targets = ownTargets;
        values = ownValues;
        edges = ownEdges;
        from = 0;
        to = size;
        edgesRead += seen;
        return seen;
    }

    private int append(int[] run, int first, int count, int size) {
        reserve(size + count);
        System.arraycopy(run, first, ownTargets, size, count);
        return size + count;
    }

    private int appendPassing(int vertex, int count, int first) {
        reserve(first + count);
        int size = first;
        for (int at = cursor.from, end = at + count; at < end; at++) {
            far.vertex = cursor.targets[at];
            if (readsEdges) {
                edge.setEdge(vertex, cursor, at);
                edge.origin = forward ? vertex : far.vertex;
            }
            if ((edgeTest == null || edgeTest.getAsBoolean())
                    && (farTest == null || farTest.test(far.vertex))
                    && readColumns(size)) {
                if (keepsEdges) {
                    ownEdges[size] = edge.copy();
                }
                ownTargets[size++] = far.vertex;
            }
        }
        return size;
    }

    /** False if a value is missing, which fails every comparison. */
    private boolean readColumns(int entry) {
        for (int i = 0; i < columns.size(); i++) {
            Object value = columns.get(i).get();
            if (value == null) {
                return false;
            }
            ownValues[entry * columns.size() + i] = value;
        }
        return true;
    }

    private void reserve(int size) {
        if (size > ownTargets.length) {
            int capacity = Math.max(size, 2 * ownTargets.length + 16);
            holding.reach(capacity * (4L + 28L * columns.size() + (keepsEdges ? Slot.BYTES : 0)));
            ownTargets = Arrays.copyOf(ownTargets, capacity);
            ownValues = Arrays.copyOf(ownValues, capacity * columns.size());
            ownEdges = keepsEdges ? Arrays.copyOf(ownEdges, capacity) : ownEdges;
        }
    }
}
