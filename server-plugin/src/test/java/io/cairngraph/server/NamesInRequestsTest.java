package io.cairngraph.server;

import static io.cairngraph.server.RawSocket.request;
import static io.cairngraph.server.RawSocket.status;
import static io.cairngraph.server.TestServer.assertRefused;
import static io.cairngraph.server.TestServer.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MatchStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.HaltedTraverserStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.PartitionStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.finalization.MatchAlgorithmStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.LazyBarrierStrategy;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.ser.Serializers;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing that a request holds loads a class, resolves a name or reads the server's environment. */
class NamesInRequestsTest {
    private static final String CANARY = NamesInRequestsTest.class.getName() + "$Canary";
    private static final AtomicBoolean LOADED = new AtomicBoolean();

    private static TestServer server;

    static final class Canary {
        public static final String FIELD = String.valueOf(LOADED.getAndSet(true));

        private Canary() {}
    }

    @BeforeAll
    static void start(@TempDir Path data) {
        TestServer.addAdmin(data);
        server = new TestServer(data);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @AfterEach
    void nothingWasLoaded() {
        assertThat(LOADED).isFalse();
    }

    private static ResponseMessage askBeforeLogin(String mediaType, String value) throws IOException {
        String message = """
                {"requestId": "00000000-0000-0000-0000-000000000001", "op": "eval", "processor": "",
                 "args": {"gremlin": "g.inject(x)", "bindings": {"x": %s}}}""".formatted(value);
        try (RawSocket socket = new RawSocket(server.server.port())) {
            socket.serializer =
                    (mediaType.contains("v2") ? Serializers.GRAPHSON_V2 : Serializers.GRAPHSON_V3).simpleInstance();
            socket.send(((char) mediaType.length() + mediaType + message).getBytes(UTF_8));
            return socket.read();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"application/vnd.gremlin-v3.0+json", "application/vnd.gremlin-v2.0+json"})
    void graphSonNamesNoHostAndNoClass(String mediaType) throws IOException {
        Map<String, String> refusals = Map.of(
                "{\"@type\": \"gx:InetAddress\", \"@value\": \"localhost\"}", "looks up no names",
                "{\"@type\": \"g:Class\", \"@value\": \"%s\"}", "cannot name the class",
                "{\"@value\": \"%s\", \"@type\": \"g:Class\"}", "cannot name the class",
                "{\"@type\": \"g:TraversalStrategy\", \"@value\": {\"fqcn\": \"%s\", \"conf\": {}}}",
                        "cannot name the class",
                "{\"@type\": \"g:VertexProgramStrategy\", \"@value\": {\"graphComputer\": \"%s\"}}",
                        "cannot name the class",
                "{\"@type\": \"g:PartitionStrategy\", \"@value\": {\"conf\": {\"writePartition\": \"${const:%s.FIELD}\"}}}",
                        "cannot hold");
        for (Map.Entry<String, String> refusal : refusals.entrySet()) {
            ResponseMessage response =
                    askBeforeLogin(mediaType, refusal.getKey().replace("%s", CANARY));
            assertThat(response.getStatus().getMessage()).contains(refusal.getValue());
            assertThat(status(response)).isEqualTo(499);
        }
        for (String address : List.of("127.0.0.1", "::1")) {
            assertThat(status(askBeforeLogin(
                            mediaType, "{\"@type\": \"gx:InetAddress\", \"@value\": \"" + address + "\"}")))
                    .isEqualTo(407);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1.0+json", "v1.0+json;types=false", "v2.0+json;types=false", "v3.0+json;types=false"})
    void plainJsonNamesNoClass(String version) {
        String message = """
                {"requestId": "00000000-0000-0000-0000-000000000001", "op": "eval", "processor": "", "args": {"gremlin": "g.inject(x)",
                 "bindings": {"x": {"@class": "%s"}, "y": ["%s", {}], "z": {"@type": "g:Class", "@value": "%s"}}}}""";
        HttpResponse<String> response = server.http(
                "POST",
                "/",
                message.replace("%s", CANARY),
                "Content-Type",
                "application/vnd.gremlin-" + version,
                "Authorization",
                TestServer.basic("admin", TestServer.PASSWORD));

        assertThat(response.statusCode()).isIn(200, 400);
    }

    @Test
    void graphBinaryNamesNoClass() throws IOException {
        // A class literal loads the class, but only Class.forName would initialize it.
        try (RawSocket socket = new RawSocket(server.server.port())) {
            for (Object value : List.of(Canary.class, P.typeOf(Canary.class), List.of(Map.of("deep", Canary.class)))) {
                ResponseMessage response = socket.ask(request("g.inject(x)").addArg("bindings", Map.of("x", value)));
                assertThat(response.getStatus().getMessage()).contains("cannot name the class");
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"GRAPHBINARY_V1", "GRAPHSON_V3"})
    @SuppressWarnings("unchecked") // TinkerPop's withoutStrategies() takes an array of a generic type.
    void theClassesThatQueriesNeedStillWork(Serializers format) {
        GraphTraversalSource g = TestServer.traversal(
                server.cluster(builder -> builder.serializer(format).credentials("admin", TestServer.PASSWORD)), "g");

        assertThat(g.inject(1, "a").is(P.typeOf(String.class)).toList()).containsExactly("a");
        assertThat(g.withoutStrategies(LazyBarrierStrategy.class).inject(1).toList())
                .containsExactly(1);
        assertThat(g.withStrategies(
                                HaltedTraverserStrategy.reference(),
                                MatchAlgorithmStrategy.build()
                                        .algorithm(MatchStep.GreedyMatchAlgorithm.class)
                                        .create())
                        .inject(1)
                        .toList())
                .containsExactly(1);
        assertThat(g.withComputer().V().count().next()).isZero();
        assertThat(g.inject(1, 2, 5).is(P.within(1, 2L, 3.0)).toList()).containsExactly(1, 2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "g.withStrategies(new HaltedTraverserStrategy(haltedTraverserFactory: name)).V()",
                "g.withStrategies(new MatchAlgorithmStrategy(matchAlgorithm: name)).V()",
                "g.withStrategies(new VertexProgramStrategy(graphComputer: name)).V()",
                "g.withStrategies(new PartitionStrategy(partitionKey: 'p', writePartition: lookup)).addV()",
                "g.withStrategies(new SeedStrategy(seed: lookup)).V()",
                "n = g.inject(lookup).next(); g.withStrategies(new ElementIdStrategy(idPropertyKey: n)).V()",
                "g.V().pageRank().with(PageRank.propertyName, lookup)",
                "g.V().connectedComponent().with('~tinkerpop.connectedComponent.propertyName', lookup)"
            })
    void aScriptNamesNoClass(String script) {
        Map<String, Object> bindings = Map.of("name", CANARY, "lookup", "${const:" + CANARY + ".FIELD}");

        assertRefused(499, " cannot ", () -> run(server.client("admin"), script, bindings));
    }

    @ParameterizedTest
    @EnumSource(names = {"GRAPHBINARY_V1", "GRAPHSON_V3"})
    void aStrategysSettingIsNotExpanded(Serializers format) throws IOException {
        Bytecode bytecode = new Bytecode();
        bytecode.addSource(
                "withStrategies",
                PartitionStrategy.build()
                        .partitionKey("p")
                        .writePartition("${env:PATH}")
                        .create());
        bytecode.addStep("addV");
        try (RawSocket socket = new RawSocket(server.server.port())) {
            socket.serializer = format.simpleInstance();
            assertThat(socket.ask(request(bytecode)).getStatus().getMessage()).contains("writePartition cannot hold");
        }
    }
}
