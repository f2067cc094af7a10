package io.cairngraph.benchmarks.growth;

import io.cairngraph.CairnGraph;
import io.cairngraph.ConflictException;
import io.cairngraph.Index;
import io.cairngraph.Ttl;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import io.cairngraph.benchmarks.harness.Table;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.codec.Counters;
import io.cairngraph.engine.tx.EngineCore;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;
import org.apache.commons.io.FileUtils;
import org.apache.tinkerpop.gremlin.process.traversal.Merge;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * A mixed load at a steady rate, whose live data stays the same size: a queue, sessions under a TTL, posts in a text index
 * that are replaced, upserts, reads, the change feed and backups. Memory, disk and latency should stay flat.
 */
@Command(
        name = "soak",
        description = "A steady mixed load with churn, TTLs, a text index and backups, sampled as it runs.")
public final class SoakCommand implements Callable<Integer> {
    private static final int SAMPLES = 12;
    private static final int THREADS = 2;
    private static final int USERS = 2000;
    private static final int POSTS = 5000;
    private static final int QUEUED = 100;
    private static final Duration KEPT = Duration.ofSeconds(20);

    @Mixin
    private Options options = new Options();

    @Option(names = "--minutes", description = "How long it runs. The first sweep comes after one.")
    private double minutes = 60;

    @Option(names = "--rate", description = "Transactions a second.")
    private int rate = 2000;

    private final Recorder latencies = new Recorder(2);
    /** On a busy machine, only these tell the engine's work from the others'. */
    private final Recorder processorTimes = new Recorder(2);

    private final AtomicLong conflicts = new AtomicLong();
    private volatile boolean ended;

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        try (Scratch scratch = Scratch.in(options);
                CairnGraph graph =
                        CairnGraph.open(Gauges.settings(scratch.path().resolve("graph")))) {
            prepare(graph);
            List<FutureTask<Boolean>> clients = IntStream.range(0, THREADS)
                    .mapToObj(client -> new FutureTask<>(() -> run(graph, client), true))
                    .toList();
            clients.forEach(client -> new Thread(client).start());
            Table table = new Table(List.of(
                    "Minute",
                    "A second",
                    "p50 µs",
                    "p99 µs",
                    "p99 CPU µs",
                    "Conflicts",
                    "Heap MB",
                    "Native MB",
                    "Resident MB",
                    "Mean disk MB",
                    "Stored vertices"));
            try {
                long start = System.nanoTime();
                for (int sample = 1; sample <= SAMPLES && clients.stream().noneMatch(FutureTask::isDone); sample++) {
                    // Each time a new set, since backups are kept until they are deleted.
                    Path backups = scratch.path().resolve("backups");
                    graph.maintenance().backUp(backups);
                    FileUtils.deleteDirectory(backups.toFile());
                    double disk = meanDiskUntil(
                            start + (long) (minutes * 60e9 * sample / SAMPLES),
                            scratch.path().resolve("graph"));
                    List<String> row = sample(graph, minutes * sample / SAMPLES, disk);
                    System.err.println(String.join("  ", row));
                    table.add(row);
                }
            } finally {
                ended = true;
                System.out.println(table);
            }
            for (FutureTask<Boolean> client : clients) {
                client.get();
            }
            GraphTraversalSource g = graph.traversal();
            Gauges.expect(g.V().hasLabel("job").count().next(), (long) QUEUED);
            Gauges.expect(g.V().hasLabel("user").count().next(), (long) USERS);
            Gauges.expect(
                    g.V().has("post", "text", TextP.containing("topic")).count().next(), (long) POSTS);
            Gauges.expect(graph.verify().violations(), List.of());
        }
        return 0;
    }

    /** One reading would say only how lately the log was flushed. */
    private static double meanDiskUntil(long end, Path folder) throws InterruptedException {
        DoubleSummaryStatistics readings = new DoubleSummaryStatistics();
        do {
            TimeUnit.NANOSECONDS.sleep(Math.min(end - System.nanoTime(), TimeUnit.SECONDS.toNanos(1)));
            readings.accept(Gauges.diskMegabytes(folder));
        } while (end - System.nanoTime() > 0);
        return readings.getAverage();
    }

    private List<String> sample(CairnGraph graph, double minute, double disk) throws IOException {
        Histogram interval = latencies.getIntervalHistogram();
        EngineCore engine = Internals.of(graph).engine();
        long stored;
        try (Transaction transaction = engine.beginUnfiltered()) {
            stored = engine.catalog().labels(ElementKind.VERTEX).stream()
                    .mapToLong(label -> transaction.stored(Counters.elements(label.id())))
                    .sum();
        }
        return Stream.of(
                        minute,
                        interval.getTotalCount() / (minutes * 60 / SAMPLES),
                        interval.getValueAtPercentile(50) / 1e3,
                        interval.getValueAtPercentile(99) / 1e3,
                        processorTimes.getIntervalHistogram().getValueAtPercentile(99) / 1e3,
                        (double) conflicts.getAndSet(0),
                        Gauges.heapMegabytes(),
                        engine.memory().nativeMemory().used() / 1e6,
                        Gauges.residentMegabytes(),
                        disk,
                        (double) stored)
                .map(Table::figure)
                .toList();
    }

    private static void prepare(CairnGraph graph) {
        graph.schema().createIndex(Index.onVertices("user", "name").asUnique());
        graph.schema().createIndex(Index.onVertices("session", "token"));
        graph.schema().createIndex(Index.onVertices("post", "text").asText());
        graph.schema().vertexLabel("session").setTtl(Ttl.afterLastWrite(KEPT));
        graph.feed().enable(KEPT);
        Random random = new Random(1);
        IntStream.range(0, USERS).forEach(user -> graph.addVertex(T.label, "user", "name", "user" + user));
        IntStream.range(0, QUEUED).forEach(job -> graph.addVertex("job"));
        graph.tx().commit();
        IntStream.range(0, POSTS).forEach(post -> post(graph.traversal(), post, random));
        graph.tx().commit();
    }

    private void run(CairnGraph graph, int client) {
        GraphTraversalSource g = graph.traversal();
        Random random = new Random(client);
        long interval = 1_000_000_000L * THREADS / rate;
        for (long due = System.nanoTime(); !ended; due += interval) {
            LockSupport.parkNanos(due - System.nanoTime());
            long start = System.nanoTime();
            long processor = Gauges.cpuNanos();
            try {
                transact(graph, g, random);
                g.tx().commit();
            } catch (ConflictException lost) {
                conflicts.incrementAndGet();
            }
            processorTimes.recordValue(Gauges.cpuNanos() - processor);
            latencies.recordValue(System.nanoTime() - start);
        }
    }

    private static void transact(CairnGraph graph, GraphTraversalSource g, Random random) {
        int kind = random.nextInt(100);
        if (kind < 25) {
            g.V().hasLabel("job").limit(1).next().remove();
            graph.addVertex("job");
        } else if (kind < 45) {
            user(g, random).addEdge("opened", graph.addVertex(T.label, "session", "token", random.nextLong()));
        } else if (kind < 55) {
            int post = random.nextInt(POSTS);
            g.V("post" + post).next().remove();
            post(g, post, random);
        } else if (kind < 65) {
            g.mergeV(Map.of(T.label, "user", "name", "user" + random.nextInt(USERS)))
                    .option(Merge.onMatch, Map.of("seen", random.nextLong()))
                    .iterate();
        } else if (kind < 68) {
            g.V().has("post", "text", TextP.containing("topic" + random.nextInt(POSTS) + "."))
                    .limit(10)
                    .id()
                    .toList();
        } else {
            g.V(user(g, random)).out().valueMap().toList();
        }
    }

    private static Vertex user(GraphTraversalSource g, Random random) {
        return g.V().has("user", "name", "user" + random.nextInt(USERS)).next();
    }

    private static void post(GraphTraversalSource g, int number, Random random) {
        Vertex post = g.addV("post")
                .property(T.id, "post" + number)
                .property("text", "On topic" + random.nextInt(POSTS) + ".")
                .next();
        user(g, random).addEdge("wrote", post);
    }
}
