package io.cairngraph.process.service;

import io.cairngraph.Index;
import io.cairngraph.IndexType;
import io.cairngraph.LabelSchema;
import io.cairngraph.Multiplicity;
import io.cairngraph.PropertySchema;
import io.cairngraph.Ttl;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.codec.ValueType;
import io.cairngraph.engine.admin.IndexBuilder;
import io.cairngraph.engine.admin.LabelChanges;
import io.cairngraph.engine.admin.LabelSchemas;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;

/** Indexes, declarations and TTLs as maps: the same in a service's parameters, its results and a schema file. */
final class SchemaMaps {
    static final Map<String, String> LABEL = Map.of("on", "vertex (the default) or edge", "label", "the label's name");
    static final Map<String, String> INDEX = withLabel(Map.of(
            "keys",
            "the keys, in order; on edges also ~from and ~to",
            "unique",
            "whether two elements may not share the values",
            "name",
            "a name, instead of label(keys)",
            "type",
            "ordered (the default), text, geo or vector",
            "analyzer",
            "for text: how it is cut into words; standard by default",
            "substrings",
            "for text: whether it also serves containing and endingWith, as it does by default",
            "dimensions",
            "for vectors: their length",
            "metric",
            "for vectors: cosine (the default), dot or euclidean"));
    static final Map<String, String> DECLARATION = withLabel(Map.of(
            "properties", "a list of maps with key, and perhaps type, required, default and cardinality",
            "multiplicity", "for edges: multi (the default), simple, many2one, one2many or one2one",
            "ends", "for edges: a list of maps with from and to, the vertex labels that they may join",
            "strict", "whether keys that are not declared are refused"));
    static final Map<String, String> TTL = withLabel(Map.of(
            "seconds", "how long an element lives",
            "key", "the property whose time that counts from; without it, the element's last write",
            "unit", "what a number under the key counts since the epoch: seconds (the default), milliseconds, ..."));

    private static final List<String> INDEX_OPTIONS = List.of("analyzer", "substrings", "dimensions", "metric");
    private static final String ANY = "any";

    private SchemaMaps() {}

    static Map<String, String> withLabel(Map<String, String> parameters) {
        Map<String, String> all = new HashMap<>(LABEL);
        all.putAll(parameters);
        return Map.copyOf(all);
    }

    static Map<String, Object> label(boolean isOnEdges, String label) {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("on", ElementKind.of(isOnEdges).toString());
        map.put("label", label);
        return map;
    }

    static Index index(Arguments arguments) {
        Map<String, Object> options = new HashMap<>();
        INDEX_OPTIONS.forEach(
                name -> arguments.optional(name, Object.class).ifPresent(value -> options.put(name, value)));
        Index index = new Index(
                arguments.kind() == ElementKind.EDGE,
                arguments.required("label", String.class),
                arguments.texts("keys"),
                arguments.flag("unique"),
                arguments.optional("name", String.class).orElse(null),
                arguments.choice("type", IndexType.values(), IndexType.ORDERED),
                options);
        IndexBuilder.validate(index);
        return index;
    }

    static Map<String, Object> of(Index index) {
        Map<String, Object> map = new LinkedHashMap<>();
        map.compute("name", (name, absent) -> index.name());
        map.putAll(label(index.isOnEdges(), index.label()));
        map.put("keys", new ArrayList<>(index.keys()));
        if (index.type() == IndexType.ORDERED) {
            map.put("unique", index.unique());
        } else {
            map.put("type", index.type().toString());
            map.putAll(new TreeMap<>(index.options()));
        }
        return map;
    }

    static Ttl ttl(Arguments arguments) {
        Ttl ttl = new Ttl(
                arguments.seconds("seconds"),
                arguments.optional("key", String.class).orElse(null),
                arguments.choice("unit", TimeUnit.values(), TimeUnit.SECONDS));
        LabelChanges.validate(arguments.required("label", String.class), ttl);
        return ttl;
    }

    static Map<String, Object> of(Ttl ttl) {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("seconds", seconds(ttl.duration()));
        if (ttl.key() != null) {
            map.put("key", ttl.key());
            map.put("unit", ttl.unit().name().toLowerCase(Locale.ROOT));
        }
        return map;
    }

    /** A Long, unless it has a fraction. */
    static Object seconds(Duration duration) {
        long millis = duration.toMillis();
        return millis % 1000 == 0 ? (Object) (millis / 1000) : (Object) (millis / 1000.0);
    }

    static LabelSchema declaration(Arguments arguments) {
        LabelSchema schema = new LabelSchema(
                arguments.kind() == ElementKind.EDGE,
                arguments.required("label", String.class),
                arguments.each("properties", Set.of("key", "type", "required", "default", "cardinality")).stream()
                        .map(SchemaMaps::property)
                        .toList(),
                arguments.choice("multiplicity", Multiplicity.values(), Multiplicity.MULTI),
                arguments.each("ends", Set.of("from", "to")).stream()
                        .map(ends -> new LabelSchema.Ends(
                                ends.required("from", String.class), ends.required("to", String.class)))
                        .toList(),
                arguments.flag("strict"));
        LabelSchemas.validate(schema);
        return schema;
    }

    private static PropertySchema property(Arguments arguments) {
        Class<?> type = type(arguments);
        Object value = arguments.optional("default", Object.class).orElse(null);
        try {
            // JSON has no such values, so they come as text.
            if (value instanceof String text && (type == UUID.class || type == OffsetDateTime.class)) {
                value = type == UUID.class ? UUID.fromString(text) : OffsetDateTime.parse(text);
            }
        } catch (IllegalArgumentException | DateTimeException e) {
            throw arguments.invalid("default", "a " + title(type));
        }
        return new PropertySchema(
                arguments.required("key", String.class),
                type,
                arguments.flag("required"),
                value,
                arguments.choice("cardinality", Cardinality.values(), Cardinality.single));
    }

    private static Class<?> type(Arguments arguments) {
        String title = arguments.optional("type", String.class).orElse(ANY);
        for (ValueType type : ValueType.values()) {
            if (type.title().equalsIgnoreCase(title)) {
                return type.javaClass();
            }
        }
        if (!title.equals(ANY)) {
            throw arguments.invalid(
                    "type",
                    Arrays.stream(ValueType.values())
                            .map(ValueType::title)
                            .collect(Collectors.joining(", ", "one of any, ", "")));
        }
        return Object.class;
    }

    private static String title(Class<?> type) {
        ValueType known = ValueType.ofClass(type);
        return known == null ? ANY : known.title();
    }

    static Map<String, Object> of(LabelSchema schema) {
        Map<String, Object> map = label(schema.isOnEdges(), schema.label());
        map.put("strict", schema.strict());
        if (schema.isOnEdges()) {
            map.put("multiplicity", schema.multiplicity().toString());
            map.put("ends", listOf(schema.ends(), SchemaMaps::of));
        }
        map.put("properties", listOf(schema.properties(), SchemaMaps::of));
        return map;
    }

    static Map<String, Object> of(LabelSchema.Ends ends) {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("from", ends.from());
        map.put("to", ends.to());
        return map;
    }

    static Map<String, Object> of(PropertySchema property) {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("key", property.key());
        map.put("type", title(property.type()));
        if (property.required()) {
            map.put("required", true);
        }
        map.compute("default", (name, absent) -> property.defaultValue());
        if (property.cardinality() != Cardinality.single) {
            map.put("cardinality", property.cardinality().name());
        }
        return map;
    }

    /** An {@link ArrayList}, which every serializer knows. */
    static <V> List<Map<String, Object>> listOf(Collection<V> items, Function<V, Map<String, Object>> describe) {
        return items.stream().map(describe).collect(Collectors.toCollection(ArrayList::new));
    }
}
