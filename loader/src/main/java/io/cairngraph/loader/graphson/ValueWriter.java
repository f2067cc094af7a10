package io.cairngraph.loader.graphson;

import io.cairngraph.loader.input.Json;
import io.cairngraph.loader.output.Losses;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONMapper;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONVersion;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONXModuleV3;
import org.apache.tinkerpop.shaded.jackson.core.JsonGenerator;
import org.apache.tinkerpop.shaded.jackson.core.json.JsonWriteFeature;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.apache.tinkerpop.shaded.jackson.databind.SerializationFeature;
import org.jspecify.annotations.Nullable;

/** Writes values as GraphSON 3, and records the few that it has no type for. */
public final class ValueWriter {
    private final ObjectMapper mapper = GraphSONMapper.build()
            .version(GraphSONVersion.V3_0)
            .addCustomModule(GraphSONXModuleV3.build())
            .create()
            .createMapper()
            .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);
    private final Losses losses;

    public ValueWriter(Losses losses) {
        this.losses = losses;
    }

    /** In ASCII, so that it survives inside XML. */
    public String toText(String key, Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = Json.FACTORY.createGenerator(text)) {
            write(json.enable(JsonWriteFeature.ESCAPE_NON_ASCII.mappedFeature()), key, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    void write(JsonGenerator json, String key, @Nullable Object value) throws IOException {
        if (value instanceof String text) {
            json.writeString(text);
        } else if (value instanceof Integer || value instanceof Long) {
            start(json, value instanceof Long ? "g:Int64" : "g:Int32").writeNumber(((Number) value).longValue());
            json.writeEndObject();
        } else if (value instanceof Map<?, ?> map) {
            List<@Nullable Object> pairs = new ArrayList<>();
            map.forEach((name, item) -> {
                pairs.add(name);
                pairs.add(item);
            });
            writeItems(json, key, "g:Map", pairs);
        } else if (value instanceof Collection<?> items) {
            writeItems(json, key, items instanceof Set ? "g:Set" : "g:List", items);
        } else if (value != null && value.getClass().isArray()) {
            write(json, key, withoutArray(key, value));
        } else {
            if (value instanceof Timestamp time && time.getNanos() % 1_000_000 != 0) {
                losses.lost(key, "parts of a millisecond in a Timestamp");
            }
            mapper.writeValue(json, value);
        }
    }

    private Object withoutArray(String key, Object array) {
        if (array instanceof byte[] bytes) {
            losses.changed(key, "byte arrays are written as ByteBuffers");
            return ByteBuffer.wrap(bytes);
        }
        losses.changed(key, "arrays are written as lists");
        List<@Nullable Object> items = new ArrayList<>();
        for (int i = 0; i < Array.getLength(array); i++) {
            items.add(Array.get(array, i));
        }
        return items;
    }

    private void writeItems(JsonGenerator json, String key, String type, Collection<?> items) throws IOException {
        start(json, type).writeStartArray();
        for (Object item : items) {
            write(json, key, item);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static JsonGenerator start(JsonGenerator json, String type) throws IOException {
        json.writeStartObject();
        json.writeStringField("@type", type);
        json.writeFieldName("@value");
        return json;
    }
}
