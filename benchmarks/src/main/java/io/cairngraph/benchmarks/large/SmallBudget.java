package io.cairngraph.benchmarks.large;

import io.cairngraph.CairnGraph;
import io.cairngraph.benchmarks.harness.Graphs;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Timer;
import io.cairngraph.benchmarks.social.SocialGraph;
import io.cairngraph.structure.Internals;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.commons.io.FileUtils;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.rocksdb.RocksDBException;

/** Cold hops, a full scan and churn, with {@code cairn.memory} at a tenth of the data. Runs in Cairn's JVM. */
final class SmallBudget {
    private static final int CHURN_ROUNDS = 3;

    private final Path store;
    private final SocialGraph data;
    private final Consumer<Measurement> sink;
    private final long budget;
    /** How many people a measurement visits, each once. */
    private final int sample;

    private final long idleHeap;
    private long mostMemory;

    SmallBudget(Path store, SocialGraph data, Consumer<Measurement> sink) {
        this.store = store;
        this.data = data;
        this.sink = sink;
        long size = FileUtils.sizeOfDirectory(store.toFile());
        budget = Math.max(8 << 20, size / 10);
        sample = data.people() / 100;
        sink.accept(new Measurement("data on disk, MB", size / 1e6));
        sink.accept(new Measurement("budget, MB", budget / 1e6));
        try (CairnGraph graph = open()) {
            twoHops(graph.traversal(), 0);
        }
        idleHeap = liveHeap();
    }

    /** Arguments: a copy of the data folder, its edges. */
    public static void main(String[] arguments) throws RocksDBException {
        new SmallBudget(Path.of(arguments[0]), LargeGraphs.social(Integer.parseInt(arguments[1])), Measurement::report)
                .run();
    }

    void run() throws RocksDBException {
        coldHops("cold hop");
        scanBesideWorkingSet();
        churn();
        coldHops("cold hop after churn");
        sink.accept(new Measurement("most memory held, heap and native, MB", mostMemory / 1e6));
    }

    /** The first {@code sample} people are timed, after many others have warmed the code and filled the caches. */
    private void coldHops(String row) throws RocksDBException {
        Measurement cairn;
        try (CairnGraph graph = open()) {
            GraphTraversalSource g = graph.traversal();
            IntToLongFunction hop = visit -> (Long)
                    Graphs.transact(graph, g.V(id(visit)).out("knows").dedup().count())
                            .get(0);
            visit("", sample, 10 * sample, hop);
            cairn = visit(row + ", µs", 0, sample, hop);
            noteMemory(graph);
        }
        sink.accept(cairn);
        try (BareRocks bare = new BareRocks(store, budget)) {
            int type = bare.edgeType(bare.ordinal(SocialGraph.HUB));
            int[] ordinals = IntStream.range(0, sample)
                    .map(visit -> bare.ordinal(id(visit)))
                    .toArray();
            IntToLongFunction lookupAndScan = visit -> bare.distinctNeighbours(bare.ordinal(id(visit)), type);
            visit("", sample, 10 * sample, lookupAndScan);
            Measurement scan = visit(
                    row + ", bare RocksDB scan, µs",
                    0,
                    sample,
                    visit -> bare.distinctNeighbours(ordinals[visit], type));
            visit("", sample, 10 * sample, lookupAndScan);
            Measurement both = visit(row + ", bare RocksDB id lookup and scan, µs", 0, sample, lookupAndScan);
            if (!scan.answer().equals(cairn.answer())) {
                throw new IllegalStateException(
                        "Cairn found " + cairn.answer() + " neighbours, RocksDB " + scan.answer());
            }
            sink.accept(scan);
            sink.accept(both);
            sink.accept(new Measurement(row + " ÷ bare scan (target 2 or less)", cairn.value() / scan.value()));
        }
    }

    private void scanBesideWorkingSet() {
        int workingSet = sample / 20;
        try (CairnGraph graph = open()) {
            GraphTraversalSource g = graph.traversal();
            IntToLongFunction query = visit -> twoHops(g, visit);
            sink.accept(visit("working set, 2 hops, first pass, µs", 0, workingSet, query));
            for (int pass = 0; pass < 100; pass++) {
                visit("", 0, workingSet, query);
            }
            sink.accept(visit("working set, warm, µs", 0, workingSet, query));
            long start = System.nanoTime();
            Graphs.transact(
                    graph, g.V().has("age", P.gt(18)).out("knows").dedup().count());
            sink.accept(new Measurement("scan of all vertices and edges, s", Timer.microsecondsSince(start) / 1e6));
            sink.accept(visit("working set, first pass after the scan, µs", 0, workingSet, query));
            noteMemory(graph);
        }
    }

    /** Drops and adds again every out-edge of the people that are timed, several times. */
    private void churn() {
        try (CairnGraph graph = open()) {
            GraphTraversalSource g = graph.traversal();
            for (int turn = 0; turn < CHURN_ROUNDS * sample; turn++) {
                Vertex person = g.V(id(turn % sample)).next();
                List<Edge> edges = g.V(person).outE("knows").toList();
                for (Edge edge : edges) {
                    person.addEdge("knows", edge.inVertex(), "since", turn);
                    edge.remove();
                }
                if (turn % 100 == 99) {
                    graph.tx().commit();
                }
            }
            graph.tx().commit();
            noteMemory(graph);
        }
    }

    private long twoHops(GraphTraversalSource g, int visit) {
        return (Long) Graphs.transact(
                        g.getGraph(),
                        g.V(id(visit)).out("knows").out("knows").dedup().count())
                .get(0);
    }

    /** The mean time of the visits, with the sum of their results as the answer. */
    private static Measurement visit(String row, int from, int to, IntToLongFunction visit) {
        long start = System.nanoTime();
        long sum = IntStream.range(from, to).mapToLong(visit).sum();
        return new Measurement(row, Timer.microsecondsSince(start) / (to - from), Long.toString(sum));
    }

    /** Each visit is to another person, far from the last. */
    private long id(int visit) {
        return (visit + 1) * 15_485_863L % data.people();
    }

    private CairnGraph open() {
        Map<String, Object> settings = Graphs.cairnSettings(store);
        settings.put("cairn.memory", Long.toString(budget));
        return CairnGraph.open(new MapConfiguration(settings));
    }

    private void noteMemory(CairnGraph graph) {
        mostMemory = Math.max(
                mostMemory,
                liveHeap()
                        - idleHeap
                        + Internals.of(graph).engine().memory().nativeMemory().used());
    }

    private static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
