package io.cairngraph.benchmarks.search;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.benchmarks.harness.Graphs;
import io.cairngraph.benchmarks.harness.Timer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** Commits of one new vertex each, to a label that has a search index and to one that has none. */
final class Commits {
    static final List<String> KINDS = List.of("text", "geo", "vector");
    static final String PLAIN = " without";

    private static final int VALUES = 4096;

    private Commits() {}

    /** Takes an empty folder, and the seconds for each row. */
    public static void main(String[] arguments) throws Exception {
        for (String kind : KINDS) {
            try (CairnGraph graph = (CairnGraph) Graphs.openCairn(Path.of(arguments[0], kind))) {
                Index index = Index.onVertices("indexed", "value");
                graph.schema()
                        .createIndex(
                                switch (kind) {
                                    case "text" -> index.asText();
                                    case "geo" -> index.asGeo();
                                    default -> index.asVector(Corpus.DIMENSIONS, "cosine");
                                });
                List<Object> values = IntStream.range(0, VALUES)
                        .mapToObj(number -> (Object)
                                switch (kind) {
                                    case "text" -> Corpus.text(number);
                                    case "geo" -> Corpus.point(number);
                                    default -> Vectors.boxed(Corpus.vector(number));
                                })
                        .toList();
                // The plain label first, so that no indexing in the background slows it.
                for (String label : List.of("plain", "indexed")) {
                    GraphTraversalSource g = graph.traversal();
                    Timer.measure(
                                    label.equals("plain") ? kind + PLAIN : kind,
                                    Double.parseDouble(arguments[1]),
                                    1,
                                    false,
                                    turn -> {
                                        g.addV(label)
                                                .property("value", values.get(turn % VALUES))
                                                .iterate();
                                        g.tx().commit();
                                        return List.of();
                                    })
                            .report();
                }
            }
        }
    }
}
