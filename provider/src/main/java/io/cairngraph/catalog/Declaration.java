package io.cairngraph.catalog;

import io.cairngraph.Multiplicity;
import io.cairngraph.codec.Fields;
import io.cairngraph.codec.ValueType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.jspecify.annotations.Nullable;

/** A label's declared schema, by the ids of its keys and labels, so that a rename leaves it whole. */
public record Declaration(Map<Integer, KeyRule> keys, Multiplicity multiplicity, Set<Join> ends, boolean strict) {
    /** What is demanded of one key. Without a type, any will do. */
    public record KeyRule(
            @Nullable ValueType type,
            boolean required,
            @Nullable Object defaultValue,
            Cardinality cardinality) {}

    /** The ids of the labels of a source and a target. */
    public record Join(int from, int to) {}

    /** Keeps the order in which they were declared. */
    public Declaration {
        keys = Collections.unmodifiableMap(new LinkedHashMap<>(keys));
        ends = Collections.unmodifiableSet(new LinkedHashSet<>(ends));
    }

    public Declaration without(Collection<Integer> keyIds) {
        Map<Integer, KeyRule> fewer = new LinkedHashMap<>(keys);
        keyIds.forEach(fewer::remove);
        return new Declaration(fewer, multiplicity, ends, strict);
    }

    public boolean joins(Label vertexLabel) {
        return ends.stream().anyMatch(join -> join.from() == vertexLabel.id() || join.to() == vertexLabel.id());
    }

    public Map<String, Object> encode() {
        List<Map<String, Object>> rules = new ArrayList<>();
        keys.forEach((keyId, rule) -> {
            Map<String, Object> fields = new TreeMap<>(Map.of(
                    "key",
                    keyId,
                    "type",
                    rule.type() == null ? 0 : rule.type().code(),
                    "required",
                    rule.required(),
                    "cardinality",
                    rule.cardinality().name()));
            fields.compute("default", (name, absent) -> rule.defaultValue());
            rules.add(fields);
        });
        return new TreeMap<>(Map.of(
                "keys",
                rules,
                "multiplicity",
                multiplicity.name(),
                "ends",
                ends.stream()
                        .map(join -> Map.of("from", join.from(), "to", join.to()))
                        .toList(),
                "strict",
                strict));
    }

    public static Declaration decode(Fields fields) {
        Map<Integer, KeyRule> keys = new LinkedHashMap<>();
        for (Fields rule : fields.list("keys")) {
            int type = rule.get("type", Integer.class);
            keys.put(
                    rule.get("key", Integer.class),
                    new KeyRule(
                            type == 0 ? null : ValueType.ofCode(type),
                            rule.get("required", Boolean.class),
                            rule.find("default", Object.class),
                            Cardinality.valueOf(rule.get("cardinality", String.class))));
        }
        Set<Join> ends = new LinkedHashSet<>();
        fields.list("ends")
                .forEach(join -> ends.add(new Join(join.get("from", Integer.class), join.get("to", Integer.class))));
        return new Declaration(
                keys,
                Multiplicity.valueOf(fields.get("multiplicity", String.class)),
                ends,
                fields.get("strict", Boolean.class));
    }
}
