package io.cairngraph.engine.bulk;

import io.cairngraph.ConstraintException;
import io.cairngraph.catalog.Ids;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.EdgeKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Edges without ids that another thread adds, while the load's own thread does nothing with the load but start further
 * batches. Each edge has a position, so the edges keep the order of the input.
 */
public final class EdgeBatch implements AutoCloseable {
    private final BulkLoad load;
    private final VertexLoad vertices;
    private final EdgeLoad edges;
    private final long firstRank;
    private @Nullable EdgeWriter writer;
    private int added;

    EdgeBatch(BulkLoad load, VertexLoad vertices, EdgeLoad edges, int size) {
        this.load = load;
        this.vertices = vertices;
        this.edges = edges;
        this.firstRank = edges.reserveRanks(size);
    }

    /**
     * The vertices that ids stand for, negative where an id is null or not known yet. Many at once, because lookups that
     * follow each other directly wait for memory side by side.
     */
    public int[] find(@Nullable Object[] ids) {
        int[] found = new int[ids.length];
        for (int i = 0; i < ids.length; i++) {
            Object canonical = Ids.canonical(ids[i]);
            found[i] = canonical == null ? -1 : vertices.knownEnd(canonical);
        }
        return found;
    }

    /** False, and nothing is added, if the edge is bad, its label is new or an end is negative: see {@link #resumeAt}. */
    public boolean tryAdd(int position, @Nullable String labelName, int source, int target, List<Value> values) {
        if (source < 0 || target < 0) {
            return false;
        }
        if (writer == null) {
            writer = load.borrowWriter();
        }
        // A vertex gives its edges in the order in which their labels were made, which must not depend on the threads.
        if (!writer.isKnown(labelName)) {
            return false;
        }
        try {
            Label label = writer.label(labelName);
            writer.writeNew(label, new EdgeKey(source, label.id(), firstRank + position, target), null, values);
        } catch (RejectedException | IllegalArgumentException | ConstraintException toBeReportedInOrder) {
            return false;
        }
        added++;
        return true;
    }

    /** By the thread that added the edges. */
    @Override
    public void close() {
        if (writer != null) {
            load.giveBack(writer, added);
            writer = null;
        }
    }

    /**
     * Gives a position that is still free to the next {@link BulkLoad#edge}. For the load's own thread, once every batch
     * is closed.
     */
    public void resumeAt(int position) {
        edges.useRankNext(firstRank + position);
    }
}
