package io.cairngraph.server;

import static io.cairngraph.server.RawSocket.inSession;
import static io.cairngraph.server.RawSocket.request;
import static io.cairngraph.server.RawSocket.status;
import static io.cairngraph.server.TestServer.ENDLESS;
import static io.cairngraph.server.TestServer.assertRefused;
import static io.cairngraph.server.TestServer.await;
import static io.cairngraph.server.TestServer.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.ser.Serializers;
import org.apache.tinkerpop.shaded.jackson.databind.JsonNode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each limit refuses clearly, names its setting, and leaves the server working. */
class LimitsTest {
    private static final String ENDLESS_RESULTS = "g.inject(0).repeat(constant('" + "x".repeat(200) + "')).emit()";

    @TempDir
    Path data;

    private TestServer server;

    private void start(String... settings) {
        server = new TestServer(data, settings);
    }

    @AfterEach
    void theServerStillAnswers() {
        try (TestServer running = server) {
            await("it answers", () -> running.post("g.inject(1)").statusCode() == 200);
        }
    }

    @Test
    void requestSize() throws IOException {
        start("requestSize=2k");
        String large = "g.inject('" + "x".repeat(3_000) + "')";

        assertThat(server.post(large).statusCode()).isEqualTo(413);
        assertThat(server.post(large).body()).contains("requestSize");
        try (RawSocket socket = new RawSocket(server.server.port())) {
            socket.send(request(large));
            assertThat(new String(socket.readFrame(), StandardCharsets.ISO_8859_1))
                    .contains("requestSize");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"GRAPHBINARY_V1", "GRAPHSON_V3"})
    void nestingDepth(Serializers format) {
        start("nestingDepth=10");
        GraphTraversalSource g = TestServer.traversal(server.cluster(builder -> builder.serializer(format)), "g");

        assertThat(g.inject(1).map(nested(10)).toList()).containsExactly(1);
        assertRefused(499, "nestingDepth", () -> g.inject(1).map(nested(11)).toList());
        assertRefused(499, "nestingDepth", () -> g.inject(1).map(nested(100)).toList());
        assertThat(server.post("g.inject(" + "[".repeat(100_000)).body()).contains("nestingDepth");
        assertThat(server.http("POST", "/", "{\"bindings\":" + "[".repeat(100_000))
                        .body())
                .contains("nestingDepth");
    }

    private static GraphTraversal<Integer, Integer> nested(int depth) {
        return depth == 1 ? __.identity() : __.map(nested(depth - 1));
    }

    @Test
    void steps() {
        start();
        assertThat(server.results("g.inject(1)" + ".constant(2)".repeat(4_999)).toString())
                .isEqualTo("[2]");
        assertThat(server.post("g.inject(1)" + ".constant(2)".repeat(5_000)).body())
                .contains("cairn.server.steps");
    }

    @Test
    void aClientCanShortenTheQueryTime() {
        start();
        String impatient = ENDLESS.replace("g.", "g.with('evaluationTimeout', 50).");

        assertRefused(598, "after 50 ms", () -> run(server.client(), impatient));
    }

    @Test
    void aClientCannotLiftTheQueryTime() {
        start("queryTime=300ms");
        Client client = server.client();
        GraphTraversalSource g = server.traversal();

        assertRefused(598, "after 300 ms", () -> run(client, "g.addV(); " + ENDLESS));
        for (long lifted : new long[] {0, Long.MAX_VALUE}) {
            assertRefused(
                    598,
                    "after 300 ms",
                    () -> g.with(Tokens.ARGS_EVAL_TIMEOUT, lifted)
                            .inject(0)
                            .repeat(__.constant(1))
                            .until(__.is(2))
                            .iterate());
        }
        await("the threads are free", () -> server.metric("cairn_running_queries") == 0);
        await(
                "a count fits in the time",
                () -> server.post("g.V().count()").body().contains("[0]"));
    }

    @Test
    void aPatternThatBacktracksForEverIsStoppedToo() {
        start("queryTime=300ms");
        String script = "g.inject('" + "a".repeat(60) + "').is(regex('^(.*a){25}b'))";

        assertThat(server.post(script).statusCode()).isEqualTo(504);
        await("the thread is free", () -> server.metric("cairn_running_queries") == 0);
    }

    @Test
    void queryMemory() {
        start("queryMemory=32m");
        String hoard = "g.inject('x').repeat(constant('" + "x".repeat(2_000) + "').concat('y')).emit().fold()";

        assertThat(server.post(hoard).body()).contains("queryMemory", "\"code\":500");
        await("its memory is free", () -> server.metric("cairn_running_queries") == 0);
        assertThat(server.results(hoard.replace(".fold()", ".limit(200000).count()"))
                        .toString())
                .as("a query that only makes garbage")
                .isEqualTo("[200000]");
    }

    @Test
    void aWriteWithLargeResultsCanHaveAnIdempotencyKeyButIsNotAnsweredTwice() {
        start();
        String script = "g.addV().repeat(constant('" + "x".repeat(1_000) + "')).emit().limit(2000)";

        assertThat(server.results(script, "Idempotency-Key", "k")).hasSize(2_000);
        assertThat(server.post(script, "Idempotency-Key", "k").body()).contains("was committed");
        assertThat(server.results("g.V()")).hasSize(1);
    }

    @Test
    void resultSizeAndCount() {
        start("resultSize=100k", "resultCount=1000");
        Client client = server.client();

        assertRefused(500, "resultSize", () -> run(client, ENDLESS_RESULTS));
        assertThat(server.post(ENDLESS_RESULTS + ".limit(900)").body()).contains("resultSize");
        assertThat(run(client, "g.inject(0).repeat(identity()).emit().limit(1000)"))
                .hasSize(1_000);
        assertRefused(500, "resultCount", () -> run(client, "g.addV().repeat(constant(0)).emit()"));
        assertThat(run(client, "g.V()")).isEmpty();
    }

    @Test
    void openTransactions() throws IOException {
        start("openTransactions=2");
        try (RawSocket socket = new RawSocket(server.server.port())) {
            socket.ask(inSession("a", "g.V()"));
            socket.ask(inSession("b", "g.V()"));
            assertThat(socket.ask(inSession("c", "g.V()")).getStatus().getMessage())
                    .contains("openTransactions");

            socket.ask(inSession("a", "g.tx().commit()"));
            await("there is room", () -> server.metric("cairn_open_transactions") == 1);
            assertThat(status(socket.ask(inSession("c", "g.V()")))).isEqualTo(204);
        }
    }

    @Test
    void anIdleTransactionIsRolledBackAndItsClientIsTold() throws IOException {
        start("transactionIdleTime=100ms");
        try (RawSocket socket = new RawSocket(server.server.port())) {
            socket.ask(inSession("idle", "g.addV()"));
            await("it is rolled back", () -> server.metric("cairn_open_transactions") == 0);

            assertThat(socket.ask(inSession("idle", "g.tx().commit()"))
                            .getStatus()
                            .getMessage())
                    .contains("transactionIdleTime");
            assertThat(status(socket.ask(inSession("idle", "g.V()")))).isEqualTo(204);
        }
    }

    @Test
    void runningQueries() throws IOException {
        start("runningQueries=2");
        try (RawSocket socket = new RawSocket(server.server.port())) {
            socket.send(request(ENDLESS));
            socket.send(request(ENDLESS));
            assertThat(socket.ask(request("g.V()")).getStatus().getMessage()).contains("runningQueries");
        }
    }

    @Test
    void connections() throws IOException {
        start("connections=1");
        try (RawSocket first = new RawSocket(server.server.port());
                RawSocket second = new RawSocket(server.server.port())) {
            assertThat(first.handshakeResponse).startsWith("HTTP/1.1 101");
            assertThat(second.handshakeResponse).startsWith("HTTP/1.1 429");
        }
    }

    @Test
    void aSlowReaderHoldsUpNobodyElse() throws IOException {
        start("runningQueries=40");
        try (RawSocket stalled = new RawSocket(server.server.port())) {
            for (int i = 0; i < 100; i++) {
                stalled.send(request(ENDLESS_RESULTS));
            }
            await("its share of the threads waits for it", () -> server.metric("cairn_running_queries") == 16);

            assertThat(server.results("g.addV('served').label()").toString()).contains("served");
            assertThat(server.metric("cairn_running_queries")).isBetween(16.0, 17.0);
        }
        await("its queries are gone", () -> server.metric("cairn_running_queries") == 0);
    }

    @Test
    void queriesAndTransactionsCanBeListedAndCancelled() throws IOException {
        start();
        try (RawSocket socket = new RawSocket(server.server.port())) {
            socket.ask(inSession("open", "g.addV()"));
            socket.send(request(ENDLESS));
            String endless = "g.call('cairn.query.list').where(select('query').is(startingWith('g.inject')))";
            await("it is listed", () -> server.results(endless).size() == 1);

            server.results("g.call('cairn.query.cancel', [id: "
                    + server.results(endless).at("/0/id") + "])");
            assertThat(socket.read().getStatus().getMessage()).contains("cancelled");

            JsonNode transactions = server.results("g.call('cairn.transaction.list')");
            assertThat(transactions).hasSize(1);
            server.results("g.call('cairn.transaction.cancel', [id: " + transactions.at("/0/id") + "])");
            assertThat(socket.ask(inSession("open", "g.tx().commit()"))
                            .getStatus()
                            .getMessage())
                    .contains("cancelled");
        }
        assertThat(server.results("g.V()")).isEmpty();
        assertThat(server.log("audit")).contains("cairn.query.cancel", "cairn.transaction.cancel");
    }

    @Test
    void refusingFullScansNamesTheIndexThatIsMissing() {
        start("refuseFullScans=true");
        server.results("g.addV('person').property(id, 'ann').property('name', 'ann')");
        Client client = server.client();
        String advice = "g.call('cairn.index.create', [on:'vertex', label:'person', keys:['name']])";

        assertRefused(403, advice, () -> run(client, "g.V().has('person', 'name', 'ann')"));
        assertRefused(403, advice, () -> run(client, "g.mergeV([(T.label): 'person', name: 'ann'])"));
        assertRefused(403, "refuseFullScans", () -> run(client, "g.V().values('name')"));
        assertThat(run(client, "g.V('ann').values('name')")).containsExactly("ann");
        assertThat(run(client, "g.V().count()")).containsExactly(1L);

        run(client, advice);
        assertThat(run(client, "g.V().has('person', 'name', 'ann').id()")).containsExactly("ann");
    }

    @Test
    void theSlowLogSuggestsAnIndexAndLeavesOutParameters() {
        start("slowQueryTime=1ms");
        server.results("g.addV('person').property('name', 'ann')");
        String slow = "g.V().has('name', neq(name)).repeat(constant(1)).times(30000)";
        server.http("POST", "/", "{\"gremlin\": \"" + slow + "\", \"bindings\": {\"name\": \"private\"}}");

        await("it is logged", () -> server.log("slow-queries").contains(slow));
        assertThat(server.log("slow-queries"))
                .contains("g.call('cairn.index.create', [on:'vertex', label:'person', keys:['name']])")
                .doesNotContain("private");
    }

    @Test
    void metricsCountRequestsAndTheGraphsWork() {
        start();
        server.results("g.addV()");
        server.post("nonsense");

        await("both are counted", () -> server.metric("cairn_request_seconds_bucket{le=\"+Inf\"}") == 2);
        assertThat(server.metric("cairn_requests_total{status=\"597\"}")).isOne();
        assertThat(server.metric("cairn_commits_total{space=\"default\"}")).isPositive();
        assertThat(server.http("GET", "/metrics", "").body()).contains("conflicts_total", "cache", "rocksdb");
        assertThat(server.http("GET", "/health", "").body()).contains("ok");
    }

    @Test
    void stoppingLetsOpenWorkFinishAndRefusesNewWork() throws IOException {
        start("drainTime=1m");
        try (RawSocket socket = new RawSocket(server.server.port())) {
            socket.ask(inSession("open", "g.addV('finished')"));
            CompletableFuture<Void> stopped = CompletableFuture.runAsync(server::close);
            await("it drains", () -> server.http("GET", "/health", "").statusCode() == 503);

            assertThat(socket.ask(request("g.addV('late')")).getStatus().getMessage())
                    .contains("shutting down");
            assertThat(status(socket.ask(inSession("open", "g.tx().commit()")))).isEqualTo(204);
            stopped.join();
        }
        start();
        assertThat(server.results("g.V().label()").toString()).isEqualTo("[\"finished\"]");
    }

    @Test
    void anIdempotencyKeyOutlivesARestartButNotItsTime() {
        start();
        JsonNode first = server.results("g.addV().id()", "Idempotency-Key", "k");
        server.close();
        start();
        assertThat(server.results("g.addV().id()", "Idempotency-Key", "k")).isEqualTo(first);

        server.close();
        start("idempotencyTime=1ms");
        assertThat(server.results("g.addV().id()", "Idempotency-Key", "k")).isNotEqualTo(first);
    }
}
