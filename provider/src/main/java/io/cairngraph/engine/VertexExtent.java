package io.cairngraph.engine;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The records of one extent, and columns of their decoded values, which are added as keys are asked for. */
final class VertexExtent implements Block.Dense<Optional<VertexRecord>> {
    /** Stands in a column for a value that each reader must get its own copy of. */
    static final Object NOT_SHARED = new Object();

    /** A list whose final fields publish the values safely. A race may lose a column, which is then decoded again. */
    private static final class DecodedColumn {
        final int keyId;
        final @Nullable Object[] values;
        final @Nullable DecodedColumn next;

        DecodedColumn(int keyId, @Nullable Object[] values, @Nullable DecodedColumn next) {
            this.keyId = keyId;
            this.values = values;
            this.next = next;
        }
    }

    final @Nullable VertexRecord[] records;
    private @Nullable DecodedColumn columns;

    VertexExtent(@Nullable VertexRecord[] records) {
        this.records = records;
    }

    @Nullable
    Object @Nullable [] column(int keyId) {
        for (DecodedColumn column = columns; column != null; column = column.next) {
            if (column.keyId == keyId) {
                return column.values;
            }
        }
        return null;
    }

    void addColumn(int keyId, @Nullable Object[] values) {
        columns = new DecodedColumn(keyId, values, columns);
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
