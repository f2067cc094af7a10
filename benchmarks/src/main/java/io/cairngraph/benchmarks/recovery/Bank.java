package io.cairngraph.benchmarks.recovery;

import io.cairngraph.CairnGraph;
import io.cairngraph.server.CairnServer;
import io.cairngraph.store.Snapshot;
import io.cairngraph.structure.Internals;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** Synced transfers from several threads. Each thread has accounts of its own, so none conflicts. */
record Bank(CairnGraph graph) {
    private static final int THREADS = 8;
    private static final int ACCOUNTS_PER_THREAD = 1000;

    /** A server on a free port, whose graph {@code g} can be a bank. */
    static CairnServer serve(Path data, Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(settings);
        all.putAll(Map.of("cairn.directory", data.toString(), "cairn.server.port", "0", "cairn.memory", "256m"));
        return CairnServer.start(new MapConfiguration(all));
    }

    Bank open() {
        for (int id = 0; id < THREADS * ACCOUNTS_PER_THREAD; id++) {
            graph.addVertex(T.id, id, T.label, "account", "balance", 0);
        }
        graph.tx().commit();
        return this;
    }

    /**
     * Returns the commits a second.
     *
     * @param rate the most that it aims for
     */
    double transfer(double seconds, double rate) {
        long start = System.nanoTime();
        List<CompletableFuture<Long>> threads = IntStream.range(0, THREADS)
                .mapToObj(thread -> CompletableFuture.supplyAsync(
                        () -> transfer(thread, start, (long) (seconds * 1e9), THREADS * 1e9 / rate),
                        task -> new Thread(task).start()))
                .toList();
        long commits = threads.stream().mapToLong(CompletableFuture::join).sum();
        return commits * 1e9 / (System.nanoTime() - start);
    }

    private long transfer(int thread, long start, long nanos, double interval) {
        long commits = 0;
        for (; System.nanoTime() - start < nanos; commits++) {
            Vertex from = account(thread);
            Vertex to = account(thread);
            from.property("balance", from.<Integer>value("balance") - 1);
            to.property("balance", to.<Integer>value("balance") + 1);
            from.addEdge("paid", to);
            graph.tx().commit();
            LockSupport.parkNanos(start + (long) (commits * interval) - System.nanoTime());
        }
        return commits;
    }

    private Vertex account(int thread) {
        return graph.vertices(thread * ACCOUNTS_PER_THREAD
                        + ThreadLocalRandom.current().nextInt(ACCOUNTS_PER_THREAD))
                .next();
    }

    /** The last commit that readers see. */
    long newest() {
        try (Snapshot snapshot = Internals.of(graph).engine().snapshot()) {
            return snapshot.number();
        }
    }

    /** The same for equal copies. */
    List<Object> summary() {
        try {
            return List.of(
                    graph.traversal().E().count().next(),
                    graph.traversal().V().order().by(T.id).values("balance").toList());
        } finally {
            graph.tx().close();
        }
    }
}
