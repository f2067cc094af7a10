package io.cairngraph.benchmarks.growth;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.Ttl;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import io.cairngraph.benchmarks.harness.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A queue of 100 vertices, measured after a few have passed through it and after very many. Each pop checks its turn. */
@Command(
        name = "churn",
        description = "What a queue costs after 20,000 elements have passed through it, and after many more.")
public final class ChurnCommand implements Callable<Integer> {
    private static final int LENGTH = 100;
    private static final int FEW = 20_000;
    private static final int TIMED = 5000;
    /** Many, since the log grows and is flushed by turns. */
    private static final int READINGS = 200;

    private static final int BETWEEN_SWEEPS = 1000;
    private static final Duration LIFE = Duration.ofDays(1);

    /** How the head is found. */
    enum Head {
        LABEL,
        HUB,
        INDEX_UNDER_TTL,
        /** By label, in a queue whose elements leave by expiring, and are swept. */
        EXPIRY
    }

    @Mixin
    private Options options = new Options();

    @Option(names = "--elements", description = "How many pass through in all.")
    private int elements = 500_000;

    @Option(names = "--head", description = "How the head is found: ${COMPLETION-CANDIDATES}.")
    private List<Head> heads = List.of(Head.values());

    @Option(names = "--cpu", description = "The calling thread's processor time, for a busy machine.")
    private boolean cpu;

    @Option(names = "--idle", description = "Keep another transaction, which has written, open all the while.")
    private boolean idle;

    @Override
    public Integer call() throws IOException {
        Table table =
                new Table(List.of("Head by", "Passed", "µs a turn", "Heap MB", "Disk MB", "Closed, MB", "ms to open"));
        for (Head head : heads) {
            // The first only warms the code.
            measure(head, 5 * FEW);
            table.add(measure(head, FEW));
            table.add(measure(head, elements));
        }
        System.out.println(table);
        return 0;
    }

    private List<String> measure(Head head, int passed) throws IOException {
        try (Scratch folder = Scratch.in(options)) {
            return measure(head, passed, folder.path().resolve("graph"));
        }
    }

    private List<String> measure(Head head, int passed, Path folder) {
        List<String> row = new ArrayList<>(List.of(
                head.name().toLowerCase(Locale.ROOT).replace('_', ' '), String.format(Locale.ROOT, "%,d", passed)));
        try (CairnGraph graph = CairnGraph.open(Gauges.settings(folder));
                CairnGraph other = graph.tx().createThreadedTx()) {
            if (idle) {
                other.addVertex("idle");
            } else {
                other.tx().rollback();
            }
            Queue queue = new Queue(graph, head);
            while (queue.popped < passed - TIMED * 2) {
                queue.turn(LENGTH);
            }
            double disk = 0;
            long nanos = 0;
            for (int reading = 0; reading < READINGS; reading++) {
                long start = now();
                for (int turn = 0; turn < 2 * TIMED / READINGS; turn++) {
                    queue.turn(1);
                }
                nanos += now() - start;
                disk += Gauges.diskMegabytes(folder) / READINGS;
            }
            row.addAll(List.of(
                    Table.figure(nanos / 2e3 / TIMED), Table.figure(Gauges.heapMegabytes()), Table.figure(disk)));
        }
        row.add(Table.figure(Gauges.diskMegabytes(folder)));
        long fastest = Long.MAX_VALUE;
        for (int opening = 0; opening < 3; opening++) {
            long start = now();
            try (CairnGraph graph = CairnGraph.open(Gauges.settings(folder))) {
                Gauges.expect(graph.traversal().V().hasLabel("job").toList().size(), LENGTH);
                fastest = Math.min(fastest, now() - start);
            }
        }
        row.add(Table.figure(fastest / 1e6));
        return row;
    }

    private long now() {
        return cpu ? Gauges.cpuNanos() : System.nanoTime();
    }

    private static final class Queue {
        private final CairnGraph graph;
        private final GraphTraversalSource g;
        private final Head head;
        private final Vertex hub;
        private long pushed;
        long popped;

        Queue(CairnGraph graph, Head head) {
            this.graph = graph;
            this.g = graph.traversal();
            this.head = head;
            if (head == Head.INDEX_UNDER_TTL) {
                graph.schema().createIndex(Index.onVertices("job", "turn"));
                graph.schema().vertexLabel("job").setTtl(Ttl.afterLastWrite(LIFE));
            } else if (head == Head.EXPIRY) {
                graph.schema().vertexLabel("job").setTtl(Ttl.after("done", LIFE));
            }
            this.hub = graph.addVertex("queue");
            push(LENGTH);
        }

        /** Pops some and pushes as many, in one transaction. */
        void turn(int count) {
            GraphTraversal<Vertex, Vertex> oldest = switch (head) {
                case LABEL, EXPIRY -> g.V().hasLabel("job");
                case HUB -> g.V(hub).out("holds");
                case INDEX_UNDER_TTL ->
                    g.V().has("job", "turn", P.gte(0L)).order().by("turn");
            };
            for (Vertex job : oldest.limit(count).toList()) {
                Gauges.expect(job.value("turn"), popped++);
                if (head == Head.EXPIRY) {
                    job.property("done", 1L);
                } else {
                    job.remove();
                }
            }
            Gauges.expect(pushed - popped, (long) LENGTH - count);
            push(count);
            if (head == Head.EXPIRY && popped % BETWEEN_SWEEPS == 0) {
                graph.jobs().startSweeping().await();
            }
        }

        private void push(int count) {
            for (int i = 0; i < count; i++) {
                Vertex job = graph.addVertex(T.label, "job", "turn", pushed++);
                if (head == Head.HUB) {
                    hub.addEdge("holds", job);
                }
            }
            g.tx().commit();
        }
    }
}
