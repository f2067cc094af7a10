package io.cairngraph.benchmarks.cluster;

import io.cairngraph.CairnGraph;
import io.cairngraph.Settings;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import io.cairngraph.benchmarks.harness.Table;
import io.cairngraph.ignite.IgniteSettings;
import io.cairngraph.ignite.Zone;
import io.cairngraph.ignite.node.LocalCluster;
import io.cairngraph.ignite.node.Node;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.tinkerpop.gremlin.structure.util.GraphFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Kills each node in turn under writes, and starts it again. The writers have a space each, so that whichever node goes is
 * all but sure to hold a log's primary. A commit that fails, is lost or is applied twice ends the run.
 */
@Command(name = "failover", description = "The longest wait of a commit when a node of a cluster goes.")
public final class FailoverCommand implements Callable<Integer> {
    private static final int SPACES = 8;
    private static final long PAUSE_MILLIS = 50;
    private static final long BEFORE_MILLIS = 2000;

    /** Past the time by which any failover has begun to hold writers up. */
    private static final long AFTER_MILLIS = 4000;

    @Mixin
    private Options options = new Options();

    @Option(names = "--rounds", description = "How many failovers to time.")
    private int rounds = 20;

    @Option(names = "--freeze", description = "Stop the process instead, which is as silent as a dead machine.")
    private boolean freeze;

    @Option(names = "--port", description = "The first of nine ports on loopback.")
    private int port = 22_800;

    private volatile boolean writing;

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        // Ignite's client leaves a broken connection for Netty to report, with a stack trace.
        System.setProperty("org.slf4j.simpleLogger.log.io.netty.channel.DefaultChannelPipeline", "error");
        List<Double> waits = new ArrayList<>();
        List<CairnGraph> graphs = new ArrayList<>();
        try (Scratch scratch = Scratch.in(options);
                LocalCluster cluster = IgniteNodes.start(scratch.path(), port, options)) {
            for (int space = 0; space < SPACES; space++) {
                graphs.add(open(scratch.path(), cluster, space));
            }
            for (int round = 0; round < rounds; round++) {
                awaitReplicas(cluster);
                Node victim = cluster.nodes().get(round % cluster.nodes().size());
                waits.add(longestWait(graphs, victim));
                System.err.printf("Failover %d, of %s: %.2f s%n", round + 1, victim.address(), waits.get(round));
                victim.restart();
                Node.awaitCluster(List.of(victim));
            }
            graphs.forEach(CairnGraph::close);
        }
        waits.sort(null);
        Table table = new Table(List.of("Seconds", "Shortest", "Median", "Longest"));
        table.add(List.of(
                rounds + " failovers",
                Table.figure(waits.get(0)),
                Table.figure(waits.get(rounds / 2)),
                Table.figure(waits.get(rounds - 1))));
        System.out.println(table);
        return 0;
    }

    private static CairnGraph open(Path folder, LocalCluster cluster, int space) {
        Map<String, Object> settings = IgniteNodes.settings(folder, cluster.addresses());
        settings.put(Settings.SPACE, "space" + space);
        return (CairnGraph) GraphFactory.open(settings);
    }

    private static void awaitReplicas(LocalCluster cluster) throws InterruptedException {
        try (Zone zone = Zone.connect(IgniteSettings.of(Map.of(IgniteSettings.NODES, cluster.addresses())))) {
            while (!zone.isSettled()) {
                Thread.sleep(BEFORE_MILLIS / 4);
            }
        }
    }

    private double longestWait(List<CairnGraph> graphs, Node victim)
            throws IOException, InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newFixedThreadPool(graphs.size());
        writing = true;
        List<Future<Long>> writers =
                graphs.stream().map(graph -> threads.submit(() -> write(graph))).toList();
        threads.shutdown();
        try {
            Thread.sleep(BEFORE_MILLIS);
            new ProcessBuilder("sh", "-c", "kill -s " + (freeze ? "STOP " : "KILL ") + victim.pid())
                    .start()
                    .waitFor();
            Thread.sleep(AFTER_MILLIS);
        } finally {
            writing = false;
        }
        long longest = 0;
        for (Future<Long> writer : writers) {
            longest = Math.max(longest, writer.get());
        }
        return TimeUnit.NANOSECONDS.toMillis(longest) / 1000.0;
    }

    /** Returns the nanoseconds of its slowest transaction. */
    private long write(CairnGraph graph) throws InterruptedException {
        long expected = count(graph);
        long longest = 0;
        while (writing) {
            Thread.sleep(PAUSE_MILLIS);
            long start = System.nanoTime();
            graph.addVertex("entry");
            graph.tx().commit();
            longest = Math.max(longest, System.nanoTime() - start);
            expected++;
        }
        if (count(graph) != expected) {
            throw new IllegalStateException(graph + " has " + count(graph) + " vertices, not " + expected);
        }
        return longest;
    }

    private static long count(CairnGraph graph) {
        long count = graph.traversal().V().count().next();
        graph.tx().rollback();
        return count;
    }
}
