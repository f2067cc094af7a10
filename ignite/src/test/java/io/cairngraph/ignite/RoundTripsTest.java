package io.cairngraph.ignite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.Scratch;
import io.cairngraph.TestGraphs;
import io.cairngraph.structure.Internals;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A cold traversal reads a frontier in batches, and a warm one only asks whether anything has changed. */
class RoundTripsTest {
    private static final int VERTICES = 12_000;
    private static final int FAN = 200;

    @TempDir(factory = Scratch.class)
    static Path folder;

    /** The hub's neighbours lie far apart, each in a page of its own, and each has one more neighbour. */
    @BeforeAll
    static void hub() {
        assumeTrue(TestCluster.NODES.isEmpty());
        try (CairnGraph graph = TestGraphs.open(folder)) {
            graph.schema().createIndex(Index.onVertices("item", "group"));
            List<Vertex> all = IntStream.range(0, VERTICES)
                    .mapToObj(i -> graph.addVertex(T.id, i, T.label, "item", "group", i % (VERTICES / FAN)))
                    .toList();
            for (int i = 1; i < VERTICES; i += VERTICES / FAN) {
                all.get(0).addEdge("to", all.get(i));
                all.get(i).addEdge("to", all.get(i + 20), "weight", 1, "padding", "x".repeat(2000));
            }
            graph.tx().commit();
            Internals.of(graph).engine().store().upkeep().flush();
        }
    }

    static Stream<Named<Function<GraphTraversalSource, Number>>> queries() {
        Object[] ids =
                IntStream.range(0, FAN).mapToObj(i -> 1 + i * (VERTICES / FAN)).toArray();
        return Stream.of(
                Named.of(
                        "frontier",
                        g -> g.V(0).out("to").out("to").dedup().count().next()),
                Named.of("values", g -> g.V(0).out().values("group").sum().next()),
                Named.of(
                        "edges",
                        g -> g.V(0).out("to").outE("to").values("weight").sum().next()),
                Named.of(
                        "filter",
                        g -> g.V(0).out("to").where(__.out("to")).count().next()),
                Named.of(
                        "lambda",
                        g -> g.V(0).out("to")
                                .map(each -> each.get().value("group"))
                                .count()
                                .next()),
                Named.of("ids", g -> g.V(ids).out("to").count().next()),
                Named.of(
                        "index",
                        g -> g.V().has("item", "group", P.eq(1))
                                .out("to")
                                .count()
                                .next()));
    }

    @ParameterizedTest
    @MethodSource("queries")
    void aFrontierTakesBatches(Function<GraphTraversalSource, Number> query) {
        try (CairnGraph graph = TestGraphs.open(folder)) {
            Counting cold = new Counting(graph, query);
            assertThat(cold.pages).isGreaterThanOrEqualTo(FAN);
            assertThat(cold.roundTrips).isLessThan(FAN / 3);
            // The second run may read the rest of an extent that it has touched often.
            assertThat(new Counting(graph, query).roundTrips).isLessThan(FAN / 3);
            // Once in each tick it also looks for a tombstone.
            WithTwoServers.eventually(() -> new Counting(graph, query).roundTrips == 1);
            assertThat(new Counting(graph, query).roundTrips).isLessThanOrEqualTo(2);
        }
    }

    /** A slow machine may make one ask again, so it is the least of several that counts. */
    @Test
    void aSmallTransactionReadsTheLogWritesItAndLooksForAClaimAndATombstone(
            @TempDir(factory = Scratch.class) Path own) {
        try (CairnGraph graph = TestGraphs.open(own)) {
            long least = Long.MAX_VALUE;
            for (int i = 0; i < 50; i++) {
                long before = Link.roundTripsOfThisThread();
                graph.addVertex("item");
                graph.tx().commit();
                least = Math.min(least, Link.roundTripsOfThisThread() - before);
            }
            assertThat(least).isEqualTo(4);
        }
    }

    /** Counts only the calling thread's round trips, since others follow the log and warm the cache meanwhile. */
    private static final class Counting {
        final long roundTrips;
        final long pages;

        Counting(CairnGraph graph, Function<GraphTraversalSource, Number> query) {
            long tripsBefore = Link.roundTripsOfThisThread();
            long pagesBefore = WithTwoServers.statistic(graph, "pagesRead");
            assertThat(query.apply(graph.traversal()).intValue()).isEqualTo(FAN);
            graph.tx().rollback();
            roundTrips = Link.roundTripsOfThisThread() - tripsBefore;
            pages = WithTwoServers.statistic(graph, "pagesRead") - pagesBefore;
        }
    }
}
