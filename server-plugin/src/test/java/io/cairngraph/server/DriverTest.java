package io.cairngraph.server;

import static io.cairngraph.server.TestServer.assertRefused;
import static io.cairngraph.server.TestServer.run;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.values;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.driver.Channelizer;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.util.ser.Serializers;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The Java driver against a running server. */
class DriverTest {
    private static TestServer server;
    private static GraphTraversalSource g;
    private static Client client;

    @BeforeAll
    static void start(@TempDir Path data) {
        server = new TestServer(data);
        g = server.traversal();
        client = server.client();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @BeforeEach
    void empty() {
        g.V().drop().iterate();
    }

    @ParameterizedTest
    @EnumSource(names = {"GRAPHBINARY_V1", "GRAPHSON_V3", "GRAPHSON_V2"})
    void bytecodeWritesAndReadsInEachFormat(Serializers format) {
        GraphTraversalSource remote = TestServer.traversal(server.cluster(builder -> builder.serializer(format)), "g");
        Vertex ann = remote.addV("person").property("name", "ann").next();
        Vertex bob = remote.addV("person").property("name", "bob").next();
        remote.addE("knows").from(ann).to(bob).property("since", 2020).iterate();

        assertThat(ann.<String>value("name")).isEqualTo("ann");
        assertThat(remote.V(ann).out("knows").values("name").toList()).containsExactly("bob");
        assertThat(remote.V(bob).inE().next().<Integer>value("since")).isEqualTo(2020);
    }

    @Test
    void theDriverWorksOverHttpToo() {
        var cluster = server.cluster(builder -> builder.channelizer(Channelizer.HttpChannelizer.class));
        GraphTraversalSource remote = TestServer.traversal(cluster, "g");
        remote.addV("person").iterate();

        assertThat(remote.V().label().toList()).containsExactly("person");
        assertThat(run(cluster.connect(), "g.V().count()")).containsExactly(1L);
    }

    @Test
    void valuesComeBackAsTheyWentIn() {
        List<Object> values = List.of(
                -7,
                Integer.MAX_VALUE,
                Long.MIN_VALUE,
                "größe",
                new BigDecimal("-1e-400"),
                new BigDecimal("1e400"),
                BigInteger.TEN.pow(40),
                UUID.randomUUID(),
                Date.from(Instant.ofEpochMilli(5)),
                OffsetDateTime.parse("2024-02-29T10:00:00.123456789-08:00"),
                ZonedDateTime.parse("2024-02-29T10:00:00Z"),
                LocalDate.of(2024, 1, 1),
                Duration.ofNanos(999_999_999),
                Period.of(-3000, 1, 1),
                ByteBuffer.wrap(new byte[] {1, 2}),
                Map.of("k", List.of(1 << 30, Set.of(-1))));
        for (Object value : values) {
            assertThat(g.addV().property("value", value).values("value").next()).isEqualTo(value);
        }
    }

    @Test
    void manyResultsArriveInOrderWithTheirRepeats() {
        List<Integer> numbers = IntStream.range(0, 30_000).mapToObj(i -> i % 7).toList();

        assertThat(g.inject((Object) numbers).unfold().toList()).isEqualTo(numbers);
        assertThat(run(client, "g.inject(numbers).unfold()", Map.of("numbers", numbers)))
                .isEqualTo(numbers);
    }

    @Test
    void verticesMergedOnTheWireKeepTheirCounts() {
        run(client, "g.addV().as('a').addV().as('b').constant([1,2,3,4]).unfold().addE('e').from('a').to('b')");

        assertThat(g.V().both().both().toList())
                .hasSize(32)
                .containsExactlyInAnyOrderElementsOf(g.V().both().both().fold().next());
    }

    @Test
    void tokensLeaveOutProperties() {
        g.addV().property("name", "ann").iterate();

        assertThat(g.with("materializeProperties", "tokens").V().next().keys()).isEmpty();
        assertThat(((Vertex) run(client, "g.with('materializeProperties','tokens').V()")
                                .get(0))
                        .keys())
                .isEmpty();
    }

    @Test
    void aRepeatedScriptIsParsedOnceAndSeesEachRequestsParameters() {
        double before = server.metric("cairn_scripts_parsed_total");
        for (int i = 0; i < 5; i++) {
            assertThat(run(client, "g.addV('n').property('n', n).has('n', gte(n)).values('n')", Map.of("n", i)))
                    .containsExactly(i);
        }
        assertThat(server.metric("cairn_scripts_parsed_total")).isEqualTo(before + 1);
    }

    @Test
    void parametersGoWhereverGroovyScriptsPutThem() {
        String awkward = "it's \\u0041 \"').drop().V('";
        Map<String, Object> parameters = Map.of(
                "rows",
                List.of(Map.of("n", 1), Map.of("n", 2)),
                "k",
                awkward,
                "v",
                Date.from(Instant.ofEpochMilli(7)),
                "hops",
                2,
                "receipt",
                "r");

        assertThat(run(client, "g.inject(rows).unfold().select('n')", parameters))
                .containsExactly(1, 2);
        assertThat(run(client, "g.withSideEffect('r', rows).inject(0).select('r').count(local)", parameters))
                .containsExactly(2L);
        assertThat(run(client, "g.inject(0).repeat(math('_+1')).times(hops)", parameters))
                .containsExactly(2.0);
        assertThat(run(client, "g.mergeV([at: v]).property(k, v).has(k).has(k, v).values('at', k)", parameters))
                .containsExactly(Date.from(Instant.ofEpochMilli(7)), Date.from(Instant.ofEpochMilli(7)));
        assertThat(g.V().properties().key().toList()).containsExactlyInAnyOrder("at", awkward);
        assertThat(run(client, "g.with('idempotencyKey', receipt).addV()", parameters))
                .isEqualTo(run(client, "g.with('idempotencyKey', receipt).addV()", parameters));
        assertThat(run(client, "g.inject(ids).unfold().limit(limit)", Map.of("ids", List.of(1, 2), "limit", 1)))
                .containsExactly(1);
        assertRefused(499, "cannot be named id", () -> run(client, "g.V(id)", Map.of("id", 1)));
        assertRefused(597, "values() does not take (integer)", () -> run(client, "g.V().values(hops)", parameters));
        assertRefused(597, "absent", () -> run(client, "g.inject(absent)", parameters));
    }

    @Test
    void everyStatementOfAScriptRunsInOneTransaction() {
        assertThat(run(client, "g.addV('a'); g.addV('b').iterate(); g.V().count().next()"))
                .containsExactly(2L);
        assertRefused(595, "stop", () -> run(client, "g.addV('c'); g.inject(1).fail('stop')"));
        run(client, "g.addV('d'); g.tx().rollback()");
        assertRefused(499, "must come last", () -> run(client, "g.addV('e'); g.tx().commit(); g.addV('f')"));

        assertThat(g.V().label().toList()).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void aScriptReachesTheGraphComputerOnlyInTheStatementsThatAskForIt() {
        run(client, "g.addV('a').property(id, 'a').addE('e').to(addV('a').property(id, 'b'))");

        assertThat(
                        run(
                                client,
                                "g.V('a').property('n', 1); g.V().connectedComponent().values('gremlin.connectedComponentVertexProgram.component')"))
                .containsExactly("a", "a");
        assertThat(run(client, "g.withComputer().V().out().id()")).containsExactly("b");
        assertThat(run(client, "g.withComputer().V().out().explain()").toString())
                .contains("TraversalVertexProgramStep");
        assertThat(run(client, "g.V().pageRank(); g.addV('after').label()")).containsExactly("after");
    }

    @Test
    void mistakesAreNamed() {
        assertRefused(597, "line 1", () -> run(client, "g.V().outt()"));
        assertRefused(597, "missing", () -> run(client, "g.V(missing)"));
        assertRefused(597, "no result", () -> run(client, "g.V().next()"));
        assertRefused(499, "nowhere", () -> run(client.alias("nowhere"), "g.V()"));
    }

    @Test
    void aTransactionIsInvisibleUntilItCommits() {
        Transaction kept = g.tx();
        Transaction dropped = g.tx();
        GraphTraversalSource inKept = kept.begin();
        GraphTraversalSource inDropped = dropped.begin();
        inKept.addV("kept").iterate();
        inDropped.addV("dropped").iterate();

        assertThat(inKept.V().label().toList()).containsExactly("kept");
        assertThat(g.V().toList()).isEmpty();
        kept.commit();
        dropped.rollback();
        assertThat(g.V().label().toList()).containsExactly("kept");
    }

    @Test
    void aConflictIsTemporary() {
        g.addV().property(T.id, "counter").property("n", 0).iterate();
        Transaction loser = g.tx();
        GraphTraversalSource inLoser = loser.begin();
        inLoser.V("counter").property("n", 1).iterate();
        g.V("counter").property("n", 2).iterate();

        assertRefused(596, "counter", loser::commit);
        loser.rollback();
        assertThat(g.V("counter").values("n").toList()).containsExactly(2);
    }

    @Test
    void aWriteThatFailsPartWayCannotBeCommitted() {
        Transaction tx = g.tx();
        GraphTraversalSource inside = tx.begin();
        inside.addV("first").iterate();
        assertRefused(595, "read", () -> inside.V().fail("read").iterate());
        assertThat(inside.V().count().next()).isOne();

        assertRefused(595, "write", () -> inside.addV("half").fail("write").iterate());
        assertRefused(596, "rolled back", () -> inside.addV("later").iterate());
        assertRefused(596, "rolled back", tx::commit);
        tx.rollback();
        assertThat(g.V().toList()).isEmpty();
    }

    @Test
    void scriptsInASessionShareATransaction() {
        Client session = server.cluster(builder -> builder).connect("scripts");
        run(session, "g.addV('a')");
        assertThat(run(session, "g.V().count()")).containsExactly(1L);
        assertThat(g.V().toList()).isEmpty();

        run(session, "g.tx().commit()");
        assertThat(g.V().toList()).hasSize(1);
    }

    @Test
    void racingRequestsAreRetriedSoNoneIsLostOrDoubled() {
        List<CompletableFuture<?>> requests = IntStream.range(0, 200)
                .<CompletableFuture<?>>mapToObj(i -> g.mergeV(Map.of(T.label, "counter", "key", i % 2))
                        .property("n", values("n").fold(1, Operator.sum))
                        .promise(Traversal::iterate))
                .toList();
        requests.forEach(CompletableFuture::join);

        assertThat(g.V().values("n").toList()).containsExactly(100, 100);
    }

    @Test
    void aRepeatedIdempotencyKeyWritesNothingAndGivesTheFirstResults() {
        GraphTraversalSource once = g.with("idempotencyKey", "order-1");
        List<CompletableFuture<Vertex>> racing = IntStream.range(0, 8)
                .mapToObj(i -> once.addV("order").property("total", 25).promise(Traversal::next))
                .toList();

        assertThat(racing.stream().map(CompletableFuture::join).distinct())
                .singleElement()
                .satisfies(order -> assertThat(order.<Integer>value("total")).isEqualTo(25));
        assertThat(g.V().count().next()).isOne();
        assertRefused(499, "different request", () -> once.addV("other").iterate());
    }

    @Test
    void aFailedRequestDoesNotUseUpItsKey() {
        String script = "g.with('idempotencyKey', 'k').addV().V('needed').next()";
        assertRefused(597, "no result", () -> run(client, script));
        g.addV().property(T.id, "needed").iterate();

        run(client, script);
        run(client, script);
        assertThat(g.V().count().next()).isEqualTo(2);
    }

    @Test
    void aSpaceIsASourceAsSoonAsItIsCreated() {
        g.call("cairn.space.create", Map.of("name", "sales")).iterate();
        Client sales = client.alias("sales");
        run(sales, "g.addV('invoice')");

        assertThat(run(sales, "g.V().label()")).containsExactly("invoice");
        assertThat(g.V().toList()).isEmpty();
        g.call("cairn.space.drop", Map.of("name", "sales")).iterate();
        assertRefused(499, "sales", () -> run(sales, "g.V()"));
    }
}
