package io.cairngraph.benchmarks.large;

import static io.cairngraph.benchmarks.large.LargeGraphs.HUB;

import io.cairngraph.benchmarks.harness.Graphs;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Timer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Graph;

/** Counts, pages, adds to and drops one huge vertex, each once, and checks each answer. Runs in a small heap. */
record Supernode(Graph graph, long edges, Consumer<Measurement> sink) {
    /** Arguments: a copy of the data folder, its edges. */
    public static void main(String[] arguments) throws Exception {
        try (Graph graph = Graphs.openCairn(Path.of(arguments[0]))) {
            Supernode supernode = new Supernode(graph, Long.parseLong(arguments[1]), Measurement::report);
            supernode.read();
            supernode.outgrowMemory();
            supernode.change();
        }
    }

    void read() {
        GraphTraversalSource g = graph.traversal();
        time("first 100 edges", g.V(HUB).inE().limit(100).values("since").count(), 100L);
        time("count its edges", g.V(HUB).inE().count(), edges);
        time("count them again", g.V(HUB).inE().count(), edges);
        time(
                "100 edges from the middle",
                g.V(HUB).inE().range(edges / 2, edges / 2 + 100).values("since").count(),
                100L);
        time(
                "latest edge, with no index",
                g.V(HUB).inE().order().by("since", Order.desc).limit(1).values("since"),
                (int) edges - 1);
    }

    void outgrowMemory() {
        time(
                "hold all its edges as maps",
                graph.traversal().V(HUB).inE().elementMap().fold().count(Scope.local),
                edges);
    }

    void change() {
        GraphTraversalSource g = graph.traversal();
        time("add an edge and commit", g.V("1").addE("knows").to(__.V(HUB)).count(), 1L);
        time("add another", g.V("2").addE("knows").to(__.V(HUB)).count(), 1L);
        time("count after that", g.V(HUB).inE().count(), edges + 2);
        time("drop it and commit", g.V(HUB).drop().count(), 0L);
        time("count the edges left", g.E().count(), 0L);
    }

    /** How a query fails is a result too, and goes into the row's name. */
    private void time(String row, Traversal<?, ?> traversal, Object expected) {
        long start = System.nanoTime();
        List<?> results;
        try {
            results = Graphs.transact(graph, traversal);
        } catch (RuntimeException | OutOfMemoryError failure) {
            traversal.asAdmin().reset();
            graph.tx().rollback();
            System.err.println(row + ": " + failure);
            report(row + " (ends in " + failure.getClass().getSimpleName() + ")", start);
            return;
        }
        report(row, start);
        if (!results.equals(List.of(expected))) {
            throw new IllegalStateException(row + " gave " + results + " instead of " + expected);
        }
    }

    private void report(String row, long start) {
        sink.accept(new Measurement(row + ", ms", Timer.microsecondsSince(start) / 1e3));
    }
}
