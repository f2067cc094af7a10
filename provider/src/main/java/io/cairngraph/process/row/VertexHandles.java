package io.cairngraph.process.row;

import io.cairngraph.engine.cache.Adjacency;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.structure.CairnVertex;
import io.cairngraph.structure.Internals;
import org.jspecify.annotations.Nullable;

/**
 * Makes the objects that stand for vertices. A query that makes many mostly meets the same ones again, as the ends of edges
 * or in paths, so it keeps the latest, and spares finding their ids. For one thread.
 */
final class VertexHandles {
    private static final int WORTH_KEEPING = 256;
    private static final int CAPACITY = 4096;
    private static final CairnVertex[] NO_HANDLES = {};

    private final Internals internals;
    private int made;
    private @Nullable Transaction keptIn;
    private @Nullable CairnVertex[] kept = NO_HANDLES;
    private int[] ordinals = Adjacency.NO_TARGETS;

    VertexHandles(Internals internals) {
        this.internals = internals;
    }

    CairnVertex of(Transaction transaction, int ordinal) {
        if (transaction != keptIn) {
            if (++made < WORTH_KEEPING) {
                return internals.vertex(transaction, ordinal);
            }
            // In another transaction an ordinal may have passed to another vertex.
            made = 0;
            keptIn = transaction;
            kept = new CairnVertex[CAPACITY];
            ordinals = new int[CAPACITY];
        }
        int place = ordinal & (CAPACITY - 1);
        CairnVertex vertex = ordinals[place] == ordinal ? kept[place] : null;
        if (vertex == null) {
            vertex = internals.vertex(transaction, ordinal);
            kept[place] = vertex;
            ordinals[place] = ordinal;
        }
        return vertex;
    }
}
