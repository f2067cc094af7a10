package io.cairngraph.server;

import static io.cairngraph.server.RawSocket.request;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.ser.Serializers;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The messages that a 3.7 driver sends. The real ones run in {@code .ci/checks/drivers.sh}. */
class OldDriverTest {
    private static final String AGENT = "NotAvailable Gremlin-Java.3.7.3 17 Linux.6 amd64";
    private static final OffsetDateTime NOON = OffsetDateTime.parse("2024-05-01T12:00:00Z");

    private static TestServer server;
    private static GraphTraversalSource g;

    @BeforeAll
    static void start(@TempDir Path data) {
        server = new TestServer(data);
        g = server.traversal();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @ParameterizedTest
    @EnumSource(names = {"GRAPHBINARY_V1", "GRAPHSON_V3"})
    void bothLinesWriteAndSeeTheSameTimeWindow(Serializers format) throws IOException {
        String label = format.name();
        try (RawSocket old = new RawSocket(server.server.port(), "User-Agent", AGENT)) {
            old.serializer = format.simpleInstance();
            g.addV(label).property("at", NOON).iterate();
            ask(old, then(bytecode(g.addV(label).property("at", date(1))), "none"));
            ask(old, then(bytecode(g.mergeV(Map.of("at", date(5))).property("kind", label)), "none"));

            assertThat(g.V().has(label, "at", P.between(NOON, NOON.plusHours(2)))
                            .values("at")
                            .toList())
                    .containsExactlyInAnyOrder(NOON, NOON.plusHours(1));
            assertThat(ask(
                            old,
                            bytecode(g.V().has(label, "at", P.between(date(0), date(2)))
                                    .values("at"))))
                    .containsExactlyInAnyOrder(date(0), date(1));
            assertThat(ask(old, bytecode(g.V().hasLabel(label).not(__.has("at", P.within(date(0), date(9)))))))
                    .singleElement()
                    .satisfies(vertex ->
                            assertThat(((Vertex) vertex).<Object>value("at")).isEqualTo(date(1)));
            assertThat(g.V().has("kind", label).values("at").toList()).containsExactly(NOON.plusHours(5));
            assertThat(old.ask(request("g.V().has('at', at).limit(1).count()")
                                    .addArg(Tokens.ARGS_BINDINGS, Map.of("at", date(0))))
                            .getResult()
                            .getData())
                    .isEqualTo(List.of(1L));
        }
    }

    @Test
    void removedStepsKeepTheirMeaning() throws IOException {
        g.addV("person").property("age", 30).addV("person").property("age", 40).iterate();
        try (RawSocket old = new RawSocket(server.server.port(), "User-Agent", AGENT)) {
            Bytecode stored = then(then(then(people(), "store", "x"), "by", "age"), "cap", "x");
            assertThat(ask(old, then(stored, "unfold"))).containsExactlyInAnyOrder(30, 40);

            for (Scope scope : Scope.values()) {
                Bytecode seen = then(
                        then(bytecode(g.inject(1, 2, 3)), "aggregate", scope, "x"),
                        "map",
                        bytecode(__.select("x").count(Scope.local)));
                assertThat(ask(old, seen)).isEqualTo(scope == Scope.local ? List.of(1L, 2L, 3L) : List.of(3L, 3L, 3L));
            }

            Bytecode older = then(people(), "has", "age", bytecode(__.is(P.gt(35))));
            assertThat(ask(old, then(older, "values", "age"))).containsExactly(40);
        }
    }

    @Test
    void aDriverThatStatesNoVersionIsKnownByWhatItSends() throws IOException {
        try (RawSocket unknown = new RawSocket(server.server.port(), "User-Agent", "Node.js/22")) {
            assertThat(ask(unknown, bytecode(g.inject(NOON)))).containsExactly(NOON);
            assertThat(ask(unknown, bytecode(g.inject(NOON).is(P.lt(date(1)))))).containsExactly(date(0));
        }
    }

    private static Date date(int hoursAfterNoon) {
        return Date.from(NOON.plusHours(hoursAfterNoon).toInstant());
    }

    private static Bytecode people() {
        return bytecode(g.V().hasLabel("person"));
    }

    private static Bytecode bytecode(Traversal<?, ?> traversal) {
        return traversal.asAdmin().getBytecode();
    }

    private static Bytecode then(Bytecode bytecode, String step, Object... arguments) {
        bytecode.addStep(step, arguments);
        return bytecode;
    }

    private static List<Object> ask(RawSocket socket, Bytecode bytecode) throws IOException {
        ResponseMessage response = socket.ask(request(bytecode));
        assertThat(response.getStatus().getCode().isSuccess())
                .as(response.getStatus().getMessage())
                .isTrue();
        List<Object> results = new ArrayList<>();
        if (response.getResult().getData() instanceof List<?> traversers) {
            traversers.forEach(traverser -> results.add(((Traverser<?>) traverser).get()));
        }
        return results;
    }
}
