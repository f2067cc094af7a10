package io.cairngraph.benchmarks.search;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.benchmarks.harness.Graphs;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Operation;
import io.cairngraph.benchmarks.harness.Timer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.KnnFloatVectorQuery;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.VectorUtil;
import org.apache.lucene.util.hnsw.NeighborQueue;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/**
 * The nearest ten by cosine, in Cairn and in a bare Lucene index of one segment with the same graph settings, the same
 * number of candidates and vectors scaled beforehand. Lucene gives document numbers; Cairn reads a property of each.
 */
final class Vectors {
    static final String CAIRN = "Cairn";
    static final String LUCENE = "bare Lucene";
    static final String RECALL = " recall";

    private static final int WANTED = 10;
    private static final int CANDIDATES = 100;
    private static final int QUERIES = 2000;
    private static final int CHECKED = 200;
    private static final int ROUNDS = 3;

    private Vectors() {}

    /** Takes a folder, the number of vectors, and the seconds for each round, or 0 to load. */
    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[0]);
        int count = Integer.parseInt(arguments[1]);
        double seconds = Double.parseDouble(arguments[2]);
        try (CairnGraph graph = (CairnGraph) Graphs.openCairn(folder.resolve("cairn"));
                Directory lucene = FSDirectory.open(folder.resolve("lucene"))) {
            if (seconds == 0) {
                load(graph, lucene, count);
            } else {
                time(graph, lucene, count, seconds);
            }
        }
    }

    static List<Float> boxed(float[] vector) {
        return Arrays.asList(ArrayUtils.toObject(vector));
    }

    private static void load(CairnGraph graph, Directory lucene, int count) throws IOException {
        CairnSearcher.fill(graph, count, (vertex, number) -> vertex.property("vector", boxed(Corpus.vector(number))));
        graph.schema()
                .createIndex(Index.onVertices("item", "vector")
                        .asVector(Corpus.DIMENSIONS, "cosine")
                        .named("vector"));
        IndexWriterConfig config =
                new IndexWriterConfig().setRAMBufferSizeMB(1024).setMergePolicy(new LogDocMergePolicy());
        try (IndexWriter writer = new IndexWriter(lucene, config)) {
            for (int number = 0; number < count; number++) {
                writer.addDocument(List.of(new KnnFloatVectorField(
                        "vector",
                        VectorUtil.l2normalize(Corpus.vector(number)),
                        VectorSimilarityFunction.DOT_PRODUCT)));
            }
            writer.forceMerge(1);
        }
    }

    private static void time(CairnGraph graph, Directory lucene, int count, double seconds) throws Exception {
        List<float[]> queries = IntStream.range(count, count + QUERIES)
                .mapToObj(number -> VectorUtil.l2normalize(Corpus.vector(number)))
                .toList();
        List<List<Float>> lists = queries.stream().map(Vectors::boxed).toList();
        GraphTraversalSource g = graph.traversal();
        try (DirectoryReader reader = DirectoryReader.open(lucene)) {
            IndexSearcher searcher = new IndexSearcher(reader);
            Map<String, Operation> engines = new TreeMap<>(Map.of(
                    CAIRN,
                    turn -> Graphs.transact(
                            graph,
                            g.call(
                                            "cairn.search.vector",
                                            Map.of("index", "vector", "vector", lists.get(turn % QUERIES)))
                                    .select("element")
                                    .values("number")),
                    LUCENE,
                    turn -> Stream.of(searcher.search(
                                            new KnnFloatVectorQuery("vector", queries.get(turn % QUERIES), CANDIDATES),
                                            WANTED)
                                    .scoreDocs)
                            .map(hit -> hit.doc)
                            .toList()));
            List<List<Integer>> truth = bruteForce(queries.subList(0, CHECKED), count);
            Map<String, double[]> times = new HashMap<>();
            // By turns, so that a slow spell of the machine falls on both.
            for (int round = 0; round < ROUNDS; round++) {
                for (Map.Entry<String, Operation> engine : engines.entrySet()) {
                    times.computeIfAbsent(engine.getKey(), name -> new double[ROUNDS])[round] = Timer.measure(
                                    engine.getKey(), seconds, 1, false, engine.getValue())
                            .value();
                }
            }
            for (Map.Entry<String, Operation> engine : engines.entrySet()) {
                double[] rounds = Objects.requireNonNull(times.get(engine.getKey()));
                Arrays.sort(rounds);
                new Measurement(engine.getKey(), rounds[ROUNDS / 2]).report();
                long found = 0;
                for (int turn = 0; turn < CHECKED; turn++) {
                    found += engine.getValue().run(turn).stream()
                            .filter(truth.get(turn)::contains)
                            .count();
                }
                new Measurement(engine.getKey() + RECALL, found / (double) (CHECKED * WANTED)).report();
            }
        }
    }

    private static List<List<Integer>> bruteForce(List<float[]> queries, int count) {
        List<NeighborQueue> nearest =
                queries.stream().map(query -> new NeighborQueue(WANTED, false)).toList();
        for (int number = 0; number < count; number++) {
            float[] vector = VectorUtil.l2normalize(Corpus.vector(number));
            for (int query = 0; query < queries.size(); query++) {
                nearest.get(query).insertWithOverflow(number, VectorUtil.dotProduct(vector, queries.get(query)));
            }
        }
        return nearest.stream()
                .map(queue -> IntStream.of(queue.nodes()).boxed().toList())
                .toList();
    }
}
