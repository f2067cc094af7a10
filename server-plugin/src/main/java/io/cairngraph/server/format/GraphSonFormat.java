package io.cairngraph.server.format;

import io.cairngraph.server.query.Driver;
import io.cairngraph.server.settings.Limits;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONMapper;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.shaded.jackson.core.JsonGenerator;
import org.apache.tinkerpop.shaded.jackson.core.io.SerializedString;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.apache.tinkerpop.shaded.jackson.databind.SerializationFeature;
import org.apache.tinkerpop.shaded.jackson.databind.module.SimpleModule;
import org.jspecify.annotations.Nullable;

/** One version of GraphSON, with or without types. */
final class GraphSonFormat implements Format {
    private static final Pattern REQUEST_ID =
            Pattern.compile("\"requestId\".{0,60}?(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})");
    /** A child traversal costs five levels of JSON, and so does the message around the query, roughly. */
    private static final int JSON_LEVELS = 5;

    /** Stands for the results in a response that is then cut in two. */
    private static final String RESULTS = "results go here";

    private final ObjectMapper mapper;
    private final Dialect.Encoding encoding;
    private final Function<GraphSONMapper.Builder, ObjectMapper> version;
    private final Map<Dialect, ObjectMapper> writers = new ConcurrentHashMap<>();

    /** @param version finishes a builder into the mapper of one version's message serializer */
    GraphSonFormat(Limits limits, Dialect.Encoding encoding, Function<GraphSONMapper.Builder, ObjectMapper> version) {
        this.encoding = encoding;
        this.version = version;
        mapper = version.apply(GraphSONMapper.build()
                        .addCustomModule(new JanusPredicates())
                        .maxNestingDepth((limits.nestingDepth() + 4) * JSON_LEVELS)
                        .maxStringLength(limits.requestSize()))
                .registerModule(new GraphSonRequests());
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
    public void write(ResponseMessage response, Driver driver, OutputStream target) throws IOException {
        writerFor(driver).writeValue(target, response);
    }

    @Override
    public void writeResults(List<?> results, boolean first, Driver driver, OutputStream target) throws IOException {
        try (JsonGenerator json = writerFor(driver).createGenerator(target)) {
            if (!first && !results.isEmpty()) {
                json.writeRaw(',');
            }
            json.setRootValueSeparator(new SerializedString(","));
            for (Object result : results) {
                json.writeObject(result);
            }
        }
    }

    @Override
    public Envelope envelope(UUID requestId, int resultCount) throws IOException {
        String whole = mapper.writeValueAsString(
                ResponseMessage.build(requestId).result(List.of(RESULTS)).create());
        int start = whole.indexOf('"' + RESULTS);
        return new Envelope(
                whole.substring(0, start).getBytes(StandardCharsets.UTF_8),
                whole.substring(start + RESULTS.length() + 2).getBytes(StandardCharsets.UTF_8));
    }

    private ObjectMapper writerFor(Driver driver) {
        return writers.computeIfAbsent(
                Dialect.of(driver, encoding),
                dialect -> version.apply(GraphSONMapper.build())
                        .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
                        .registerModule(
                                new SimpleModule("cairn-results").setSerializerModifier(new GraphSonResults(dialect))));
    }
}
