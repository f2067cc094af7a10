package io.cairngraph.server.wire;

import io.cairngraph.server.settings.Limits;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.OffsetDateTime;
import java.util.Date;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.apache.tinkerpop.gremlin.structure.io.graphson.AbstractObjectDeserializer;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONMapper;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.shaded.jackson.core.JsonGenerator;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.databind.BeanDescription;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationConfig;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationContext;
import org.apache.tinkerpop.shaded.jackson.databind.JsonDeserializer;
import org.apache.tinkerpop.shaded.jackson.databind.JsonSerializer;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.apache.tinkerpop.shaded.jackson.databind.SerializerProvider;
import org.apache.tinkerpop.shaded.jackson.databind.deser.BeanDeserializerModifier;
import org.apache.tinkerpop.shaded.jackson.databind.jsontype.TypeSerializer;
import org.apache.tinkerpop.shaded.jackson.databind.module.SimpleModule;
import org.jspecify.annotations.Nullable;

/** One version of GraphSON, with or without types. */
final class GraphSonFormat implements Format {
    private static final Pattern REQUEST_ID =
            Pattern.compile("\"requestId\".{0,60}?(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})");
    /** A child traversal costs five levels of JSON, and so does the message around the query, roughly. */
    private static final int JSON_LEVELS = 5;

    private final ObjectMapper mapper;
    private final ObjectMapper oldDatesMapper;

    /** @param version finishes a builder into the mapper of one version's message serializer */
    GraphSonFormat(Limits limits, Function<GraphSONMapper.Builder, ObjectMapper> version) {
        mapper = version.apply(GraphSONMapper.build()
                .maxNestingDepth((limits.nestingDepth() + 4) * JSON_LEVELS)
                .maxStringLength(limits.requestSize()));
        mapper.registerModule(new SimpleModule("cairn-requests")
                .addDeserializer(BulkSet.class, new NoBulkSets())
                .setDeserializerModifier(new OldStrategies()));
        oldDatesMapper = version.apply(GraphSONMapper.build());
        oldDatesMapper.registerModule(
                new SimpleModule("cairn-old-dates").addSerializer(OffsetDateTime.class, new AsDate()));
    }

    @Override
    public RequestMessage read(byte[] request) throws IOException {
        return mapper.readValue(request, RequestMessage.class);
    }

    @Override
    public @Nullable UUID idOfUnreadable(byte[] request) {
        Matcher id = REQUEST_ID.matcher(new String(request, StandardCharsets.ISO_8859_1));
        return id.find() ? UUID.fromString(id.group(1)) : null;
    }

    @Override
    public void write(ResponseMessage response, boolean oldDates, ByteBuf target) throws IOException {
        OutputStream stream = new ByteBufOutputStream(target);
        (oldDates ? oldDatesMapper : mapper).writeValue(stream, response);
    }

    private static final class NoBulkSets extends JsonDeserializer<BulkSet<?>> {
        @Override
        public BulkSet<?> deserialize(JsonParser parser, DeserializationContext context) {
            throw Formats.bulkSetRefused();
        }
    }

    /** Before 3.8 a strategy was its bare settings; since then they are under {@code conf}. */
    private static final class OldStrategies extends BeanDeserializerModifier {
        private static final long serialVersionUID = 1;

        @Override
        public JsonDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription type, JsonDeserializer<?> deserializer) {
            if (!TraversalStrategy.class.isAssignableFrom(type.getBeanClass())
                    || !(deserializer instanceof AbstractObjectDeserializer<?> current)) {
                return deserializer;
            }
            return new AbstractObjectDeserializer<>(Object.class) {
                @Override
                public Object createObject(Map<String, Object> fields) {
                    return current.createObject(fields.containsKey("conf") ? fields : Map.of("conf", fields));
                }
            };
        }
    }

    private static final class AsDate extends JsonSerializer<OffsetDateTime> {
        @Override
        public void serialize(OffsetDateTime time, JsonGenerator json, SerializerProvider provider) throws IOException {
            provider.defaultSerializeValue(Date.from(time.toInstant()), json);
        }

        @Override
        public void serializeWithType(
                OffsetDateTime time, JsonGenerator json, SerializerProvider provider, TypeSerializer types)
                throws IOException {
            serialize(time, json, provider);
        }
    }
}
