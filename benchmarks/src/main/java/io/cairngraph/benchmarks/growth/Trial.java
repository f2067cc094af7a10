package io.cairngraph.benchmarks.growth;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.Schema;
import java.nio.file.Path;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** One operation at one size, on a new graph. */
final class Trial {
    final CairnGraph graph;
    final GraphTraversalSource g;
    final Schema schema;
    final Path folder;
    final int n;
    private double wallMicros;
    private double cpuMicros;

    Trial(CairnGraph graph, Path folder, int n) {
        this.graph = graph;
        this.g = graph.traversal();
        this.schema = graph.schema();
        this.folder = folder;
        this.n = n;
    }

    /** Does a step for each number below the size, in one transaction. */
    void fill(IntConsumer step) {
        IntStream.range(0, n).forEach(step);
        g.tx().commit();
    }

    /** Times {@link #fill}. */
    void timeFill(IntConsumer step) {
        timeWhole(() -> fill(step));
    }

    /** Times work on everything there is, for each item of it. */
    void timeWhole(Runnable work) {
        time(n, work);
    }

    /** Times a fixed number of steps, each in a transaction of its own. */
    void timeSteps(int count, IntConsumer step) {
        time(
                count,
                () -> IntStream.range(0, count).forEach(i -> {
                    step.accept(i);
                    g.tx().commit();
                }));
    }

    private void time(int items, Runnable work) {
        g.tx().commit();
        long cpu = Gauges.cpuNanos();
        long start = System.nanoTime();
        work.run();
        g.tx().commit();
        wallMicros = (System.nanoTime() - start) / 1e3 / items;
        cpuMicros = (Gauges.cpuNanos() - cpu) / 1e3 / items;
    }

    double micros(boolean cpu) {
        return cpu ? cpuMicros : wallMicros;
    }

    /** A vertex with as many values under {@code tag} as the size. */
    Vertex withValues() {
        Vertex vertex = graph.addVertex("item");
        fill(i -> vertex.property(Cardinality.list, "tag", i));
        return vertex;
    }

    Vertex withKeys() {
        Vertex vertex = graph.addVertex("item");
        fill(i -> vertex.property("key" + i, i));
        return vertex;
    }

    /** A vertex with an edge to each of the vertices that have the ids from 0 up to the size. */
    Vertex hub() {
        Vertex hub = graph.addVertex(T.id, "hub");
        fill(i -> hub.addEdge("to", graph.addVertex(T.label, "item", T.id, i, "n", i), "n", i));
        return hub;
    }

    void withLabels() {
        Vertex hub = graph.addVertex("item");
        fill(i -> hub.addEdge("edge" + i, graph.addVertex("label" + i)));
    }

    void withIndexes() {
        fill(i -> schema.createIndex(Index.onVertices("label" + i, "n")));
    }

    void expectCount(Traversal<?, ?> traversal, long count) {
        Gauges.expect(IteratorUtils.count(traversal), count);
    }
}
