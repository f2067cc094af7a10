package io.cairngraph.engine.record;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Column;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.ValueType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Fills one row, adding columns to its label as needed. */
final class RowBuilder {
    private final Catalog catalog;
    private final Label label;
    private @Nullable Object[] slots;

    RowBuilder(Catalog catalog, Label label) {
        this.catalog = catalog;
        this.label = label;
        this.slots = new Object[label.rows().size()];
    }

    /** False if the value is longer than {@code maxBytes}, or the label has no column left for it. */
    boolean put(int keyId, Object value, int maxBytes) {
        ValueType type = ValueType.of(value);
        Object slot = type.toSlot(value);
        Column column = slot instanceof byte[] bytes && bytes.length > maxBytes
                ? null
                : catalog.ensureRowColumn(label, keyId, type);
        if (column == null) {
            return false;
        }
        if (column.position() >= slots.length) {
            slots = Arrays.copyOf(slots, column.position() + 1);
        }
        slots[column.position()] = slot;
        return true;
    }

    byte[] build() {
        return label.rows().encode(slots);
    }
}
