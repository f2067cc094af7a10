package io.cairngraph.benchmarks.width;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.Graphs;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Timer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;

/** Loads each dataset into one engine and times its queries, in that engine's JVM. */
record QueryRunner(Engine engine, Path folder, double seconds, Pattern wanted, Consumer<Measurement> sink) {
    /** Arguments: engine, an empty folder, seconds, a pattern for the queries' names, and the SNB sample's folder. */
    public static void main(String[] arguments) throws Exception {
        QueryRunner runner = new QueryRunner(
                Engine.valueOf(arguments[0]),
                Path.of(arguments[1]),
                Double.parseDouble(arguments[2]),
                Pattern.compile(arguments[3]),
                Measurement::report);
        runner.run(new AirRoutes());
        Path sample = Path.of(arguments[4]);
        if (Files.isDirectory(sample)) {
            runner.run(new SocialNetwork(sample));
        }
        runner.run(new Payments(20_000));
    }

    void run(Dataset dataset) throws Exception {
        List<Query> queries = dataset.queries().stream()
                .filter(query -> wanted.matcher(row(dataset, query)).find())
                .toList();
        if (queries.isEmpty()) {
            return;
        }
        try (Graph graph = open(dataset)) {
            try (BatchWriter writer = new BatchWriter(graph)) {
                dataset.load(writer);
            }
            // A short round of all first, so that no query runs on code compiled for it alone.
            for (Query query : queries) {
                measure(graph, dataset, query, seconds / 5);
            }
            for (Query query : queries) {
                sink.accept(measure(graph, dataset, query, seconds));
            }
        }
    }

    private Graph open(Dataset dataset) {
        if (engine == Engine.CAIRN) {
            Graph graph = Graphs.openCairn(folder.resolve(dataset.name()));
            dataset.indexes()
                    .forEach(
                            (label, keys) -> keys.forEach(key -> Graphs.createCairnIndex(graph, "vertex", label, key)));
            return graph;
        }
        TinkerGraph graph = TinkerGraph.open();
        dataset.indexes().values().forEach(keys -> keys.forEach(key -> graph.createIndex(key, Vertex.class)));
        return graph;
    }

    private static Measurement measure(Graph graph, Dataset dataset, Query query, double seconds) throws Exception {
        GraphTraversalSource g = graph.traversal();
        return Timer.measure(
                row(dataset, query),
                seconds,
                1,
                query.ordered(),
                turn -> Graphs.transact(graph, query.traversal().apply(g)));
    }

    private static String row(Dataset dataset, Query query) {
        return dataset.name() + ": " + query.name();
    }
}
