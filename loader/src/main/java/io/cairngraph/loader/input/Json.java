package io.cairngraph.loader.input;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.shaded.jackson.annotation.JsonRawValue;
import org.apache.tinkerpop.shaded.jackson.annotation.JsonValue;
import org.apache.tinkerpop.shaded.jackson.core.JsonFactory;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.core.JsonToken;
import org.apache.tinkerpop.shaded.jackson.core.StreamReadConstraints;
import org.apache.tinkerpop.shaded.jackson.core.StreamReadFeature;
import org.apache.tinkerpop.shaded.jackson.core.json.JsonReadFeature;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.apache.tinkerpop.shaded.jackson.databind.module.SimpleModule;
import org.apache.tinkerpop.shaded.jackson.databind.ser.std.ToStringSerializer;
import org.jspecify.annotations.Nullable;

/** A small piece of JSON as maps and lists, in which a number stays text until its type is known. */
public final class Json {
    public static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(1 << 27)
                    .maxNumberLength(10_000)
                    .maxNestingDepth(300)
                    .build())
            .build();

    public record Numeral(String text, boolean whole) {
        @JsonValue
        @JsonRawValue
        @Override
        public String toString() {
            return text;
        }
    }

    private Json() {}

    /** The value on whose first token the parser stands. */
    public static @Nullable Object read(JsonParser parser) throws IOException {
        return read(parser, false);
    }

    /** As {@link #read}, with each number in the narrowest of int, long and BigInteger, or a double. */
    public static @Nullable Object plain(JsonParser parser) throws IOException {
        return read(parser, true);
    }

    /** Throws {@link IllegalArgumentException} unless the text is one value, and not null. */
    public static Object plain(String text) {
        try (JsonParser parser = FACTORY.createParser(text)) {
            Object value = parser.nextToken() == null ? null : plain(parser);
            if (value != null && parser.nextToken() == null) {
                return value;
            }
        } catch (IOException e) {
            throw new IllegalArgumentException(TextType.quote(text) + " is not JSON", e);
        }
        throw new IllegalArgumentException(TextType.quote(text) + " is not one JSON value");
    }

    private static @Nullable Object read(JsonParser parser, boolean numbers) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                members.put(name, read(parser, numbers));
            }
            return members;
        }
        if (token == JsonToken.START_ARRAY) {
            List<@Nullable Object> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(read(parser, numbers));
            }
            return items;
        }
        if (token.isNumeric()) {
            return numbers
                    ? parser.getNumberValue()
                    : new Numeral(parser.getText(), token == JsonToken.VALUE_NUMBER_INT);
        }
        return token.isBoolean()
                ? (Object) parser.getBooleanValue()
                : token == JsonToken.VALUE_NULL ? null : parser.getText();
    }

    /** What {@link #read} read, as JSON again. */
    public static String write(Object json) {
        try {
            return Writing.MAPPER.writeValueAsString(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Loaded only when a row is bad, since a mapper is slow to start. */
    private static final class Writing {
        static final ObjectMapper MAPPER = new ObjectMapper()
                .registerModule(new SimpleModule()
                        .addSerializer(TemporalAccessor.class, ToStringSerializer.instance)
                        .addSerializer(TemporalAmount.class, ToStringSerializer.instance));
    }

    /** The members of an object; none for null. */
    public static Map<?, ?> object(@Nullable Object json) {
        if (json != null && !(json instanceof Map)) {
            throw new IllegalArgumentException(TextType.quote(json) + " stands where a JSON object should");
        }
        return json == null ? Map.of() : (Map<?, ?>) json;
    }

    public static List<?> array(@Nullable Object json) {
        if (json instanceof List<?> items) {
            return items;
        }
        throw new IllegalArgumentException(TextType.quote(String.valueOf(json)) + " stands where a JSON array should");
    }
}
