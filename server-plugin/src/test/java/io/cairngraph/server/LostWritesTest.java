package io.cairngraph.server;

import static io.cairngraph.server.RawSocket.inSession;
import static io.cairngraph.server.RawSocket.status;
import static io.cairngraph.server.TestServer.PASSWORD;
import static io.cairngraph.server.TestServer.await;
import static io.cairngraph.server.TestServer.basic;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.process.service.StartService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.GraphOp;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whatever befalls a transaction, its client never hears of success for writes that are gone, and no work is done twice.
 * Drivers reconnect by themselves and go on under the same session's name, as these sockets do.
 */
class LostWritesTest {
    private static final String SESSION = "s";

    @TempDir
    Path folder;

    private TestServer server;
    private RawSocket socket;

    @BeforeEach
    void start() throws IOException {
        start(folder.resolve("data"));
    }

    private void start(Path data) throws IOException {
        server = new TestServer(data);
        socket = new RawSocket(server.server.port());
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
        socket.close();
    }

    private ResponseMessage ask(Object gremlin) throws IOException {
        return socket.ask(inSession(SESSION, gremlin));
    }

    private ResponseMessage commit() throws IOException {
        return ask(GraphOp.TX_COMMIT.getBytecode());
    }

    private static void assertFailed(ResponseMessage response, int status, String words) {
        assertThat(status(response)).as(response.toString()).isEqualTo(status);
        assertThat(response.getStatus().getMessage()).contains(words);
    }

    /** The files as a kill would leave them now. */
    private Path copyOfServerFolder() throws IOException {
        Path from = server.data.resolve("server");
        Path copy = folder.resolve("copy");
        CairnGraph.open(copy).close();
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.resolve("server").resolve(from.relativize(file)));
            }
        }
        return copy;
    }

    @Test
    void aTransactionThatAStopRolledBackCannotGoOnAfterTheRestart() throws IOException {
        ask("g.addV('first half')");
        stop();
        start();

        assertFailed(ask("g.addV('second half')"), 596, "server was stopped");
        assertFailed(commit(), 596, "server was stopped");

        ask("g.addV('again')");
        assertThat(status(commit())).isEqualTo(204);
        assertThat(server.results("g.V().label()").toString()).isEqualTo("[\"again\"]");
    }

    @Test
    void norCanOneThatAKillRolledBack() throws IOException {
        ask("g.addV()");
        Path killed = copyOfServerFolder();
        stop();
        start(killed);

        assertFailed(commit(), 596, "server was stopped");
    }

    @Test
    void aCommitThatAKillCutShortIsNotCalledRolledBackNorDone() throws IOException {
        CompletableFuture<Path> killed = new CompletableFuture<>();
        server.server
                .graph("g")
                .getServiceRegistry()
                .registerService(new StartService("test.killAtCommit", Map.of(), false, (graph, arguments) -> {
                    graph.tx().addTransactionListener(status -> {
                        try {
                            assertThat(status).isEqualTo(Transaction.Status.COMMIT);
                            killed.complete(copyOfServerFolder());
                        } catch (IOException e) {
                            killed.completeExceptionally(e);
                        }
                    });
                    return Collections.emptyIterator();
                }));
        ask("g.addV(); g.call('test.killAtCommit')");
        commit();
        stop();
        start(killed.join());

        assertFailed(commit(), 500, "not known");
    }

    @Test
    void endedTransactionsLeaveNothingBehind() throws IOException {
        for (String ending : new String[] {"g.tx().commit()", "g.tx().rollback()"}) {
            socket.ask(inSession(ending, "g.addV()"));
            socket.ask(inSession(ending, ending));
        }
        ask("g.addV().fail()");
        socket.ask(RequestMessage.build(Tokens.OPS_CLOSE).processor("session").addArg(Tokens.ARGS_SESSION, SESSION));

        assertThat(server.data.resolve("server/transactions")).isEmptyDirectory();
    }

    @Test
    void theEndOfASessionIsAnsweredBeforeItsConnectionCloses() throws IOException {
        socket.send(inSession(SESSION, "g.inject(0).repeat(math('_ + 1')).times(20000).discard()"));
        for (int i = 0; i < 2; i++) {
            socket.send(
                    RequestMessage.build(Tokens.OPS_CLOSE).processor("session").addArg(Tokens.ARGS_SESSION, SESSION));
        }
        socket.sayGoodbye();

        for (int i = 0; i < 3; i++) {
            assertThat(RawSocket.status(socket.read())).isEqualTo(204);
        }
        assertThat(socket.readFrame()).isEmpty();
    }

    @Test
    void aFailedCommitFailsAgainUntilThereIsNewWork() throws IOException {
        server.results("g.addV().property(id, 'v')");
        ask("g.V('v').property('n', 1)");
        server.results("g.V('v').property('n', 2)");

        assertFailed(commit(), 596, "v");
        assertFailed(commit(), 596, "nothing to commit");
        assertFailed(ask("g.tx().commit()"), 596, "nothing to commit");

        assertThat(status(ask("g.V('v').property('n', 3); g.tx().commit()"))).isEqualTo(200);
        assertThat(status(commit())).isEqualTo(204);
        assertThat(server.results("g.V('v').values('n')").toString()).isEqualTo("[3]");
    }

    @Test
    void soDoesOneThatWasRefused() throws IOException {
        assertFailed(ask("g.with('evaluationTimeout', 10).addV().repeat(constant(1)).until(is(2))"), 598, "stopped");

        assertFailed(commit(), 596, "rolled back");
        assertFailed(commit(), 596, "nothing to commit");

        ask(GraphOp.TX_ROLLBACK.getBytecode());
        assertThat(status(commit())).isEqualTo(204);
    }

    @Test
    void aTransactionEndsWithTheSpaceThatARestoreReplaced() throws IOException {
        server.results("g.call('cairn.space.create', [name: 'sales']); g.call('cairn.backup', [path: 'kept'])");
        Map<String, String> sales = Map.of("g", "sales");
        socket.ask(inSession(SESSION, "g.addV()").addArg(Tokens.ARGS_ALIASES, sales));

        server.results("g.call('cairn.restore', [path: 'kept', from: 'default', name: 'sales', overwrite: true])");

        assertFailed(
                socket.ask(inSession(SESSION, "g.tx().commit()").addArg(Tokens.ARGS_ALIASES, sales)), 596, "replaced");
    }

    @Test
    void aTransactionFromBeforeTheFirstUserIsNotMistakenForANewOne() throws IOException {
        ask("g.addV()");
        TestServer.addAdmin(server.data);
        await("a login is needed", () -> server.post("g.V()").statusCode() == 401);
        socket.close();
        socket = new RawSocket(server.server.port(), "Authorization", basic("admin", PASSWORD));

        assertThat(status(commit())).isEqualTo(596);
    }

    @Test
    void aRequestIsNotRunAgainOnceAServiceHasActedOutsideItsTransaction() {
        AtomicInteger calls = new AtomicInteger();
        server.results("g.addV().property(id, 'v')");
        server.server
                .graph("g")
                .getServiceRegistry()
                .registerService(new StartService("test.meddle", Map.of(), true, (graph, arguments) -> {
                    server.results("g.V('v').property('n', " + calls.incrementAndGet() + ")");
                    return Collections.emptyIterator();
                }));

        var response = server.post("g.V('v').property('n', 0); g.call('test.meddle')");

        assertThat(calls).hasValue(1);
        assertThat(response.statusCode())
                .as("not the status that says to try again")
                .isEqualTo(500);
        assertThat(response.body()).contains("test.meddle");
    }

    @Test
    void anIdempotencyKeyIsRefusedWhereItCouldNotKeepItsPromise() throws IOException {
        Files.writeString(server.data.resolve("server/files/people.csv"), "id,name\n1,ann\n");

        assertThat(server.post("g.call('cairn.load', [files: ['people.csv']])", "Idempotency-Key", "k")
                        .body())
                .contains("cairn.load works outside the transaction");
        assertThat(server.results("g.V()")).isEmpty();
    }
}
