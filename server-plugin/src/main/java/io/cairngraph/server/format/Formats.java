package io.cairngraph.server.format;

import io.cairngraph.server.query.KnownClasses;
import io.cairngraph.server.query.RequestException;
import io.cairngraph.server.settings.Limits;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.TraversalStrategyProxy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.OptionsStrategy;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONMapper;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONVersion;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONXModuleV2;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONXModuleV3;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerIoRegistryV2;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerIoRegistryV3;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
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
public final class Formats {
    public static final String TEXT = "text/plain";

    private static final String UNTYPED = ";types=false";

    private final Limits limits;

    /** In the order in which they are offered to a client that accepts several. */
    private final Map<String, Supplier<Format>> makers = new LinkedHashMap<>();

    private final Map<String, Format> made = new ConcurrentHashMap<>();

    public Formats(Limits limits) {
        this.limits = limits;
        for (String name : List.of(SerTokens.MIME_JSON, SerTokens.MIME_GRAPHSON_V3)) {
            addGraphSon(name, builder -> new GraphSONMessageSerializerV3(version3(builder)).getMapper());
            addGraphSon(
                    name + UNTYPED, builder -> new GraphSONUntypedMessageSerializerV3(version3(builder)).getMapper());
        }
        addGraphSon(
                SerTokens.MIME_GRAPHSON_V2, builder -> new GraphSONMessageSerializerV2(version2(builder)).getMapper());
        addGraphSon(
                SerTokens.MIME_GRAPHSON_V2_UNTYPED,
                builder -> new GraphSONUntypedMessageSerializerV2(version2(builder)).getMapper());
        addGraphSon(
                SerTokens.MIME_GRAPHSON_V1_UNTYPED, builder -> new GraphSONUntypedMessageSerializerV1().getMapper());
        makers.put(SerTokens.MIME_GRAPHBINARY_V1, () -> new GraphBinaryFormat(limits.nestingDepth(), false));
        makers.put(
                SerTokens.MIME_GRAPHBINARY_V1 + "-stringd", () -> new GraphBinaryFormat(limits.nestingDepth(), true));
    }

    private void addGraphSon(String mediaType, Function<GraphSONMapper.Builder, ObjectMapper> version) {
        Dialect.Encoding encoding =
                mediaType.endsWith(UNTYPED) ? Dialect.Encoding.PLAIN_JSON : Dialect.Encoding.TYPED_JSON;
        makers.put(mediaType, () -> new GraphSonFormat(limits, encoding, version));
    }

    /** Those in which results can be had over HTTP, the usual one first. */
    public List<String> mediaTypes() {
        return Stream.concat(makers.keySet().stream(), Stream.of(TEXT)).toList();
    }

    public ResultWriter resultWriter(String mediaType) {
        return mediaType.equals(TEXT) ? new TextFormat() : get(mediaType);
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

    public @Nullable Format find(String mediaType) {
        Supplier<Format> maker = makers.get(mediaType);
        return maker == null ? null : made.computeIfAbsent(mediaType, unused -> maker.get());
    }

    public Format get(String mediaType) {
        Format format = find(mediaType);
        if (format == null) {
            throw RequestException.invalid("The format %s is not served. Use one of: %s."
                    .formatted(mediaType, String.join(" ", new TreeSet<>(makers.keySet()))));
        }
        return format;
    }

    public RequestMessage read(Format format, byte[] request) {
        try {
            return format.read(request);
        } catch (IOException | RuntimeException | StackOverflowError | LinkageError failure) {
            throw unreadable(failure);
        }
    }

    public RequestException unreadable(Throwable failure) {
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
        String refusal = StringUtils.substringAfter(innermost, RequestException.class.getName() + ": ");
        if (!refusal.isEmpty()) {
            return RequestException.invalid(refusal);
        }
        return new RequestException(
                ResponseStatusCode.REQUEST_ERROR_MALFORMED_REQUEST,
                "The request could not be read: " + StringUtils.abbreviate(innermost, 500));
    }

    /** Writes a part of a reply. */
    public interface Encoder {
        void writeTo(OutputStream target) throws IOException;
    }

    /**
     * Runs the encoder, and throws only what a client can be told.
     *
     * @param before the bytes of the reply so far, which count towards the limit on its size
     */
    public void write(Encoder encoder, OutputStream target, long before) {
        try {
            encoder.writeTo(new OutputStream() {
                private long size = before;

                @Override
                public void write(int oneByte) throws IOException {
                    write(new byte[] {(byte) oneByte});
                }

                @Override
                public void write(byte[] bytes, int offset, int length) throws IOException {
                    size += length;
                    if (size > limits.resultSize()) {
                        throw RequestException.overLimit(
                                ResponseStatusCode.SERVER_ERROR,
                                "The results take more than " + limits.resultSize() + " bytes",
                                "resultSize");
                    }
                    target.write(bytes, offset, length);
                }
            });
        } catch (IOException | RuntimeException failure) {
            RequestException refusal = ExceptionUtils.throwableOfType(failure, RequestException.class);
            throw refusal != null
                    ? refusal
                    : new RequestException(
                            ResponseStatusCode.SERVER_ERROR_SERIALIZATION,
                            "A result could not be serialized: "
                                    + ExceptionUtils.getRootCause(failure).getMessage(),
                            failure);
        }
    }

    /** Options are left alone: they may hold any text, and TinkerPop only passes them on. */
    static TraversalStrategyProxy<?> check(TraversalStrategyProxy<?> strategy) {
        if (strategy.getStrategyClass() != OptionsStrategy.class) {
            Configuration settings = strategy.getConfiguration();
            settings.getKeys().forEachRemaining(key -> KnownClasses.checkSetting(key, settings.getProperty(key)));
        }
        return strategy;
    }

    /** A few bytes of one can stand for any number of items, which TinkerPop would walk while it decodes. */
    static RequestException bulkSetRefused() {
        return RequestException.invalid("A request cannot hold a BulkSet. Send a list or a set.");
    }

    public Limits limits() {
        return limits;
    }
}
