package io.cairngraph.engine.bulk;

import com.carrotsearch.hppc.LongLongHashMap;
import io.cairngraph.catalog.Column;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What edges without ids share if they have the same label, ends of the same labels, and values of the same keys and
 * classes: where the values lie in the row, and which counters change. It is learnt from one edge that went the long way.
 */
final class EdgeShape {
    private final LoadContext context;
    private final Label label;
    private final Label from;
    private final Label to;
    private final String[] keys;
    private final Class<?>[] classes;
    private final Column[] columns;
    private final @Nullable Object[] slots;

    /** Counters and their changes by turns. */
    private final long[] counts;

    private long edges;

    private EdgeShape(
            LoadContext context, Label label, EdgeKey edge, List<Value> values, Column[] columns, long[] counts) {
        this.context = context;
        this.label = label;
        this.from = context.existing.labelOf(edge.source());
        this.to = context.existing.labelOf(edge.target());
        this.keys = values.stream().map(Value::key).toArray(String[]::new);
        this.classes = values.stream().map(value -> value.value().getClass()).toArray(Class<?>[]::new);
        this.columns = columns;
        this.slots = new Object[label.rows().size()];
        this.counts = counts;
    }

    /** Null if a key repeats or has no column. */
    static @Nullable EdgeShape of(LoadContext context, Label label, EdgeKey edge, List<Value> values, long[] counts) {
        Column[] columns = new Column[values.size()];
        for (int i = 0; i < columns.length; i++) {
            Value value = values.get(i);
            Column column =
                    context.catalog.ensureRowColumn(label, context.keyId(value.key()), ValueType.of(value.value()));
            if (column == null || values.subList(0, i).stream().map(Value::key).anyMatch(value.key()::equals)) {
                return null;
            }
            columns[i] = column;
        }
        return new EdgeShape(context, label, edge, values, columns, counts);
    }

    @SuppressWarnings("ReferenceEquality") // Labels have identity.
    boolean fits(EdgeKey edge, List<Value> values) {
        if (edge.type() != label.id() || values.size() != keys.length) {
            return false;
        }
        for (int i = 0; i < keys.length; i++) {
            Value value = values.get(i);
            if (value.value().getClass() != classes[i] || !value.key().equals(keys[i])) {
                return false;
            }
        }
        return context.existing.labelOf(edge.source()) == from && context.existing.labelOf(edge.target()) == to;
    }

    /** The row of one more edge that {@link #fits}. */
    byte[] add(List<Value> values) {
        for (int i = 0; i < columns.length; i++) {
            slots[columns[i].position()] =
                    columns[i].type().toSlot(values.get(i).value());
        }
        byte[] row = label.rows().encode(slots);
        edges++;
        return row;
    }

    /** Adds up what the edges so far change, once. */
    void moveCountsTo(LongLongHashMap counters) {
        for (int i = 0; i < counts.length; i += 2) {
            counters.addTo(counts[i], edges * counts[i + 1]);
        }
        edges = 0;
    }
}
