package io.cairngraph.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.Index;
import io.cairngraph.WithGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;

/** Ties in {@code order()} keep the order in which the unindexed, unlimited traversal gives them. */
class TiesTest extends WithGraph {
    private static final int TICKETS = 2000;
    private static final int FEW = 50;

    private record Query(String name, Function<GraphTraversalSource, GraphTraversal<?, ? extends Element>> sorted) {}

    private static final List<Query> QUERIES = Stream.of(Order.asc, Order.desc)
            .flatMap(order -> Stream.of(
                    new Query(
                            "filtered " + order,
                            g -> g.V().has("status", "open").order().by("priority", order)),
                    new Query(
                            "one label " + order,
                            g -> g.V().hasLabel("ticket").order().by("priority", order)),
                    new Query("all labels " + order, g -> g.V().order().by("priority", order)),
                    new Query(
                            "a range " + order,
                            g -> g.V().has("priority", P.gt(1)).order().by("priority", order)),
                    new Query(
                            "another range " + order,
                            g -> g.V().has("cost", P.lt(4)).order().by("priority", order)),
                    new Query(
                            "several ranges " + order,
                            g -> g.V().has("status", P.within("open", "done"))
                                    .order()
                                    .by("priority", order)),
                    new Query(
                            "numbers of all classes " + order,
                            g -> g.V().order().by("cost", order)),
                    new Query(
                            "two keys " + order,
                            g -> g.V().order().by("status", order).by("priority")),
                    new Query(
                            "edges " + order,
                            g -> g.E().hasLabel("owns").order().by("priority", order)),
                    new Query(
                            "out of a hub " + order,
                            g -> g.V("hub").outE("owns").order().by("priority", order)),
                    new Query(
                            "after a hop " + order,
                            g -> g.V("hub").out().order().by("priority", order))))
            .toList();

    @Test
    void pagesAreTheSameWithEveryIndex() {
        SplittableRandom random = new SplittableRandom(1);
        Vertex hub = graph.addVertex(T.id, "hub");
        addTickets(hub, random, TICKETS);
        graph.tx().commit();
        assertPagesFollowTheWhole();

        for (String label : List.of("ticket", "task")) {
            Stream.of("status", "priority", "cost")
                    .forEach(key -> graph.schema().createIndex(Index.onVertices(label, key)));
        }
        graph.schema().createIndex(Index.onEdges("owns", "priority"));
        graph.schema().createIndex(Index.onEdges("owns", "~from", "priority"));
        graph.tx().commit();
        assertPagesFollowTheWhole();

        graph.schema().createIndex(Index.onVertices("ticket", "status", "priority"));
        graph.tx().commit();
        addTickets(hub, random, FEW);
        g.V().has("cost", 2).limit(FEW).property("priority", 4).iterate();
        assertPagesFollowTheWhole();
    }

    private void addTickets(Vertex hub, SplittableRandom random, int count) {
        for (int i = 0; i < count; i++) {
            int cost = random.nextInt(6);
            Vertex ticket = graph.addVertex(
                    T.label,
                    i % 5 == 0 ? "task" : "ticket",
                    "status",
                    List.of("open", "open", "done", "late").get(random.nextInt(4)),
                    "priority",
                    random.nextInt(5),
                    "cost",
                    List.<Object>of(cost, (long) cost, (double) cost).get(random.nextInt(3)));
            hub.addEdge("owns", ticket, "priority", random.nextInt(5));
        }
    }

    private void assertPagesFollowTheWhole() {
        for (Query query : QUERIES) {
            List<Object> whole =
                    query.sorted().apply(Oracle.asWritten(graph)).id().toList();
            List<Object> paged = new ArrayList<>();
            // Each page is longer than the last, so that both plans for few rows and plans for many are used.
            for (int from = 0, size = 10; from < whole.size(); from += size, size += size / 2) {
                paged.addAll(
                        query.sorted().apply(g).range(from, from + size).id().toList());
            }

            assertThat(whole).hasSizeGreaterThan(10 * FEW);
            assertThat(paged).as(query.name()).isEqualTo(whole);
            assertThat(query.sorted().apply(g).id().toList()).as(query.name()).isEqualTo(whole);
            assertThat(query.sorted().apply(g).limit(1).id().toList())
                    .as(query.name())
                    .isEqualTo(whole.subList(0, 1));
            assertThat(query.sorted().apply(g).tail(3).id().toList())
                    .as(query.name())
                    .isEqualTo(whole.subList(whole.size() - 3, whole.size()));
        }
    }

    @Test
    void aSortOnAllCoresKeepsThem() {
        addTickets(graph.addVertex(T.id, "hub"), new SplittableRandom(2), 20_000);
        graph.tx().commit();

        for (Query query : QUERIES) {
            List<Object> whole =
                    query.sorted().apply(Oracle.asWritten(graph)).id().toList();
            assertThat(query.sorted().apply(g).range(3000, 3100).id().toList())
                    .as(query.name())
                    .isEqualTo(whole.subList(3000, 3100));
        }
    }
}
