package io.cairngraph.server;

import static io.cairngraph.server.RawSocket.inSession;
import static io.cairngraph.server.RawSocket.status;
import static io.cairngraph.server.TestServer.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A transaction whose requests come over several connections, as Gremlin.Net sends them. */
class PooledTransactionsTest {
    private static final String AGENT = "Shop gremlin-dotnet.3.7.4 8.0.11 Unix.6.8.0.0 X64";

    @TempDir
    Path data;

    private final List<RawSocket> pool = new ArrayList<>();
    private TestServer server;

    private RawSocket connect(String... headers) throws IOException {
        RawSocket socket = new RawSocket(
                server.server.port(),
                Stream.concat(Stream.of("User-Agent", AGENT), Stream.of(headers))
                        .toArray(String[]::new));
        pool.add(socket);
        return socket;
    }

    @AfterEach
    void close() throws IOException {
        for (RawSocket socket : pool) {
            socket.close();
        }
        server.close();
    }

    private static RequestMessage.Builder addVertex(String session) {
        Bytecode bytecode = new Bytecode();
        bytecode.addStep("addV", "order");
        bytecode.addStep("none");
        return inSession(session, bytecode).addArg("aliases", Map.of("g", "g"));
    }

    private static RequestMessage.Builder commit(String session) {
        Bytecode bytecode = new Bytecode();
        bytecode.addSource("tx", "commit");
        return inSession(session, bytecode);
    }

    private void hangUp(RawSocket socket) throws IOException {
        double before = server.metric("cairn_connections");
        socket.close();
        await("the server has noticed", () -> server.metric("cairn_connections") < before);
    }

    @Test
    void itCommitsAndLeavesNoSlotTaken() throws IOException {
        server = new TestServer(data, "openTransactions=3");
        for (int i = 0; i < 8; i++) {
            connect();
        }
        int turn = 0;
        for (int transaction = 0; transaction < 10; transaction++) {
            for (int i = 0; i < 4; i++) {
                assertThat(status(pool.get(turn++ % 8).ask(addVertex("t" + transaction))))
                        .isEqualTo(204);
            }
            assertThat(status(pool.get(turn++ % 8).ask(commit("t" + transaction))))
                    .isEqualTo(204);
            await("its slot is free", () -> server.metric("cairn_open_transactions") == 0);
        }
        assertThat(server.results("g.V().count()").toString()).isEqualTo("[40]");
    }

    @Test
    void itLastsUntilTheLastOfItsConnectionsCloses() throws IOException {
        server = new TestServer(data);
        RawSocket first = connect();
        RawSocket second = connect();
        for (String session : List.of("kept", "left")) {
            first.ask(addVertex(session));
            second.ask(addVertex(session));
        }

        hangUp(first);
        assertThat(status(second.ask(commit("kept")))).isEqualTo(204);
        hangUp(second);

        await("the other is rolled back", () -> server.metric("cairn_open_transactions") == 0);
        assertThat(status(connect().ask(commit("left")))).isEqualTo(596);
        assertThat(server.results("g.V().count()").toString()).isEqualTo("[2]");
    }

    @Test
    void aRequestThatIsLostWithItsConnectionTakesTheTransactionAlong() throws IOException {
        server = new TestServer(data);
        RawSocket kept = connect();
        RawSocket lost = connect();
        kept.ask(addVertex("t"));
        lost.send(inSession("t", TestServer.ENDLESS));
        lost.send(addVertex("t"));
        await("it runs", () -> server.metric("cairn_running_queries") == 1);

        hangUp(lost);

        assertThat(status(kept.ask(commit("t")))).isEqualTo(596);
        assertThat(server.results("g.V()")).isEmpty();
    }

    @Test
    void anotherUserWhoKnowsItsNameCannotReachIt() throws IOException {
        TestServer.addAdmin(data);
        server = new TestServer(data);
        String admin = TestServer.basic("admin", TestServer.PASSWORD);
        server.results(
                "g.call('cairn.user.create', [name:'eve', password:'" + TestServer.PASSWORD + "', role:'writer'])",
                "Authorization",
                admin);
        connect("Authorization", admin).ask(addVertex("t"));

        RawSocket eve = connect("Authorization", TestServer.basic("eve", TestServer.PASSWORD));
        assertThat(status(eve.ask(inSession("t", "g.V()")))).isEqualTo(204);
        eve.ask(commit("t"));
        assertThat(server.results("g.V()", "Authorization", admin)).isEmpty();

        assertThat(status(connect("Authorization", admin).ask(commit("t")))).isEqualTo(204);
        assertThat(server.results("g.V()", "Authorization", admin)).hasSize(1);
    }
}
