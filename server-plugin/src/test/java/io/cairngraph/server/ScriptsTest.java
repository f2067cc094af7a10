package io.cairngraph.server;

import static io.cairngraph.server.RawSocket.request;
import static io.cairngraph.server.TestServer.assertRefused;
import static io.cairngraph.server.TestServer.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a script gets from the server that runs it: its sender's line of Gremlin, its session, its role and its limits. */
class ScriptsTest {
    private static TestServer server;
    private static Client admin;

    @BeforeAll
    static void start(@TempDir Path data) {
        TestServer.addAdmin(data);
        server = new TestServer(data, "requestSize=1m");
        admin = server.client("admin");
        run(admin, "g.addV('airport').property(id, 1).property('runways', 2).addV('airport').property('runways', 1)");
        run(
                admin,
                "g.call('cairn.user.create', [name: 'reader', password: p]);"
                        + "g.call('cairn.user.grant', [name: 'reader', role: 'reader'])",
                Map.of("p", TestServer.PASSWORD));
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static Client session(String user, String name) {
        return server.cluster(builder -> builder.credentials(user, TestServer.PASSWORD))
                .connect(name);
    }

    @Test
    void anOldDriversScriptMeansWhatItsBytecodeDoes() throws IOException {
        Bytecode first = new Bytecode();
        first.addStep("inject", List.of(7, 8));
        first.addStep("limit", Scope.local, 1L);
        try (RawSocket old = new RawSocket(
                server.server.port(),
                "User-Agent",
                "NotAvailable Gremlin-Java.3.7.3 17 Linux.6 amd64",
                "Authorization",
                TestServer.basic("admin", TestServer.PASSWORD))) {
            assertThat(old.ask(request("g.V().has('runways', is(gt(1))).count()"))
                            .getResult()
                            .getData())
                    .isEqualTo(List.of(1L));
            assertThat(old.ask(request("g.inject([7, 8]).limit(local, 1)"))
                            .getResult()
                            .getData())
                    .isEqualTo(List.of(7));
            assertThat((List<?>) old.ask(request(first)).getResult().getData())
                    .singleElement()
                    .satisfies(
                            result -> assertThat(((Traverser<?>) result).get()).isEqualTo(7));
        }
        assertThat(run(admin, "g.inject([7, 8]).limit(local, 1)")).containsExactly(List.of(7));
    }

    @Test
    void aSessionKeepsItsVariablesAcrossTransactionsAndFromOthers() {
        Client session = session("admin", "kept");
        run(session, "a = g.V(1).next(); n = extra", Map.of("extra", 5));
        assertThat(run(session, "n", Map.of("n", 6))).containsExactly(6);
        run(session, "g.tx().commit()");

        assertThat(run(session, "[g.V(a).values('runways').next(), a.value('runways'), n]"))
                .containsExactly(2, 2, 5);
        assertRefused(597, "no variable or parameter extra", () -> run(session, "extra"));
        assertRefused(597, "no variable or parameter a", () -> run(admin, "g.V(a)"));
        assertRefused(597, "no variable or parameter a", () -> run(session("reader", "kept"), "g.V(a)"));
        assertRefused(499, "requestSize", () -> run(session, "big = 1..100000; []"));
        run(session, "w = addV(); []");
        assertRefused(597, "must be in the script that runs it", () -> run(session, "g.inject(1).map(w)"));
    }

    @Test
    void aMisspeltStepLeavesTheTransactionAlone() {
        Client session = session("admin", "typo");
        run(session, "g.addV('draft')");

        assertRefused(597, "Did you mean property()?", () -> run(session, "g.addV('draft').proprety('a', 1)"));
        assertThat(run(session, "g.V().hasLabel('draft').count()")).containsExactly(1L);
        run(session, "g.tx().rollback()");
    }

    @Test
    void theMethodsOfElementsKeepToTheRole() {
        Client reader = server.client("reader");
        for (String write : List.of(
                "graph.addVertex('a')",
                "g.V(1).next().property('a', 1)",
                "v = g.V(1).next(); v.addEdge('a', v)",
                "g.V(1).next().remove()",
                "g.V(1).properties().next().remove()",
                "graph.variables().set('a', 1)",
                "g.getGraph().traversal().addV()")) {
            assertRefused(403, "", () -> run(reader, write));
        }
        assertRefused(403, "io()", () -> run(admin, "graph.traversal().io('x.json').write()"));
    }

    @Test
    void noSettingIsExpandedOrNamesAClass() {
        assertRefused(499, "cannot hold", () -> run(admin, "g.V().pageRank().with(PageRank.propertyName, '${sys:a}')"));
        assertRefused(
                499,
                "cannot hold",
                () -> run(admin, "g.withStrategies(PartitionStrategy(partitionKey: '${sys:a}')).V()"));
        assertRefused(
                499,
                "cannot name the class",
                () -> run(admin, "g.withStrategies(VertexProgramStrategy(graphComputer: 'a.B')).V()"));
    }

    @Test
    void aScriptThatNeverTraversesIsStoppedInTime() {
        for (String endless : List.of(
                "for (i in 1..99999) { for (j in 1..99999) { k = j } }", "a = []; for (i in 1..99) { a = [a, a] }")) {
            assertRefused(598, "after 50 ms", () -> run(admin, "g.with('evaluationTimeout', 50); " + endless));
        }
        TestServer.await(
                "the threads are free",
                () -> !run(admin, "g.call('cairn.query.list')").toString().contains("for ("));
    }
}
