package io.cairngraph.benchmarks.harness;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.util.GraphFactory;

/** The few things that a benchmark does alike on any TinkerPop graph. */
public final class Graphs {
    private Graphs() {}

    /** Opens Cairn with its defaults, but for system properties that begin with {@code cairn.}. */
    public static Graph openCairn(Path directory) {
        return GraphFactory.open(cairnSettings(directory));
    }

    public static Map<String, Object> cairnSettings(Path directory) {
        Map<String, Object> settings = new HashMap<>();
        System.getProperties().stringPropertyNames().stream()
                .filter(name -> name.startsWith("cairn."))
                .forEach(name -> settings.put(name, System.getProperty(name)));
        settings.put(Graph.GRAPH, "io.cairngraph.CairnGraph");
        settings.put("cairn.directory", directory.toString());
        return settings;
    }

    /** Makes an index on a {@code vertex} or {@code edge} label. */
    public static void createCairnIndex(Graph graph, String on, String label, String... keys) {
        graph.traversal()
                .call("cairn.index.create", Map.of("on", on, "label", label, "keys", List.of(keys)))
                .toList();
        commit(graph);
    }

    /** Runs a traversal as one transaction. */
    public static List<?> transact(Graph graph, Traversal<?, ?> traversal) {
        List<?> results = traversal.toList();
        commit(graph);
        return results;
    }

    /** Does nothing on a graph without transactions. */
    public static void commit(Graph graph) {
        if (graph.features().graph().supportsTransactions()) {
            graph.tx().commit();
        }
    }
}
