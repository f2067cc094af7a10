package io.cairngraph.engine.record;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Ids;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.LabelRules;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Occurrence;
import io.cairngraph.codec.ValueType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An edge's properties as its row. Values for which the label has no column left share one overflow column. */
public final class EdgeRows {
    private EdgeRows() {}

    /** Takes the values by key id, with the supplied id, if any, under {@link Reserved#ID}. */
    public static byte[] encode(Catalog catalog, Label label, Map<Integer, Object> values) {
        RowBuilder builder = new RowBuilder(catalog, label);
        Map<Integer, Object> overflow = new LinkedHashMap<>();
        LabelRules rules = label.rules();
        values.forEach((keyId, given) -> {
            Object value = rules.convert(keyId, given);
            if (!builder.put(keyId, value, Integer.MAX_VALUE)) {
                catalog.ensureOutsideColumn(label, keyId, ValueType.of(value));
                overflow.put(keyId, value);
            }
        });
        if (!overflow.isEmpty()) {
            builder.put(Reserved.OVERFLOW, overflow, Integer.MAX_VALUE);
        }
        return builder.build();
    }

    /** As {@link #encode} takes them, freshly decoded. */
    public static Map<Integer, Object> decode(Label label, byte[] row) {
        Map<Integer, Object> values = label.rows().readAll(row);
        Object overflow = values.remove(Reserved.OVERFLOW);
        if (overflow != null) {
            values.putAll(live(label, row, overflow));
        }
        return values;
    }

    /** The values of all of the user's keys, in the form that a vertex gives its own. */
    public static List<Occurrence> properties(Label label, byte[] row) {
        List<Occurrence> properties = new ArrayList<>();
        decode(label, row).forEach((keyId, value) -> VertexRecord.addUnlessReserved(properties, keyId, value));
        return properties;
    }

    public static @Nullable Object value(Label label, byte[] row, int keyId) {
        Object value = label.rows().read(row, keyId);
        return value != null ? value : overflow(label, row).get(keyId);
    }

    public static @Nullable Object suppliedId(Label label, byte[] row) {
        return label.rows().read(row, Reserved.ID);
    }

    public static Object id(Ids ids, Label label, EdgeKey edge, byte[] row) {
        Object supplied = suppliedId(label, row);
        return supplied != null ? supplied : ids.ofEdge(edge);
    }

    public static Map<Integer, Object> overflow(Label label, byte[] row) {
        Object overflow = label.rows().read(row, Reserved.OVERFLOW);
        return overflow == null ? Map.of() : live(label, row, overflow);
    }

    private static Map<Integer, Object> live(Label label, byte[] row, Object overflow) {
        Map<Integer, Object> values = Occurrence.byKeyId(overflow);
        values.keySet().removeIf(keyId -> label.rows().isDropped(row, keyId));
        return values;
    }
}
