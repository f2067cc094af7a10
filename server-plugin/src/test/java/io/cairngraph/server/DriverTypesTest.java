package io.cairngraph.server;

import static io.cairngraph.server.RawSocket.request;
import static io.cairngraph.server.RawSocket.status;
import static io.cairngraph.server.TestServer.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.server.query.UserAgent;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.io.Buffer;
import org.apache.tinkerpop.gremlin.structure.io.binary.DataType;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryReader;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.ser.Serializers;
import org.apache.tinkerpop.gremlin.util.ser.binary.ResponseMessageSerializer;
import org.apache.tinkerpop.shaded.jackson.databind.JsonNode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * No driver is sent a type that it cannot read. The tables here are what each driver's source registers as deserializers,
 * and each request carries the {@code User-Agent} that the source builds.
 */
class DriverTypesTest {
    private static final String BINARY_EVERYWHERE =
            "INT LONG STRING DATE TIMESTAMP DOUBLE FLOAT LIST MAP SET UUID EDGE PATH PROPERTY VERTEX"
                    + " VERTEXPROPERTY DIRECTION T TRAVERSER BIGINTEGER BYTE BYTEBUFFER SHORT BOOLEAN BULKSET UNSPECIFIED_NULL";
    private static final Map<String, String> BINARY = Map.of(
            "Python", "BIGDECIMAL CHAR DURATION METRICS TRAVERSALMETRICS MERGE",
            "Go", "BIGDECIMAL DURATION METRICS TRAVERSALMETRICS",
            "dotnet", "BIGDECIMAL CHAR DURATION MERGE",
            "Javascript", "MERGE");
    private static final String GRAPHSON_IN_DOTNET =
            "Traverser Int32 Int64 Float Double Direction UUID Date Timestamp Vertex Edge Property"
                    + " VertexProperty Path T BigDecimal Duration BigInteger Byte ByteBuffer Char Int16 List Set Map BulkSet";

    private static final OffsetDateTime NOON = OffsetDateTime.parse("2024-05-01T12:00:00+02:00");
    private static final List<String> QUERIES = List.of(
            "g.V()",
            "g.E()",
            "g.V().properties()",
            "g.V().elementMap()",
            "g.E().elementMap()",
            "g.V().outE().inV().path()",
            "g.V().out().tree()",
            "g.V().values().fold()",
            "g.V().values().groupCount().unfold()",
            "g.V().aggregate('x').cap('x')",
            "g.E().subgraph('s').cap('s')",
            "g.V().out().profile()",
            "g.V().out().explain()",
            "g.inject(Merge.onCreate)",
            "g.call('cairn.query.list')");

    private static TestServer server;

    @BeforeAll
    static void start(@TempDir Path data) {
        server = new TestServer(data);
        CairnGraph graph = server.server.graph("g");
        Vertex vertex = graph.addVertex("sample");
        Edge edge = vertex.addEdge("self", vertex);
        samples().forEach((key, value) -> {
            vertex.property(key, value).property("again", value);
            edge.property(key, value);
        });
        graph.tx().commit();
    }

    private static Map<String, Object> samples() {
        Map<String, Object> samples = new HashMap<>();
        Stream.of(
                        true,
                        (byte) 1,
                        (short) 2,
                        3,
                        4L,
                        5f,
                        6.0,
                        "text",
                        'c',
                        BigInteger.TEN,
                        new BigDecimal("1.5"),
                        UUID.randomUUID(),
                        NOON,
                        Date.from(NOON.toInstant()),
                        Timestamp.from(NOON.toInstant()),
                        NOON.toInstant(),
                        NOON.toLocalDate(),
                        NOON.toLocalTime(),
                        NOON.toLocalDateTime(),
                        NOON.toZonedDateTime(),
                        NOON.toOffsetTime(),
                        NOON.getOffset(),
                        Duration.ofMinutes(90),
                        Period.ofMonths(14),
                        Year.of(2024),
                        YearMonth.of(2024, 5),
                        MonthDay.of(5, 1),
                        InetAddress.getLoopbackAddress(),
                        ByteBuffer.wrap(new byte[] {1}),
                        new byte[] {1, 2},
                        new int[] {1, 2},
                        new String[] {"a"})
                .forEach(value -> samples.put(value.getClass().getSimpleName(), value));
        samples.put(
                "nested", List.of(Set.of(List.of(NOON.toLocalTime())), Map.of(NOON.toLocalDate(), Period.ofDays(1))));
        return samples;
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    static Stream<Arguments> drivers() {
        return BINARY.keySet().stream()
                .sorted()
                .flatMap(language -> Stream.of(5, 6, 7, 8).map(line -> Arguments.of(language, line)));
    }

    private static RawSocket connect(String language, int line) throws IOException {
        String name = language.equals("dotnet") ? "gremlin-dotnet" : "Gremlin-" + language;
        return new RawSocket(
                server.server.port(), "User-Agent", "NotAvailable %s.3.%d.5 1.0 Linux.6 x64".formatted(name, line));
    }

    @ParameterizedTest
    @MethodSource("drivers")
    void graphBinaryHoldsOnlyWhatTheDriverReads(String language, int line) throws IOException {
        Set<String> seen = new TreeSet<>();
        GraphBinaryReader spy = new GraphBinaryReader() {
            @Override
            @SuppressWarnings("TypeParameterUnusedInFormals") // TinkerPop's signature.
            public <V> V read(Buffer buffer) throws IOException {
                seen.add(DataType.get(Byte.toUnsignedInt(buffer.readByte())).name());
                V value = super.read(buffer.readerIndex(buffer.readerIndex() - 1));
                if (value instanceof Element element && line < 7) {
                    assertThat(element.properties().hasNext())
                            .as("properties that the driver would skip")
                            .isFalse();
                }
                return value;
            }
        };
        try (RawSocket socket = connect(language, line)) {
            for (String query : QUERIES) {
                socket.send(request(query).addArg("batchSize", 1_000));
                ResponseMessage response =
                        new ResponseMessageSerializer().readValue(Unpooled.wrappedBuffer(socket.readFrame()), spy);
                assertThat(status(response))
                        .as(query + ": " + response.getStatus().getMessage())
                        .isIn(200, 204);
            }
        }
        assertThat(seen)
                .contains("VERTEX", "DATE")
                .isSubsetOf((BINARY_EVERYWHERE + " " + BINARY.get(language) + (line == 8 ? " OFFSETDATETIME" : ""))
                        .split(" "));
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 6, 7, 8})
    void graphSonHoldsOnlyWhatGremlinNetReads(int line) throws IOException {
        Set<String> seen = new TreeSet<>();
        try (RawSocket socket = connect("dotnet", line)) {
            socket.serializer = Serializers.GRAPHSON_V3.simpleInstance();
            for (String query : QUERIES) {
                socket.send(request(query).addArg("batchSize", 1_000));
                JsonNode response = json(new String(socket.readFrame(), UTF_8));
                assertThat(response.at("/status/code").asInt())
                        .as(query + ": " + response.at("/status/message"))
                        .isIn(200, 204);
                response.findParents("@type").forEach(typed -> collectTypes(typed, seen));
            }
        }
        assertThat(seen)
                .contains("Vertex", "Date")
                .isSubsetOf((GRAPHSON_IN_DOTNET + (line == 8 ? " OffsetDateTime" : "")).split(" "));
    }

    private static void collectTypes(JsonNode node, Set<String> types) {
        if (node.has("@type")) {
            types.add(node.get("@type").asText().replaceFirst("^gx?:", ""));
        }
        node.forEach(child -> collectTypes(child, types));
    }

    private static Object valueFor(String language, int line, Object value) throws IOException {
        try (RawSocket socket = connect(language, line)) {
            ResponseMessage response =
                    socket.ask(request("g.inject(1).constant(x)").addArg("bindings", Map.of("x", value)));
            return status(response) == 200
                    ? ((List<?>) response.getResult().getData()).get(0)
                    : response.getStatus().getMessage();
        }
    }

    @Test
    void aValueKeepsAsMuchOfItsMeaningAsTheDriverCanHold() throws IOException {
        assertThat(valueFor("dotnet", 7, NOON)).isEqualTo(Date.from(NOON.toInstant()));
        assertThat(valueFor("dotnet", 8, NOON.toZonedDateTime())).isEqualTo(NOON);
        assertThat(valueFor("Python", 8, NOON.toOffsetTime())).isEqualTo("12:00+02:00");
        assertThat(valueFor("Go", 8, NOON.toLocalTime())).isEqualTo("12:00");
        assertThat(valueFor("Go", 8, Period.of(1, 2, 3))).isEqualTo("P1Y2M3D");
        assertThat(valueFor("Go", 8, Duration.ofHours(-1))).isEqualTo(Duration.ofHours(-1));
        assertThat(valueFor("Go", 8, Duration.ofDays(200_000))).isEqualTo("PT4800000H");
        assertThat(valueFor("Python", 8, NOON.withYear(-44))).isEqualTo("-0044-05-01T12:00+02:00");
        assertThat(valueFor("Python", 7, Set.of(List.of(1)))).isEqualTo(List.of(List.of(1)));
        assertThat(valueFor("dotnet", 8, new BigDecimal("1E+40"))).isEqualTo("1E+40");
        assertThat(valueFor("dotnet", 8, Collections.singletonMap(null, 1)).toString())
                .contains("null as a key");
        assertThat(valueFor("Java", 8, NOON.toLocalTime())).isEqualTo(NOON.toLocalTime());
    }

    @ParameterizedTest
    @EnumSource(names = {"GRAPHBINARY_V1", "GRAPHSON_V3", "GRAPHSON_V2"})
    void theJavaDriverGetsEveryStoredTypeAndArraysAsTheNearestThing(Serializers format) {
        Vertex vertex = TestServer.traversal(server.cluster(builder -> builder.serializer(format)), "g")
                .V()
                .next();

        assertThat(vertex.keys()).isEqualTo(samples().keySet());
        assertThat(vertex.<Object>value("Period")).isEqualTo(Period.ofMonths(14));
        assertThat(vertex.<Object>value("int[]")).isEqualTo(List.of(1, 2));
        assertThat(vertex.<Object>value("byte[]")).isEqualTo(ByteBuffer.wrap(new byte[] {1, 2}));
    }

    @ParameterizedTest
    @ValueSource(strings = {"g:P", "janusgraph:JanusGraphP"})
    void janusGraphsPredicatesArriveInGraphSon(String type) throws IOException {
        String message = """
                {"requestId": "00000000-0000-0000-0000-000000000001", "op": "bytecode", "processor": "traversal", "args": {"gremlin":
                 {"@type": "g:Bytecode", "@value": {"step": [["inject", "New York", "Yorkshire", "York"], ["is", {"@type": "g:P", "@value":
                  {"predicate": "and", "value": [{"@type": "%s", "@value": {"predicate": "textContains", "value": "york"}},
                                                 {"@type": "g:P", "@value": {"predicate": "neq", "value": "York"}}]}}]]}}}}""";
        try (RawSocket socket = connect("Python", 7)) {
            socket.send(("!application/vnd.gremlin-v3.0+json" + message.formatted(type)).getBytes(UTF_8));

            assertThat(new String(socket.readFrame(), UTF_8))
                    .contains("New York")
                    .doesNotContain("Yorkshire", "\"York\"");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"\36\0\0\0\0\14textContains\0\0\0\1", "\0\0\0\0\14janusgraph.P\0\0\20\2\0\0\0\0\14textContains"})
    void janusGraphsPredicatesArriveInGraphBinary(String predicate) throws IOException {
        Bytecode bytecode = new Bytecode();
        bytecode.addStep("inject", "New York", "Yorkshire");
        bytecode.addStep("is", P.eq("york"));
        try (RawSocket socket = connect("Python", 7)) {
            String bytes = new String(socket.encode(request(bytecode)), StandardCharsets.ISO_8859_1);
            socket.send(bytes.replace("\36\0\0\0\0\2eq\0\0\0\1", predicate).getBytes(StandardCharsets.ISO_8859_1));

            assertThat(socket.read().getResult().getData().toString()).isEqualTo("[New York]");
        }
    }

    @Test
    void anErrorsPlaceInTheScriptComesAsData() throws IOException {
        String script = "g.V()\n.outt()";
        try (RawSocket socket = connect("Go", 8)) {
            assertThat(socket.ask(request(script)).getStatus().getAttributes().get("position"))
                    .isEqualTo(Map.of("line", 2, "column", 2, "offset", 7, "length", 4));
        }
        assertThat(json(server.post(script).body()).at("/position/line").asInt())
                .isEqualTo(2);
    }

    @Test
    void aDriverIsSentNoStatusThatItDoesNotKnow() throws IOException {
        try (RawSocket older = connect("Java", 5);
                RawSocket newer = connect("Java", 6)) {
            assertThat(status(older.ask(request("g.inject(1).fail('no')")))).isEqualTo(597);
            assertThat(status(newer.ask(request("g.inject(1).fail('no')")))).isEqualTo(595);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "Shop gremlin-dotnet.3.7.4 8.0.11 Unix.6.8 X64, , DOTNET, 7",
        "NotAvailable Gremlin-Java.3.8.0-SNAPSHOT 17 Linux.6 amd64, , JAVA, 8",
        "Python/3.9 aiohttp/3.7.4, , PYTHON, 6",
        "Python/3.9 aiohttp/3.7.4, 3.8, PYTHON, 8",
        "Go-http-client/1.1, , GO, 6",
        "NotAvailable Gremlin-Go.v3.5.6 go1.20 linux.NotAvailable amd64, , GO, 5",
        "NotAvailable Gremlin-Python.NotAvailable 3.9 Linux.6 x86_64, , PYTHON, 6",
        "node, , JAVASCRIPT, 0",
        "Node.js/22, , JAVASCRIPT, 0",
        "Node.js/22, 3.7.4, JAVASCRIPT, 7",
        "'', dotnet-3.5, DOTNET, 5",
        "'', , OTHER, 0"
    })
    void aDriverIsKnownByItsHeaderOrByTheAddress(String header, String hint, UserAgent.Language language, int line) {
        assertThat(UserAgent.of(header, true, hint)).isEqualTo(new UserAgent(language, line));
    }
}
