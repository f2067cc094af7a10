package io.cairngraph.engine.bulk;

import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;

/** One value of a property on its way in. Cardinality and meta-properties count only on a vertex. */
public record Value(String key, Object value, Cardinality cardinality, Map<String, Object> meta) {
    public static Value single(String key, Object value) {
        return new Value(key, value, Cardinality.single, Map.of());
    }

    public static Value member(String key, Object value) {
        return new Value(key, value, Cardinality.set, Map.of());
    }
}
