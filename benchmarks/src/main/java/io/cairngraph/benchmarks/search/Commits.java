package io.cairngraph.benchmarks.search;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.benchmarks.harness.Graphs;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Operation;
import io.cairngraph.benchmarks.harness.Timer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/**
 * Commits of one new vertex each, with a search index and without. The time of a sync drifts, so the two take turns, each
 * time in a new graph, which also keeps the indexing of one turn out of the next.
 */
final class Commits {
    static final List<String> KINDS = List.of("text", "geo", "vector");
    static final String PLAIN = " without";

    private static final int VALUES = 4096;
    private static final int ROUNDS = 3;

    private Commits() {}

    /** Takes an empty folder, and the seconds for each round. */
    public static void main(String[] arguments) throws Exception {
        double seconds = Double.parseDouble(arguments[1]);
        for (String kind : KINDS) {
            double[] plain = new double[ROUNDS];
            double[] indexed = new double[ROUNDS];
            for (int round = 0; round < ROUNDS; round++) {
                plain[round] = time(Path.of(arguments[0], kind + "-plain" + round), kind, false, seconds);
                indexed[round] = time(Path.of(arguments[0], kind + round), kind, true, seconds);
            }
            System.err.println(kind + ": " + Arrays.toString(plain) + " without, " + Arrays.toString(indexed));
            Arrays.sort(plain);
            Arrays.sort(indexed);
            new Measurement(kind + PLAIN, plain[ROUNDS / 2]).report();
            new Measurement(kind, indexed[ROUNDS / 2]).report();
        }
    }

    private static double time(Path folder, String kind, boolean indexed, double seconds) throws Exception {
        List<Object> values = IntStream.range(0, VALUES)
                .mapToObj(number -> value(kind, number))
                .toList();
        try (CairnGraph graph = (CairnGraph) Graphs.openCairn(folder)) {
            if (indexed) {
                graph.schema().createIndex(index(kind));
            }
            GraphTraversalSource g = graph.traversal();
            Operation commit = turn -> {
                g.addV("item").property("value", values.get(turn % VALUES)).iterate();
                g.tx().commit();
                return List.of();
            };
            double time = Timer.measure(kind, seconds, 1, false, commit).value();
            // Or the close would wait for the index to catch up.
            graph.schema().dropIndex("index");
            return time;
        }
    }

    private static Index index(String kind) {
        Index index = Index.onVertices("item", "value").named("index");
        return switch (kind) {
            case "text" -> index.asText();
            case "geo" -> index.asGeo();
            default -> index.asVector(Corpus.DIMENSIONS, "cosine");
        };
    }

    private static Object value(String kind, int number) {
        return switch (kind) {
            case "text" -> Corpus.text(number);
            case "geo" -> Corpus.point(number);
            default -> Vectors.boxed(Corpus.vector(number));
        };
    }
}
