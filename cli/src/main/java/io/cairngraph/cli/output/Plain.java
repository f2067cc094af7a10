package io.cairngraph.cli.output;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.Date;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.apache.tinkerpop.shaded.jackson.core.JsonFactory;
import org.apache.tinkerpop.shaded.jackson.core.JsonGenerator;
import org.jspecify.annotations.Nullable;

/** Results as JSON has them: null, booleans, numbers, strings, lists, and maps with string keys. */
public final class Plain {
    private static final JsonFactory JSON = new JsonFactory();

    /** A vertex or an edge: {@code id}, {@code label}, for an edge {@code from} and {@code to}, and its properties. */
    record Item(Map<String, @Nullable Object> header, Map<String, @Nullable Object> properties) {}

    private Plain() {}

    /** Reads all that it needs of the result now, so what it gives outlives the transaction. */
    public static @Nullable Object of(@Nullable Object result) {
        if (result == null || result instanceof String || result instanceof Boolean || result instanceof Number) {
            return result;
        } else if (result instanceof Property<?> property) {
            return ofMap(ordered("key", property.key(), "value", property.value()));
        } else if (result instanceof Element element) {
            return ofElement(element);
        } else if (result instanceof Map<?, ?> map) {
            return ofMap(map);
        } else if (result instanceof Map.Entry<?, ?> entry) {
            // This is also how a server sends one.
            return ofMap(Collections.singletonMap(entry.getKey(), entry.getValue()));
        } else if (result instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        } else if (result instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.duplicate().get(bytes);
            return of(bytes);
        } else if (result instanceof Iterable || result.getClass().isArray()) {
            List<@Nullable Object> items = new ArrayList<>();
            for (Iterator<?> each = IteratorUtils.asIterator(result); each.hasNext(); ) {
                items.add(of(each.next()));
            }
            return items;
        }
        return result instanceof Date date ? date.toInstant().toString() : result.toString();
    }

    private static Item ofElement(Element element) {
        Map<String, @Nullable Object> header = ordered("id", of(element.id()), "label", element.label());
        if (element instanceof Edge edge) {
            header.putAll(ordered(
                    "from", of(edge.outVertex().id()), "to", of(edge.inVertex().id())));
        }
        // By name, since the wire does not keep their order.
        Map<String, List<@Nullable Object>> values = new TreeMap<>();
        element.properties()
                .forEachRemaining(property -> values.computeIfAbsent(property.key(), key -> new ArrayList<>())
                        .add(of(property.value())));
        Map<String, @Nullable Object> properties = new LinkedHashMap<>();
        values.forEach((key, all) -> properties.put(key, all.size() == 1 ? all.get(0) : all));
        return new Item(header, properties);
    }

    /** A string keeps its name. Another key that reads the same, as {@code T.id} beside {@code "id"}, gets a tilde. */
    static Map<String, @Nullable Object> ofMap(Map<?, ?> map) {
        Set<Object> strings = new HashSet<>(map.keySet());
        Map<String, @Nullable Object> plain = new LinkedHashMap<>();
        map.forEach((key, value) -> {
            String name = String.valueOf(key);
            while (!(key instanceof String) && (strings.contains(name) || plain.containsKey(name))) {
                name = "~" + name;
            }
            plain.put(name, of(value));
        });
        return plain;
    }

    static Map<String, @Nullable Object> ordered(
            String key, @Nullable Object value, String next, @Nullable Object nextValue) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        map.put(key, value);
        map.put(next, nextValue);
        return map;
    }

    /** One line of JSON for a value that {@link #of} gave. NaN and the infinities are strings. */
    public static String json(@Nullable Object plain) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            write(plain, json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(@Nullable Object plain, JsonGenerator json) throws IOException {
        if (plain instanceof Item item) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>(item.header());
            fields.put("properties", item.properties());
            write(fields, json);
        } else if (plain instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                json.writeFieldName(entry.getKey().toString());
                write(entry.getValue(), json);
            }
            json.writeEndObject();
        } else if (plain instanceof List<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(item, json);
            }
            json.writeEndArray();
        } else {
            json.writeObject(plain);
        }
    }
}
