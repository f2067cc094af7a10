package io.cairngraph.engine.bulk;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.engine.record.Conformance;
import io.cairngraph.engine.record.EdgeRows;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns an edge's values into its row, and writes it. For one thread at a time. */
record EdgeWriter(LoadContext context, ElementWrites writes) {
    boolean isKnown(@Nullable String label) {
        return context.catalog.label(ElementKind.EDGE, label != null ? label : context.defaultLabel(ElementKind.EDGE))
                != null;
    }

    Label label(@Nullable String name) {
        return context.label(ElementKind.EDGE, name);
    }

    /**
     * Returns the new row.
     *
     * @param given what the load has given the edge so far, by key id; the values are added to it
     */
    byte[] write(Label label, EdgeKey edge, byte @Nullable [] before, Map<Integer, Object> given, List<Value> values) {
        for (int i = 0; i < values.size(); i++) {
            Value value = values.get(i);
            Object first = given.put(context.keyId(value.key()), value.value());
            if (first != null && !Objects.deepEquals(first, value.value())) {
                throw LoadContext.secondValue(value, first);
            }
        }
        Map<Integer, Object> all = given;
        if (before != null) {
            all = EdgeRows.decode(label, before);
            all.putAll(given);
        } else if (label.rules().newest() != null) {
            // On a copy, since a later row may still give the key a value.
            all = new LinkedHashMap<>(given);
            Conformance.addDefaults(label, all);
        }
        byte[] after = EdgeRows.encode(context.catalog, label, all);
        writes.edge(label, edge, before, after);
        return after;
    }

    /** Returns the row. */
    byte[] writeNew(Label label, EdgeKey edge, @Nullable Object id, List<Value> values) {
        byte[] row = writes.edgeOfKnownShape(label, edge, id, values);
        if (row == null) {
            Map<Integer, Object> given = new LinkedHashMap<>();
            if (id != null) {
                given.put(Reserved.ID, id);
            }
            row = write(label, edge, null, given, values);
            writes.learnShape(label, edge, id, values);
        }
        return row;
    }
}
