package io.cairngraph.server;

import static io.cairngraph.server.RawSocket.inSession;
import static io.cairngraph.server.RawSocket.request;
import static io.cairngraph.server.RawSocket.status;
import static io.cairngraph.server.TestServer.assertRefused;
import static io.cairngraph.server.TestServer.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.server.settings.ServerSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.GraphOp;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.function.Lambda;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.ser.GraphSONMessageSerializerV3;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a server with default settings refuses. */
class SafetyTest {
    private static TestServer server;
    private static GraphTraversalSource g;
    private static int port;

    @BeforeAll
    static void start(@TempDir Path data) {
        server = new TestServer(data, "allowedOrigins=https://app.example");
        g = server.traversal();
        port = server.server.port();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void itListensOnLoopbackUnlessItHasUsers(@TempDir Path other) throws IOException {
        assertThat(InetAddress.getByName(server.server.address().getHost()).isLoopbackAddress())
                .isTrue();
        assertThatThrownBy(() -> new TestServer(other, "host=0.0.0.0")).hasMessageContaining("cairn user add");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.0.0.0", "::", "192.0.2.1"})
    void beyondLoopbackItNeedsTlsOrTheOperatorsWord(String host, @TempDir Path other) {
        TestServer.addAdmin(other);
        ServerSettings unprotected = ServerSettings.read(TestServer.configuration(other));
        ServerSettings vouchedFor = ServerSettings.read(TestServer.configuration(other, "plainText=true"));

        // A runtime is everything but the port, so nothing listens here.
        assertThatThrownBy(() -> new ServerRuntime(unprotected, host, false))
                .hasMessageContainingAll("--plain-text", "cairn.server.keyStore");
        new ServerRuntime(unprotected, host, true).close();
        new ServerRuntime(vouchedFor, host, false).close();
    }

    @Test
    void anUnknownOrMalformedSettingIsNamedAndNothingIsCreated(@TempDir Path other) {
        Path data = other.resolve("data");
        assertThatThrownBy(() -> new TestServer(data, "querytime=1s")).hasMessageContaining("cairn.server.querytime");
        assertThatThrownBy(() -> new TestServer(data, "queryTime=0")).hasMessageContaining("a time such as");
        assertThat(data).doesNotExist();
    }

    @Test
    void aTakenPortIsReportedAndTheFolderIsReleased(@TempDir Path other) {
        assertThatThrownBy(() -> new TestServer(other, "port=" + port)).hasMessageContaining("" + port);
        new TestServer(other).close();
    }

    @Test
    void noRequestReachesGroovy() throws IOException {
        String groovy = "System.setProperty('cairn.test.groovy', 'ran')";
        try (RawSocket socket = new RawSocket(port)) {
            assertThat(status(socket.ask(request(groovy).addArg(Tokens.ARGS_LANGUAGE, "gremlin-groovy"))))
                    .isEqualTo(597);
            assertThat(status(socket.ask(inSession("s", groovy)))).isEqualTo(597);
        }
        assertThat(server.post(groovy).body()).contains("Groovy is not available");
        assertRefused(
                499, "lambdas", () -> g.inject(1).map(Lambda.function(groovy)).iterate());
        assertRefused(
                499,
                "lambdas",
                () -> g.withSack(Lambda.supplier(groovy)).inject(1).iterate());
        assertThat(System.getProperty("cairn.test.groovy")).isNull();
    }

    @Test
    void ioTouchesNoFile(@TempDir Path folder) throws IOException {
        String target = folder.resolve("out.json").toString();
        assertRefused(403, "io()", () -> g.io(target).write().iterate());
        assertThat(server.post("g.V(); g.io('" + target + "').write()").statusCode())
                .isEqualTo(403);
        try (var files = Files.list(folder)) {
            assertThat(files).isEmpty();
        }
        assertThat(server.results("g.inject([io: 'io(x)'])").toString()).contains("io(x)");
    }

    @Test
    void bytecodeCallsOnlyGremlin() throws IOException {
        Bytecode bytecode = new Bytecode("clone");
        bytecode.addStep("V");
        try (RawSocket socket = new RawSocket(port)) {
            assertThat(socket.ask(request(bytecode)).getStatus().getMessage()).contains("clone()");
        }
    }

    @Test
    void pagesFromOtherOriginsAreRefused() throws IOException {
        for (String origin : List.of("http://other.example", "null", "http://localhost:1")) {
            assertThat(server.post("g.addV('intruder')", "Origin", origin).statusCode())
                    .isEqualTo(403);
            try (RawSocket socket = new RawSocket(port, "Origin", origin)) {
                assertThat(socket.handshakeResponse).startsWith("HTTP/1.1 403");
            }
        }
        assertThat(server.http("GET", "/?gremlin=g.addV('intruder')", "").statusCode())
                .isEqualTo(405);
        assertThat(g.V().hasLabel("intruder").toList()).isEmpty();
    }

    @Test
    void aNameThatWasPointedAtLoopbackIsRefused() throws IOException {
        try (RawSocket socket = new RawSocket(port, "Host", "other.example", "Origin", "http://other.example")) {
            assertThat(socket.handshakeResponse).startsWith("HTTP/1.1 403");
        }
    }

    @Test
    void itsOwnAndListedOriginsAreServed() {
        assertThat(server.post("g.V()", "Origin", "http://localhost:" + port).statusCode())
                .isEqualTo(200);
        assertThat(server.post("g.V()", "Origin", "https://app.example")
                        .headers()
                        .allValues("Access-Control-Allow-Origin"))
                .containsExactly("https://app.example");
    }

    @Test
    void pagesComeOnlyFromTheirFolder() {
        assertThat(server.http("GET", "/ui/index.html", "").headers().firstValue("Content-Security-Policy"))
                .hasValueSatisfying(policy -> assertThat(policy).contains("default-src 'self'"));
        assertThat(server.http("GET", "/ui/%2e%2e/ui/index.html", "").statusCode())
                .isEqualTo(404);
    }

    @Test
    void aDroppedConnectionRollsBackAndItsSessionCannotCommitTheRest() throws IOException {
        try (RawSocket socket = new RawSocket(port)) {
            socket.ask(inSession("dropped", "g.addV('abandoned')"));
            await("it is the only one", () -> server.metric("cairn_open_transactions") == 1);
        }
        await("the transaction is gone", () -> server.metric("cairn_open_transactions") == 0);
        try (RawSocket again = new RawSocket(port)) {
            assertThat(status(again.ask(inSession("dropped", "g.addV('abandoned')"))))
                    .isEqualTo(596);
            assertThat(again.ask(inSession("dropped", GraphOp.TX_COMMIT.getBytecode()))
                            .getStatus()
                            .getMessage())
                    .contains("its connection closed");
        }
        assertThat(g.V().hasLabel("abandoned").toList()).isEmpty();
    }

    @Test
    void aDroppedConnectionStopsItsQuery() throws IOException {
        try (RawSocket socket = new RawSocket(port)) {
            socket.send(request(TestServer.ENDLESS));
            await("it runs", () -> server.metric("cairn_running_queries") == 1);
        }
        await("it has stopped", () -> server.metric("cairn_running_queries") == 0);
    }

    @Test
    void aLengthThatDoesNotFitIsRefusedWithoutAllocatingIt() throws IOException {
        try (RawSocket socket = new RawSocket(port)) {
            UUID id = UUID.randomUUID();
            var request = request("g.inject('marker')").overrideRequestId(id);
            byte[] bytes = socket.encode(request);
            int script = new String(bytes, StandardCharsets.ISO_8859_1).indexOf("g.inject");
            ByteBuffer.wrap(bytes).putInt(script - Integer.BYTES, Integer.MAX_VALUE - 16);
            socket.send(bytes);

            ResponseMessage response = socket.read();
            assertThat(response.getStatus().getMessage()).contains("does not fit");
            assertThat(response.getRequestId()).isEqualTo(id);
            assertThat(status(socket.ask(request("g.inject(1)")))).isEqualTo(200);
        }
    }

    @Test
    void everyTruncationOfARequestGetsAnError() throws IOException {
        try (RawSocket socket = new RawSocket(port)) {
            byte[] whole = socket.encode(request(g.V().has("n", 1).asAdmin().getBytecode()));
            for (int length = 0; length < whole.length; length++) {
                socket.send(Arrays.copyOf(whole, length));
                assertThat(new String(socket.readFrame(), StandardCharsets.ISO_8859_1))
                        .containsAnyOf("could not be read", "is not served");
            }
        }
    }

    @Test
    void aBulkSetIsRefusedInBothFormats() throws IOException {
        BulkSet<String> many = new BulkSet<>();
        many.add("x", 3);
        try (RawSocket socket = new RawSocket(port)) {
            var request = request("g.inject(many)").addArg(Tokens.ARGS_BINDINGS, Map.of("many", many));
            assertThat(socket.ask(request).getStatus().getMessage()).contains("BulkSet");
            socket.serializer = new GraphSONMessageSerializerV3();
            assertThat(socket.ask(request).getStatus().getMessage()).contains("BulkSet");
        }
    }

    @Test
    void malformedHttpRequestsAreExplained() {
        assertThat(server.http("POST", "/", "{").body()).contains("could not be read");
        assertThat(server.http("POST", "/", "{}").body()).contains("needs \\\"gremlin\\\"");
        assertThat(server.post("g.V()", "Accept", "application/vnd.gremlin-v1.0+json;types=true")
                        .body())
                .contains("not served");
        assertThat(server.http("GET", "/nothing", "").statusCode()).isEqualTo(404);
    }
}
