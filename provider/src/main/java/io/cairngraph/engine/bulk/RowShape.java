package io.cairngraph.engine.bulk;

import io.cairngraph.catalog.Column;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.ValueType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the values lie in the rows of new elements that have one label, ids of one class, and values of the same keys and
 * classes. It is learnt from an element that went the long way, and spares the next ones every lookup. For one thread.
 */
final class RowShape {
    private final Label label;
    private final @Nullable Column idColumn;
    private final String[] keys;
    private final Column[] columns;
    private final @Nullable Object[] slots;

    private RowShape(Label label, @Nullable Column idColumn, List<Value> values, Column[] columns) {
        this.label = label;
        this.idColumn = idColumn;
        this.keys = values.stream().map(Value::key).toArray(String[]::new);
        this.columns = columns;
        this.slots = new Object[label.rows().size()];
    }

    /** Null if such a row takes more than putting each value in its place. */
    static @Nullable RowShape of(LoadContext context, Label label, @Nullable Object id, List<Value> values) {
        if (!context.settings.optimize() || !label.rules().isEmpty()) {
            return null;
        }
        Column[] columns = new Column[values.size()];
        for (int i = 0; i < columns.length; i++) {
            Value value = values.get(i);
            ValueType type = ValueType.of(value.value());
            boolean repeated = values.subList(0, i).stream().map(Value::key).anyMatch(value.key()::equals);
            Column column = repeated || !type.isImmutable() || !value.meta().isEmpty()
                    ? null
                    : context.catalog.ensureRowColumn(label, context.keyId(value.key()), type);
            if (column == null || value.value().getClass() != type.javaClass()) {
                return null;
            }
            columns[i] = column;
        }
        Column idColumn = id == null ? null : context.catalog.ensureRowColumn(label, Reserved.ID, ValueType.of(id));
        return new RowShape(label, idColumn, values, columns);
    }

    boolean fits(int labelId, @Nullable Object id, List<Value> values) {
        if (labelId != label.id()
                || values.size() != keys.length
                || (idColumn == null ? id != null : !holds(idColumn, id))) {
            return false;
        }
        for (int i = 0; i < keys.length; i++) {
            Value value = values.get(i);
            if (!holds(columns[i], value.value())
                    || !value.key().equals(keys[i])
                    || !value.meta().isEmpty()) {
                return false;
            }
        }
        return true;
    }

    private static boolean holds(Column column, @Nullable Object value) {
        return value != null && value.getClass() == column.type().javaClass();
    }

    /** For what {@link #fits}. */
    byte[] row(@Nullable Object id, List<Value> values) {
        if (idColumn != null && id != null) {
            slots[idColumn.position()] = idColumn.type().toSlot(id);
        }
        for (int i = 0; i < columns.length; i++) {
            slots[columns[i].position()] =
                    columns[i].type().toSlot(values.get(i).value());
        }
        return label.rows().encode(slots);
    }

    int[] keyIds() {
        return Arrays.stream(columns).mapToInt(Column::keyId).toArray();
    }
}
