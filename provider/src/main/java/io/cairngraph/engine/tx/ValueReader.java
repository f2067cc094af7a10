package io.cairngraph.engine.tx;

import io.cairngraph.catalog.Ordinals;
import io.cairngraph.engine.cache.Adjacency;
import io.cairngraph.engine.cache.Block;
import io.cairngraph.engine.cache.VertexExtent;
import org.jspecify.annotations.Nullable;

/**
 * Reads one key of vertex after vertex, as {@link Transaction#value} does. It keeps the decoded columns of the extents that it
 * meets at hand, in a table that grows while the reads jump about. For one thread.
 */
public final class ValueReader {
    /** So many reads come before a table pays. */
    private static final int FEW = 8;

    private static final int GROWTH = 8;
    private static final int LARGEST_TABLE = 1 << 15;
    private static final @Nullable Object[] @Nullable [] NO_COLUMNS = {};

    private @Nullable Transaction readIn;

    /** By the low bits of an extent's number: that number plus one, and its column. */
    private int[] extents = Adjacency.NO_TARGETS;

    private @Nullable Object[] @Nullable [] columns = NO_COLUMNS;

    private boolean holdsAll;
    private int lastMissed = -1;
    private int misses;

    @SuppressWarnings("UnusedVariable") // Written so that the loads of prefetch() are not optimised away.
    private int prefetched;

    /** The vertex's value or null. The key is the same in every call, once it is a known one. */
    public @Nullable Object read(Transaction transaction, int vertex, int keyId) {
        Object value = cached(transaction, vertex, keyId);
        return value != VertexExtent.NOT_SHARED ? value : transaction.value(vertex, keyId);
    }

    /** As {@link #read}, but {@link VertexExtent#NOT_SHARED} unless a column has the answer. */
    public @Nullable Object cached(Transaction transaction, int vertex, int keyId) {
        int extent = vertex >>> Ordinals.EXTENT_BITS;
        int place = extent & (extents.length - 1);
        if (transaction.hasWrites()) {
            return VertexExtent.NOT_SHARED;
        }
        @Nullable
        Object[] column = transaction == readIn && extents[place] == extent + 1
                ? columns[place]
                : find(transaction, vertex, keyId);
        return column == null ? VertexExtent.NOT_SHARED : column[vertex & Block.SLOT_MASK];
    }

    private @Nullable Object @Nullable [] find(Transaction transaction, int vertex, int keyId) {
        int extent = vertex >>> Ordinals.EXTENT_BITS;
        boolean isAgain = extent == lastMissed;
        // A scan goes from one extent to the next, and never comes back.
        misses += extent == lastMissed + 1 && transaction == readIn ? 0 : 1;
        lastMissed = extent;
        if (transaction.isFiltered() && transaction.isFiltered(transaction.labelOf(vertex))) {
            return null;
        }
        if (misses > FEW + extents.length / 2) {
            grow(transaction);
        }
        // The column of an extent with changes is a copy, which pays only if it is read often.
        @Nullable
        Object[] column = transaction.cache.vertices.column(
                transaction.number, vertex, keyId, (isAgain || holdsAll) && transaction == readIn);
        if (column != null && transaction == readIn) {
            extents[extent & (extents.length - 1)] = extent + 1;
            columns[extent & (extents.length - 1)] = column;
        }
        return column;
    }

    /** Under pressure the table stays small, since it would keep alive what the cache has let go. */
    private void grow(Transaction transaction) {
        int all = transaction.catalog().ordinals().limit() >>> Ordinals.EXTENT_BITS;
        int most = transaction.cache.memory.isUnderPressure()
                ? GROWTH
                : Math.min(LARGEST_TABLE, 2 * Integer.highestOneBit(all | 1));
        int length = Math.min(most, Math.max(GROWTH, transaction == readIn ? extents.length : 0) * 2 * GROWTH);
        misses = 0;
        if (transaction != readIn || length != extents.length) {
            readIn = transaction;
            extents = new int[length];
            columns = new Object[length][];
            holdsAll = length >= all;
        }
    }

    /** Brings the cached values of many vertices near the processor. */
    public void prefetch(Transaction transaction, int[] vertices, int from, int to, int keyId) {
        int sum = holdsAll ? 0 : transaction.cache.vertices.touch(vertices, from, to, keyId);
        for (int i = from; holdsAll && i < to; i++) {
            sum += cached(transaction, vertices[i], keyId) instanceof String ? 1 : 0;
        }
        prefetched = sum;
    }
}
