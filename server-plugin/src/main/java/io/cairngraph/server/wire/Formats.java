package io.cairngraph.server.wire;

import io.cairngraph.server.query.RequestException;
import io.cairngraph.server.settings.Limits;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONMapper;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONVersion;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONXModuleV2;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONXModuleV3;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerIoRegistryV2;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerIoRegistryV3;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.apache.tinkerpop.gremlin.util.ser.GraphSONMessageSerializerV2;
import org.apache.tinkerpop.gremlin.util.ser.GraphSONMessageSerializerV3;
import org.apache.tinkerpop.gremlin.util.ser.GraphSONUntypedMessageSerializerV1;
import org.apache.tinkerpop.gremlin.util.ser.GraphSONUntypedMessageSerializerV2;
import org.apache.tinkerpop.gremlin.util.ser.GraphSONUntypedMessageSerializerV3;
import org.apache.tinkerpop.gremlin.util.ser.SerTokens;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.jspecify.annotations.Nullable;

/**
 * The formats by media type, each built when first used. Typed GraphSON 1.0 is left out on purpose: it lets a request
 * name any Java class to instantiate.
 */
final class Formats {
    private final Limits limits;
    private final Map<String, Supplier<Format>> makers;
    private final Map<String, Format> made = new ConcurrentHashMap<>();

    Formats(Limits limits) {
        this.limits = limits;
        Supplier<Format> graphSon3 =
                graphSon(builder -> new GraphSONMessageSerializerV3(version3(builder)).getMapper());
        makers = Map.of(
                SerTokens.MIME_GRAPHBINARY_V1,
                () -> new GraphBinaryFormat(limits.nestingDepth(), false),
                SerTokens.MIME_GRAPHBINARY_V1 + "-stringd",
                () -> new GraphBinaryFormat(limits.nestingDepth(), true),
                SerTokens.MIME_JSON,
                graphSon3,
                SerTokens.MIME_GRAPHSON_V3,
                graphSon3,
                SerTokens.MIME_GRAPHSON_V3_UNTYPED,
                graphSon(builder -> new GraphSONUntypedMessageSerializerV3(version3(builder)).getMapper()),
                SerTokens.MIME_GRAPHSON_V2,
                graphSon(builder -> new GraphSONMessageSerializerV2(version2(builder)).getMapper()),
                SerTokens.MIME_GRAPHSON_V2_UNTYPED,
                graphSon(builder -> new GraphSONUntypedMessageSerializerV2(version2(builder)).getMapper()),
                SerTokens.MIME_GRAPHSON_V1_UNTYPED,
                graphSon(builder -> new GraphSONUntypedMessageSerializerV1().getMapper()));
    }

    private Supplier<Format> graphSon(Function<GraphSONMapper.Builder, ObjectMapper> version) {
        return () -> new GraphSonFormat(limits, version);
    }

    private static GraphSONMapper.Builder version3(GraphSONMapper.Builder builder) {
        return builder.version(GraphSONVersion.V3_0)
                .addCustomModule(GraphSONXModuleV3.build())
                .addRegistry(TinkerIoRegistryV3.instance());
    }

    private static GraphSONMapper.Builder version2(GraphSONMapper.Builder builder) {
        return builder.version(GraphSONVersion.V2_0)
                .addCustomModule(GraphSONXModuleV2.build())
                .addRegistry(TinkerIoRegistryV2.instance());
    }

    @Nullable
    Format find(String mediaType) {
        Supplier<Format> maker = makers.get(mediaType);
        return maker == null ? null : made.computeIfAbsent(mediaType, unused -> maker.get());
    }

    Format get(String mediaType) {
        Format format = find(mediaType);
        if (format == null) {
            throw RequestException.invalid("The format %s is not served. Use one of: %s."
                    .formatted(mediaType, String.join(" ", new TreeSet<>(makers.keySet()))));
        }
        return format;
    }

    RequestMessage read(Format format, byte[] request) {
        try {
            return format.read(request);
        } catch (IOException | RuntimeException | StackOverflowError | LinkageError failure) {
            throw unreadable(failure);
        }
    }

    RequestException unreadable(Throwable failure) {
        Throwable root = ExceptionUtils.getRootCause(failure);
        if (root instanceof RequestException refusal) {
            return refusal;
        }
        // GraphSON's deserializers keep a cause only as text, and quote the request after it.
        String message = Objects.requireNonNullElse(root.getMessage(), root.toString());
        if (root instanceof StackOverflowError || message.contains("nesting depth")) {
            return RequestException.tooDeep(limits.nestingDepth());
        }
        String line = message.lines().findFirst().orElse("");
        String innermost = line.substring(Math.max(0, line.lastIndexOf("Nested exception")));
        return new RequestException(
                ResponseStatusCode.REQUEST_ERROR_MALFORMED_REQUEST,
                "The request could not be read: " + StringUtils.abbreviate(innermost, 500));
    }

    /** Appends a response to a buffer whose greatest capacity is what is left of the limit on a result's size. */
    void write(ResponseWriter format, ResponseMessage response, boolean oldDates, ByteBuf target) {
        try {
            format.write(response, oldDates, target);
        } catch (IOException | RuntimeException failure) {
            Throwable root = ExceptionUtils.getRootCause(failure);
            if (root instanceof IndexOutOfBoundsException
                    && String.valueOf(root.getMessage()).contains("maxCapacity")) {
                throw RequestException.overLimit(
                        ResponseStatusCode.SERVER_ERROR,
                        "The results take more than " + limits.resultSize() + " bytes",
                        "resultSize");
            }
            throw new RequestException(
                    ResponseStatusCode.SERVER_ERROR_SERIALIZATION,
                    "A result could not be serialized: " + root.getMessage(),
                    failure);
        }
    }

    /** A few bytes of one can stand for any number of items, which TinkerPop would walk while it decodes. */
    static RequestException bulkSetRefused() {
        return RequestException.invalid("A request cannot hold a BulkSet. Send a list or a set.");
    }

    Limits limits() {
        return limits;
    }
}
