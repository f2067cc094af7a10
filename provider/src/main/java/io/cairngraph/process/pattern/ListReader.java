package io.cairngraph.process.pattern;

import io.cairngraph.engine.cache.EdgeColumn;
import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.Hop;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.access.EdgeFilter;
import io.cairngraph.process.access.Expand;
import io.cairngraph.process.expr.Criteria;
import io.cairngraph.process.expr.Reads;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Prefetch;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a hop's edges, for one vertex or for an extent, without those that fail their tests, and with the values that are
 * compared. Lists that have neither come straight from the cache. For one thread.
 */
final class ListReader {
    /** A value to read for each entry: of the edge, or if there is a reader for them of its far end. */
    record Column(String key, @Nullable VertexValues ofFarEnd) {}

    final boolean isPlain;

    /** Where the last single list lies in its page, and how many edges were looked at for it. */
    int from;

    int to;
    int seen;

    private final Run run;
    private final Hop hop;
    private final boolean forward;
    private final EdgeCursor cursor;
    private final Slot edge = new Slot(Slot.Kind.EDGE);
    private final @Nullable BooleanSupplier edgeTest;
    private final @Nullable EdgeFilter batchTest;
    private final @Nullable IntPredicate farTest;
    private final List<Column> columns;
    private final List<Supplier<@Nullable Object>> edgeValues = new ArrayList<>(0);
    private final boolean keepsEdges;
    private final boolean readsEdges;
    private final Run.Holding holding;
    private @Nullable EdgeCursor bare;
    private int[] positions = {};

    /** Where lists are put together, and the vertex whose whole list stands at its start, with the transaction that read it. */
    private Page own;

    private int ownVertex = -1;
    private @Nullable Transaction ownIn;

    /** @param forward whether it reads from where the hop starts, or from where it leads */
    ListReader(
            Run run,
            Node.Expand along,
            boolean forward,
            List<Criterion> edgeFilter,
            @Nullable IntPredicate farTest,
            List<Column> columns,
            boolean keepsEdges) {
        List<Criterion> tests = VertexTest.conjuncts(edgeFilter);
        this.run = run;
        this.hop = forward ? Expand.hopOf(along) : Expand.hopOf(along).reversed();
        this.forward = forward;
        this.edgeTest = tests.isEmpty() ? null : Criteria.join(Criteria.each(tests, new Layout(run, edge)), true);
        this.batchTest = tests.isEmpty() ? null : new EdgeFilter(run, tests);
        this.farTest = farTest;
        this.columns = columns;
        this.keepsEdges = keepsEdges;
        boolean needsRows = keepsEdges || edgeTest != null;
        ValueVector[] values = new ValueVector[columns.size()];
        for (int i = 0; i < values.length; i++) {
            needsRows |= columns.get(i).ofFarEnd == null;
            edgeValues.add(Reads.held(run, edge, columns.get(i).key));
            values[i] = new ValueVector(0);
        }
        this.readsEdges = needsRows;
        this.isPlain = !readsEdges && farTest == null && columns.isEmpty();
        this.cursor = new EdgeCursor(run, readsEdges);
        this.holding = run.new Holding();
        this.own = new Page(positions, positions, values, Page.NO_EDGES, null);
    }

    /** As {@link Neighbours#prefetch}, for lists that come from the cache one at a time. */
    void prefetch(int[] vertices, int first, int end) {
        if (run.prefetches && end - first >= Prefetch.FEWEST) {
            hop.prefetch(run.transaction, readsEdges, vertices, first, end);
        }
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

    /** Looks at no more than so many edges, spread over the list if they have tests. */
    Page list(int vertex, int most) {
        boolean isWhole = most == Integer.MAX_VALUE;
        if (isWhole && vertex == ownVertex && run.isUnchangedSince(ownIn)) {
            return own;
        }
        ownVertex = -1;
        cursor.open(vertex, hop);
        if (isPlain && !cursor.mayHaveMore()) {
            seen = Math.min(most, cursor.to - cursor.from);
            from = cursor.from;
            to = from + seen;
            return Page.of(cursor.targets);
        }
        from = 0;
        to = gather(vertex, most, 0);
        ownVertex = isWhole ? vertex : -1;
        ownIn = run.transaction;
        return own;
    }

    /**
     * The lists of the extent that starts at a vertex; null if they are not worth a page, or there is no room for one.
     *
     * @param wanted the vertices whose lists may be read; null for all
     */
    @Nullable
    Page extent(int first, Shelf shelf, @Nullable IntPredicate wanted) {
        EdgeCursor.Packed packed = keepsEdges ? null : cursor.packed(first, hop);
        Page page = packed != null && isPlain
                ? new Page(packed.offsets(), packed.targets(), Page.NO_VALUES, Page.NO_EDGES, packed.lacking())
                : null;
        // The cache's own arrays take no room, unless it would have let go of them.
        if (page != null && !run.internals.engine().memory().isUnderPressure()) {
            return page;
        }
        if (!shelf.hasRoom()) {
            return null;
        }
        ownVertex = -1;
        page = page == null && packed != null ? filtered(packed) : page;
        page = page == null && shelf.copies ? edgeByEdge(first, wanted) : page;
        shelf.charge(page == null ? 0 : 4L * page.offsets().length + page.targets().length * entryBytes());
        return page;
    }

    /** Works a column at a time; null if the cache has no column for a test or a value. */
    private @Nullable Page filtered(EdgeCursor.Packed packed) {
        int[] targets = packed.targets();
        positions = positions.length >= targets.length ? positions : new int[2 * targets.length];
        int[] kept = positions;
        int size = targets.length;
        for (int i = 0; i < size; i++) {
            kept[i] = i;
        }
        if (batchTest != null) {
            size = batchTest.takesAll
                    ? batchTest.retain(packed.label(), Objects.requireNonNull(packed.columns()), kept, size)
                    : -1;
        }
        if (farTest != null && size > 0) {
            int left = size;
            size = 0;
            for (int i = 0; i < left; i++) {
                kept[size] = kept[i];
                size += farTest.test(targets[kept[i]]) ? 1 : 0;
            }
        }
        ValueVector[] values = size < 0 ? null : valuesAt(packed, size);
        if (values == null) {
            return null;
        }
        if (size == targets.length) {
            return new Page(packed.offsets(), targets, values, Page.NO_EDGES, packed.lacking());
        }
        int[] offsets = new int[Page.SLOTS + 1];
        int[] reached = new int[size];
        for (int i = 0; i < size; i++) {
            reached[i] = targets[kept[i]];
        }
        int[] all = packed.offsets();
        // One step for each slot or entry, with no branch on which, since the processor cannot foresee it.
        for (int slot = 1, i = 0; slot <= Page.SLOTS; ) {
            offsets[slot] = i;
            int isInside = i < size ? (kept[i] - all[slot]) >>> 31 : 0;
            i += isInside;
            slot += 1 - isInside;
        }
        return new Page(offsets, reached, values, Page.NO_EDGES, packed.lacking());
    }

    /** Of the first so many positions; null if one of them has no value, or one that only its row gives. */
    private ValueVector @Nullable [] valuesAt(EdgeCursor.Packed packed, int size) {
        ValueVector[] all = new ValueVector[columns.size()];
        for (int i = 0; i < all.length; i++) {
            VertexValues far = columns.get(i).ofFarEnd;
            EdgeColumn column = far != null
                    ? null
                    : Objects.requireNonNull(packed.columns())
                            .column(packed.label(), run.catalog.keyId(columns.get(i).key));
            if (far == null && (column == null || !column.isAllShared())) {
                return null;
            }
            ValueVector numbers = column == null
                    ? null
                    : ValueVector.of(column, size == packed.targets().length ? null : positions, size);
            all[i] = numbers != null ? numbers : new ValueVector(size);
            for (int at = 0; at < size && numbers == null; at++) {
                if (!(far != null
                        ? far.read(packed.targets()[positions[at]], all[i], at)
                        : put(Objects.requireNonNull(column).get(positions[at]), all[i], at))) {
                    return null;
                }
            }
        }
        return all;
    }

    private @Nullable Page edgeByEdge(int first, @Nullable IntPredicate wanted) {
        int[] offsets = new int[Page.SLOTS + 1];
        for (int slot = 0, each = first; slot < Page.SLOTS; slot++, each++) {
            offsets[slot + 1] = offsets[slot];
            if (wanted == null || (run.transaction.vertex(each) != null && wanted.test(each))) {
                if (offsets[slot] + degreeUpTo(each, Shelf.LARGEST_PAGE) > Shelf.LARGEST_PAGE) {
                    return null;
                }
                cursor.open(each, hop);
                offsets[slot + 1] = gather(each, Integer.MAX_VALUE, offsets[slot]);
            }
        }
        int size = offsets[Page.SLOTS];
        return new Page(
                offsets,
                Arrays.copyOf(own.targets(), size),
                Arrays.stream(own.values()).map(values -> values.copy(size)).toArray(ValueVector[]::new),
                keepsEdges ? Arrays.copyOf(own.edges(), size) : Page.NO_EDGES,
                null);
    }

    private long entryBytes() {
        return 4L + 36L * columns.size() + (keepsEdges ? Slot.BYTES : 0);
    }

    /** Appends the entries of the open cursor at a position, and returns where they end. */
    private int gather(int vertex, int most, int first) {
        int size = first;
        seen = 0;
        do {
            int count = Math.min(most - seen, cursor.to - cursor.from);
            reserve(size + count);
            if (isPlain) {
                System.arraycopy(cursor.targets, cursor.from, own.targets(), size, count);
                size += count;
            } else if (count > 0) {
                size = appendPassing(vertex, count, (cursor.to - cursor.from) / count, size);
            }
            seen += count;
        } while (seen < most && cursor.advance());
        return size;
    }

    private int appendPassing(int vertex, int count, int stride, int first) {
        int size = first;
        for (int at = cursor.from, end = at + count * stride; at < end; at += stride) {
            int far = cursor.targets[at];
            if (readsEdges) {
                edge.setEdge(vertex, cursor, at);
                edge.origin = forward ? vertex : far;
            }
            if ((edgeTest == null || edgeTest.getAsBoolean())
                    && (farTest == null || farTest.test(far))
                    && readColumns(far, size)) {
                if (keepsEdges) {
                    own.edges()[size] = edge.copy();
                }
                own.targets()[size++] = far;
            }
        }
        return size;
    }

    /** False if a value is missing, which fails every comparison. */
    private boolean readColumns(int far, int entry) {
        ValueVector[] values = own.values();
        for (int i = 0; i < values.length; i++) {
            VertexValues ofFarEnd = columns.get(i).ofFarEnd;
            if (!(ofFarEnd != null
                    ? ofFarEnd.read(far, values[i], entry)
                    : put(edgeValues.get(i).get(), values[i], entry))) {
                return false;
            }
        }
        return true;
    }

    private static boolean put(@Nullable Object value, ValueVector into, int at) {
        if (value != null) {
            into.set(at, value);
        }
        return value != null;
    }

    private void reserve(int size) {
        if (size > own.targets().length) {
            int capacity = Math.max(size, 2 * own.targets().length + 16);
            holding.reach(capacity * entryBytes());
            for (ValueVector values : own.values()) {
                values.resize(capacity);
            }
            own = new Page(
                    own.offsets(),
                    Arrays.copyOf(own.targets(), capacity),
                    own.values(),
                    keepsEdges ? Arrays.copyOf(own.edges(), capacity) : Page.NO_EDGES,
                    null);
        }
    }
}
