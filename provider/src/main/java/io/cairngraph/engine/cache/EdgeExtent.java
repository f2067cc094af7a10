package io.cairngraph.engine.cache;

import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.catalog.RowFormat;
import io.cairngraph.engine.record.EdgeRows;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The lists of one extent with their rows, and columns of their decoded values, which are added as keys are asked for.
 * Its edges have positions, which count through the lists in order.
 */
public final class EdgeExtent implements Block.Dense<Adjacency> {
    private static final Adjacency EMPTY = new Adjacency.Builder(true).build();
    private static final @Nullable EdgeColumn[] NO_COLUMNS = {};

    /** By slot, the position of its first edge. Never to be written. */
    public final int[] offsets = new int[Ordinals.EXTENT_SIZE + 1];

    /** By position, the edge's other end. Never to be written. */
    public final int[] targets;

    public final long highestRank;

    private final AdjacencyTable table;
    private final int extent;
    private final Adjacency[] lists = new Adjacency[Ordinals.EXTENT_SIZE];
    private final BitSet leftOut;

    /** By key id. Replaced under the cache's lock. */
    private volatile @Nullable EdgeColumn[] columns = NO_COLUMNS;

    EdgeExtent(AdjacencyTable table, int extent, Adjacency.@Nullable Builder[] read, BitSet leftOut) {
        this.table = table;
        this.extent = extent;
        this.leftOut = leftOut;
        long highest = Long.MIN_VALUE;
        for (int slot = 0; slot < lists.length; slot++) {
            Adjacency.Builder builder = read[slot];
            Adjacency list = builder == null ? EMPTY : builder.build();
            lists[slot] = list;
            offsets[slot + 1] = offsets[slot] + list.size;
            highest = list.size == 0 ? highest : Math.max(highest, list.ranks[list.size - 1]);
        }
        this.highestRank = highest;
        this.targets = new int[offsets[lists.length]];
        for (int slot = 0; slot < lists.length; slot++) {
            System.arraycopy(lists[slot].targets, 0, targets, offsets[slot], lists[slot].size);
        }
    }

    @Override
    public Adjacency get(int slot) {
        return lists[slot];
    }

    @Override
    public boolean covers(int slot) {
        return !leftOut.get(slot);
    }

    @Override
    public long weight() {
        long weight = 120 + 4L * (offsets.length + lists.length + targets.length);
        for (Adjacency list : lists) {
            weight += list.size == 0 ? 0 : list.weight();
        }
        return weight;
    }

    /** The values of a key, whoever may see them. Null if the cache would not keep them, so that the rows must serve. */
    @SuppressWarnings("ReferenceEquality")
    public @Nullable EdgeColumn column(Label label, int keyId) {
        @Nullable EdgeColumn[] all = columns;
        EdgeColumn column = keyId >= 0 && keyId < all.length ? all[keyId] : null;
        return column != null && column.format == label.rows() ? column : decode(label, keyId);
    }

    private @Nullable EdgeColumn decode(Label label, int keyId) {
        Block<Adjacency> block = table.block(extent);
        if (keyId < 0
                || keyId >= VertexExtent.COLUMN_KEYS
                || block == null
                || block.dense != this
                || table.cache.isApplying()
                || table.cache.memory.isUnderPressure()) {
            return null;
        }
        RowFormat format = label.rows();
        @Nullable Object[] values = new Object[offsets[lists.length]];
        for (int slot = 0; slot < lists.length; slot++) {
            for (int i = 0; i < lists[slot].size; i++) {
                values[offsets[slot] + i] = EdgeRows.value(label, lists[slot].rows[i], keyId);
            }
        }
        EdgeColumn column = EdgeColumn.of(format, values);
        table.cache.grow(block, () -> keep(keyId, column));
        return column;
    }

    /** Returns the bytes that this adds. */
    private long keep(int keyId, EdgeColumn column) {
        @Nullable EdgeColumn[] before = columns;
        @Nullable EdgeColumn[] after = Arrays.copyOf(before, Math.max(before.length, keyId + 1));
        EdgeColumn replaced = after[keyId];
        after[keyId] = column;
        columns = after;
        return column.weight - (replaced == null ? 0 : replaced.weight) + 4L * (after.length - before.length);
    }
}
