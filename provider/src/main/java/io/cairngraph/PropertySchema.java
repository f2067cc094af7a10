package io.cairngraph;

import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.jspecify.annotations.Nullable;

/**
 * What a label demands of one key.
 *
 * @param type the class of its values, such as {@code Long.class} or {@code List.class}; {@code Object.class} for any
 * @param defaultValue what a new element gets if it is given no value
 * @param cardinality also what {@code property(key, value)} uses for this key on this label
 */
public record PropertySchema(
        String key,
        Class<?> type,
        boolean required,
        @Nullable Object defaultValue,
        Cardinality cardinality) {
    public static PropertySchema of(String key, Class<?> type) {
        return new PropertySchema(key, type, false, null, Cardinality.single);
    }

    public PropertySchema asRequired() {
        return new PropertySchema(key, type, true, defaultValue, cardinality);
    }

    /** A boolean, number, string, UUID or {@code OffsetDateTime}. */
    public PropertySchema withDefault(Object value) {
        return new PropertySchema(key, type, required, value, cardinality);
    }

    public PropertySchema withCardinality(Cardinality newCardinality) {
        return new PropertySchema(key, type, required, defaultValue, newCardinality);
    }
}
