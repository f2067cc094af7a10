package io.cairngraph.server;

import static io.cairngraph.server.RawSocket.inSession;
import static io.cairngraph.server.RawSocket.request;
import static io.cairngraph.server.RawSocket.status;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.util.empty.EmptyGraph;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;

/** One client of the soak. Every action checks its own answer, or leaves something that the end of the soak checks. */
final class SoakClient implements AutoCloseable {
    static final int ACCOUNTS = 50;
    static final int BALANCE = 100;
    static final int RING = 500;
    static final Map<Action, Integer> DONE = new ConcurrentSkipListMap<>();
    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static final GraphTraversalSource BYTECODE = EmptyGraph.instance().traversal();
    private static final String ADD = "property('n', union(values('n'), constant(amount)).sum())";

    enum Action {
        HOPS(25),
        SUM(15),
        SUM_OVER_HTTP(10),
        TRANSFER(15),
        TRANSFER_IN_TRANSACTION(10),
        UPSERT(15),
        LOST_REPLY(3),
        DROPPED_TRANSACTION(3),
        TIMEOUT(2),
        STALL(2);

        final int percent;

        Action(int percent) {
            this.percent = percent;
        }
    }

    private final int port;
    private final Random random;
    private final RawSocket socket;

    SoakClient(int port, long seed) throws IOException {
        this.port = port;
        this.random = new Random(seed);
        this.socket = new RawSocket(port);
    }

    void act() throws IOException, InterruptedException {
        int roll = random.nextInt(100);
        for (Action action : Action.values()) {
            roll -= action.percent;
            if (roll < 0) {
                act(action);
                DONE.merge(action, 1, Integer::sum);
                return;
            }
        }
    }

    private void act(Action action) throws IOException, InterruptedException {
        switch (action) {
            case HOPS -> hops();
            case SUM ->
                assertThat(run("g.V().hasLabel('account').values('n').sum()")).isEqualTo(List.of(ACCOUNTS * BALANCE));
            case SUM_OVER_HTTP -> sumOverHttp();
            case TRANSFER ->
                run(
                        "g.V(a)." + ADD + ".V(b)." + ADD.replace("amount", "back"),
                        Map.of("a", account(), "b", account(), "amount", 3, "back", -3));
            case TRANSFER_IN_TRANSACTION -> transferInTransaction();
            case UPSERT -> upsert();
            case LOST_REPLY -> lostReply();
            case DROPPED_TRANSACTION -> abandon(inSession(UUID.randomUUID().toString(), "g.addV('ghost')"), 0);
            case TIMEOUT ->
                assertThat(status(socket.ask(request("g.addV('ghost'); " + TestServer.ENDLESS)
                                .addArg(Tokens.ARGS_EVAL_TIMEOUT, 10))))
                        .isEqualTo(598);
            case STALL ->
                abandon(request("g.V('ring0').repeat(out('next')).emit().constant('" + "x".repeat(2_000) + "')"), 200);
        }
    }

    /** Each vertex of the ring points at the next three, so three hops reach seven. */
    private void hops() throws IOException {
        var query = BYTECODE.V("ring" + random.nextInt(RING))
                .out("next")
                .out("next")
                .out("next")
                .dedup()
                .count();
        assertThat(((Traverser<?>)
                                results(request(query.asAdmin().getBytecode())).get(0))
                        .get())
                .isEqualTo(7L);
    }

    private void sumOverHttp() throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://localhost:" + port))
                .header("Accept", "text/plain")
                .POST(HttpRequest.BodyPublishers.ofString(
                        "{\"gremlin\": \"g.V().hasLabel('account').values('n').sum()\"}"))
                .build();
        assertThat(HTTP.send(request, HttpResponse.BodyHandlers.ofString()).body())
                .isEqualTo("==>" + ACCOUNTS * BALANCE + "\n");
    }

    /** Reads, then writes what it computed: a lost update would change the sum. */
    private void transferInTransaction() throws IOException {
        String session = UUID.randomUUID().toString();
        for (int amount : new int[] {-5, 5}) {
            String account = "g.V('" + account() + "')";
            int balance = (Integer)
                    results(inSession(session, account + ".values('n')")).get(0);
            results(inSession(session, account + ".property('n', n)")
                    .addArg(Tokens.ARGS_BINDINGS, Map.of("n", balance + amount)));
        }
        assertThat(status(socket.ask(inSession(session, "g.tx().commit()")))).isIn(204, 596);
    }

    private void upsert() throws IOException {
        Map<String, Object> parameters = Map.of("k", (int) (200 * Math.pow(random.nextDouble(), 3)), "a", account());
        String script =
                "g.mergeV([(T.label): 'device', serial: k]).as('d').sideEffect(outE().drop()).addE('used').to(V(a))"
                        + ".select('d').outE().count()";
        assertThat(run(script, parameters)).isEqualTo(List.of(1L));
    }

    /** The first try may or may not commit before its connection drops; the counter must rise once either way. */
    private void lostReply() throws IOException, InterruptedException {
        RequestMessage.Builder request = request("g.with('idempotencyKey', receipt).V('counter')." + ADD + ".count()")
                .addArg(
                        Tokens.ARGS_BINDINGS,
                        Map.of("receipt", UUID.randomUUID().toString(), "amount", 1));
        try (RawSocket doomed = new RawSocket(port)) {
            doomed.send(request);
            Thread.sleep(random.nextInt(4));
        }
        assertThat(results(request)).isEqualTo(List.of(1L));
    }

    private void abandon(RequestMessage.Builder request, int afterMilliseconds)
            throws IOException, InterruptedException {
        try (RawSocket doomed = new RawSocket(port)) {
            assertThat(status(doomed.ask(request))).isIn(200, 206);
            Thread.sleep(afterMilliseconds);
        }
    }

    private String account() {
        return "account" + random.nextInt(ACCOUNTS);
    }

    List<?> run(String script) throws IOException {
        return run(script, Map.of());
    }

    List<?> run(String script, Map<String, Object> parameters) throws IOException {
        return results(request(script).addArg(Tokens.ARGS_BINDINGS, parameters));
    }

    private List<?> results(RequestMessage.Builder request) throws IOException {
        ResponseMessage response = socket.ask(request);
        assertThat(status(response)).as(response.getStatus().getMessage()).isIn(200, 204);
        return response.getResult().getData() instanceof List<?> results ? results : List.of();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
