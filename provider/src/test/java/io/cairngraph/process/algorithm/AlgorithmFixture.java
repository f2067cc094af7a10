package io.cairngraph.process.algorithm;

import io.cairngraph.CairnGraph;
import io.cairngraph.Scratch;
import io.cairngraph.TestGraphs;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An empty graph for each test, and short ways to fill it and to read results. */
abstract class AlgorithmFixture {
    @TempDir(factory = Scratch.class)
    Path folder;

    CairnGraph graph;
    GraphTraversalSource g;

    @BeforeEach
    void open() {
        graph = TestGraphs.open(folder);
        g = graph.traversal();
    }

    @AfterEach
    void storeIsSound() {
        graph.tx().rollback();
        try (CairnGraph closing = graph) {
            TestGraphs.assertSound(closing);
        }
    }

    void reopen(Object... settings) {
        graph.close();
        graph = TestGraphs.open(folder, settings);
        g = graph.traversal();
    }

    /** The vertex with this id, which is added if it is missing. */
    Vertex vertex(Object id) {
        Iterator<Vertex> found = graph.vertices(id);
        return found.hasNext() ? found.next() : graph.addVertex(T.id, id);
    }

    Edge edge(Object from, Object to, Object... keyValues) {
        return vertex(from).addEdge("link", vertex(to), keyValues);
    }

    /** Vertices 0 and up, each with edges to the next few in a circle. */
    void ring(int vertices, int edgesEach) {
        for (int from = 0; from < vertices; from++) {
            for (int step = 1; step <= edgesEach; step++) {
                edge(from, (from + step) % vertices);
            }
        }
        graph.tx().commit();
    }

    static Map<String, Object> parameters(Object... namesAndValues) {
        return ElementHelper.asMap(namesAndValues);
    }

    GraphTraversal<Map<String, Object>, Map<String, Object>> call(String algorithm, Object... namesAndValues) {
        return g.call("cairn.algo." + algorithm, parameters(namesAndValues));
    }

    /** Values by vertex id. */
    <V> Map<Object, V> run(String algorithm, Object... namesAndValues) {
        return byId(call(algorithm, namesAndValues));
    }

    @SuppressWarnings("unchecked")
    static <V> Map<Object, V> byId(Traversal<?, ?> rows) {
        return rows.toStream()
                .map(row -> (Map<String, Object>) row)
                .collect(Collectors.toMap(row -> ((Vertex) row.get("vertex")).id(), row -> (V) row.get("value")));
    }
}
