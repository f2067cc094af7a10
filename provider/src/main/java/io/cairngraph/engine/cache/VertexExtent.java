package io.cairngraph.engine.cache;

import io.cairngraph.engine.record.VertexRecord;
import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The records of one extent, and columns of their decoded values, which are added as keys are asked for. */
public final class VertexExtent implements Block.Dense<Optional<VertexRecord>> {
    /** Stands in a column for a value that each reader must get its own copy of. */
    public static final Object NOT_SHARED = new Object();

    /** Keys from this id on get no column, which bounds the table of a graph that uses its keys as data. */
    static final int COLUMN_KEYS = 1024;

    private static final @Nullable Object[] @Nullable [] NO_COLUMNS = {};

    private static final VarHandle COLUMNS = ConstantBootstraps.fieldVarHandle(
            MethodHandles.lookup(), "columns", VarHandle.class, VertexExtent.class, Object[][].class);

    final @Nullable VertexRecord[] records;

    /** By key id. Added to under the cache's lock. */
    private volatile @Nullable Object[] @Nullable [] columns = NO_COLUMNS;

    public VertexExtent(@Nullable VertexRecord[] records) {
        this.records = records;
    }

    @Nullable
    Object @Nullable [] column(int keyId) {
        var all = columns;
        return keyId >= 0 && keyId < all.length ? all[keyId] : null;
    }

    /** As {@link #column}, without holding up later loads. What it gives may be incomplete, so it serves only to prefetch. */
    @Nullable
    Object @Nullable [] peek(int keyId) {
        var all = (Object[][]) COLUMNS.getOpaque(this);
        return keyId >= 0 && keyId < all.length ? all[keyId] : null;
    }

    /** Returns the bytes by which the table of columns has grown. */
    long addColumn(int keyId, @Nullable Object[] values) {
        var before = columns;
        var after = Arrays.copyOf(before, Math.max(before.length, keyId + 1));
        after[keyId] = values;
        columns = after;
        return 4L * (after.length - before.length);
    }

    @Override
    public Optional<VertexRecord> get(int slot) {
        return Optional.ofNullable(records[slot]);
    }

    @Override
    public long weight() {
        long weight = 4L * records.length;
        for (VertexRecord record : records) {
            weight += record == null ? 0 : record.weight();
        }
        return weight;
    }
}
