package io.cairngraph.process.access;

import io.cairngraph.catalog.Label;
import io.cairngraph.engine.cache.Adjacency;
import io.cairngraph.engine.cache.EdgeExtent;
import io.cairngraph.engine.cache.VertexExtent;
import io.cairngraph.engine.tx.Hop;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.expr.Criteria;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Prefetch;
import io.cairngraph.process.row.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A hop with comparisons of its edges' or its far ends' values. They are made for a window of a list at a time, from the
 * cache's columns; whatever those do not decide is tested row by row.
 */
final class FilteredExpand extends Expand {
    private final List<Criterion> criteria;
    private final BooleanSupplier test;
    private final @Nullable BooleanSupplier ofLabel;
    private final @Nullable BooleanSupplier rest;

    private @Nullable EdgeFilter edgeFilter;
    private @Nullable List<ColumnTest> vertexTests;

    /** Null unless the present window has been screened. Then these are its positions that are left. */
    private @Nullable Transaction screenedIn;

    private int[] positions = Adjacency.NO_TARGETS;
    private int[] vertices = Adjacency.NO_TARGETS;
    private int size;
    private int next;

    /** Whether they are known to pass the comparisons. */
    private boolean decided;

    FilteredExpand(Layout layout, Hop hop, boolean givesEdges, List<Criterion> criteria) {
        super(layout, hop, givesEdges);
        this.criteria = criteria;
        Layout element = layout.at(output);
        List<BooleanSupplier> all = new ArrayList<>(criteria.size());
        List<BooleanSupplier> labels = new ArrayList<>(0);
        List<BooleanSupplier> others = new ArrayList<>(0);
        for (Criterion criterion : criteria) {
            Prefetch before = output.prefetch;
            BooleanSupplier own = Criteria.of(criterion, element);
            all.add(own);
            if (ColumnTest.takes(criterion)) {
                output.prefetch = before;
            } else {
                boolean isOfLabel = !givesEdges
                        && criterion instanceof Criterion.Has has
                        && has.isOfLabel()
                        && has.predicate().onlyCompares();
                (isOfLabel ? labels : others).add(own);
            }
        }
        this.test = Criteria.join(all, true);
        this.ofLabel = labels.isEmpty() ? null : Criteria.join(labels, true);
        this.rest = others.isEmpty() ? null : Criteria.join(others, true);
    }

    @Override
    public boolean next() {
        while (position < end || nextWindow()) {
            run.tick();
            if (!run.isUnchangedSince(screenedIn)) {
                take(position++);
                if (test.getAsBoolean()) {
                    return true;
                }
            } else if (next == size) {
                position = end;
            } else {
                position = positions[next++];
                take(position++);
                if (decided ? rest == null || rest.getAsBoolean() : test.getAsBoolean()) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    void prepareWindow() {
        screenedIn = null;
        if (!run.tuning.isLarge(end - position, Prefetch.FEWEST) || run.transaction.hasWrites()) {
            return;
        }
        if (positions.length == 0) {
            positions = new int[Prefetch.WINDOW];
            vertices = output.kind == Slot.Kind.VERTEX ? new int[Prefetch.WINDOW] : vertices;
        }
        next = 0;
        decided = true;
        size = output.kind == Slot.Kind.VERTEX ? screenVertices() : screenEdges();
        screenedIn = size < 0 ? null : run.transaction;
    }

    /** -1 if it tested none. */
    private int screenEdges() {
        EdgeExtent extent = cursor.columns;
        Label label = run.catalog.label(Math.abs(cursor.signedType()));
        if (extent == null || cursor.readAt != run.transaction.number() || run.transaction.isFiltered(label)) {
            return -1;
        }
        for (int at = position; at < end; at++) {
            positions[at - position] = cursor.columnOffset + at;
        }
        edgeFilter = edgeFilter != null ? edgeFilter : new EdgeFilter(run, criteria);
        int kept = edgeFilter.retain(label, extent, positions, end - position);
        for (int i = 0; i < kept; i++) {
            positions[i] -= cursor.columnOffset;
        }
        return kept;
    }

    private int screenVertices() {
        int left = 0;
        for (int at = position; at < end; at++) {
            output.vertex = cursor.targets[at];
            vertices[left] = output.vertex;
            positions[left] = at;
            left += ofLabel == null || ofLabel.getAsBoolean() ? 1 : 0;
        }
        vertexTests = vertexTests != null ? vertexTests : ColumnTest.of(run, criteria);
        for (ColumnTest each : vertexTests) {
            left = keep(each, left);
        }
        output.prefetch(vertices, 0, left);
        return left;
    }

    private int keep(ColumnTest comparison, int count) {
        Transaction transaction = run.transaction;
        int keyId = comparison.key.id();
        if (run.prefetches) {
            comparison.reader.prefetch(transaction, vertices, 0, count, keyId);
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            Object held = comparison.reader.cached(transaction, vertices[i], keyId);
            boolean isKnown = held != VertexExtent.NOT_SHARED;
            decided &= isKnown;
            vertices[kept] = vertices[i];
            positions[kept] = positions[i];
            kept += !isKnown || comparison.passes(held) ? 1 : 0;
        }
        return kept;
    }

    @Override
    public long count(Bulk bulk) {
        return countRows(bulk);
    }
}
