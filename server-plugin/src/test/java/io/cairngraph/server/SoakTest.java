package io.cairngraph.server;

import static io.cairngraph.server.SoakClient.ACCOUNTS;
import static io.cairngraph.server.SoakClient.BALANCE;
import static io.cairngraph.server.SoakClient.RING;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.server.SoakClient.Action;
import io.cairngraph.server.SoakServer.Sample;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** 64 clients that read, write, conflict, time out, stall and vanish. {@code -Dcairn.soak.seconds=600} is the long form. */
class SoakTest {
    private static final Duration TIME = Duration.ofSeconds(Integer.getInteger("cairn.soak.seconds", 2));
    private static final int CLIENTS = 64;
    private static final int PAUSE_MILLISECONDS = 100;
    private static final int SAMPLES = 10;

    @Test
    void noAnswerIsWrongAndNothingLeaks(@TempDir Path data) throws Exception {
        Process server = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xms256m",
                        "-Xmx256m",
                        "-XX:+AlwaysPreTouch",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                        SoakServer.class.getName(),
                        data.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
        try (BufferedReader reports = server.inputReader(StandardCharsets.UTF_8)) {
            int port = Integer.parseInt(reports.readLine());
            try (SoakClient judge = new SoakClient(port, 0)) {
                fill(judge);
                Sample before = sample(server, reports);
                long end = System.nanoTime() + TIME.toNanos();
                List<Future<Void>> clients = IntStream.rangeClosed(1, CLIENTS)
                        .mapToObj(seed -> threads.submit(() -> work(port, seed, end)))
                        .toList();
                List<Sample> samples = new ArrayList<>();
                for (int i = 0; i < SAMPLES; i++) {
                    Thread.sleep(Math.max(0, (end - System.nanoTime()) / 1_000_000 / (SAMPLES - i)));
                    samples.add(sample(server, reports));
                }
                for (Future<Void> client : clients) {
                    client.get();
                }
                checkOutcome(judge);
                Sample after = sample(server, reports);

                assertThat(after.heapMegabytes()).isLessThan(samples.get(1).heapMegabytes() + 24);
                assertThat(after.handles())
                        .as("with HTTP's idle connections")
                        .isLessThan(before.handles() + 2 * CLIENTS);
            }
        } finally {
            threads.shutdownNow();
            server.destroyForcibly().waitFor();
        }
    }

    private static void fill(SoakClient client) throws IOException {
        client.run("g.call('cairn.index.create', [label: 'device', keys: ['serial']])");
        client.run("g.addV('counter').property(id, 'counter').property('n', 0)");
        client.run(
                "g.inject(ids).unfold().as('id').addV('account').property(id, select('id')).property('n', n).discard()",
                Map.of(
                        "n",
                        BALANCE,
                        "ids",
                        IntStream.range(0, ACCOUNTS)
                                .mapToObj(i -> "account" + i)
                                .toList()));
        StringBuilder edges = new StringBuilder();
        for (int i = 0; i < RING; i++) {
            edges.append("g.V('ring%d').as('a').V('ring%d','ring%d','ring%d').addE('next').from('a');"
                    .formatted(i, (i + 1) % RING, (i + 2) % RING, (i + 3) % RING));
        }
        client.run(
                "g.inject(ids).unfold().as('id').addV('ring').property(id, select('id'));" + edges,
                Map.of("ids", IntStream.range(0, RING).mapToObj(i -> "ring" + i).toList()));
    }

    private static Void work(int port, int seed, long end) throws IOException, InterruptedException {
        try (SoakClient client = new SoakClient(port, seed)) {
            while (System.nanoTime() - end < 0) {
                client.act();
                Thread.sleep(PAUSE_MILLISECONDS);
            }
        }
        return null;
    }

    private static Sample sample(Process server, BufferedReader reports) throws IOException {
        server.getOutputStream().write(0);
        server.getOutputStream().flush();
        Sample sample = TestServer.JSON.readValue(reports.readLine(), Sample.class);
        if (TIME.toMinutes() > 0) {
            System.out.println(sample);
        }
        return sample;
    }

    private static void checkOutcome(SoakClient judge) throws IOException, InterruptedException {
        for (int tries = 0;
                !(judge.run("g.call('cairn.query.list')").isEmpty()
                        && judge.run("g.call('cairn.transaction.list')").isEmpty());
                tries++) {
            assertThat(tries).as("work that outlives its client").isLessThan(1_800);
            Thread.sleep(100);
        }
        assertThat(judge.run("g.V().hasLabel('account').values('n').sum()")).isEqualTo(List.of(ACCOUNTS * BALANCE));
        assertThat(judge.run("g.V('counter').values('n')"))
                .isEqualTo(List.of(SoakClient.DONE.getOrDefault(Action.LOST_REPLY, 0)));
        assertThat(judge.run("g.V().hasLabel('ghost')")).isEmpty();
        assertThat(judge.run("g.V().hasLabel('device').groupCount().by('serial').select(values).unfold().is(gt(1))"))
                .isEmpty();
        assertThat(judge.run("g.call('cairn.verify').select('sound')")).isEqualTo(List.of(true));
        if (TIME.toMinutes() > 0) {
            System.out.println(SoakClient.DONE);
        }
    }
}
