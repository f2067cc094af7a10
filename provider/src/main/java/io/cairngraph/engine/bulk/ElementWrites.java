package io.cairngraph.engine.bulk;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongLongHashMap;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.RowLayout;
import io.cairngraph.engine.commit.ExpiredKeys;
import io.cairngraph.engine.commit.Footprint;
import io.cairngraph.engine.record.Conformance;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.store.Writes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Passes the footprint of one element after another to the sort: all of an element's, or none if it is refused. For one
 * thread at a time, which must be the load's own for an element with an id or a unique index.
 */
final class ElementWrites implements Footprint.Sink {

    private final LoadContext context;
    private final ExternalSort.Feed feed;
    private final Footprint footprint;
    private final LongLongHashMap counters = new LongLongHashMap();

    private final LongArrayList pendingCounts = new LongArrayList();
    private final List<UniqueEntries.Entry> pendingTaken = new ArrayList<>();
    private final List<UniqueEntries.Entry> pendingReleased = new ArrayList<>();
    private final Shapes<EdgeShape> shapes = new Shapes<>();
    private boolean sourceIsMarked;

    /** Whether the two copies of the edge at hand go to the buffer of edges, and not through the sink. */
    private boolean copiesAreTaken;

    private boolean rewritesEdges;
    private long expiredRows;

    ElementWrites(LoadContext context) {
        this.context = context;
        this.feed = context.sort.newFeed();
        this.footprint = new Footprint(context.catalog, context.indexes, this);
    }

    LongLongHashMap counters() {
        shapes.known.forEach(shape -> shape.moveCountsTo(counters));
        return counters;
    }

    long expiredRows() {
        return expiredRows;
    }

    void vertex(@Nullable VertexRecord before, VertexRecord after) {
        RowLayout.setWriteTime(after.row(), context.writeTime);
        if (context.hasRules) {
            Conformance.check(context.catalog, after);
        }
        allOrNone(() -> footprint.vertex(before, after));
        if (context.hasRules && ExpiredKeys.isOver(context.existing, after)) {
            expiredRows++;
        }
    }

    void edge(Label label, EdgeKey edge, byte @Nullable [] before, byte[] after) {
        RowLayout.setWriteTime(after, context.writeTime);
        boolean ruled = context.hasRules && !label.rules().isEmpty();
        if (ruled) {
            Conformance.check(
                    context.catalog,
                    label,
                    after,
                    context.existing.labelOf(edge.source()),
                    context.existing.labelOf(edge.target()));
        }
        sourceIsMarked = context.sourceMarks.has(edge);
        allOrNone(() -> footprint.edge(label, edge, before, after));
        if (!sourceIsMarked) {
            context.sourceMarks.add(edge);
        }
        if (ruled && ExpiredKeys.isOver(context.existing, label, edge, after)) {
            expiredRows++;
        }
    }

    /** Takes a new edge the short way and returns its row, if one of its shape has come before. */
    byte @Nullable [] edgeOfKnownShape(Label label, EdgeKey edge, @Nullable Object id, List<Value> values) {
        EdgeShape shape = shapeOf(edge, id, values);
        if (shape == null || !feed.edges().follows(edge.rank()) || takesLongWay(id)) {
            return null;
        }
        byte[] row = shape.add(id, values);
        if (shape.isIndexed) {
            copiesAreTaken = true;
            try {
                edge(label, edge, null, row);
            } finally {
                copiesAreTaken = false;
            }
        } else {
            RowLayout.setWriteTime(row, context.writeTime);
            if (!context.sourceMarks.has(edge)) {
                feed.buffer().add(context.catalog.keys().edgeSource(edge.type(), edge.source()), Bytes.EMPTY, false);
                context.sourceMarks.add(edge);
            }
            if (id != null) {
                write(Writes.Kind.INSERT, context.catalog.keys().suppliedId(Keys.EDGE_ID, id), Keys.edgeIdValue(edge));
            }
        }
        feed.edges().add(edge, row);
        feed.spillIfFull();
        return row;
    }

    /** An id that looks generated has a counter of its own. */
    private boolean takesLongWay(@Nullable Object id) {
        return id != null && (rewritesEdges || context.catalog.ids().looksGenerated(ElementKind.EDGE, id));
    }

    /** Comes before an edge of this load is written again, which counts only if its first write is in an earlier run. */
    void expectRewrites() {
        if (!rewritesEdges) {
            rewritesEdges = true;
            feed.spillEdges();
        }
    }

    private @Nullable EdgeShape shapeOf(EdgeKey edge, @Nullable Object id, List<Value> values) {
        for (int i = shapes.known.size() - 1; i >= 0; i--) {
            if (shapes.known.get(i).fits(edge, id, values)) {
                return shapes.known.get(i);
            }
        }
        return null;
    }

    /** Follows the {@link #edge} of a new edge. */
    void learnShape(Label label, EdgeKey edge, @Nullable Object id, List<Value> values) {
        if (!takesLongWay(id) && shapeOf(edge, id, values) == null) {
            shapes.learn(
                    () -> {
                        RowShape rows = RowShape.of(context, label, id, values);
                        boolean isIndexed = !context.indexes.on(label).isEmpty();
                        return rows == null
                                ? null
                                : new EdgeShape(context.existing, rows, edge, pendingCounts.toArray(), isIndexed);
                    },
                    forgotten -> forgotten.moveCountsTo(counters));
        }
    }

    private void allOrNone(Runnable derive) {
        int firstWrite = feed.buffer().size();
        pendingCounts.elementsCount = 0;
        try {
            derive.run();
            if (!pendingTaken.isEmpty() || !pendingReleased.isEmpty()) {
                context.uniqueEntries.change(pendingReleased, pendingTaken);
            }
        } catch (RuntimeException e) {
            feed.buffer().truncate(firstWrite);
            throw e;
        } finally {
            pendingTaken.clear();
            pendingReleased.clear();
        }
        for (int i = 0; i < pendingCounts.size(); i += 2) {
            counters.addTo(pendingCounts.buffer[i], pendingCounts.buffer[i + 1]);
        }
        feed.spillIfFull();
    }

    @Override
    public void write(Writes.Kind kind, byte[] key, byte[] value) {
        int type = Keys.type(key);
        if ((type == Keys.EDGE_SOURCE && sourceIsMarked) || (type == Keys.EDGE && copiesAreTaken)) {
            return;
        }
        boolean deleted = kind == Writes.Kind.DELETE;
        feed.buffer().add(key, value, deleted);
        if (type == Keys.VERTEX_ID || type == Keys.EDGE_ID) {
            context.claimId(key);
        } else if (type == Keys.INDEX && deleted) {
            context.indexes
                    .withId(Bytes.intLittle(key, Keys.ITEM_LENGTH))
                    .filter(IndexDefinition::unique)
                    .ifPresent(index -> pendingReleased.add(new UniqueEntries.Entry(index, key)));
        }
    }

    @Override
    public void count(long counter, long delta) {
        pendingCounts.add(counter, delta);
    }

    @Override
    public void mustBeUnique(IndexDefinition index, byte[] entry) {
        pendingTaken.add(new UniqueEntries.Entry(index, entry));
    }
}
