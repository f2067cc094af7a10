package io.cairngraph.benchmarks.writes;

import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Operation;
import io.cairngraph.benchmarks.harness.Timer;
import io.cairngraph.benchmarks.social.CairnContender;
import io.cairngraph.benchmarks.social.Row;
import io.cairngraph.benchmarks.social.SocialGraph;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** Times each read alone, then beside the writer; and checks snapshots beside it. Runs in Cairn's JVM. */
record ReadsUnderWrites(CairnContender database, Writer writer, double seconds) {
    static final List<Row> ROWS = List.of(
            Row.PROPERTY,
            Row.INDEX_RANGE,
            Row.ONE_HOP,
            Row.TWO_HOPS,
            Row.THREE_HOPS,
            Row.FIVE_HOPS,
            Row.GROUP,
            Row.DEGREE,
            Row.TOP_EDGES,
            Row.SCAN_GROUP,
            Row.SCAN_DEGREES);
    static final String ALONE = " alone";
    static final String BESIDE = " beside the writer";
    static final String COMMITS = " commits a second";
    static final String SNAPSHOTS = "exact snapshots";

    /** Arguments: a copy of the database, people, seconds. */
    public static void main(String[] arguments) throws Exception {
        SocialGraph data = new SocialGraph(Integer.parseInt(arguments[1]));
        CairnContender database = new CairnContender(Path.of(arguments[0]), data);
        database.open();
        new ReadsUnderWrites(database, new Writer(database, data), Double.parseDouble(arguments[2]))
                .run(Measurement::report);
        database.close();
    }

    void run(Consumer<Measurement> sink) throws Exception {
        // First, since it also compiles the writer's code.
        sink.accept(new Measurement(SNAPSHOTS, whileWriting(this::checkSnapshots)));
        for (Row row : ROWS) {
            Operation read = database.operation(row).orElseThrow();
            sink.accept(Timer.measure(row + ALONE, seconds, 1, false, read));
            long commits = writer.commits();
            long start = System.nanoTime();
            sink.accept(whileWriting(() -> Timer.measure(row + BESIDE, seconds, 1, false, read)));
            sink.accept(new Measurement(
                    row + COMMITS, (writer.commits() - commits) * 1e6 / Timer.microsecondsSince(start)));
        }
    }

    /** Returns how many were checked. */
    private int checkSnapshots() {
        GraphTraversalSource g = database.graph().traversal();
        int checked = 0;
        long start = System.nanoTime();
        do {
            Vertex hub = database.vertex(SocialGraph.HUB);
            long stated = hub.value(Writer.DEGREE);
            long walked = IteratorUtils.count(hub.edges(Direction.IN, "knows"));
            long counted = g.V(hub).inE("knows").count().next();
            long expanded = g.V(hub).in("knows").has("age").count().next();
            database.graph().tx().commit();
            if (walked != stated || counted != stated || expanded != stated) {
                throw new IllegalStateException(
                        "One snapshot gave the hub the degrees " + List.of(stated, walked, counted, expanded));
            }
            checked++;
        } while (Timer.microsecondsSince(start) < 4 * seconds * 1e6);
        return checked;
    }

    private <T> T whileWriting(Callable<T> reads) throws Exception {
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Void> writing = CompletableFuture.runAsync(
                () -> {
                    while (!done.get()) {
                        writer.commitOne();
                    }
                },
                task -> new Thread(task, "writer").start());
        try {
            return reads.call();
        } finally {
            done.set(true);
            writing.join();
        }
    }
}
