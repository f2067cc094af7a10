package io.cairngraph.benchmarks.cluster;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Timer;
import io.cairngraph.engine.bulk.Value;
import io.cairngraph.loader.Loader;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.input.Target;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.util.GraphFactory;

/**
 * Loads, queries, sweeps, backs up and verifies a space, and reports the most heap that survived a full collection during
 * each. Arguments: an empty folder, the nodes, and the megabytes to load.
 */
public final class OutgrowRunner {
    private static final int TEXT_BYTES = 1000;
    private static final int LOOKUPS = 2000;
    private static final double MEGABYTE = 1 << 20;

    private final CairnGraph graph;
    private final int people;

    private OutgrowRunner(CairnGraph graph, int people) {
        this.graph = graph;
        this.people = people;
    }

    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createDirectories(Path.of(arguments[0]));
        int people = (int) (Long.parseLong(arguments[2]) * MEGABYTE / TEXT_BYTES);
        try (CairnGraph graph = (CairnGraph) GraphFactory.open(IgniteNodes.settings(folder, arguments[1]))) {
            new OutgrowRunner(graph, people).run(folder);
        }
    }

    private void run(Path folder) {
        graph.schema().createIndex(Index.onVertices("person", "number"));
        measure("load", () -> Loader.into(graph).load(new People()));
        new Measurement("the space, MB", statistic("fileBytes") / MEGABYTE).report();
        measure("queries", this::query);
        measure("sweep", this::sweep);
        measure("backup", () -> graph.maintenance().backUp(folder.resolve("backups")));
        measure("verify", () -> check(graph.verify().violations(), List.of()));
    }

    private static void measure(String work, Runnable action) {
        long start = System.nanoTime();
        CompletableFuture<Void> done = CompletableFuture.runAsync(action, task -> new Thread(task).start());
        long most = 0;
        do {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(500));
            System.gc();
            most = Math.max(most, survivingBytes());
        } while (!done.isDone());
        done.join();
        new Measurement(work + ", MB of heap", most / MEGABYTE).report();
        new Measurement(work + ", seconds", Timer.microsecondsSince(start) / 1e6).report();
    }

    private static long survivingBytes() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .map(MemoryPoolMXBean::getCollectionUsage)
                .mapToLong(usage -> usage.getUsed())
                .sum();
    }

    /** Lookups and hops with a write now and then, and a scan of every row. */
    private void query() {
        GraphTraversalSource g = graph.traversal();
        Random random = new Random(1);
        for (int turn = 0; turn < LOOKUPS; turn++) {
            int person = random.nextInt(people);
            check(
                    g.V().has("person", "number", person)
                            .out()
                            .out()
                            .values("number")
                            .toList(),
                    List.of(friendOf(friendOf(person))));
            if (turn % 10 == 0) {
                g.V((long) person).property("seen", turn).iterate();
            }
            graph.tx().commit();
        }
        check(g.V().values("text").length().sum().next().longValue(), (long) people * TEXT_BYTES);
        graph.tx().rollback();
    }

    private void sweep() {
        long before = statistic("pagesSwept");
        graph.jobs().startCompacting().await();
        while (statistic("pagesSwept") == before) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
        }
    }

    private long statistic(String name) {
        return Objects.requireNonNull(
                Internals.of(graph).engine().store().upkeep().statistics().get(name));
    }

    private static void check(Object found, Object expected) {
        if (!found.equals(expected)) {
            throw new IllegalStateException("Expected " + expected + ", but found " + found);
        }
    }

    private int friendOf(int person) {
        return (int) ((person * 7919L + 1) % people);
    }

    private final class People implements Source {
        @Override
        public long work() {
            return 0;
        }

        @Override
        public void readVertices(Target target) {
            Random random = new Random(1);
            byte[] noise = new byte[TEXT_BYTES / 2];
            for (int person = 0; person < people; person++) {
                random.nextBytes(noise);
                target.vertex(
                        (long) person,
                        List.of("person"),
                        List.of(
                                Value.single("number", person),
                                Value.single("text", HexFormat.of().formatHex(noise))));
            }
        }

        @Override
        public void readEdges(Target target) {
            for (int person = 0; person < people; person++) {
                target.edge(null, "knows", (long) person, (long) friendOf(person), List.of());
            }
        }
    }
}
