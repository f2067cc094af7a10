package io.cairngraph.benchmarks.width;

import io.cairngraph.benchmarks.harness.Graphs;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** Adds elements with supplied string ids, in batches. */
final class BatchWriter implements GraphWriter, AutoCloseable {
    private static final int BATCH = 10_000;

    private final Graph graph;
    private int elements;

    BatchWriter(Graph graph) {
        this.graph = graph;
    }

    @Override
    public void vertex(String label, String id, Object... properties) {
        graph.addVertex(Stream.concat(Stream.of(T.label, label, T.id, id), Stream.of(properties))
                .toArray());
        added();
    }

    @Override
    public void edge(String from, String label, String to, Object... properties) {
        Object[] withId = Stream.concat(Stream.of(T.id, "edge:" + elements), Stream.of(properties))
                .toArray();
        find(from).addEdge(label, find(to), withId);
        added();
    }

    @Override
    public void close() {
        Graphs.commit(graph);
    }

    private Vertex find(String id) {
        return graph.vertices(id).next();
    }

    private void added() {
        if (++elements % BATCH == 0) {
            Graphs.commit(graph);
        }
    }
}
