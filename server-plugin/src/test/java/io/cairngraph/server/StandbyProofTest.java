package io.cairngraph.server;

import static io.cairngraph.server.TestServer.JSON;
import static io.cairngraph.server.TestServer.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.tinkerpop.shaded.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two server processes whose commits wait for each other. In each round, bank transfers, loads and index builds run while one
 * fault strikes. {@code -Dcairn.long=true} runs 100 rounds, and {@code -Dcairn.rounds} any number.
 */
@Timeout(value = 2, unit = TimeUnit.HOURS)
class StandbyProofTest {
    private static final int ROUNDS = Integer.getInteger("cairn.rounds", Boolean.getBoolean("cairn.long") ? 100 : 2);
    private static final int ACCOUNTS = 20;
    private static final int BALANCE = 1000;
    private static final String TOTAL = "g.V().hasLabel('account').values('balance').sum()";
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private enum Fault {
        CUT_THE_LINK,
        KILL_THE_PRIMARY_AND_PROMOTE,
        KILL_THE_STANDBY,
        KILL_THE_PRIMARY,
        PROMOTE_BESIDE_THE_PRIMARY
    }

    @TempDir
    Path root;

    private final long seed = Long.getLong("cairn.seed", 1);
    private final Random random = new Random(seed);
    private final AtomicInteger serial = new AtomicInteger();
    private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
    private volatile Node primary;
    private volatile Node standby;
    private volatile boolean working;
    private Proxy link;

    @Test
    void copiesStayEqualAndSoundAndNoAcknowledgedCommitIsLost() throws Exception {
        System.out.println("StandbyProofTest: seed " + seed);
        try (Node first = new Node(root.resolve("first"));
                Node second = new Node(root.resolve("second"));
                Proxy proxy = new Proxy(first.start(null))) {
            primary = first;
            standby = second;
            link = proxy;
            standby.start(link.address());
            for (int account = 0; account < ACCOUNTS; account++) {
                primary.results(
                        "g.addV('account').property(id, " + account + ").property('balance', " + BALANCE + "d)");
            }
            primary.results("g.call('cairn.index.create', [type:'text', label:'entry', keys:['note'], name:'notes'])");
            for (int round = 0; round < ROUNDS; round++) {
                Fault fault = Fault.values()[round % Fault.values().length];
                try {
                    work(fault);
                    compare();
                    System.out.println("StandbyProofTest: round " + round + " held");
                } catch (RuntimeException | AssertionError e) {
                    throw new AssertionError("In round " + round + ", " + fault + ", with seed " + seed, e);
                }
            }
        }
        System.out.println("StandbyProofTest: " + ROUNDS + " rounds, " + acknowledged.size() + " writes acknowledged");
    }

    private void work(Fault fault) throws IOException {
        working = true;
        List<CompletableFuture<Void>> workers = List.of(
                repeat(this::transfer), repeat(this::transfer), repeat(this::loadAndIndex), repeat(this::audit));
        try {
            awaitWrites(workers, 5 + random.nextInt(30));
            strike(fault);
            awaitWrites(workers, 5);
        } finally {
            working = false;
        }
        workers.forEach(CompletableFuture::join);
    }

    private void awaitWrites(List<CompletableFuture<Void>> workers, int count) {
        int goal = acknowledged.size() + count;
        await(
                "writes are acknowledged",
                () -> acknowledged.size() >= goal || workers.stream().anyMatch(CompletableFuture::isDone));
    }

    private void strike(Fault fault) throws IOException {
        switch (fault) {
            case CUT_THE_LINK -> {
                link.cut();
                await(
                        "the standby notices",
                        () -> standby.results("g.call('cairn.standby.status')")
                                .toString()
                                .contains("no answer"));
                link.leadTo(primary.port);
            }
            case KILL_THE_STANDBY -> {
                standby.close();
                standby.start(link.address());
            }
            case KILL_THE_PRIMARY -> {
                primary.close();
                link.cut();
                link.leadTo(primary.start(null));
            }
            case KILL_THE_PRIMARY_AND_PROMOTE, PROMOTE_BESIDE_THE_PRIMARY -> {
                if (fault == Fault.KILL_THE_PRIMARY_AND_PROMOTE) {
                    primary.close();
                    link.cut();
                }
                JsonNode promoted =
                        standby.post("/replication/promote", Map.of("address", "localhost:" + standby.port));
                assertThat(promoted.has("commits")).as(promoted.toString()).isTrue();
                Node former = primary;
                primary = standby;
                standby = former;
                standby.close();
                link.leadTo(primary.port);
                standby.start(link.address());
            }
        }
    }

    private CompletableFuture<Void> repeat(Runnable work) {
        return CompletableFuture.runAsync(
                () -> {
                    while (working) {
                        try {
                            work.run();
                        } catch (UncheckedIOException serverIsDown) {
                            // Its outcome is unknown, and the next is tried.
                        }
                        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
                    }
                },
                task -> new Thread(task).start());
    }

    private void transfer() {
        String id = "transfer" + serial.incrementAndGet();
        write(id, """
                g.V(%d).property(single, 'balance', values('balance').math('_ - 7')).as('from').
                  V(%d).property(single, 'balance', values('balance').math('_ + 7')).
                  addV('entry').property(id, '%s').property('note', 'paid %s').addE('from').to('from')""".formatted(random.nextInt(ACCOUNTS), random.nextInt(ACCOUNTS), id, id));
    }

    private void loadAndIndex() {
        String id = "load" + serial.incrementAndGet();
        StringBuilder rows = new StringBuilder("~id,~label,note\n" + id + ",entry,loaded\n");
        IntStream.range(0, 20).forEach(row -> rows.append(id + "-" + row + ",entry,row\n"));
        try {
            Files.writeString(
                    Files.createDirectories(primary.data.resolve("server/files"))
                            .resolve(id + ".csv"),
                    rows);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        write(id, "g.call('cairn.load', [files:['" + id + ".csv']])");
        primary.query("g.call('cairn.index.drop', [name:'exact'])");
        primary.query("g.call('cairn.index.create', [label:'entry', keys:['note'], name:'exact'])");
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
    }

    private void write(String id, String script) {
        if (primary.query(script).has("result")) {
            acknowledged.add(id);
        }
    }

    /** A standby's snapshot never shows half of a transfer. */
    private void audit() {
        JsonNode total = standby.query(TOTAL).at("/result/data/0");
        if (!total.isMissingNode()) {
            assertThat(total.asInt()).isEqualTo(ACCOUNTS * BALANCE);
        }
    }

    private void compare() {
        // A commit whose outcome was unknown takes effect no later than this one.
        await(
                "a commit is confirmed",
                () -> primary.query("g.V(0).property('round', " + serial.incrementAndGet() + ")")
                        .has("result"));
        await(
                "the jobs end",
                () -> !primary.results("g.call('cairn.job.list').select('state')")
                        .toString()
                        .contains("running"));
        String position =
                primary.results("g.call('cairn.standby.position')").get(0).asText();
        standby.results("g.call('cairn.standby.await', [position:'" + position + "', seconds:120])");
        for (String query : List.of(
                "g.V().elementMap()",
                "g.E().elementMap()",
                "g.call('cairn.index.list').select('name', 'state')",
                "g.V().has('entry', 'note', 'loaded').id().order()",
                "g.call('cairn.search.text', [index:'notes', query:'paid loaded', limit:100000]).select('element').id().order()")) {
            assertThat(standby.results(query)).as(query).isEqualTo(primary.results(query));
        }
        for (Node node : List.of(primary, standby)) {
            assertThat(node.results("g.call('cairn.verify').select('violations').unfold()"))
                    .isEmpty();
            assertThat(node.results(TOTAL).get(0).asInt()).isEqualTo(ACCOUNTS * BALANCE);
        }
        Set<String> lost = new HashSet<>(acknowledged);
        primary.results("g.V().hasLabel('entry').id()").forEach(id -> lost.remove(id.asText()));
        assertThat(lost).isEmpty();
    }

    /** A server in a process of its own. Closing it kills it. */
    static final class Node implements AutoCloseable {
        final Path data;
        volatile int port;
        private Process process;

        Node(Path data) {
            this.data = data;
        }

        int start(String followed) throws IOException {
            List<String> command = new ArrayList<>(List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-Xmx384m",
                    "-XX:+UseSerialGC",
                    "-XX:TieredStopAtLevel=1",
                    "-XX:-UsePerfData",
                    "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                    "-cp",
                    System.getProperty("java.class.path"),
                    Node.class.getName(),
                    data.toString(),
                    "follow=" + (followed == null ? "" : followed)));
            Path log = data.resolveSibling(data.getFileName() + ".log");
            int earlier = Files.exists(log) ? Files.readString(log).length() : 0;
            process = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()))
                    .start();
            String announced = process.inputReader(UTF_8).readLine();
            assertThat(announced).as(Files.readString(log).substring(earlier)).matches("\\d+");
            port = Integer.parseInt(announced);
            return port;
        }

        JsonNode results(String script) {
            JsonNode reply = query(script);
            assertThat(reply.has("result")).as("%s gave %s", script, reply).isTrue();
            return reply.at("/result/data");
        }

        JsonNode query(String script) {
            return post("/gremlin", Map.of("gremlin", script));
        }

        JsonNode post(String path, Map<String, String> body) {
            int target = port;
            try {
                if (target == 0) {
                    throw new IOException("It is down");
                }
                HttpRequest request = HttpRequest.newBuilder(URI.create("http://localhost:" + target + path))
                        .header("Accept", TestServer.PLAIN_JSON)
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body)))
                        .build();
                return JSON.readTree(HTTP.send(request, HttpResponse.BodyHandlers.ofByteArray())
                        .body());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }

        @Override
        public void close() {
            port = 0;
            if (process != null) {
                process.destroyForcibly().onExit().join();
            }
        }

        public static void main(String[] arguments) throws IOException {
            CairnServer server = CairnServer.start(TestServer.configuration(
                    Path.of(arguments[0]), arguments[1], "waitForStandby=true", "cairn.sync=true", "cairn.memory=64m"));
            System.out.println(server.port());
            // Until the test's process ends, should that not kill this one.
            System.in.readAllBytes();
            Runtime.getRuntime().halt(0);
        }
    }
}
