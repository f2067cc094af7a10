package io.cairngraph.process.pattern;

import io.cairngraph.engine.cache.AdjacencyTable;
import io.cairngraph.engine.cache.EdgeExtent;
import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.Hop;
import io.cairngraph.process.access.EdgeFilter;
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
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the far ends of one vertex's edges as one run of an array, without those that fail their tests, and with the values
 * that are compared. A list that has no tests comes straight from the cache. For one thread.
 */
final class Neighbours {
    private static final int STREAK_FOR_A_BATCH = 4;
    private static final int[] NONE = {};
    private static final Object[] NO_VALUES = {};
    private static final Slot[] NO_EDGES = {};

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

    /** The page that holds the present list, if one does. */
    Shelf.@Nullable Page page;

    long edgesRead;

    private final Run run;
    private final Hop hop;
    private final boolean forward;
    private final EdgeCursor cursor;
    private final Slot edge = new Slot(Slot.Kind.EDGE);
    private final Slot far = new Slot(Slot.Kind.VERTEX);
    private final @Nullable BooleanSupplier edgeTest;
    private final @Nullable EdgeFilter batchTest;
    private final @Nullable IntPredicate farTest;
    private final List<Supplier<@Nullable Object>> columns = new ArrayList<>(0);
    private final boolean keepsEdges;
    private final boolean readsEdges;
    private final boolean isPlain;
    private final Run.Holding holding;

    private @Nullable Shelf shelf;
    private @Nullable IntPredicate wanted;
    private @Nullable EdgeCursor bare;

    @SuppressWarnings("UnusedVariable") // Written so that the reads of prefetch() are not optimised away.
    private int prefetched;

    /** The extent of the last lists, how many of them came in a row, and its positions that may pass, once that pays. */
    private @Nullable EdgeExtent extent;

    private int streak;
    private @Nullable BitSet mayPass;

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
            List<Column> read,
            boolean keepsEdges) {
        List<Criterion> tests = VertexTest.conjuncts(edgeFilter);
        this.run = run;
        this.hop = forward ? Expand.hopOf(along) : Expand.hopOf(along).reversed();
        this.forward = forward;
        this.edgeTest = tests.isEmpty() ? null : Criteria.join(Criteria.each(tests, new Layout(run, edge)), true);
        this.batchTest = tests.isEmpty() ? null : new EdgeFilter(run, tests);
        this.farTest = farTest;
        this.keepsEdges = keepsEdges;
        this.readsEdges = keepsEdges || edgeTest != null || read.stream().anyMatch(Column::ofEdge);
        this.isPlain = !readsEdges && farTest == null && read.isEmpty();
        this.cursor = new EdgeCursor(run, readsEdges);
        this.holding = run.new Holding();
        read.forEach(column -> columns.add(Reads.held(run, column.ofEdge ? edge : far, column.key)));
    }

    Neighbours(Run run, Pattern.Edge along, boolean forward, @Nullable IntPredicate farTest) {
        this(run, along.hop(), forward, along.filter(), farTest, List.of(), false);
    }

    boolean isPlain() {
        return isPlain;
    }

    /** @param starts the vertices whose lists may be read; null for all */
    void keepOn(Shelf shared, @Nullable IntPredicate starts) {
        shelf = shared;
        wanted = starts;
    }

    /** The number of entries. */
    long count(int vertex) {
        Shelf.Page own = pageOf(vertex);
        run.tick();
        if (own != null) {
            return (long) own.offsets()[Pages.slot(vertex) + 1] - own.offsets()[Pages.slot(vertex)];
        }
        if (isPlain()) {
            return cursor.count(vertex, hop);
        }
        read(vertex, Integer.MAX_VALUE);
        return (long) to - from;
    }

    /** How many entries of a vertex's list are another vertex. */
    int count(int vertex, int other) {
        read(vertex);
        int[] all = targets;
        int count = 0;
        for (int at = from, end = to; at < end; at++) {
            count += all[at] == other ? 1 : 0;
        }
        return count;
    }

    /** Touches the lists of some vertices, so that the processor waits for all of them at once and not for each in turn. */
    void prefetch(int[] vertices, int first, int end) {
        Shelf own = shelf;
        int sum = 0;
        for (int i = first; i < end && own != null; i++) {
            Shelf.Page each = own.get(vertices[i]);
            sum += each == null ? 0 : each.touch(Pages.slot(vertices[i]));
        }
        prefetched = sum;
    }

    /** The number of edges before any test; it may stop counting once it is past a number. */
    long degreeUpTo(int vertex, long most) {
        if (shelf != null && isPlain() && pageOf(vertex) != null) {
            return count(vertex);
        }
        return bareDegreeUpTo(vertex, most);
    }

    private long bareDegreeUpTo(int vertex, long most) {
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

    @SuppressWarnings("ReferenceEquality") // Skips stores, which cost more than comparisons.
    void read(int vertex) {
        run.tick();
        Shelf.Page own = pageOf(vertex);
        if (own == null) {
            read(vertex, Integer.MAX_VALUE);
            return;
        }
        if (own != page) {
            page = own;
            targets = own.targets();
            if (values != own.values()) {
                values = own.values();
            }
            if (edges != own.edges()) {
                edges = own.edges();
            }
        }
        from = own.offsets()[Pages.slot(vertex)];
        to = own.offsets()[Pages.slot(vertex) + 1];
        edgesRead += to - from;
    }

    private Shelf.@Nullable Page pageOf(int vertex) {
        Shelf own = shelf;
        Shelf.Page known = own == null ? null : own.get(vertex);
        return known != null || own == null || own.isRefused(vertex) ? known : own.put(vertex, makePage(own, vertex));
    }

    private Shelf.@Nullable Page makePage(Shelf own, int vertex) {
        AdjacencyTable.SparseRows packed = isPlain() ? cursor.packed(vertex, hop) : null;
        if (packed != null) {
            return new Shelf.Page(packed.offsets, packed.targets, NO_VALUES, NO_EDGES, null);
        }
        if (!own.copies) {
            return null;
        }
        int[] offsets = new int[Pages.SIZE + 1];
        for (int slot = 0, each = vertex - Pages.slot(vertex); slot < Pages.SIZE; slot++, each++) {
            offsets[slot + 1] = offsets[slot];
            if (wanted == null || (run.transaction.vertex(each) != null && wanted.test(each))) {
                long degree = bareDegreeUpTo(each, Shelf.LARGEST_PAGE);
                if (offsets[slot] + degree > Shelf.LARGEST_PAGE) {
                    return null;
                }
                cursor.open(each, hop);
                offsets[slot + 1] = gather(each, Integer.MAX_VALUE, offsets[slot]);
            }
        }
        int size = offsets[Pages.SIZE];
        if (!own.reserve(4L * offsets.length + size * entryBytes())) {
            return null;
        }
        Object[] kept = columns.isEmpty() ? NO_VALUES : Arrays.copyOf(ownValues, size * columns.size());
        return new Shelf.Page(
                offsets,
                Arrays.copyOf(ownTargets, size),
                kept,
                keepsEdges ? Arrays.copyOf(ownEdges, size) : NO_EDGES,
                own.codedColumn < 0 ? null : Codes.of(kept, own.codedColumn, columns.size()));
    }

    private long entryBytes() {
        return 4L + 36L * columns.size() + (keepsEdges ? Slot.BYTES : 0);
    }

    /** Looks at no more than so many edges, spread over the list if they have tests, and returns their number. */
    int read(int vertex, int most) {
        long before = edgesRead;
        page = null;
        cursor.open(vertex, hop);
        if (isPlain() && !cursor.mayHaveMore()) {
            targets = cursor.targets;
            from = cursor.from;
            to = from + Math.min(most, cursor.to - from);
            edgesRead += to - from;
        } else {
            from = 0;
            to = gather(vertex, most, 0);
            targets = ownTargets;
            values = ownValues;
            edges = ownEdges;
        }
        return (int) (edgesRead - before);
    }

    /** Appends the entries of the open cursor at a position, and returns where they end. */
    private int gather(int vertex, int most, int first) {
        int size = first;
        int seen = 0;
        do {
            int count = Math.min(most - seen, cursor.to - cursor.from);
            size = isPlain()
                    ? append(cursor.targets, cursor.from, count, size)
                    : appendPassing(vertex, count, count == 0 ? 1 : (cursor.to - cursor.from) / count, size);
            seen += count;
        } while (seen < most && cursor.advance());
        edgesRead += seen;
        return size;
    }

    private int append(int[] run, int first, int count, int size) {
        reserve(size + count);
        System.arraycopy(run, first, ownTargets, size, count);
        return size + count;
    }

    private int appendPassing(int vertex, int count, int stride, int first) {
        reserve(first + count);
        int size = first;
        BitSet candidates = batchTest == null ? null : mayPass(batchTest);
        for (int at = cursor.from, end = at + count * stride; at < end; at += stride) {
            if (candidates != null && !candidates.get(cursor.columnOffset + at)) {
                continue;
            }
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

    /** Null unless the lists of one extent are being read in turn, and its columns can be tested at once. */
    @SuppressWarnings("ReferenceEquality")
    private @Nullable BitSet mayPass(EdgeFilter filter) {
        EdgeExtent present = cursor.columns;
        if (present != extent) {
            extent = present;
            streak = 0;
            mayPass = null;
        }
        if (present != null && ++streak == run.tuning.threshold(STREAK_FOR_A_BATCH)) {
            int[] positions = IntStream.range(0, present.offsets[Pages.SIZE]).toArray();
            int kept = filter.retain(
                    run.catalog.label(Math.abs(cursor.signedType())), present, positions, positions.length);
            BitSet passing = new BitSet(positions.length);
            for (int i = 0; i < kept; i++) {
                passing.set(positions[i]);
            }
            mayPass = kept < 0 ? null : passing;
        }
        return mayPass;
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
            holding.reach(capacity * entryBytes());
            ownTargets = Arrays.copyOf(ownTargets, capacity);
            ownValues = Arrays.copyOf(ownValues, capacity * columns.size());
            ownEdges = keepsEdges ? Arrays.copyOf(ownEdges, capacity) : ownEdges;
        }
    }
}
