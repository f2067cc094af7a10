package io.cairngraph.server;

import static io.cairngraph.server.RawSocket.request;
import static io.cairngraph.server.TestServer.assertRefused;
import static io.cairngraph.server.TestServer.await;
import static io.cairngraph.server.TestServer.json;
import static io.cairngraph.server.TestServer.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.shaded.jackson.databind.JsonNode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Clients that ask for much and read nothing. */
class SlowReadersTest {
    private static final String KILOBYTE = "x".repeat(1_000);

    /** More than the operating system's buffers take. */
    private static final int MEGABYTES = 12;

    @TempDir
    Path data;

    private final List<AutoCloseable> opened = new ArrayList<>();
    private TestServer server;

    private void start(String... settings) {
        server = new TestServer(data, settings);
        opened.add(server);
    }

    @AfterEach
    void close() throws Exception {
        for (AutoCloseable each : opened) {
            each.close();
        }
    }

    private static String rows(int megabytes) {
        return "g.inject(0).repeat(constant('" + KILOBYTE.repeat(10) + "')).emit().limit(" + megabytes * 100 + ")";
    }

    private Socket sendHttp(int port, String requests) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        opened.add(0, socket);
        socket.setSoTimeout(TestServer.PATIENCE_MILLISECONDS);
        socket.getOutputStream().write(requests.getBytes(UTF_8));
        return socket;
    }

    private static String post(String version, String script) {
        String body = "{\"gremlin\": \"" + script + "\"}";
        return "POST /gremlin " + version + "\r\nHost: localhost\r\nContent-Length: " + body.length() + "\r\n\r\n"
                + body;
    }

    private RawSocket sendWebSocket(int port, String script) throws IOException {
        RawSocket socket = new RawSocket(port);
        opened.add(0, socket);
        socket.send(request(script));
        return socket;
    }

    private double unsent() {
        return server.metric("cairn_unsent_bytes{in=\"memory\"}") + server.metric("cairn_unsent_bytes{in=\"files\"}");
    }

    private JsonNode sending() {
        return server.results("g.call('cairn.query.list').where(select('sending').is(true))");
    }

    @ParameterizedTest
    @ValueSource(strings = {"HTTP/1.1", "HTTP/1.0"})
    void aReplyThatIsCutShortIsShorterThanItSaysAndEndsInAnError(String version) throws IOException {
        start();
        Socket socket = sendHttp(server.server.port(), post(version, rows(MEGABYTES)));
        await("it is listed", () -> sending().size() == 1);
        assertThat(unsent()).isGreaterThan(MEGABYTES * 1e6);
        String head = new String(socket.getInputStream().readNBytes(400), UTF_8);

        server.results("g.call('cairn.query.cancel', [id: " + sending().at("/0/id") + "])");

        await("its bytes are dropped", () -> unsent() == 0);
        assertThat(head).containsPattern("content-length: 120\\d{5}");
        assertThatThrownBy(() -> socket.getInputStream().readAllBytes()).isInstanceOf(SocketException.class);
    }

    @Test
    void queryTimeCoversSending() throws IOException {
        start("queryTime=3s");
        sendHttp(server.server.port(), post("HTTP/1.1", rows(MEGABYTES)));
        sendWebSocket(server.server.port(), rows(MEGABYTES) + ".fold()");
        sendWebSocket(server.server.port(), rows(MEGABYTES));

        // On a busy machine a query may be out of time before it has sent much, and is then just told so.
        await("all have ended", () -> server.metric("cairn_request_seconds_count") == 3);
        await("nothing is held", () -> unsent() == 0 && server.metric("cairn_running_queries") == 0);
    }

    @Test
    void aClientThatPausesGetsEverythingInOrder() throws IOException {
        start();
        RawSocket socket = sendWebSocket(server.server.port(), rows(MEGABYTES) + ".fold()");
        await("the server waits for it", () -> sending().size() == 1);
        socket.send(request("g.inject('next')"));

        assertThat((List<?>) ((List<?>) socket.read().getResult().getData()).get(0))
                .hasSize(MEGABYTES * 100);
        assertThat(socket.read().getResult().getData()).isEqualTo(List.of("next"));
        await("nothing is held", () -> unsent() == 0);
    }

    @Test
    void pipelinedRequestsForPagesWaitForTheirReader() throws IOException {
        start();
        String page = "GET /ui/lib/cytoscape/3.33.1/dist/cytoscape.umd.js HTTP/1.1\r\nHost: localhost\r\n\r\n";
        Socket socket = sendHttp(server.server.port(), page.repeat(40) + "GET /health HTTP/1.0\r\n\r\n");

        await("a page waits", () -> unsent() > 0);
        assertThat(unsent()).isLessThan(3e6);
        String all = new String(socket.getInputStream().readAllBytes(), UTF_8);
        assertThat(all.length()).isGreaterThan(30_000_000);
        assertThat(all).endsWith("{\"status\":\"ok\"}");
    }

    @Test
    void oneConnectionHasItsLimit() {
        start("unsentSize=1m");

        assertThat(server.post(rows(2)).body()).contains("429", "cairn.server.unsentSize");
        assertRefused(429, "unsentSize", () -> run(server.client(), rows(2) + ".fold()"));
        assertThat(run(server.client(), rows(4)))
                .as("results that leave as they come")
                .hasSize(400);
        await("nothing is held", () -> unsent() == 0);
    }

    @Test
    void whenRoomRunsOutThoseWhoDoNotReadGiveWay() throws IOException {
        start("totalUnsentSize=20m");
        sendHttp(server.server.port(), post("HTTP/1.1", rows(MEGABYTES)));
        await("it is held", () -> sending().size() == 1);

        assertThat(server.results(rows(MEGABYTES))).hasSize(MEGABYTES * 100);
        assertThat(server.metric("cairn_slow_readers_closed_total")).isOne();
        assertThat(server.post(rows(30)).body()).contains("429", "cairn.server.totalUnsentSize");
    }

    @Test
    void thoseWhoDoNotReadCannotKeepAllTheThreads() throws IOException {
        start("runningQueries=8");
        for (int i = 0; i < 6; i++) {
            sendWebSocket(server.server.port(), rows(MEGABYTES));
        }

        await(
                "half are free again",
                () -> server.metric("cairn_slow_readers_closed_total") >= 2
                        && server.metric("cairn_running_queries") <= 4);
    }

    /** With {@code -Dcairn.long=true}, 200 clients in a heap of 512 MB. Either way they ask for several times the heap. */
    @Test
    void othersGetWholeAnswersBesideManyWhoNeverRead() throws IOException {
        boolean full = Boolean.getBoolean("cairn.long");
        int clients = full ? 200 : 24;
        ServerProcess process = new ServerProcess(List.of(), data, full ? "512m" : "96m", "cairn.memory=16m");
        opened.add(process);
        long usual = answersWhole(process);

        for (int i = 0; i < clients; i++) {
            switch (i % 3) {
                case 0 -> sendHttp(process.port, post("HTTP/1.1", rows(MEGABYTES)));
                case 1 -> sendWebSocket(process.port, rows(MEGABYTES) + ".fold()");
                default -> sendWebSocket(process.port, rows(MEGABYTES));
            }
        }
        answersWhole(process);
        await(
                "the large replies are built",
                () -> json(process.post("g.call('cairn.query.list').where(select('sending').is(true))", Map.of())
                                        .body())
                                .at("/result/data")
                                .size()
                        >= clients * 2 / 3);
        long beside = answersWhole(process);

        assertThat(process.get("/health").statusCode()).isEqualTo(200);
        if (full) {
            System.out.printf(
                    "A 1 MB answer took %d us alone, and %d us beside %d clients that never read.%n",
                    usual, beside, clients);
        }
    }

    /** Returns the median time in microseconds. */
    private static long answersWhole(ServerProcess process) {
        long[] times = new long[Boolean.getBoolean("cairn.long") ? 101 : 3];
        for (int i = 0; i < times.length; i++) {
            long start = System.nanoTime();
            HttpResponse<String> response = process.post(rows(1), Map.of());
            times[i] = (System.nanoTime() - start) / 1_000;
            assertThat(json(response.body()).at("/result/data")).hasSize(100);
        }
        Arrays.sort(times);
        return times[times.length / 2];
    }
}
