package io.cairngraph.engine.cache;

import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.ValueType;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Writes;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Caches the rows of vertices, and for dense extents the decoded values of the keys that are asked for. */
public final class VertexTable extends Table<Optional<VertexRecord>> implements Warmer.Fillable {
    private static final int DENSE_AFTER = 16;
    private static final int USUAL_VERTEX_BYTES = 256;

    /** Equal small values become one object, which keeps a scan's working set in the processor's cache. */
    private final @Nullable Object[] recentValues = new Object[1 << 12];

    public VertexTable(GraphCache cache) {
        super(cache);
    }

    public @Nullable VertexRecord record(Snapshot snapshot, int vertex) {
        VertexRecord record = row(snapshot, vertex);
        return record == null || !record.hasOccurrences()
                ? record
                : record.bind(snapshot, keys, () -> cache.occurrences.of(snapshot, vertex));
    }

    private @Nullable VertexRecord row(Snapshot snapshot, int vertex) {
        int slot = vertex & Block.SLOT_MASK;
        Block<Optional<VertexRecord>> block = blockOf(vertex);
        if (block != null && block.dense instanceof VertexExtent extent && block.isDense(slot, snapshot.number())) {
            return extent.records[slot];
        }
        Optional<VertexRecord> cached = block == null ? null : block.at(slot, snapshot.number());
        if (cached != null) {
            return cached.orElse(null);
        }
        Block<Optional<VertexRecord>> passing = passing(vertex, snapshot.number());
        if (passing != null && passing.dense instanceof VertexExtent extent) {
            return extent.records[slot];
        }
        Label label = cache.catalog.ordinals().labelOf(vertex);
        cache.catalog.ordinals().checkReadable(snapshot.number());
        if (label == null) {
            return null;
        }
        if (deservesDense(block, DENSE_AFTER)) {
            return loadExtent(snapshot, vertex >>> Ordinals.EXTENT_BITS, label).records[slot];
        }
        byte[] row = snapshot.get(keys.tag(vertex, label.id()));
        VertexRecord record = row == null ? null : VertexRecord.ofRow(vertex, label, row);
        cache.install(this, vertex, Optional.ofNullable(record), snapshot.number());
        return record;
    }

    /** As {@link VertexRecord#value}; null too if there is no such vertex. */
    public @Nullable Object value(Snapshot snapshot, long number, int vertex, int keyId) {
        int slot = vertex & Block.SLOT_MASK;
        Block<Optional<VertexRecord>> block = blockOf(vertex);
        if (block != null
                && block.dense instanceof VertexExtent extent
                && block.isDense(slot, number)
                && keyId >= 0
                && keyId < VertexExtent.COLUMN_KEYS) {
            @Nullable Object[] column = extent.column(keyId);
            Object value = column != null
                    ? column[slot]
                    : cache.isApplying() ? VertexExtent.NOT_SHARED : decodeColumn(block, extent, keyId)[slot];
            if (value != VertexExtent.NOT_SHARED) {
                return value;
            }
        }
        VertexRecord record = record(snapshot, vertex);
        return record == null ? null : record.value(keyId);
    }

    /**
     * As {@link AdjacencyTable#touch}, for the values of a key. It takes each step for all vertices before the next, so that
     * the processor waits for memory once a step.
     */
    public int touch(int[] vertices, int from, int to, int keyId) {
        @Nullable Block<Optional<VertexRecord>>[] blocks = blocksOf(vertices, from, to);
        int sum = 0;
        for (Block<?> block : blocks) {
            sum += block != null && block.dense instanceof VertexExtent extent && extent.peek(keyId) != null ? 1 : 0;
        }
        for (int i = 0; i < blocks.length; i++) {
            Block<?> block = blocks[i];
            @Nullable
            Object[] column = block != null && block.dense instanceof VertexExtent extent ? extent.peek(keyId) : null;
            sum += column != null && column[vertices[from + i] & Block.SLOT_MASK] instanceof String ? 1 : 0;
        }
        return sum;
    }

    /**
     * The decoded values of a vertex's whole extent at a commit; null if they are not at hand.
     *
     * @param marksChanges whether an extent with changed vertices gives a copy in which those are marked, and not null
     */
    public @Nullable Object @Nullable [] column(long number, int vertex, int keyId, boolean marksChanges) {
        Block<Optional<VertexRecord>> block = blockOf(vertex);
        @Nullable
        Object[] column = block != null && block.denseFrom <= number && block.dense instanceof VertexExtent extent
                ? extent.column(keyId)
                : null;
        if (block == null || column == null || block.isAllDense(number)) {
            return column;
        }
        if (!marksChanges) {
            return null;
        }
        @Nullable Object[] marked = column.clone();
        for (int slot = 0; slot < marked.length; slot++) {
            if (!block.isDense(slot, number)) {
                marked[slot] = VertexExtent.NOT_SHARED;
            }
        }
        return marked;
    }

    /** The rows of an extent by slot, unbound and not to be changed. Reads them all in one scan if need be. */
    public @Nullable VertexRecord[] records(Snapshot snapshot, int extent, Label label) {
        long number = snapshot.number();
        Block<Optional<VertexRecord>> block = blockOf(extent << Ordinals.EXTENT_BITS);
        if (block == null || block.denseFrom > number || !(block.dense instanceof VertexExtent dense)) {
            return loadExtent(snapshot, extent, label).records;
        }
        if (block.isAllDense(number)) {
            return dense.records;
        }
        @Nullable VertexRecord[] records = dense.records.clone();
        for (int slot = 0; slot < records.length; slot++) {
            if (!block.isDense(slot, number)) {
                records[slot] = row(snapshot, extent << Ordinals.EXTENT_BITS | slot);
            }
        }
        return records;
    }

    @Override
    public Warmer.Size size(long vertices, LongUnaryOperator counters) {
        return new Warmer.Size(vertices, USUAL_VERTEX_BYTES * vertices);
    }

    @Override
    public void fill(Snapshot snapshot, int extent, Label label) {
        if (!isDense(extent)) {
            loadExtent(snapshot, extent, label);
        }
    }

    private VertexExtent loadExtent(Snapshot snapshot, int extent, Label label) {
        @Nullable VertexRecord[] records = new VertexRecord[Ordinals.EXTENT_SIZE];
        long first = (long) extent << Ordinals.EXTENT_BITS;
        for (int partition = 1; partition <= keys.partitions(); partition++) {
            KeyRange range = new KeyRange(
                    Keys.vertexPrefix(partition, Keys.TAG, first),
                    Keys.vertexPrefix(partition, Keys.TAG, first + Ordinals.EXTENT_SIZE));
            snapshot.scan(range, entry -> {
                int vertex = Keys.vertex(entry.key());
                records[vertex & Block.SLOT_MASK] = VertexRecord.ofRow(vertex, label, entry.value());
                return true;
            });
        }
        VertexExtent dense = new VertexExtent(records);
        offer(extent, dense, snapshot.number());
        return dense;
    }

    private @Nullable Object[] decodeColumn(Block<?> block, VertexExtent extent, int keyId) {
        @Nullable Object[] column = new Object[Ordinals.EXTENT_SIZE];
        long weight = 32 + 4L * column.length;
        for (int slot = 0; slot < column.length; slot++) {
            VertexRecord record = extent.records[slot];
            Object value = record == null ? null : record.inRow(keyId);
            if (value == null
                    ? record != null && record.mayHaveOccurrences(keyId)
                    : !ValueType.of(value).isImmutable()) {
                column[slot] = VertexExtent.NOT_SHARED;
            } else if (value != null) {
                int place = value.hashCode() & (recentValues.length - 1);
                Object recent = recentValues[place];
                if (value.equals(recent)) {
                    column[slot] = recent;
                } else {
                    long size = VertexRecord.weigh(value);
                    recentValues[place] = size < 128 ? value : recent;
                    column[slot] = value;
                    weight += size;
                }
            }
        }
        long bytes = weight;
        cache.grow(block, () -> bytes + extent.addColumn(keyId, column));
        return column;
    }

    @Override
    int keyType() {
        return Keys.TAG;
    }

    @Override
    Optional<VertexRecord> patch(Optional<VertexRecord> before, int vertex, Writes writes) {
        byte[] prefix = keys.vertexPrefix(Keys.TAG, vertex);
        int at = writes.find(prefix);
        if (!writes.startsWith(at, prefix)) {
            return before;
        }
        if (writes.kind(at) == Writes.Kind.DELETE) {
            return Optional.empty();
        }
        Label label = cache.catalog.label(Keys.labelId(writes.key(at)));
        return Optional.of(VertexRecord.ofRow(vertex, label, writes.value(at)));
    }

    @Override
    long weigh(Optional<VertexRecord> record) {
        return record.isPresent() ? 16 + record.get().weight() : 0;
    }
}
